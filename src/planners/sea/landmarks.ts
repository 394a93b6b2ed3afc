import type { Chart } from "../core/geometry/chart.ts";
import { FIELD_STEP_WORK, GoalField } from "../core/geometry/goal-field.ts";

const LANDMARK_COUNT = 8;
const SCAN_CELLS_PER_STEP = 256;

/**
 * Goal fields to a few widely separated cells of one body of water. They give a lower bound on the cost between any two
 * of its cells, whatever the goal.
 */
export class Landmarks {
  isDone = false;
  /** Any cell of the body of water that the landmarks cover. */
  readonly origin: number;
  private readonly fields: Float64Array[] = [];
  private readonly buildSteps: Generator<number, void>;

  constructor(chart: Chart, origin: number) {
    this.origin = origin;
    this.buildSteps = this.buildFields(chart);
  }

  /** Runs one step of `buildFields`, and returns the work done. */
  step(): number {
    const { done, value } = this.buildSteps.next();
    this.isDone = done === true;
    return done ? 1 : value;
  }

  finish(): this {
    while (!this.isDone) this.step();
    return this;
  }

  /** By the triangle inequality, no route between the two cells costs less. */
  computeLowerBound(a: number, b: number): number {
    let bound = 0;
    for (const costs of this.fields) bound = Math.max(bound, Math.abs(costs[a] - costs[b]));
    return bound;
  }

  /** Each landmark is the cell furthest from the origin and from all the landmarks before it. */
  private *buildFields(chart: Chart): Generator<number, void> {
    const minCosts = new Float64Array(chart.water.length).fill(Infinity);
    for (let round = 0, furthestCell = this.origin; round <= LANDMARK_COUNT; round++) {
      const field = new GoalField(chart, furthestCell);
      while (!field.isDone) yield field.step();
      if (round > 0) this.fields.push(field.costs);
      for (let cell = 0, maxCost = 0; cell < minCosts.length; cell++) {
        minCosts[cell] = Math.min(minCosts[cell], field.costs[cell]);
        if (minCosts[cell] > maxCost && minCosts[cell] < Infinity) maxCost = minCosts[(furthestCell = cell)];
        if (cell % SCAN_CELLS_PER_STEP === 0) yield FIELD_STEP_WORK;
      }
    }
  }
}
