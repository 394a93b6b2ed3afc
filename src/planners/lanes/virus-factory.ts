import type { Random } from "../core/random.ts";
import type { Virus } from "./operators.ts";
import type { LaneProblem, LegEstimate, Route } from "./problem.ts";
import { ESTIMATE_WORK, STEP_WORK } from "./work.ts";

/** The maximum lines in a window. The work of `optimiseWindow` grows with it, and a step must stay small. */
const MAX_WINDOW_LINES = 4;
/** The probability that a virus comes from `optimiseWindow`, when the problem has `estimate`. */
const ESTIMATE_PROBABILITY = 0.5;
/** A leg's estimated cost is scaled by up to 1 + `MAX_NOISE`, so that viruses differ. */
const MAX_NOISE = 1.5;

/** Generates the default planner's viruses: blocks of genes that already form a plausible part of a route. */
export class VirusFactory {
  /** Life that one cell of distance is worth. */
  price = 0;
  /** The maximum work of one `generateVirus`. */
  readonly maxWork: number;
  private readonly problem: LaneProblem;
  private readonly random: Random;
  private readonly maxLineSize: number;
  /** The cheapest cost to each waypoint of the window, and the waypoint that it came from. */
  private readonly costs: Float64Array;
  private readonly parents: Uint8Array;

  constructor(problem: LaneProblem, maxLineSize: number, random: Random) {
    this.problem = problem;
    this.random = random;
    this.maxLineSize = maxLineSize;
    this.costs = new Float64Array((MAX_WINDOW_LINES + 2) * maxLineSize);
    this.parents = new Uint8Array(this.costs.length);
    const windowLegCount = problem.estimate
      ? (MAX_WINDOW_LINES - 1) * maxLineSize * maxLineSize + 2 * maxLineSize
      : 0;
    this.maxWork = STEP_WORK + Math.max(problem.lineSizes.length, windowLegCount * ESTIMATE_WORK);
  }

  /** Resets `virus` with new genes for `host`, and returns the work done. */
  generateVirus(virus: Virus, host: Route, firstLine: number): number {
    const { random } = this;
    const { estimate } = this.problem;
    const geneCount = host.length - firstLine;
    const usesEstimate = estimate !== undefined && random.nextBoolean(ESTIMATE_PROBABILITY);
    // Most walks are short, but an occasional one spans the lane and reaches its other side.
    const maxLength = usesEstimate ? MAX_WINDOW_LINES : 1 + random.nextInt(geneCount) + random.nextInt(2);
    const length = 1 + random.nextInt(Math.min(geneCount, maxLength));
    virus.reset(firstLine + random.nextInt(geneCount - length + 1), length);
    return (
      STEP_WORK +
      (usesEstimate ? this.optimiseWindow(virus, host, firstLine, estimate) : this.generateRandomWalk(virus))
    );
  }

  /** A contiguous walk: it starts anywhere on its first line, and drifts at most one waypoint a line. */
  private generateRandomWalk(virus: Virus): number {
    const { lineSizes } = this.problem;
    let lateralFraction = this.random.nextFloat();
    for (let i = 0; i < virus.length; i++) {
      const size = lineSizes[virus.line + i];
      const drift = i === 0 ? 0 : this.random.nextInt(3) - 1;
      const waypoint = Math.max(0, Math.min(size - 1, Math.floor(lateralFraction * size) + drift));
      virus.genes[i] = waypoint;
      lateralFraction = (waypoint + 0.5) / size;
    }
    return virus.length;
  }

  /** The cheapest route through the virus's lines under a noisy estimate, with both ends pinned to the host. */
  private optimiseWindow(virus: Virus, host: Route, firstLine: number, estimate: LegEstimate): number {
    const { costs, parents, random, maxLineSize, price } = this;
    const noise = random.nextFloat() * MAX_NOISE;
    const exitLine = virus.line + virus.length;
    const exit = exitLine === host.length ? 0 : host[exitLine];
    let firstFrom = virus.line === firstLine ? 0 : host[virus.line - 1];
    let lastFrom = firstFrom;
    let legCount = 0;
    costs[firstFrom] = 0;

    for (let row = 0; row <= virus.length; row++) {
      const line = virus.line + row;
      const firstTo = line === exitLine ? exit : 0;
      const lastTo = line === exitLine ? exit : this.problem.lineSizes[line] - 1;
      for (let to = firstTo; to <= lastTo; to++) {
        const scale = 1 + noise * random.nextFloat();
        let minCost = Infinity;
        let parent = firstFrom;
        for (let from = firstFrom; from <= lastFrom; from++) {
          const length = estimate.length(line, from, to);
          if (length === Infinity) continue;
          const cost =
            costs[row * maxLineSize + from] + scale * (estimate.damage(line, from, to) + price * length);
          if (cost < minCost) {
            minCost = cost;
            parent = from;
          }
        }
        costs[(row + 1) * maxLineSize + to] = minCost;
        parents[(row + 1) * maxLineSize + to] = parent;
      }
      legCount += (lastTo - firstTo + 1) * (lastFrom - firstFrom + 1);
      firstFrom = firstTo;
      lastFrom = lastTo;
    }

    for (let row = virus.length, waypoint = exit; row > 0; row--) {
      waypoint = virus.genes[row - 1] = parents[(row + 1) * maxLineSize + waypoint];
    }
    return legCount * ESTIMATE_WORK;
  }
}
