import { createGridSettings } from "./coarse-grid.ts";
import { type GridSettings, searchGrid } from "./grid-search.ts";
import type { LegEvaluator } from "./leg-evaluator.ts";
import type { HeightPoint } from "./problem.ts";
import type { Steps } from "./search.ts";

/** As in the paper, subdividing puts four points into a link. */
export const INNER_POINT_COUNT = 4;
/** A coarse link may be walked unrefined, so its straight cost is limited to this multiple of its corridor's. */
const MAX_SHORTCUT_COST_RATIO = 1.5;

/** One straight, clear part of a route. It starts where the link before it ends. */
export interface Link {
  to: HeightPoint;
  /** The subdivision depth at which `to` was added. */
  readonly depth: number;
  /** The points to start from when it is subdivided, or null if it never will be. */
  corridor: readonly HeightPoint[] | null;
  /** The cost of walking through the corridor's points. */
  readonly cost: number;
  /** Whether something has changed near the link, so that it must be planned again. */
  isStale: boolean;
}

export function sumLinkCosts(links: readonly Link[]): number {
  return links.reduce((sum, link) => sum + link.cost, 0);
}

/** The coarse route from `from` to `to`, or null. If `grid` has no route, it retries with half the `stride`. */
export function* searchCoarseLinks(
  legEvaluator: LegEvaluator,
  grid: GridSettings,
  from: HeightPoint,
  to: HeightPoint,
): Steps<Link[] | null> {
  const points = yield* searchGrid(legEvaluator, grid, from, to);
  if (!points) {
    if (grid.stride === 1) return null;
    return yield* searchCoarseLinks(legEvaluator, createGridSettings(Math.ceil(grid.stride / 2)), from, to);
  }
  const links: Link[] = [];
  for (let first = 0, last; first < points.length - 1; first = last) {
    let cost;
    for (last = Math.min(points.length - 1, first + INNER_POINT_COUNT + 1); ; last--) {
      cost = legEvaluator.computeRouteCost(points.slice(first, last + 1), grid.stepsPerPixel);
      const directCost = legEvaluator.computeLegCost(...points[first], ...points[last], grid.stepsPerPixel);
      if (directCost <= MAX_SHORTCUT_COST_RATIO * cost) break;
    }
    links.push({ to: points[last], depth: 0, corridor: points.slice(first + 1, last), cost, isStale: false });
    yield legEvaluator.takeWork(10 * INNER_POINT_COUNT);
  }
  return links;
}
