// Each tool's behaviour between a pointer press and its release.
import type { LaneKind } from "../sim/navigation/lane-kind.ts";
import type { Level, Point } from "../sim/world/level.ts";
import { lerpPoint, getPointDistance, computeCentroid } from "../sim/navigation/polyline.ts";
import { addDrawnLane } from "./draw-lane.ts";
import { alignBrush, findCellsUnderBrush } from "./field-geometry.ts";
import { clamp } from "../planners/core/clamp.ts";
import { floodFill, paintCells, paintCoast } from "./ground.ts";
import { applyDab, sampleHeight } from "./heights.ts";
import { LANE_TOOLS } from "./lane-tools.ts";
import { addLine, addWaypoint, findNearestLaneWithLines } from "./lanes.ts";
import { movePart, type Part, findPartAt, placeTower, removePart } from "./parts.ts";
import {
  isLaneTool,
  isPaint,
  type Paint,
  getEffectivePaintMode,
  PAINTS,
  type ToolSettings,
} from "./tool-settings.ts";
import { getSelectedTowerForm } from "./tower-forms.ts";

export interface Gesture {
  /** Names the edit in the undo button's tooltip. */
  readonly label: string;
  /** Returns `level` after a pointer move between `from` and `to`. In the first call, both are the press position. */
  applyMove(level: Level, from: Point, to: Point): Level;
  /** The lane and the part that the gesture edits. */
  readonly lane?: number;
  readonly part?: Part | null;
  /** A notice to show if the gesture ends without having changed anything. */
  readonly noChangeNotice?: string;
}

export interface PointerPress {
  readonly level: Level;
  readonly settings: ToolSettings;
  readonly position: Point;
  /** The maximum distance at which a press hits a waypoint or a line. */
  readonly hitRadiusCells: number;
  /** The index of the last edited lane, which is preferred where lanes overlap. */
  readonly lane: number | null;
}

/** A drawn path keeps points at least this far apart, which smooths out pointer jitter. */
const PATH_STEP_CELLS = 0.75;
/** The distance between dabs (applications of the height brush), as a fraction of the brush width. */
const DAB_SPACING = 0.12;
/** A press that moves less than this only selects. */
const DRAG_THRESHOLD_CELLS = 0.2;

/** Throws a `RejectedEditError` if the level has nothing that the selected tool can edit. */
export function beginGesture(press: PointerPress): Gesture {
  const { tool } = press.settings;
  if (isPaint(tool)) return beginPaint(press, tool);
  if (isLaneTool(tool)) return beginLane(press, tool);
  const gestureFactories = {
    height: beginSculpt,
    move: beginMove,
    line: beginLine,
    waypoint: beginWaypoint,
    tower: beginTowers,
    erase: beginErase,
  };
  return gestureFactories[tool](press);
}

function beginPaint({ settings, position }: PointerPress, paint: Paint): Gesture {
  const { brushCells } = settings;
  const [symbol, paintMode] = [PAINTS[paint], getEffectivePaintMode(settings)];
  return {
    label: `paint ${paint}`,
    applyMove(level, from, to) {
      if (paintMode === "fill")
        return floodFill(level, [Math.floor(position[0]), Math.floor(position[1])], symbol);
      if (paintMode === "coast") return paintCoast(level, from, to, brushCells / 2, symbol === "~");
      const cells = findCellsUnderBrush(
        level,
        alignBrush(from, brushCells),
        alignBrush(to, brushCells),
        brushCells / 2,
      );
      return paintCells(level, cells, symbol);
    },
  };
}

/** Dabs are spaced by distance, so the result does not depend on pointer speed. */
function beginSculpt({
  level: initialLevel,
  settings: { sculpt, hillCells },
  position,
}: PointerPress): Gesture {
  const brush = { sculpt, radius: hillCells / 2, plateau: sampleHeight(initialLevel, position) };
  const spacing = DAB_SPACING * hillCells;
  let nextDabDistance = 0;
  return {
    label: `${sculpt} the ground`,
    applyMove(level, from, to) {
      const length = getPointDistance(from, to);
      for (; nextDabDistance <= length; nextDabDistance += spacing)
        level = applyDab(level, {
          ...brush,
          centre: lerpPoint(from, to, length && nextDabDistance / length),
        });
      nextDabDistance -= length;
      return level;
    },
  };
}

function beginLane({ level: initialLevel, settings, position }: PointerPress, kind: LaneKind): Gesture {
  const clampToField = ([x, y]: Point): Point => [
    clamp(x, 0.5, initialLevel.width - 0.5),
    clamp(y, 0.5, initialLevel.height - 0.5),
  ];
  const path = [clampToField(position)];
  return {
    label: LANE_TOOLS[kind].undoLabel,
    lane: initialLevel.lanes.length,
    noChangeNotice: "Press where enemies start, and drag to their goal before you let go.",
    applyMove(_, __, to) {
      const endPoint = clampToField(to);
      const drawnLane = {
        kind,
        path: [...path, endPoint],
        widthCells: settings.roadCells,
        laysGround: settings.laysGround,
      };
      if (getPointDistance(path.at(-1)!, endPoint) >= PATH_STEP_CELLS) path.push(endPoint);
      return addDrawnLane(initialLevel, drawnLane);
    },
  };
}

function beginMove({ level: initialLevel, position, hitRadiusCells, lane }: PointerPress): Gesture {
  const part = findPartAt(initialLevel, position, hitRadiusCells, lane);
  return {
    label: `move a ${part?.kind}`,
    part,
    applyMove(level, _, to) {
      if (!part || (level === initialLevel && getPointDistance(position, to) < DRAG_THRESHOLD_CELLS))
        return level;
      return movePart(initialLevel, part, [to[0] - position[0], to[1] - position[1]]);
    },
  };
}

function beginLine({ level: initialLevel, position, lane: preferredLane }: PointerPress): Gesture {
  return {
    label: "add a line",
    applyMove: (_, __, to) =>
      addLine(
        initialLevel,
        findNearestLaneWithLines(initialLevel, computeCentroid([position, to]), preferredLane),
        position,
        to,
      ),
  };
}

function beginWaypoint({ level: initialLevel, position, lane: preferredLane }: PointerPress): Gesture {
  const lane = findNearestLaneWithLines(initialLevel, position, preferredLane);
  return { label: "add a waypoint", lane, applyMove: (_, __, to) => addWaypoint(initialLevel, lane, to) };
}

function beginTowers({ settings, level: initialLevel }: PointerPress): Gesture {
  return {
    label: "place towers",
    applyMove: (level, from, to) =>
      findCellsUnderBrush(initialLevel, alignBrush(from, 1), alignBrush(to, 1), 0.5).reduce(
        (updatedLevel, cell) => placeTower(updatedLevel, { ...getSelectedTowerForm(settings), cell }),
        level,
      ),
  };
}

/** A press erases any part. A drag erases only waypoints and towers, so that it cannot delete a lane by accident. */
function beginErase({ level: initialLevel, position, hitRadiusCells, lane }: PointerPress): Gesture {
  const pressedPart = findPartAt(initialLevel, position, hitRadiusCells, lane);
  const isErasedByDrag = (part: Part | null): part is Part =>
    part?.kind === "waypoint" || part?.kind === "tower";
  return {
    label: "erase",
    applyMove(level, from, to) {
      if (level === initialLevel && pressedPart) return removePart(level, pressedPart);
      if (getPointDistance(position, to) < DRAG_THRESHOLD_CELLS) return level;
      const stepCount = Math.ceil(getPointDistance(from, to) / hitRadiusCells);
      for (let step = 1; step <= stepCount; step++) {
        const part = findPartAt(level, lerpPoint(from, to, step / stepCount), hitRadiusCells, lane);
        if (isErasedByDrag(part)) level = removePart(level, part);
      }
      return level;
    },
  };
}
