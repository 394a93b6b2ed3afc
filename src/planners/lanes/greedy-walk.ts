import type { AdditivePlanner } from "./additive.ts";
import type { LaneProblem, LegEstimate, LegWalk, Route } from "./problem.ts";
import { LaneSearch } from "./search.ts";
import { ESTIMATE_WORK, OUTLOOK_WORK, STEP_WORK } from "./work.ts";

const CANDIDATE_COUNT = 3;

/**
 * Simulates the real fitness in one forward pass. At each line it tries the `CANDIDATE_COUNT` waypoints that are
 * cheapest in `guide`'s tables, and takes the one with the best `outlook` along `guide`'s remaining route.
 */
export class GreedyWalk extends LaneSearch {
  private readonly guide: AdditivePlanner;
  private estimate!: LegEstimate;
  private walk!: LegWalk;
  /** Three states: the current one, a scratch state, and the best on the next line. */
  private states = new Float64Array(0);
  private readonly costs: Float64Array;
  private readonly route: Route;
  private line = 0;

  /** @param guide Must have just ended a sweep, and must not advance until this walk has settled. */
  constructor(problem: LaneProblem, guide: AdditivePlanner) {
    super(problem);
    this.guide = guide;
    this.costs = new Float64Array(this.maxLineSize);
    this.route = new Uint8Array(this.lineCount);
    this.notify();
  }

  protected resume(): void {
    this.estimate = this.requireProblemPart("estimate");
    this.walk = this.requireProblemPart("walk");
    const stateLength = 3 * this.walk.stateSize;
    if (this.states.length !== stateLength) this.states = new Float64Array(stateLength);
    this.line = this.firstLine;
    this.walk.begin(this.states, 0);
  }

  getMaxStepWork(): number {
    return this.computeStepWork(Math.min(CANDIDATE_COUNT, this.getTargetCount(this.line)));
  }

  step(): number {
    const { guide, estimate, walk, states, costs, route, line } = this;
    const stateSize = walk.stateSize;
    const from = line === this.firstLine ? 0 : route[line - 1];
    const [targetCount, nextLineOffset] = [this.getTargetCount(line), guide.getTableIndex(line + 1, 0)];
    for (let to = 0; to < targetCount; to++) {
      const length = estimate.length(line, from, to) + guide.lengthAhead[nextLineOffset + to];
      costs[to] =
        length === Infinity
          ? Infinity
          : estimate.damage(line, from, to) + guide.damageAhead[nextLineOffset + to] + guide.price * length;
    }
    let bestOutlook = -Infinity;
    let legCount = 0;
    for (; legCount < CANDIDATE_COUNT; legCount++) {
      let to = 0;
      for (let candidate = 1; candidate < targetCount; candidate++)
        if (costs[candidate] < costs[to]) to = candidate;
      if (costs[to] === Infinity) break;
      costs[to] = Infinity;
      walk.step(states, 0, stateSize, line, from, to);
      const outlook = walk.outlook(
        states,
        stateSize,
        guide.damageAhead[nextLineOffset + to],
        guide.lengthAhead[nextLineOffset + to],
      );
      if (outlook <= bestOutlook) continue;
      bestOutlook = outlook;
      if (line < this.lineCount) route[line] = to;
      for (let index = 0; index < stateSize; index++)
        states[2 * stateSize + index] = states[stateSize + index];
    }
    for (let index = 0; index < stateSize; index++) states[index] = states[2 * stateSize + index];
    const work = this.computeStepWork(legCount);
    if (bestOutlook === -Infinity || line === this.lineCount) {
      this.setBest(route, bestOutlook);
      this.status = "settled";
    } else this.line++;
    return work;
  }

  private computeStepWork(legCount: number): number {
    return (
      STEP_WORK + this.getTargetCount(this.line) * ESTIMATE_WORK + legCount * (this.legWork + OUTLOOK_WORK)
    );
  }
}
