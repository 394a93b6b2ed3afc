import { MAX_EXHAUSTIVE_ROUTES } from "../core/planner-names.ts";
import type { LaneProblem, LegEstimate, LegWalk, Route } from "./problem.ts";
import { LaneSearch } from "./search.ts";
import { ESTIMATE_WORK, OUTLOOK_WORK, STEP_WORK } from "./work.ts";

export class LatticeTooLargeError extends RangeError {}

/**
 * Baseline: exact, by depth-first branch and bound. A branch is pruned if it cannot beat `bestFitness` even with both
 * `minDamageAhead` and `minLengthAhead`.
 */
export class ExhaustivePlanner extends LaneSearch {
  private estimate!: LegEstimate;
  private walk!: LegWalk;
  // All four are indexed by `place`.
  private readonly minDamageAhead: Float64Array;
  private readonly minLengthAhead: Float64Array;
  private states = new Float64Array(0);
  /** The outlook of each branch that is still to be tried; -Infinity for the rest. */
  private readonly bounds: Float64Array;
  private readonly route: Route;
  /** The next line for `computeLineBounds`. Branching starts when it falls to `firstLine`. */
  private boundLine = 0;
  /** The line that the current branch is about to step to. */
  private line = 0;

  constructor(problem: LaneProblem) {
    super(problem);
    const tableSize = (this.lineCount + 2) * this.maxLineSize;
    this.minDamageAhead = new Float64Array(tableSize);
    this.minLengthAhead = new Float64Array(tableSize);
    this.bounds = new Float64Array(tableSize);
    this.route = new Uint8Array(this.lineCount);
    this.notify();
  }

  protected resume(): void {
    this.estimate = this.requireProblemPart("estimate");
    this.walk = this.requireProblemPart("walk");
    const stateLength = this.bounds.length * this.walk.stateSize;
    if (this.states.length !== stateLength) this.states = new Float64Array(stateLength);
    let routeCount = 1;
    for (let line = this.firstLine; line < this.lineCount; line++) routeCount *= this.lineSizes[line];
    if (routeCount > MAX_EXHAUSTIVE_ROUTES) {
      throw new LatticeTooLargeError(
        `the lane has ${routeCount.toExponential(1)} routes, and exhaustive search takes at most ${MAX_EXHAUSTIVE_ROUTES.toExponential(0)}`,
      );
    }
    this.boundLine = this.lineCount;
    this.line = this.firstLine;
    this.walk.begin(this.states, this.getTableIndex(this.firstLine - 1, 0) * this.walk.stateSize);
  }

  getMaxStepWork(): number {
    const { boundLine, line } = this;
    return boundLine > this.firstLine
      ? STEP_WORK + this.getSourceCount(boundLine) * this.getTargetCount(boundLine) * ESTIMATE_WORK
      : STEP_WORK + this.getTargetCount(line) * (this.legWork + OUTLOOK_WORK);
  }

  step(): number {
    const work = this.getMaxStepWork();
    if (this.boundLine > this.firstLine) this.computeLineBounds(this.boundLine--);
    else {
      this.expandBranch(this.line);
      this.chooseBranch();
    }
    return work;
  }

  private getTableIndex(line: number, waypoint: number): number {
    return (line + 1) * this.maxLineSize + waypoint;
  }

  private computeLineBounds(line: number): void {
    for (let from = 0; from < this.getSourceCount(line); from++) {
      let damage = Infinity;
      let length = Infinity;
      for (let to = 0; to < this.getTargetCount(line); to++) {
        const tableIndex = this.getTableIndex(line, to);
        const remainingLength = this.estimate.length(line, from, to) + this.minLengthAhead[tableIndex];
        if (remainingLength === Infinity) continue;
        length = Math.min(length, remainingLength);
        damage = Math.min(damage, this.walk.leastDamage(line, from, to) + this.minDamageAhead[tableIndex]);
      }
      this.minDamageAhead[this.getTableIndex(line - 1, from)] = damage;
      this.minLengthAhead[this.getTableIndex(line - 1, from)] = length;
    }
  }

  /** Extends the current branch to every waypoint of `line`. */
  private expandBranch(line: number): void {
    const { walk, states, bounds } = this;
    const from = line === this.firstLine ? 0 : this.route[line - 1];
    const source = this.getTableIndex(line - 1, from) * walk.stateSize;
    for (let to = this.getTargetCount(line) - 1; to >= 0; to--) {
      const tableIndex = this.getTableIndex(line, to);
      const lengthAhead = this.minLengthAhead[tableIndex];
      bounds[tableIndex] = -Infinity;
      if (this.estimate.length(line, from, to) + lengthAhead === Infinity) continue;
      walk.step(states, source, tableIndex * walk.stateSize, line, from, to);
      bounds[tableIndex] = walk.outlook(
        states,
        tableIndex * walk.stateSize,
        this.minDamageAhead[tableIndex],
        lengthAhead,
      );
    }
  }

  /** Selects the untried branch with the highest bound, backtracking as far as necessary. */
  private chooseBranch(): void {
    const { bounds } = this;
    let line = this.line;
    if (line === this.lineCount) {
      const fitness = bounds[this.getTableIndex(line--, 0)];
      if (fitness > this.bestFitness) this.setBest(this.route, fitness);
    }
    for (; line >= this.firstLine; line--) {
      const lineOffset = this.getTableIndex(line, 0);
      let bestWaypoint = 0;
      for (let to = 1; to < this.lineSizes[line]; to++)
        if (bounds[lineOffset + to] > bounds[lineOffset + bestWaypoint]) bestWaypoint = to;
      if (bounds[lineOffset + bestWaypoint] > this.bestFitness) {
        bounds[lineOffset + bestWaypoint] = -Infinity;
        this.route[line] = bestWaypoint;
        this.line = line + 1;
        return;
      }
    }
    this.status = "settled";
  }
}
