import { adjustInfectability } from "../core/infectability.ts";
import { crossPlans, mutatePlan } from "./operators.ts";
import { copyPlan, isSamePlan } from "./plan.ts";
import type { PlanSource, Strain, WavePlan, WaveProblem } from "./problem.ts";
import {
  compareByScoreDescending,
  type Individual,
  type Steps,
  WaveSearch,
  type WaveSearchOptions,
} from "./search.ts";
import { StallDetector } from "./stall.ts";
import { createStrain, infectPlan, mutateStrain } from "./strains.ts";

export interface ViralWaveOptions extends WaveSearchOptions {
  /** Strains from earlier waves. The planner changes their infectability. */
  readonly strains?: readonly Strain[];
}

/**
 * A population starts at the paper's size, for exploration, and drops its worst plan at intervals, to exploit the best.
 */
const INITIAL_POPULATION_SIZE = 8;
/** In rollouts per squad: the interval between culls, and the interval without progress that triggers a restart. */
const CULL_ROLLOUTS = 7.5;
const STALL_ROLLOUTS = 80;
const STRAINS_PER_PLAN = 2;
const CROSSOVER_RATE = 0.3;
/** The probability that a mutation is followed by another. */
const REPEAT_MUTATION_PROBABILITY = 0.4;
/**
 * To escape a local optimum, any plan but the best accepts a child that is worse by up to this fraction of `bestScore -
 * initialScore`.
 */
const TOLERANCE = 0.05;

/**
 * A viral-infection GA over the plan of a whole wave.
 * In each generation every plan has a child, by crossover or mutation, that competes with that plan alone, which
 * preserves diversity. Then the viruses spread. Crossover and mutation change one squad at a time, but a coordinated
 * tactic scores worse until several squads adopt it. A virus changes several at once.
 */
export class ViralWavePlanner extends WaveSearch {
  private readonly hasViruses: boolean;
  private individuals: Individual[] = [];
  private stall!: StallDetector;
  private initialScore = 0;

  constructor(problem: WaveProblem, options: ViralWaveOptions, hasViruses: boolean) {
    super(problem, options);
    this.hasViruses = hasViruses;
    if (hasViruses) this.strainPool = (options.strains ?? []).filter(isAlive);
  }

  protected *search(initialPlans: Individual[]): Steps {
    this.initialScore = initialPlans[0].score;
    for (;;) yield* this.evolve(initialPlans);
  }

  /** Evolves a fresh population until it stalls. The strains and the best plan outlive it. */
  private *evolve(initialPlans: Individual[]): Steps {
    const individuals = Array.from({ length: INITIAL_POPULATION_SIZE }, (_, index) =>
      this.cloneIndividual(initialPlans[index % initialPlans.length]),
    );
    const { plan: child } = this.cloneIndividual(initialPlans[0]);
    const cullRollouts = CULL_ROLLOUTS * this.spaces.length;
    this.population = this.individuals = individuals;
    this.stall = new StallDetector(this.initialScore, STALL_ROLLOUTS * this.spaces.length);
    for (let nextCullRollouts = this.rollouts + cullRollouts; !this.stall.hasStalled; this.generations++) {
      if (this.hasViruses) yield* this.spreadStrains(child);
      for (const parent of individuals) yield* this.breed(parent, child);
      if (this.hasViruses) for (const host of individuals) yield* this.mutateHostStrain(host, child);
      if (this.rollouts < nextCullRollouts || individuals.length === 1) continue;
      individuals.sort(compareByScoreDescending).pop();
      nextCullRollouts += cullRollouts;
    }
  }

  private *breed(parent: Individual, child: WavePlan): Steps {
    const { random } = this;
    copyPlan(child, parent.plan);
    if (child.length > 1 && random.nextBoolean(CROSSOVER_RATE))
      crossPlans(child, this.pickIndividual().plan, random);
    const isCrossed = !isSamePlan(child, parent.plan);
    if (!isCrossed) mutatePlan(child, this.spaces, REPEAT_MUTATION_PROBABILITY, random);
    yield* this.evaluateAndReplace(parent, child, isCrossed ? "crossover" : "mutation");
  }

  /**
   * The paper's rule: a strain infects a plan with probability `infectability`, which then rises if the plan's score
   * improved, and otherwise falls. A strain that reaches 0 is replaced by one created from a random plan.
   */
  private *spreadStrains(child: WavePlan): Steps {
    const { random, spaces } = this;
    const strains = (this.strainPool = this.strainPool.filter(isAlive));
    const existingCount = strains.length;
    while (strains.length < STRAINS_PER_PLAN * this.individuals.length)
      strains.push(createStrain(this.pickIndividual().plan, spaces, random));
    for (const [index, strain] of strains.entries()) {
      // A new strain always infects its first host.
      if (index < existingCount && random.nextInt(100) >= strain.infectability) continue;
      const host = this.pickIndividual();
      const previousScore = host.score;
      copyPlan(child, host.plan);
      infectPlan(child, spaces, strain, random);
      yield* this.evaluateAndReplace(host, child, "virus");
      strain.infectability = Math.max(
        0,
        adjustInfectability(strain.infectability, host.score > previousScore),
      );
      if (!isAlive(strain)) this.retireStrain(strain);
    }
  }

  /** A variant that improves `host` joins `strainPool`, and may then spread to other plans. */
  private *mutateHostStrain(host: Individual, child: WavePlan): Steps {
    const previousScore = host.score;
    copyPlan(child, host.plan);
    const variant = mutateStrain(child, this.spaces, this.random);
    if (!variant) return;
    yield* this.evaluateAndReplace(host, child, "virus");
    if (host.score > previousScore) this.strainPool.push(variant);
  }

  /** Replaces `parent` with `child` if `child` is not a duplicate, and scores no more than `allowedLoss` below it. */
  private *evaluateAndReplace(parent: Individual, child: WavePlan, source: PlanSource): Steps {
    if (this.individuals.some(({ plan }) => isSamePlan(plan, child))) return yield this.skipRollout();
    const score = yield* this.evaluate(child, source);
    const gain = this.bestScore - this.initialScore;
    const allowedLoss =
      parent.score < this.stall.bestScore && gain < Infinity ? TOLERANCE * gain * this.random.nextFloat() : 0;
    this.stall.onScored(score);
    if (score < parent.score - allowedLoss) return;
    copyPlan(parent.plan, child);
    parent.score = score;
  }

  private pickIndividual(): Individual {
    return this.individuals[this.random.nextInt(this.individuals.length)];
  }
}

function isAlive(strain: Strain): boolean {
  return strain.infectability > 0;
}
