import type { Chart } from "../../planners/core/geometry/chart.ts";
import { createGammaSearch, type SeaPlannerOptions, getZoneGenes } from "../../planners/sea/create.ts";
import { type Entity, createRiskMap, STANDARD_ZONES } from "../../planners/sea/risk.ts";
import { smoothRoute } from "../../planners/core/geometry/smoothing.ts";
import type { Cell } from "../../sim/world/level.ts";
import { computeSeaRouteCost, computeSeaRouteLength } from "./route-scorer.ts";

export interface SeaPlan {
  readonly reached: boolean;
  /** Why the goal was not reached. */
  readonly reason?: string;
  /** Every cell, from the start to wherever the search ended. */
  readonly points: Cell[];
  /** The smoothed route: the cells at which a ship turns. */
  readonly course: Cell[];
  readonly length: number;
  /** On the standard zones, whatever the planner's own. */
  readonly cost: number;
  readonly expansions: number;
}

/** A function that plans any number of routes on one chart, running each search to its end. */
export function createSeaRouter(
  chart: Chart,
  entities: readonly Entity[],
  options: SeaPlannerOptions,
): (start: number, goal: number) => SeaPlan {
  const problem = { chart, start: 0, goal: 0, risk: createRiskMap(chart, entities, getZoneGenes(options)) };
  const standardRisk = createRiskMap(chart, entities, STANDARD_ZONES);
  const planner = createGammaSearch(problem, options);
  const toCoordinates = (cell: number): Cell => [chart.getColumn(cell), chart.getRow(cell)];
  return (start, goal) => {
    Object.assign(problem, { start, goal });
    planner.notify();
    planner.advance(Infinity);
    const { cells, reached } = planner.best;
    return {
      reached,
      reason: reached ? undefined : describeFailure(chart, start, goal),
      points: cells.map(toCoordinates),
      course: reached ? smoothRoute(chart, cells, problem.risk).map(toCoordinates) : [],
      length: computeSeaRouteLength(chart, cells),
      cost: computeSeaRouteCost(chart, cells, standardRisk),
      expansions: planner.expansions,
    };
  };
}

function describeFailure(chart: Chart, start: number, goal: number): string {
  if (!chart.water[start]) return "the start is on land";
  if (!chart.water[goal]) return "the goal is on land";
  return chart.areConnected(start, goal)
    ? "the search ran into its global limit"
    : "no water joins the start to the goal";
}
