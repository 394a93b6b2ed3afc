import { formatValue } from "../core/arguments.ts";
import type { Budget } from "./budget.ts";
import type { CrowdPoint, CrowdUnit } from "./options.ts";
import type { TailPoints, Waypoint } from "./waypoint.ts";

/** A unit changes route only to gain this fraction of its score, so that it does not oscillate. */
const SWITCH_MARGIN = 0.001;
/** Infinite scores are clamped to this, so that they can be compared and subtracted. */
const MAX_SCORE = 1e300;

type Score = (points: CrowdPoint[], unit: CrowdUnit) => number;

/** Calls the user's `score`, and assumes nothing about its running time, its scale or its return type. */
export class Scorer {
  private readonly score: Score;
  private readonly budget: Budget;
  private minScore = Infinity;
  private maxScore = -Infinity;

  constructor(score: Score, budget: Budget) {
    this.score = score;
    this.budget = budget;
  }

  /** The score of `route` when walked from (`x`, `y`). NaN counts as `-MAX_SCORE`. */
  scoreRoute(route: Waypoint, x: number, y: number, unit: CrowdUnit, tail?: TailPoints | null): number {
    const { score } = this;
    const points = route.toPoints([x, y], tail);
    const result = this.budget.runChargedScore(route.computeLengthFrom(x, y), () => score(points, unit));
    if (typeof result !== "number")
      throw new TypeError(`score must return a number, not ${formatValue(result)}`);
    if (!(Math.abs(result) < MAX_SCORE)) return result > 0 ? MAX_SCORE : -MAX_SCORE;
    this.minScore = Math.min(this.minScore, result);
    this.maxScore = Math.max(this.maxScore, result);
    return result;
  }

  /**
   * The gain needed to replace a route of this `score`. It is capped by the observed range, so `1e6 - damage` behaves
   * like `-damage`.
   */
  computeSwitchMargin(score: number): number {
    return SWITCH_MARGIN * Math.min(Math.abs(score), Math.max(0, this.maxScore - this.minScore));
  }
}
