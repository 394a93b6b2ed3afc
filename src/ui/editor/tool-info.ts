import { LANE_TOOLS } from "../../editor/lane-tools.ts";
import type { Paint, Tool } from "../../editor/tool-settings.ts";
import type { Colour } from "../../render/art/palette.ts";

export interface ToolInfo {
  readonly name: string;
  readonly key: string;
  readonly hint: string;
}

/** Each tool's name, hotkey and hint. */
export const TOOL_INFO: Readonly<Record<Tool, ToolInfo>> = {
  move: {
    name: "Move",
    key: "v",
    hint: "Drag a waypoint, a line, a start, a goal or a tower. Drag bare ground to look around.",
  },
  erase: {
    name: "Erase",
    key: "e",
    hint: "Sweep up waypoints and towers. Click a line to remove it, or a start or goal to remove its lane.",
  },
  ...LANE_TOOLS,
  tower: { name: "Tower", key: "t", hint: "Click to place a tower that the level begins with." },
  line: {
    name: "Line",
    key: "l",
    hint: "Drag across a road to add a line. A route takes one waypoint of each line, in order.",
  },
  waypoint: { name: "Waypoint", key: "w", hint: "Click to add a waypoint to the nearest line." },
  grass: {
    name: "Grass",
    key: "1",
    hint: "Building ground. Enemies may cross it.",
  },
  paving: {
    name: "Paving",
    key: "2",
    hint: "Enemies may walk it and nobody may build on it, so it keeps a way open.",
  },
  bridge: { name: "Bridge", key: "3", hint: "Carries walkers over water. Ships cannot pass it." },
  rock: { name: "Rock", key: "4", hint: "Nothing crosses it, and nothing is built on it." },
  forest: { name: "Forest", key: "5", hint: "Like rock, it stops enemies and takes no tower." },
  water: { name: "Water", key: "6", hint: "Only ships cross it. Add a sea lane to send them." },
  fog: { name: "Fog", key: "7", hint: "Poor building ground: towers see less far from it." },
  height: {
    name: "Height",
    key: "h",
    hint: "Brush to and fro. Slopes slow climbers, and towers see further from high ground.",
  },
};

/** Each ground type's flat colour, for its button and for the stroke preview. */
export const PAINT_COLOURS: Readonly<Record<Paint, Colour>> = {
  grass: "meadow",
  paving: "paving",
  bridge: "brass",
  rock: "iron",
  forest: "pine",
  water: "shoal",
  fog: "stone",
};
