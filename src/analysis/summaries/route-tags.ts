// Positions the labels that show squad numbers on a plan's routes.
import { distance } from "../../sim/navigation/geometry.ts";
import type { Point } from "../../sim/world/level.ts";
import type { Simulation } from "../../sim/simulation.ts";
import type { Creep } from "../../sim/world/world.ts";
import type { ShownPlan, ShownSquad } from "./shown-plan.ts";
import { samplePolyline } from "../../sim/navigation/polyline.ts";
import { getRemainingPath } from "../../sim/navigation/lane-navigator.ts";

const SAMPLE_CELLS = 0.5;
/** Tags are limited to this fraction of a route, clear of the start flag and the keep. */
const [FIRST_SHARE, LAST_SHARE] = [0.15, 0.85];
/** The cell size of the grid in which routes are counted. Routes further apart do not affect a tag's cost. */
const CLEAR_CELLS = 1.5;

export interface RouteTag {
  readonly position: Point;
  /** Squads that share a route and a strain, in their order of entry. */
  readonly squads: readonly ShownSquad[];
}

/** Evenly spaced points along the route that a creep has ahead of it. */
export function sampleRoute({ navigators }: Simulation, creep: Creep, stepCells: number): Point[] {
  return samplePolyline(getRemainingPath(navigators[creep.lane], creep), stepCells).slice(0, -1);
}

/**
 * One tag for each route and strain, positioned where the fewest other routes pass, so that it is unambiguous, and
 * `spacingCells` from other tags if possible.
 */
export function placeRouteTags({ sim, squads }: ShownPlan, spacingCells: number): RouteTag[] {
  const groups = Map.groupBy(
    squads.filter(({ placeholderCreep }) => placeholderCreep),
    ({ squad, strain, placeholderCreep }) => `${squad.lane} ${strain?.id} ${placeholderCreep!.route.join()}`,
  );
  const routes = [...groups.values()].map(([first]) =>
    sampleRoute(sim, first.placeholderCreep!, SAMPLE_CELLS),
  );
  // Counting routes by cell is far cheaper than measuring every point against every route.
  const toCellIndex = ([x, y]: Point): number =>
    Math.floor(x / CLEAR_CELLS) + sim.level.width * Math.floor(y / CLEAR_CELLS);
  const routeCountByCell = new Map<number, number>();
  for (const points of routes)
    for (const cell of new Set(points.map(toCellIndex)))
      routeCountByCell.set(cell, (routeCountByCell.get(cell) ?? 0) + 1);

  const tags: RouteTag[] = [];
  for (const [groupIndex, group] of [...groups.values()].entries()) {
    const points = routes[groupIndex];
    let [bestPoint, minCost] = [points[0], Infinity];
    for (
      let pointIndex = Math.floor(FIRST_SHARE * points.length);
      pointIndex < LAST_SHARE * points.length;
      pointIndex++
    ) {
      const [x, y] = points[pointIndex];
      // A tag is about twice as wide as it is tall.
      const overlap = tags.reduce(
        (sum, tag) =>
          sum + Math.max(0, 1 - distance(tag.position[0] - x, 2 * (tag.position[1] - y)) / spacingCells),
        0,
      );
      const cost =
        100 * overlap + routeCountByCell.get(toCellIndex(points[pointIndex]))! + pointIndex / points.length;
      if (cost < minCost) [bestPoint, minCost] = [points[pointIndex], cost];
    }
    if (bestPoint) tags.push({ position: bestPoint, squads: group });
  }
  return tags;
}

/** Formats ascending `numbers` as ranges, such as "1–3, 5". */
export function formatNumberRanges(numbers: readonly number[]): string {
  const rangeStarts = numbers.filter((number) => !numbers.includes(number - 1));
  const rangeEnds = numbers.filter((number) => !numbers.includes(number + 1));
  return rangeStarts
    .map((first, runIndex) => (first === rangeEnds[runIndex] ? first : `${first}–${rangeEnds[runIndex]}`))
    .join(", ");
}
