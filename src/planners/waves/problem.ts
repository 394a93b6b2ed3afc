import type { Planner } from "../core/contract.ts";
import type { Route } from "../lanes/problem.ts";

/** A squad is a group of units that share one route. This defines the ranges of its genes. */
export interface WaveSquad {
  /** Waypoints on each line of its lane, from 1 to 256. Empty if only its timing is planned. */
  readonly lineSizes: ArrayLike<number>;
  /** The first line that is still ahead; 0 if absent. Genes before it are ignored. */
  readonly firstLine?: number;
  /**
   * The integer range of each further gene, such as a departure time. `score` defines their meaning. A gene should mean
   * the same in every squad, because viruses copy it from one squad to another.
   */
  readonly timing?: readonly (readonly [min: number, max: number])[];
  /** A virus passes only between squads of one lane; 0 if absent. */
  readonly lane?: number;
}

/** One squad's genes. */
export interface SquadPlan {
  readonly route: Route;
  readonly timing: Int32Array;
  /** The strain that last infected it. */
  strain: Strain | null;
}

/** By squad. */
export type WavePlan = readonly SquadPlan[];

/** A plan as a caller may write it. Genes that are out of range are clamped. */
export type WavePlanSeed = readonly {
  readonly route: ArrayLike<number>;
  readonly timing?: ArrayLike<number>;
  readonly strain?: Strain | null;
}[];

/** A virus: a route fragment and timing genes, which it writes into several squads at once. It is plain data. */
export interface Strain {
  readonly lane: number;
  /** The line that the first of its route genes is for. */
  readonly line: number;
  readonly route: readonly number[];
  /** Null for a timing gene that the strain does not overwrite. */
  readonly timing: readonly (number | null)[];
  /** Its chance to infect, in percent. The planner changes it, and the strain dies at 0 unless the best plan carries it. */
  infectability: number;
  /** The first strain of its lineage, if it descends from another. */
  readonly founder?: Strain;
}

/** A wave to plan. Any part of it, and what `score` measures, may change, as long as the planner is notified before it next advances. */
export interface WaveProblem {
  readonly squads: readonly WaveSquad[];
  /**
   * Simulates `plan`: one rollout. Higher is better. It must not mutate `plan`, or keep it once it has finished. A long
   * rollout can be a generator, which yields the work of each slice and then returns the score.
   */
  score(plan: WavePlan): number | Generator<number, number>;
  /** The work of a score that is returned at once. A unit is roughly 20 ns; 1,000 if absent. */
  readonly scoreWork?: number;
}

export interface WaveNews {
  /** Plans worth trying, such as each squad's own best route. They are scored first, in order. */
  readonly seeds?: readonly WavePlanSeed[];
}

/** The origin of a plan. `seed` is an initial plan, and `random` is a randomly sampled one. */
export type PlanSource = "seed" | "crossover" | "mutation" | "virus" | "random";

/** A plan that beat all before it. */
export interface Improvement {
  /** The work done between the last `notify` and this improvement. */
  readonly work: number;
  readonly score: number;
  readonly source: PlanSource;
}

export interface ScoredPlan {
  readonly plan: WavePlan;
  readonly score: number;
}

export interface WavePlanner extends Planner<WavePlan, WaveNews> {
  /** The score of `best`. It is -Infinity until a plan has been scored since the last `notify`. */
  readonly bestScore: number;
  /** How many plans have been scored. */
  readonly rollouts: number;
  /** Stays 0 in the planners that are not GAs. */
  readonly generations: number;
  /** The plans that the search is working from. */
  readonly population: readonly ScoredPlan[];
  /**
   * The living strains, including all that `best` carries. Pass them as the next wave's `strains` option to keep them.
   */
  readonly strains: readonly Strain[];
  /** Since the last `notify`, oldest first. */
  readonly improvements: readonly Improvement[];
}
