// The improvements that a wave search found for its work, relative to its baseline plan.
import type { PlanSource } from "../../planners/waves/problem.ts";
import type { PlanSearch } from "../../ai/wave-search/plan-search.ts";
import type { SearchCost } from "../../match/loop/search-log.ts";

/** A plan that scored above the baseline plan and every earlier plan. */
export interface Gain {
  readonly source: PlanSource;
  /** All the search's work until the plan was found, set-up included. */
  readonly work: number;
  readonly lives: number;
  readonly score: number;
  /** Relative to the previous plan. Plans are ranked by `score`, so this can be negative. */
  readonly livesGained: number;
  readonly scoreGained: number;
}

export function computeSearchGains(search: PlanSearch): Gain[] {
  const { baselinePlan, planner, setupWork } = search;
  if (!baselinePlan || !planner) return [];
  const gains: Gain[] = [];
  for (const { source, work, score } of planner.improvements) {
    const previous = gains.at(-1) ?? baselinePlan;
    if (score <= previous.score) continue;
    const lives = search.getLivesForScore(score);
    const [livesGained, scoreGained] = [lives - previous.lives, score - previous.score];
    gains.push({ source, work: setupWork + work, lives, score, livesGained, scoreGained });
  }
  return gains;
}

/** The time that a search took to reach `work`, interpolated linearly within a tick. */
export function interpolateMsAtWork(costs: readonly SearchCost[], work: number): number {
  const index = costs.findIndex((cost) => cost.work > work);
  if (index < 0) return costs.at(-1)!.ms;
  const [from, to] = [costs[index - 1], costs[index]];
  return from.ms + ((to.ms - from.ms) * (work - from.work)) / (to.work - from.work);
}
