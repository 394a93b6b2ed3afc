import { AdditivePlanner } from "./additive.ts";
import type { LaneProblem, LegEstimate, LegWalk, Route } from "./problem.ts";
import { LaneSearch } from "./search.ts";
import { OUTLOOK_WORK, STEP_WORK } from "./work.ts";

export interface BeamOptions {
  /** States kept at each waypoint; 4 if absent. */
  readonly width?: number;
}

/**
 * Baseline: beam search. Simulates the real fitness line by line, and keeps the `width` best states at each waypoint.
 * States are ranked by their `outlook` along the additive planner's remaining route.
 */
export class BeamPlanner extends LaneSearch {
  readonly additive: AdditivePlanner;
  private estimate!: LegEstimate;
  private walk!: LegWalk;
  private readonly width: number;
  /** A line has `width` slots for each waypoint. */
  private readonly slotsPerLine: number;
  /** The slots of two lines, double-buffered, then one scratch state. */
  private states = new Float64Array(0);
  /** How many slots are filled at each waypoint of those two lines. */
  private readonly stateCounts: Uint16Array;
  private readonly outlooks: Float64Array;
  /** For each slot of each line, its parent slot on the previous line. */
  private readonly parents: Uint32Array;
  private readonly route: Route;
  private line = 0;
  private waypoint = 0;

  constructor(problem: LaneProblem, { width = 4 }: BeamOptions = {}) {
    super(problem);
    if (!Number.isInteger(width) || width < 1) {
      throw new RangeError(`width must be a whole number above 0, not ${width}`);
    }
    this.additive = new AdditivePlanner(problem);
    this.width = width;
    this.slotsPerLine = this.maxLineSize * width;
    this.stateCounts = new Uint16Array(2 * this.maxLineSize);
    this.outlooks = new Float64Array(width);
    this.parents = new Uint32Array((this.lineCount + 1) * this.slotsPerLine);
    this.route = new Uint8Array(this.lineCount);
    this.notify();
  }

  protected resume(): void {
    this.estimate = this.requireProblemPart("estimate");
    this.walk = this.requireProblemPart("walk");
    const stateLength = (2 * this.slotsPerLine + 1) * this.walk.stateSize;
    if (this.states.length !== stateLength) this.states = new Float64Array(stateLength);
    this.additive.notify();
    this.line = this.firstLine;
    this.waypoint = 0;
    const bufferIndex = (this.firstLine + 1) & 1;
    this.walk.begin(this.states, bufferIndex * this.slotsPerLine * this.walk.stateSize);
    this.stateCounts[bufferIndex * this.maxLineSize] = 1;
  }

  getMaxStepWork(): number {
    if (this.additive.status === "searching") return this.additive.getMaxStepWork();
    return STEP_WORK + this.getSourceCount(this.line) * this.width * (this.legWork + OUTLOOK_WORK);
  }

  step(): number {
    const { additive } = this;
    if (additive.status === "searching") {
      const work = additive.step();
      if (additive.bestFitness > this.bestFitness) this.setBest(additive.best, additive.bestFitness);
      return work;
    }
    const legCount = this.extendTo(this.line, this.waypoint);
    if (this.line === this.lineCount) this.traceBestRoute();
    else if (++this.waypoint === this.lineSizes[this.line]) {
      this.waypoint = 0;
      this.line++;
    }
    return STEP_WORK + legCount * (this.legWork + OUTLOOK_WORK);
  }

  /**
   * Extends every state of the previous line to waypoint `to` of `line`, and keeps the best. Returns the number of legs
   * simulated.
   */
  private extendTo(line: number, to: number): number {
    const { walk, states, stateCounts, outlooks, width, slotsPerLine } = this;
    const stateSize = walk.stateSize;
    const bufferIndex = line & 1;
    const scratchOffset = 2 * slotsPerLine * stateSize;
    const tableIndex = this.additive.getTableIndex(line + 1, to);
    const damageAhead = this.additive.damageAhead[tableIndex];
    const lengthAhead = this.additive.lengthAhead[tableIndex];
    const sourceCount = lengthAhead === Infinity ? 0 : this.getSourceCount(line);
    let count = 0;
    let worstRank = 0;
    let legCount = 0;

    for (let from = 0; from < sourceCount; from++) {
      if (this.estimate.length(line, from, to) === Infinity) continue;
      const end = from * width + stateCounts[(1 - bufferIndex) * this.maxLineSize + from];
      for (let parent = from * width; parent < end; parent++) {
        walk.step(
          states,
          ((1 - bufferIndex) * slotsPerLine + parent) * stateSize,
          scratchOffset,
          line,
          from,
          to,
        );
        legCount++;
        const outlook = walk.outlook(states, scratchOffset, damageAhead, lengthAhead);
        if (count === width && outlook <= outlooks[worstRank]) continue;

        const rank = count < width ? count++ : worstRank;
        const target = (bufferIndex * slotsPerLine + to * width + rank) * stateSize;
        for (let i = 0; i < stateSize; i++) states[target + i] = states[scratchOffset + i];
        outlooks[rank] = outlook;
        this.parents[line * slotsPerLine + to * width + rank] = parent;
        if (count === width)
          for (let i = 0; i < width; i++) if (outlooks[i] < outlooks[worstRank]) worstRank = i;
      }
    }
    stateCounts[bufferIndex * this.maxLineSize + to] = count;
    return legCount;
  }

  /** Follows the parents of the best state at the goal back to the unit. */
  private traceBestRoute(): void {
    this.status = "settled";
    const { outlooks, route } = this;
    const count = this.stateCounts[(this.lineCount & 1) * this.maxLineSize];
    if (count === 0) return;
    let slot = 0;
    for (let rank = 1; rank < count; rank++) if (outlooks[rank] > outlooks[slot]) slot = rank;
    const fitness = outlooks[slot];
    for (let line = this.lineCount; line > this.firstLine; line--) {
      slot = this.parents[line * this.slotsPerLine + slot];
      route[line - 1] = Math.floor(slot / this.width);
    }
    if (fitness > this.bestFitness) this.setBest(route, fitness);
  }
}
