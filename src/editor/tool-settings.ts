import type { TowerType } from "../sim/content/towers.ts";
import type { LaneKind } from "../sim/navigation/lane-kind.ts";
import { LANE_MODULES } from "../sim/navigation/lanes.ts";
import type { GroundSymbol } from "./ground.ts";
import type { SculptMode } from "./heights.ts";
import { LANE_TOOLS } from "./lane-tools.ts";

export const PAINTS = {
  grass: ".",
  paving: "=",
  bridge: "+",
  rock: "#",
  forest: "^",
  water: "~",
  fog: ":",
} as const satisfies Record<string, GroundSymbol>;
export type Paint = keyof typeof PAINTS;

/** A lane's kind is also the tool that draws one. */
export type Tool = Paint | LaneKind | "height" | "move" | "line" | "waypoint" | "tower" | "erase";

export const MAX_BRUSH_CELLS = 12;

/** "cells" paints whole cells, "fill" flood-fills a region, and "coast" paints subcells (water and grass only). */
export type PaintMode = "cells" | "fill" | "coast";

/** The selected tool, and the options of every tool. */
export interface ToolSettings {
  readonly tool: Tool;
  readonly brushCells: number;
  readonly paintMode: PaintMode;
  readonly hillCells: number;
  readonly sculpt: SculptMode;
  readonly roadCells: number;
  /** Whether drawing a lane also paves its road or digs its channel. */
  readonly laysGround: boolean;
  readonly tower: TowerType;
  readonly towerLevel: number;
  /** Whether a tower of the top level is placed in its alternative form. */
  readonly isAlternative: boolean;
}

export const DEFAULT_TOOL_SETTINGS: ToolSettings = {
  tool: "move",
  brushCells: 2,
  paintMode: "cells",
  hillCells: 6,
  sculpt: "raise",
  roadCells: 3,
  laysGround: true,
  tower: "gun",
  towerLevel: 1,
  isAlternative: false,
};

export const isPaint = (tool: Tool): tool is Paint => Object.hasOwn(PAINTS, tool);

export const isLaneTool = (tool: Tool): tool is LaneKind => Object.hasOwn(LANE_TOOLS, tool);

export function listPaintModes(paint: Paint): PaintMode[] {
  return paint === "water" || paint === "grass" ? ["cells", "coast", "fill"] : ["cells", "fill"];
}

/** The chosen paint mode, or "cells" if the selected tool does not offer that mode. */
export function getEffectivePaintMode({ tool, paintMode }: ToolSettings): PaintMode {
  return isPaint(tool) && listPaintModes(tool).includes(paintMode) ? paintMode : "cells";
}

/** Returns the key of the setting that holds the selected tool's width, or null if the tool has no width. */
export function getWidthSettingKey(settings: ToolSettings): "brushCells" | "hillCells" | "roadCells" | null {
  const { tool } = settings;
  if (isPaint(tool)) return getEffectivePaintMode(settings) === "fill" ? null : "brushCells";
  if (isLaneTool(tool)) {
    const paintsGround = settings.laysGround && LANE_TOOLS[tool].groundOption !== null;
    return paintsGround || LANE_MODULES[tool].hasLines ? "roadCells" : null;
  }
  return tool === "height" ? "hillCells" : null;
}
