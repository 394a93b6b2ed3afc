// Edits to a level's lanes. An edit that would exceed one of `LIMITS` throws a `RejectedEditError`.
import { least } from "d3-array";
import { CREEP_TYPES_BY_LANE_KIND } from "../sim/content/creeps.ts";
import { LANE_MODULES } from "../sim/navigation/lanes.ts";
import type { Lane, Level, Point } from "../sim/world/level.ts";
import { LIMITS } from "../sim/world/limits.ts";
import {
  lerpPoint,
  getPointDistance,
  computePathLength,
  computeCentroid,
  roundPoint,
} from "../sim/navigation/polyline.ts";
import { computeDistanceToLeg, snapToHalfCell } from "./field-geometry.ts";
import { LANE_TOOLS } from "./lane-tools.ts";
import { assertBelowLimit, RejectedEditError } from "./rejected-edit.ts";

const WAYPOINT_SPACING_CELLS = 1;

/**
 * If a wave still refers to a deleted lane, the new lane reuses that id, so that redrawing a lane makes the wave valid
 * again.
 */
export function addLane(level: Level, lane: Omit<Lane, "id">): Level {
  assertBelowLimit(level.lanes, LIMITS.lanes, "lanes");
  const isUnusedId = (id: string): boolean => level.lanes.every((existingLane) => existingLane.id !== id);
  const orphanedGroup = level.waves
    .flatMap(({ groups }) => groups)
    .find((group) => isUnusedId(group.lane) && CREEP_TYPES_BY_LANE_KIND[lane.kind].includes(group.creep));
  const { idPrefix } = LANE_TOOLS[lane.kind];
  let suffix = 1;
  while (!isUnusedId(`${idPrefix}-${suffix}`)) suffix++;
  const id = orphanedGroup?.lane ?? `${idPrefix}-${suffix}`;
  return { ...level, lanes: [...level.lanes, { id, ...lane }] };
}

export function changeLane(level: Level, laneIndex: number, changes: Partial<Lane>): Level {
  return { ...level, lanes: level.lanes.with(laneIndex, { ...level.lanes[laneIndex], ...changes }) };
}

/** Waves that refer to the lane are unchanged, and are reported as errors. */
export function removeLane(level: Level, laneIndex: number): Level {
  return { ...level, lanes: level.lanes.toSpliced(laneIndex, 1) };
}

/** Also renames the lane in every wave that uses it. */
export function renameLane(level: Level, laneIndex: number, id: string): Level {
  const oldId = level.lanes[laneIndex].id;
  if (id !== oldId && level.lanes.some((existingLane) => existingLane.id === id))
    throw new RejectedEditError(`Another lane is already called “${id}”.`);
  const waves = level.waves.map((wave) => ({
    ...wave,
    groups: wave.groups.map((group) => (group.lane === oldId ? { ...group, lane: id } : group)),
  }));
  return { ...changeLane(level, laneIndex, { id }), waves };
}

export function reverseLane(level: Level, laneIndex: number): Level {
  const { start, goal, lines } = level.lanes[laneIndex];
  return changeLane(level, laneIndex, { start: goal, goal: start, lines: lines.toReversed() });
}

/** Replaces the line's waypoints with `points`. Removes the line if `points` is empty. */
export function changeLine(
  level: Level,
  laneIndex: number,
  lineIndex: number,
  points: readonly Point[],
): Level {
  const { lines } = level.lanes[laneIndex];
  return changeLane(level, laneIndex, {
    lines: points.length > 0 ? lines.with(lineIndex, points) : lines.toSpliced(lineIndex, 1),
  });
}

/** The start, the middle of each line, and the goal. */
export function computeCentreLine({ start, lines, goal }: Lane): Point[] {
  return [start, ...lines.map(computeCentroid), goal];
}

/** The index at which a new line through `point` belongs, and the point's distance from the lane's centre line. */
function findLineInsertion(lane: Lane, point: Point): { insertIndex: number; distanceCells: number } {
  const centreLine = computeCentreLine(lane);
  const insertions = centreLine.slice(1).map((to, insertIndex) => ({
    insertIndex,
    distanceCells: computeDistanceToLeg(point, centreLine[insertIndex], to),
  }));
  return least(insertions, ({ distanceCells }) => distanceCells)!;
}

/**
 * Returns the index of the lane with lines that is nearest to `point`. Where lanes overlap, `preferredLane` has
 * priority.
 */
export function findNearestLaneWithLines(level: Level, point: Point, preferredLane: number | null): number {
  const candidates = [...level.lanes.keys()].filter(
    (laneIndex) => LANE_MODULES[level.lanes[laneIndex].kind].hasLines,
  );
  const laneIndex = least(
    candidates,
    (laneIndex) =>
      findLineInsertion(level.lanes[laneIndex], point).distanceCells - Number(laneIndex === preferredLane),
  );
  if (laneIndex === undefined)
    throw new RejectedEditError("Only a land lane has waypoints. Draw a road first.");
  return laneIndex;
}

/** Inserts a line of evenly spaced waypoints between `from` and `to`. */
export function addLine(level: Level, laneIndex: number, from: Point, to: Point): Level {
  const { lines } = level.lanes[laneIndex];
  assertBelowLimit(lines, LIMITS.linesPerLane, "lines on a lane");
  const [first, last] = [snapToHalfCell(level, from), snapToHalfCell(level, to)];
  const intervalCount = Math.min(
    LIMITS.waypointsPerLine - 1,
    Math.round(getPointDistance(first, last) / WAYPOINT_SPACING_CELLS),
  );
  const points = Array.from({ length: intervalCount + 1 }, (_, index) =>
    roundPoint(lerpPoint(first, last, index / (intervalCount || 1)), 2),
  );
  const { insertIndex } = findLineInsertion(level.lanes[laneIndex], computeCentroid(points));
  return changeLane(level, laneIndex, { lines: lines.toSpliced(insertIndex, 0, points) });
}

export function computeDistanceToLine(point: Point, line: readonly Point[]): number {
  return Math.min(...line.map((to, index) => computeDistanceToLeg(point, line[index - 1] ?? to, to)));
}

/** Adds a waypoint to the lane's nearest line. The line stays in spatial order, since planners mutate a waypoint to the next in the list. */
export function addWaypoint(level: Level, laneIndex: number, position: Point): Level {
  const { lines } = level.lanes[laneIndex];
  const point = snapToHalfCell(level, position);
  const lineIndex = least(lines.keys(), (lineIndex) => computeDistanceToLine(point, lines[lineIndex]));
  if (lineIndex === undefined) return addLine(level, laneIndex, point, point);
  const points = lines[lineIndex];
  if (points.some((waypoint) => getPointDistance(waypoint, point) === 0)) return level;
  assertBelowLimit(points, LIMITS.waypointsPerLine, "waypoints on a line");
  const candidateLines = [...points.keys(), points.length].map((index) => points.toSpliced(index, 0, point));
  return changeLine(level, laneIndex, lineIndex, least(candidateLines, computePathLength)!);
}
