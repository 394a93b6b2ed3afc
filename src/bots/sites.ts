import { findGroundRefusal } from "../sim/building/building.ts";
import { distance } from "../sim/navigation/geometry.ts";
import { type Cell, getGroundAt, type Level, type Point } from "../sim/world/level.ts";
import type { World } from "../sim/world/world.ts";
import { runForecast, getCreepRoutePoints } from "./game.ts";
import { listLevelCells } from "./purchases.ts";
import { samplePolyline } from "../sim/navigation/polyline.ts";

/**
 * A bot evaluates every tower type on every site for each purchase, so a large field's 16,000 cells would take minutes.
 */
export const MAX_SITES = 1500;

/** The cells where a bot considers building: all of them or, above `MAX_SITES`, those nearest to the forecast routes. */
export function findBuildSites(level: Level, world: World): Cell[] {
  const { width, height } = level;
  if (width * height <= MAX_SITES) return listLevelCells(level);
  return findCellsNearRoutes(level, world).map((cellIndex) => [
    cellIndex % width,
    Math.floor(cellIndex / width),
  ]);
}

/** The `countPerLane` buildable cells nearest to the `end` of each lane. */
export function findSitesNearLaneEnds(level: Level, end: "start" | "goal", countPerLane: number): Cell[] {
  const sites = listLevelCells(level).filter((cell) => !findGroundRefusal(level, cell));
  const computeCellDistance = ([x, y]: Point, [column, row]: Cell): number =>
    distance(column + 0.5 - x, row + 0.5 - y);
  const nearestSites = level.lanes.flatMap((lane) =>
    sites
      .toSorted((a, b) => computeCellDistance(lane[end], a) - computeCellDistance(lane[end], b))
      .slice(0, countPerLane),
  );
  return [...new Set(nearestSites)];
}

/** Expands outwards from the routes until it has visited `MAX_SITES` buildable cells. Returns row-major cell indices. */
function findCellsNearRoutes(level: Level, world: World): number[] {
  const { width, height } = level;
  const visited = new Set<number>();
  const enqueueCell = (x: number, y: number): void => {
    if (x >= 0 && y >= 0 && x < width && y < height) visited.add(Math.floor(y) * width + Math.floor(x));
  };
  const { sim, upcomingCreeps } = runForecast(level, world);
  for (const creep of upcomingCreeps)
    for (const point of samplePolyline(getCreepRoutePoints(sim, creep), 0.5)) enqueueCell(...point);
  const cellIndices: number[] = [];
  let buildableCount = 0;
  // Iterating a `Set` also visits entries added during the loop, so this is a breadth-first search.
  for (const cellIndex of visited) {
    const [x, y] = [cellIndex % width, Math.floor(cellIndex / width)];
    cellIndices.push(cellIndex);
    if (getGroundAt(level, [x, y]).buildable && ++buildableCount === MAX_SITES) break;
    for (const step of [-1, 1]) {
      enqueueCell(x + step, y);
      enqueueCell(x, y + step);
    }
  }
  return cellIndices;
}
