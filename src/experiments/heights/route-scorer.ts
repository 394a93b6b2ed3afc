import { createHeightPlanner, type HeightPlannerOptions } from "../../planners/heights/create.ts";
import { LegEvaluator } from "../../planners/heights/leg-evaluator.ts";
import type { HeightProblem, HeightPoint, FitnessTerms } from "../../planners/heights/problem.ts";

export interface HeightPlan {
  readonly points: readonly HeightPoint[];
  /**
   * `terms.distance` plus the weighted `terms.climb`. It omits the other two terms, which Dijkstra's search does not
   * model.
   */
  readonly cost: number;
  readonly samples: number;
  readonly terms: FitnessTerms;
}

/** Runs a planner to its end, and measures its route afresh. */
export function planHeights(problem: HeightProblem, options: HeightPlannerOptions): HeightPlan {
  const planner = createHeightPlanner(problem, options);
  planner.advance(Infinity);
  const { points } = planner.best;
  const legCost = new LegEvaluator(problem);
  const terms = legCost.computeTerms(points);
  return {
    points,
    cost: terms.distance + legCost.weights.climb * terms.climb,
    samples: planner.samples,
    terms,
  };
}

/** The weighted sum of all four terms. */
export function computeHeightFitness(problem: HeightProblem, points: readonly HeightPoint[]): number {
  const legCost = new LegEvaluator(problem);
  const terms = Object.entries(legCost.computeTerms(points)) as [keyof FitnessTerms, number][];
  return terms.reduce((sum, [name, value]) => sum + legCost.weights[name] * value, 0);
}
