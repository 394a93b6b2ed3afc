import { assertKnownKeys, formatValue } from "../core/arguments.ts";
import { type Planner, SteppedPlanner } from "../core/contract.ts";
import type { LaneNews, LaneProblem, Route } from "./problem.ts";
import { computeBreedingWork, DEFAULT_LEG_WORK, computeFitnessWork } from "./work.ts";

const MAX_LINE_SIZE = 256;
const NEWS_KEYS = ["hints", "nearestLine"];

export interface LanePlanner extends Planner<Route, LaneNews> {
  /** The fitness of `best`. It is -Infinity until a route has been scored since the last `notify`. */
  readonly bestFitness: number;
  /** Stays 0 in the baselines. */
  readonly generations: number;
  /** While this is true, `best` may be only the best of a few random routes. */
  readonly isSeeding: boolean;
}

/** The base class of the lane planners: the lines still ahead, the work per evaluation, and the best route. */
export abstract class LaneSearch extends SteppedPlanner implements LanePlanner {
  readonly best: Route;
  bestFitness = -Infinity;
  generations = 0;

  protected readonly problem: LaneProblem;
  /** A copy, so that `notify` can detect a change to `problem.lineSizes`. */
  protected readonly lineSizes: ArrayLike<number>;
  protected readonly lineCount: number;
  protected readonly maxLineSize: number;
  protected firstLine = 0;
  protected legWork = 0;
  protected fitnessWork = 0;
  protected breedingWork = 0;
  /** A field and not a return value, because V8 heap-allocates each non-integer that a call returns. */
  protected lastFitness = -Infinity;

  /** A subclass ends its own constructor with `this.notify()`. */
  constructor(problem: LaneProblem) {
    super();
    this.problem = problem;
    this.lineSizes = Array.from(problem.lineSizes);
    this.lineCount = problem.lineSizes.length;
    this.maxLineSize = findMaxLineSize(problem.lineSizes);
    this.best = new Uint8Array(this.lineCount);
  }

  get isSeeding(): boolean {
    return false;
  }

  notify(news?: LaneNews): void {
    if (news !== undefined) assertKnownKeys("notify: news", news, NEWS_KEYS);
    this.assertLineSizesUnchanged();
    this.firstLine = this.problem.firstLine ?? 0;
    this.legWork = this.problem.legWork ?? DEFAULT_LEG_WORK;
    if (!Number.isInteger(this.firstLine) || this.firstLine < 0 || this.firstLine > this.lineCount) {
      throw new RangeError(
        `firstLine must be a whole number from 0 to ${this.lineCount}, not ${this.firstLine}`,
      );
    }
    if (!(this.legWork >= 0 && this.legWork < Infinity)) {
      throw new RangeError(`legWork must be 0 or more, not ${this.legWork}`);
    }
    this.fitnessWork = computeFitnessWork(this.problem);
    this.breedingWork = computeBreedingWork(this.lineCount - this.firstLine);
    this.bestFitness = -Infinity;
    this.status = "searching";
    this.resume(news);
  }

  protected abstract resume(news?: LaneNews): void;

  /** Scores `route` into `lastFitness`, and copies it to `best` if it beats `bestFitness`. */
  protected evaluate(route: Route): void {
    this.lastFitness = this.problem.fitness(route);
    if (this.lastFitness > this.bestFitness) this.setBest(route, this.lastFitness);
    else if (!(this.lastFitness <= this.bestFitness)) {
      throw new TypeError(`fitness must return a number, not ${this.lastFitness}`);
    }
  }

  protected setBest(route: Route, fitness: number): void {
    this.best.set(route);
    this.bestFitness = fitness;
  }

  /** The number of waypoints from which a leg can arrive at `line`. */
  protected getSourceCount(line: number): number {
    return line === this.firstLine ? 1 : this.lineSizes[line - 1];
  }

  /** How many waypoints `line` has. The goal is one more line, of one waypoint. */
  protected getTargetCount(line: number): number {
    return line === this.lineCount ? 1 : this.lineSizes[line];
  }

  /** Returns `problem[part]`, or throws a TypeError if it is absent. */
  protected requireProblemPart<Part extends "estimate" | "walk">(part: Part): NonNullable<LaneProblem[Part]> {
    const value = this.problem[part];
    if (!value)
      throw new TypeError(`problem.${part} is required by this planner, but is ${formatValue(value)}`);
    return value;
  }

  private assertLineSizesUnchanged(): void {
    const { lineSizes } = this.problem;
    for (let line = 0; line < Math.max(this.lineCount, lineSizes.length); line++) {
      if (lineSizes[line] === this.lineSizes[line]) continue;
      throw new RangeError(
        `lineSizes is fixed, but lineSizes[${line}] changed from ${this.lineSizes[line]} to ${lineSizes[line]}; create a new planner`,
      );
    }
  }
}

function findMaxLineSize(lineSizes: ArrayLike<number>): number {
  let maxSize = 1;
  for (let line = 0; line < lineSizes.length; line++) {
    const size = lineSizes[line];
    if (!Number.isInteger(size) || size < 1 || size > MAX_LINE_SIZE) {
      throw new RangeError(
        `lineSizes[${line}] must be a whole number from 1 to ${MAX_LINE_SIZE}, not ${size}`,
      );
    }
    maxSize = Math.max(maxSize, size);
  }
  return maxSize;
}
