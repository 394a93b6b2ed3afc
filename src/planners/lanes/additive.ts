import type { LaneProblem, LegEstimate, Route } from "./problem.ts";
import { LaneSearch } from "./search.ts";
import { ESTIMATE_WORK, STEP_WORK } from "./work.ts";

/** Gives distance just enough weight to break ties between routes of equal damage. */
const TIE_BREAK_PRICE = 1e-6;
/** Dinkelbach's method ends by itself within a few rounds. With `caution` above 1 it might not. */
const MAX_ROUNDS = 12;
/** On lines of 12 waypoints, this takes 60% of a full sweep's time and loses about 1%. A width of 3 loses 6%. */
const APPROXIMATE_BAND_WIDTH = 5;

/**
 * Dynamic programming from the goal back to the unit, one line per step. Finds from every waypoint the route that
 * minimises `damageWeight` × damage + `price` × length.
 */
abstract class SweepSearch extends LaneSearch {
  /** Life that one cell of distance is worth. */
  price = 1;
  /** Damage and length of the best remaining route, indexed by `getTableIndex(line, from)`. */
  readonly damageAhead: Float64Array;
  readonly lengthAhead: Float64Array;

  protected estimate!: LegEstimate;
  private readonly damageWeight: number;
  private readonly nextWaypoint: Uint8Array;
  private readonly route: Route;
  /** The next line to sweep. Below `firstLine`, the sweep is complete and the next step scores its route. */
  private line = 0;
  /** How many of the next line's waypoints are tried from each waypoint: those most directly opposite it. */
  private bandWidth = 0;

  constructor(problem: LaneProblem, damageWeight: number) {
    super(problem);
    this.damageWeight = damageWeight;
    const tableSize = (this.lineCount + 2) * this.maxLineSize;
    this.damageAhead = new Float64Array(tableSize);
    this.lengthAhead = new Float64Array(tableSize);
    this.nextWaypoint = new Uint8Array(tableSize);
    this.route = new Uint8Array(this.lineCount);
  }

  /** The table index of waypoint `from`, the source of a leg into `line`. */
  getTableIndex(line: number, from: number): number {
    return line * this.maxLineSize + from;
  }

  /** Either settles or starts another sweep. */
  protected abstract onSweepEnd(damage: number, length: number): void;

  protected startSweep(price: number, bandWidth: number = this.maxLineSize): void {
    this.estimate = this.requireProblemPart("estimate");
    this.bandWidth = bandWidth;
    this.price = price;
    this.line = this.lineCount;
  }

  getMaxStepWork(): number {
    if (this.line < this.firstLine) return this.fitnessWork + this.breedingWork;
    return STEP_WORK + this.getSourceCount(this.line) * this.getBandTargetCount(this.line) * ESTIMATE_WORK;
  }

  step(): number {
    const work = this.getMaxStepWork();
    if (this.line >= this.firstLine) this.sweepLine(this.line--);
    else this.scoreSweptRoute();
    return work;
  }

  /** A single source has no opposite waypoint, so it tries every target. */
  private getBandTargetCount(line: number): number {
    return this.getSourceCount(line) === 1
      ? this.getTargetCount(line)
      : Math.min(this.bandWidth, this.getTargetCount(line));
  }

  private sweepLine(line: number): void {
    const { estimate, price, damageWeight, damageAhead, lengthAhead } = this;
    const sourceCount = this.getSourceCount(line);
    const targetCount = this.getTargetCount(line);
    const bandTargetCount = this.getBandTargetCount(line);
    const nextLineOffset = this.getTableIndex(line + 1, 0);
    for (let from = sourceCount - 1, likelyTarget = 0; from >= 0; from--) {
      const tableIndex = this.getTableIndex(line, from);
      let minCost = Infinity;
      lengthAhead[tableIndex] = Infinity;
      this.nextWaypoint[tableIndex] = 0;
      let first = 0;
      if (bandTargetCount < targetCount) {
        const oppositeTarget = (((2 * from + 1) * targetCount) / (2 * sourceCount)) | 0;
        first = Math.max(0, Math.min(targetCount - bandTargetCount, oppositeTarget - (bandTargetCount >> 1)));
        likelyTarget = Math.max(first, Math.min(first + bandTargetCount - 1, likelyTarget));
      }
      const end = first + bandTargetCount;
      // Start at the previous source's best target. It is probably good, so `minCost` then prunes most others.
      for (
        let remainingCount = bandTargetCount, to = likelyTarget;
        remainingCount > 0;
        remainingCount--, to = to + 1 === end ? first : to + 1
      ) {
        if (
          damageWeight * damageAhead[nextLineOffset + to] + price * lengthAhead[nextLineOffset + to] >
          minCost
        )
          continue;
        const length = estimate.length(line, from, to) + lengthAhead[nextLineOffset + to];
        if (length === Infinity) continue;
        const damage = estimate.damage(line, from, to) + damageAhead[nextLineOffset + to];
        const cost = damageWeight * damage + price * length;
        if (cost < minCost || (cost === minCost && to < likelyTarget)) {
          minCost = cost;
          damageAhead[tableIndex] = damage;
          lengthAhead[tableIndex] = length;
          this.nextWaypoint[tableIndex] = likelyTarget = to;
        }
      }
    }
  }

  private scoreSweptRoute(): void {
    for (let line = this.firstLine, from = 0; line < this.lineCount; line++) {
      from = this.route[line] = this.nextWaypoint[this.getTableIndex(line, from)];
    }
    this.evaluate(this.route);
    const originIndex = this.getTableIndex(this.firstLine, 0);
    this.onSweepEnd(this.damageAhead[originIndex], this.lengthAhead[originIndex]);
  }
}

/** Baseline: the shortest open route, whatever it costs in life. */
export class ShortestPlanner extends SweepSearch {
  constructor(problem: LaneProblem) {
    super(problem, 0);
    this.notify();
  }

  protected resume(): void {
    this.startSweep(1);
  }

  protected onSweepEnd(): void {
    this.status = "settled";
  }
}

/**
 * Baseline: exact when damage is additive over the legs. Dinkelbach's method turns the ratio life ÷ distance into a few
 * cheapest-route problems, each with a `price` from the previous solution. Every round's route is scored with
 * `fitness`, and the best is kept.
 */
export class AdditivePlanner extends SweepSearch {
  private roundCount = 0;

  constructor(problem: LaneProblem) {
    super(problem, 1);
    this.notify();
  }

  /**
   * Call just after `notify` to replace the full search with one sweep limited to `APPROXIMATE_BAND_WIDTH`. On a wide
   * lane that gives a fair route sooner. The next `notify` restores the full search.
   */
  startApproximateSweep(): void {
    this.roundCount = MAX_ROUNDS;
    this.startSweep(TIE_BREAK_PRICE, APPROXIMATE_BAND_WIDTH);
  }

  protected resume(): void {
    this.roundCount = 0;
    this.startSweep(TIE_BREAK_PRICE);
  }

  protected onSweepEnd(damage: number, length: number): void {
    const { life, walked, caution = 1 } = this.estimate;
    const price = (life - damage) / (caution * (walked + length));
    // The first round minimises damage. If even that route kills the unit, it also minimises overkill.
    const needsAnotherRound = price > 0 && price < Infinity && price !== this.price;
    if (needsAnotherRound && ++this.roundCount < MAX_ROUNDS) this.startSweep(price);
    else this.status = "settled";
  }
}
