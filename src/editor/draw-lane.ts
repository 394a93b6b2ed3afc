// Converts a drawn path to a lane.
import { least } from "d3-array";
import { buildWaypointLines } from "../levels/road-lines.ts";
import type { LaneKind } from "../sim/navigation/lane-kind.ts";
import { LANE_MODULES } from "../sim/navigation/lanes.ts";
import { type Cell, getGroundAt, type Level, type Point } from "../sim/world/level.ts";
import { getPointDistance, simplifyPath } from "../sim/navigation/polyline.ts";
import { alignBrush, findCellsUnderBrush, getNearestCell } from "./field-geometry.ts";
import { toCellCentre } from "../sim/navigation/geometry.ts";
import { paintCells } from "./ground.ts";
import { LANE_TOOLS } from "./lane-tools.ts";
import { addLane } from "./lanes.ts";

/** A drawn start or goal within this distance of another lane's start or goal snaps to it. */
const ENDPOINT_SNAP_CELLS = 1;
/** A path that deviates less than this from a straight line is simplified to that line. */
const SIMPLIFY_TOLERANCE_CELLS = 0.5;
/** Slightly more than half a cell's diagonal, so that it covers every cell that a path touches. */
const CLEARANCE_CELLS = 0.75;
const MIN_LANE_CELLS = 2;

export interface DrawnLane {
  readonly kind: LaneKind;
  readonly path: readonly Point[];
  readonly widthCells: number;
  /** Whether to paint the ground under the lane: paving and bridges for a road, and a channel for ships. */
  readonly laysGround: boolean;
}

/**
 * Adds a lane from the first point of `path` to its last. Returns `level` unchanged if they are less than
 * `MIN_LANE_CELLS` apart.
 */
export function addDrawnLane(level: Level, { kind, path, widthCells, laysGround }: DrawnLane): Level {
  const [start, goal] = [snapEndpoint(level, path[0], "start"), snapEndpoint(level, path.at(-1)!, "goal")];
  if (getPointDistance(start, goal) < MIN_LANE_CELLS) return level;
  const { hasLines, isOnWater } = LANE_MODULES[kind];
  const centreLine = simplifyPath([start, ...path.slice(1, -1), goal], SIMPLIFY_TOLERANCE_CELLS, Infinity);
  // The brush is aligned to the grid, so that pointer jitter does not vary the road's width.
  const centres = centreLine.map((point) => alignBrush(point, widthCells));
  const getCellsAlong = (points: readonly Point[], radius: number): Cell[] =>
    points.flatMap((to, index) => findCellsUnderBrush(level, points[index - 1] ?? to, to, radius));
  // A narrow diagonal stroke paints cells that touch only at corners, which creeps cannot pass.
  const obstacleCells = getCellsAlong(centreLine, CLEARANCE_CELLS).filter(
    (cell) => isOnWater || !getGroundAt(level, cell).walkable,
  );
  const cells = [...getCellsAlong(centres, widthCells / 2), ...obstacleCells];
  const paintsGround = laysGround && LANE_TOOLS[kind].groundOption !== null;
  const paintedLevel = !paintsGround
    ? level
    : isOnWater
      ? paintCells(level, cells, "~")
      : paveCells(level, cells);
  if (!hasLines) return addLane(paintedLevel, { kind, start, goal, lines: [] });

  const isPaved = (cell: Cell): boolean =>
    getGroundAt(paintedLevel, cell).walkable && !getGroundAt(paintedLevel, cell).buildable;
  const followsPaving = centreLine.every((point) => isPaved(getNearestCell(level, point)));
  const lines = buildWaypointLines(centreLine, {
    width: level.width,
    height: level.height,
    roadWidth: widthCells,
    isWalkable: (cell) => getGroundAt(paintedLevel, cell).walkable,
    // On existing paving, the paved area determines the width of the lines.
    ...(followsPaving && !laysGround && { isRoad: isPaved }),
  });
  return addLane(paintedLevel, { kind, start, goal, lines });
}

function snapEndpoint(level: Level, point: Point, end: "start" | "goal"): Point {
  const endpoints = level.lanes
    .map((lane) => lane[end])
    .filter((endpoint) => getPointDistance(endpoint, point) <= ENDPOINT_SNAP_CELLS);
  return (
    least(endpoints, (endpoint) => getPointDistance(endpoint, point)) ??
    toCellCentre(getNearestCell(level, point))
  );
}

/** Paves the cells, with a bridge wherever there is water. */
function paveCells(level: Level, cells: readonly Cell[]): Level {
  const needsBridge = (cell: Cell): boolean => ["water", "bridge"].includes(getGroundAt(level, cell).name);
  return paintCells(paintCells(level, cells, "="), cells.filter(needsBridge), "+");
}
