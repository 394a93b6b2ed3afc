import { STRAIGHT_COST } from "../core/geometry/chart.ts";
import { GoalField } from "../core/geometry/goal-field.ts";
import { Landmarks } from "./landmarks.ts";
import type { SeaProblem } from "./problem.ts";
import type { GammaSettings } from "./gamma-settings.ts";

/** Estimates the cost from any cell to the goal, in the way that the genes choose. */
export class Heuristic {
  private readonly problem: SeaProblem;
  private readonly settings: GammaSettings;
  private field: GoalField | null = null;
  private landmarks: Landmarks | null = null;
  private pendingTable: GoalField | Landmarks | null = null;

  constructor(problem: SeaProblem, settings: GammaSettings) {
    this.problem = problem;
    this.settings = settings;
  }

  /** The goal field or the landmarks, until they are complete. */
  get unbuiltTable(): GoalField | Landmarks | null {
    if (this.pendingTable?.isDone) this.pendingTable = null;
    return this.pendingTable;
  }

  /** By cell: the estimate, if it comes from a goal field. */
  get fieldCosts(): Float64Array | undefined {
    return this.field?.costs;
  }

  /** The risk that the estimate already includes, if any. */
  get fieldRisk(): Float32Array | undefined {
    return this.field?.risk;
  }

  /**
   * Prepares for `problem.goal`. It prefers `problem.field` or `problem.landmarks`, and otherwise reuses its own while
   * they are valid for that goal.
   */
  setGoal(): void {
    const { chart, goal, field, landmarks } = this.problem;
    if (this.settings.goalField) {
      // Only a shared field has `risk`, which may be stale once the problem no longer supplies that field.
      const reusableField = this.field?.risk ? null : this.field;
      this.field =
        [field, reusableField].find((candidate) => candidate?.goal === goal) ?? new GoalField(chart, goal);
    } else if (this.settings.landmarks) {
      this.landmarks =
        [landmarks, this.landmarks].find(
          (candidate) => candidate && chart.areConnected(candidate.origin, goal),
        ) ?? new Landmarks(chart, goal);
    }
    this.pendingTable = this.field ?? this.landmarks;
  }

  estimate(cell: number): number {
    if (this.field) return this.field.costs[cell];
    const { chart, goal } = this.problem;
    const dx = Math.abs(chart.getColumn(cell) - chart.getColumn(goal));
    const dy = Math.abs(chart.getRow(cell) - chart.getRow(goal));
    return Math.max(this.computeMetric(dx, dy), this.landmarks?.computeLowerBound(cell, goal) ?? 0);
  }

  /** Section II-B. Equation 3 has its condition inverted: the diagonal part is `Math.min(dx, dy)`. */
  private computeMetric(dx: number, dy: number): number {
    switch (this.settings.heuristic) {
      case "euclidean":
        return STRAIGHT_COST * Math.sqrt(dx * dx + dy * dy);
      case "euclideanSquared":
        return STRAIGHT_COST * (dx * dx + dy * dy);
      case "manhattan":
        return STRAIGHT_COST * (dx + dy);
      case "diagonal":
        return this.settings.diagonalCost * Math.min(dx, dy) + STRAIGHT_COST * Math.abs(dx - dy);
    }
  }
}
