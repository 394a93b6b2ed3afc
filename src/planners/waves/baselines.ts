// The baselines for the GA. They use the same initial plans, mutations and rollouts.
import { mutatePlan, randomiseSquad } from "./operators.ts";
import { copyPlan, isSamePlan } from "./plan.ts";
import type { PlanSource, WavePlan, WaveProblem } from "./problem.ts";
import { type Individual, type Steps, WaveSearch, type WaveSearchOptions } from "./search.ts";
import { StallDetector } from "./stall.ts";
import { createStrain, infectPlan, mutateStrain } from "./strains.ts";

// The probability that a mutation is followed by another. docs/wave-planner.md says how the climber's settings were
// chosen.
/** The chance that a mutation is followed by another. */
const REPEAT_MUTATION_PROBABILITY = 0.5;
/** The climber restarts from the best initial plan after this many rollouts per squad without progress. */
const STALL_ROLLOUTS = 40;
/** With `hasViruses`: the probability that a step is an infection and, failing that, a strain mutation. */
const INFECTION_PROBABILITY = 0.3;

/**
 * Mutates one plan repeatedly, and keeps each change that is no worse. With `hasViruses`, it also applies their
 * multi-squad changes, but it has no population, and a virus lives for only one step.
 */
export class HillClimber extends WaveSearch {
  private readonly infectionRate: number;

  constructor(problem: WaveProblem, options: WaveSearchOptions, hasViruses: boolean) {
    super(problem, options);
    this.infectionRate = hasViruses ? INFECTION_PROBABILITY : 0;
  }

  protected *search([initial]: Individual[]): Steps {
    const { plan: child } = this.cloneIndividual(initial);
    for (;;) {
      const current = this.cloneIndividual(initial);
      const stall = new StallDetector(initial.score, STALL_ROLLOUTS * this.spaces.length);
      this.population = [current];
      while (!stall.hasStalled) {
        copyPlan(child, current.plan);
        const source = this.applyOperator(child);
        if (isSamePlan(child, current.plan)) {
          yield this.skipRollout();
          continue;
        }
        const score = yield* this.evaluate(child, source);
        stall.onScored(score);
        if (score < current.score) continue;
        copyPlan(current.plan, child);
        current.score = score;
      }
    }
  }

  private applyOperator(plan: WavePlan): PlanSource {
    const { spaces, random, infectionRate } = this;
    if (random.nextBoolean(infectionRate)) {
      infectPlan(plan, spaces, createStrain(plan, spaces, random), random);
      return "virus";
    }
    if (random.nextBoolean(infectionRate) && mutateStrain(plan, spaces, random)) return "virus";
    mutatePlan(plan, spaces, REPEAT_MUTATION_PROBABILITY, random);
    return "mutation";
  }
}

/** Samples plans independently at random. Each keeps some squads of the best initial plan. */
export class RandomPlanner extends WaveSearch {
  protected *search([initial]: Individual[]): Steps {
    const { random, spaces } = this;
    const { plan } = this.cloneIndividual(initial);
    for (;;) {
      copyPlan(plan, initial.plan);
      const probability = random.nextFloat();
      plan.forEach(
        (squad, squadIndex) =>
          random.nextBoolean(probability) && randomiseSquad(squad, spaces[squadIndex], random),
      );
      if (isSamePlan(plan, initial.plan)) yield this.skipRollout();
      else yield* this.evaluate(plan, "random");
      this.population = [{ plan: this.best, score: this.bestScore }];
    }
  }
}
