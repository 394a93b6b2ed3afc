import type { PaperGenome } from "../../planners/sea/genome.ts";
import type { GenomePreset } from "../../planners/core/planner-names.ts";
import type { Cell } from "../../sim/world/level.ts";
import { type SeaPlan, createSeaRouter } from "./plan-route.ts";
import type { TrainingMap } from "./route-scorer.ts";

/** A route to show, with its figures. */
export interface ShownRoute extends Pick<SeaPlan, "points" | "reached" | "cost" | "expansions"> {
  /** The mean distance of its cells from the drawn route; null where none was drawn. */
  readonly offDrawnCells: number | null;
}

/** Plans a route across a map with a trained genome, or with A* if given none. */
export function planShownRoute(map: TrainingMap, preset?: GenomePreset, genome?: PaperGenome): ShownRoute {
  const { chart, entities, start, goal, drawn } = map;
  const plan = createSeaRouter(chart, entities, { planner: preset ?? "astar", genome })(start, goal);
  const { points, reached, cost, expansions } = plan;
  const computeDistanceToDrawn = ([x, y]: Cell): number =>
    drawn.reduce(
      (min, cell) => Math.min(min, Math.hypot(chart.getColumn(cell) - x, chart.getRow(cell) - y)),
      Infinity,
    );
  const total = points.reduce((sum, point) => sum + computeDistanceToDrawn(point), 0);
  return {
    points,
    reached,
    cost,
    expansions,
    offDrawnCells: drawn.length > 0 ? total / points.length : null,
  };
}
