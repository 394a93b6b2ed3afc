// Finds, moves and removes the selectable parts of a level.
import { least } from "d3-array";
import { type Cell, isOnField, type Level, type Point, isSameCell } from "../sim/world/level.ts";
import { LIMITS } from "../sim/world/limits.ts";
import { getPointDistance, computeCentroid, roundPoint } from "../sim/navigation/polyline.ts";
import { getNearestCell, snapToHalfCell } from "./field-geometry.ts";
import { toCellCentre } from "../sim/navigation/geometry.ts";
import { clamp } from "../planners/core/clamp.ts";
import { changeLane, changeLine, computeDistanceToLine, removeLane } from "./lanes.ts";
import { assertBelowLimit } from "./rejected-edit.ts";

export type Part =
  | { readonly kind: "start" | "goal"; readonly lane: number }
  | { readonly kind: "line"; readonly lane: number; readonly line: number }
  | { readonly kind: "waypoint"; readonly lane: number; readonly line: number; readonly index: number }
  | { readonly kind: "tower"; readonly index: number };

type Tower = Level["towers"][number];

/** The radius at which a start or a goal is drawn. */
export const END_RADIUS_CELLS = 0.7;

export function getPartPoints({ lanes, towers }: Level, part: Part): readonly Point[] {
  switch (part.kind) {
    case "tower":
      return [toCellCentre(towers[part.index].cell)];
    case "line":
      return lanes[part.lane].lines[part.line];
    case "waypoint":
      return [lanes[part.lane].lines[part.line][part.index]];
    default:
      return [lanes[part.lane][part.kind]];
  }
}

/**
 * Returns the part at `point`. The priority is waypoints, towers, starts and goals, then lines. Where lanes overlap,
 * `preferredLane` has priority.
 */
export function findPartAt(
  level: Level,
  point: Point,
  hitRadiusCells: number,
  preferredLane: number | null,
): Part | null {
  const findNearest = (parts: Part[], maxDistance: number): Part | undefined => {
    const computeDistance = (part: Part): number => computeDistanceToLine(point, getPartPoints(level, part));
    const candidates = parts.filter((part) => computeDistance(part) <= maxDistance);
    return least(
      candidates,
      (part) => computeDistance(part) - ("lane" in part && part.lane === preferredLane ? 0.01 : 0),
    );
  };
  const lines = level.lanes.flatMap(({ lines }, lane) => lines.map((_, line) => ({ lane, line })));
  const waypoints = lines.flatMap(({ lane, line }) =>
    level.lanes[lane].lines[line].map((_, index): Part => ({ kind: "waypoint", lane, line, index })),
  );
  const endpoints = level.lanes.flatMap((_, lane): Part[] => [
    { kind: "start", lane },
    { kind: "goal", lane },
  ]);
  const towerIndex = findTowerIndex(level, [Math.floor(point[0]), Math.floor(point[1])]);
  return (
    findNearest(waypoints, hitRadiusCells) ??
    (towerIndex >= 0 ? { kind: "tower", index: towerIndex } : undefined) ??
    findNearest(endpoints, Math.max(hitRadiusCells, END_RADIUS_CELLS)) ??
    findNearest(
      lines.map((line) => ({ kind: "line", ...line })),
      hitRadiusCells,
    ) ??
    null
  );
}

/** Moves `part` by `[dx, dy]` cells, clamped to the field. Points snap to half cells. */
export function movePart(level: Level, part: Part, [dx, dy]: Point): Level {
  const points = getPartPoints(level, part);
  const [x, y] = computeCentroid(points);
  if (part.kind === "tower") {
    const cell = getNearestCell(level, [x + dx, y + dy]);
    if (findTowerIndex(level, cell) >= 0) return level;
    return { ...level, towers: level.towers.with(part.index, { ...level.towers[part.index], cell }) };
  }
  if (part.kind === "line") {
    const clampOffset = (axis: number, delta: number, sideCells: number): number => {
      const coordinates = points.map((point) => point[axis]);
      return clamp(
        Math.round(2 * delta) / 2,
        -Math.min(...coordinates),
        sideCells - Math.max(...coordinates),
      );
    };
    const offset = [clampOffset(0, dx, level.width), clampOffset(1, dy, level.height)];
    if (offset[0] === 0 && offset[1] === 0) return level;
    return changeLine(
      level,
      part.lane,
      part.line,
      points.map((point) => roundPoint([point[0] + offset[0], point[1] + offset[1]], 3)),
    );
  }
  const to = snapToHalfCell(level, [x + dx, y + dy]);
  if (getPointDistance(to, [x, y]) === 0) return level;
  if (part.kind !== "waypoint") return changeLane(level, part.lane, { [part.kind]: to });
  const line = level.lanes[part.lane].lines[part.line];
  return changeLine(level, part.lane, part.line, line.with(part.index, to));
}

/** Removing a start or a goal removes its whole lane, since a lane needs both. */
export function removePart(level: Level, part: Part): Level {
  switch (part.kind) {
    case "tower":
      return { ...level, towers: level.towers.toSpliced(part.index, 1) };
    case "line":
      return changeLine(level, part.lane, part.line, []);
    case "waypoint": {
      const line = level.lanes[part.lane].lines[part.line];
      return changeLine(level, part.lane, part.line, line.toSpliced(part.index, 1));
    }
    default:
      return removeLane(level, part.lane);
  }
}

/** The new tower replaces any tower already on its cell. */
export function placeTower(level: Level, { type, cell, ...form }: Tower): Level {
  if (!isOnField(level, cell)) return level;
  // A level file lists a tower's fields in this order.
  const tower = { type, cell, ...form };
  const towerIndex = findTowerIndex(level, cell);
  if (towerIndex >= 0) return { ...level, towers: level.towers.with(towerIndex, tower) };
  assertBelowLimit(level.towers, LIMITS.towers, "towers");
  return { ...level, towers: [...level.towers, tower] };
}

function findTowerIndex({ towers }: Level, cell: Cell): number {
  return towers.findIndex((tower) => isSameCell(tower.cell, cell));
}
