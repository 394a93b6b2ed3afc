import { assertKnownKeys } from "../core/arguments.ts";
import type { PlannerStatus } from "../core/contract.ts";
import { INFECTABILITY_STEP } from "../core/infectability.ts";
import { Random } from "../core/random.ts";
import { assertWaveProblem, assertInitialPlans, assertWork } from "./checks.ts";
import { copyPlan, createPlan, hasSameShape, createSquadSpace, type SquadSpace } from "./plan.ts";
import type {
  Improvement,
  PlanSource,
  ScoredPlan,
  Strain,
  WaveNews,
  WavePlan,
  WavePlanner,
  WavePlanSeed,
  WaveProblem,
} from "./problem.ts";
import { WorkAccount } from "../core/work-account.ts";

export interface WaveSearchOptions extends WaveNews {
  /** The random seed; 0 if absent. */
  readonly seed?: string | number;
  /** Rollouts without a better plan, for each squad, before the planner settles; 1,000 if absent. */
  readonly patience?: number;
}

export interface Individual {
  plan: WavePlan;
  score: number;
}

export function compareByScoreDescending(a: Individual, b: Individual): number {
  return a.score === b.score ? 0 : b.score - a.score;
}

/** A part of a search. It yields the work of each step that it has taken. */
export type Steps<Result = void> = Generator<number, Result>;

const DEFAULT_SCORE_WORK = 1000;
const DEFAULT_STALL_LIMIT = 1000;
/** To copy, change and compare one squad's genes. */
const SQUAD_WORK = 12;
const NEWS_KEYS = ["seeds"];

/** The base of all wave planners: seeds, best plan and work account. Steps run while the balance is positive. */
export abstract class WaveSearch implements WavePlanner {
  status: PlannerStatus = "searching";
  best: WavePlan;
  bestScore = -Infinity;
  rollouts = 0;
  generations = 0;
  improvements: Improvement[] = [];
  population: readonly ScoredPlan[] = [];

  /** The strains that the search spreads. One that has left it may still be carried by `best`. */
  protected strainPool: Strain[] = [];
  protected spaces: readonly SquadSpace[];
  protected readonly random: Random;
  private readonly problem: WaveProblem;
  private readonly stallLimitPerSquad: number;
  private steps: Steps;
  private readonly account = new WorkAccount();
  /** Since the last `notify`. */
  private spentWork = 0;
  /** The number of plans bred since `bestScore` last improved. */
  private staleCount = 0;

  constructor(problem: WaveProblem, options: WaveSearchOptions) {
    this.problem = problem;
    this.spaces = problem.squads.map(createSquadSpace);
    this.random = new Random(options.seed ?? 0);
    this.stallLimitPerSquad = options.patience ?? DEFAULT_STALL_LIMIT;
    const initialPlans = (options.seeds?.length ? options.seeds : [undefined]).map((initialPlan) =>
      createPlan(this.spaces, initialPlan),
    );
    this.best = createPlan(this.spaces, initialPlans[0]);
    this.steps = this.runSearch(initialPlans);
  }

  get strains(): Strain[] {
    const carriedStrains = this.best.flatMap(({ strain }) => strain ?? []);
    return [...new Set([...this.strainPool, ...carriedStrains])].filter((strain) => strain.infectability > 0);
  }

  /** The work to breed one plan, whether or not it is then scored. */
  private get breedingWork(): number {
    return SQUAD_WORK * this.spaces.length;
  }

  advance(work: number): number {
    const startWork = this.spentWork;
    this.account.deposit(work);
    try {
      while (this.status === "searching" && this.account.balance > 0) {
        const { done, value } = this.steps.next();
        const stepWork = done ? 0 : value;
        assertWork("the work that a score yields", stepWork);
        this.account.charge(stepWork);
        this.spentWork += stepWork;
        if (done || this.staleCount >= this.stallLimitPerSquad * this.spaces.length) this.status = "settled";
      }
    } catch (error) {
      // A generator that has thrown is finished, so the search starts again from its best plan.
      this.restart([]);
      throw error;
    }
    if (this.status === "settled") this.account.reset();
    return this.spentWork - startWork;
  }

  notify(news: WaveNews = {}): void {
    assertKnownKeys("notify: news", news, NEWS_KEYS);
    const { seeds = [] } = news;
    assertWaveProblem(this.problem);
    assertInitialPlans(seeds, this.problem.squads.length);
    this.spaces = this.problem.squads.map(createSquadSpace);
    this.restart(seeds);
  }

  /** Searches from `initialPlans`, which are scored and sorted best first. It need never return. */
  protected abstract search(initialPlans: Individual[]): Steps;

  /** Scores `plan`, and copies it to `best` if it beats `bestScore`. */
  protected *evaluate(plan: WavePlan, source: PlanSource): Steps<number> {
    const rollout = this.problem.score(plan);
    const isSliced = typeof rollout === "object" && rollout !== null && Symbol.iterator in rollout;
    const score = isSliced ? yield* rollout : rollout;
    if (typeof score !== "number" || Number.isNaN(score))
      throw new TypeError(`score must return a number, not ${score}`);
    const work = this.breedingWork + (isSliced ? 0 : (this.problem.scoreWork ?? DEFAULT_SCORE_WORK));
    this.rollouts++;
    this.staleCount++;
    if (score > this.bestScore) {
      copyPlan(this.best, plan);
      this.reviveCarriedStrains();
      this.bestScore = score;
      this.staleCount = 0;
      this.improvements.push({ work: this.spentWork + work, score, source });
    }
    yield work;
    return score;
  }

  /** Counts a plan that was bred but not scored. Returns its work. */
  protected skipRollout(): number {
    this.staleCount++;
    return this.breedingWork;
  }

  protected cloneIndividual({ plan, score }: Individual): Individual {
    return { plan: createPlan(this.spaces, plan), score };
  }

  /** Removes a strain whose `infectability` has reached 0 from `strainPool`. */
  protected retireStrain(strain: Strain): void {
    this.strainPool = this.strainPool.filter((pooledStrain) => pooledStrain !== strain);
    this.reviveCarriedStrains();
  }

  /**
   * A strain that `best` carries stays alive, so that `strains` passes it to the next planner. It does not return
   * to `strainPool`, so this does not affect the search.
   */
  private reviveCarriedStrains(): void {
    for (const { strain } of this.best)
      if (strain && strain.infectability <= 0) strain.infectability = INFECTABILITY_STEP;
  }

  /** Fits `best` and `population` to `spaces`, and starts a search from them and from `initialPlans`. */
  private restart(initialPlans: readonly WavePlanSeed[]): void {
    const fitPlan = (initialPlan: WavePlanSeed): WavePlan => createPlan(this.spaces, initialPlan);
    const best = fitPlan(this.best);
    this.population = this.population.map(({ plan }) => ({ plan: fitPlan(plan), score: -Infinity }));
    this.steps = this.runSearch(
      [best, ...initialPlans, ...this.population.map(({ plan }) => plan)].map(fitPlan),
    );
    if (hasSameShape(this.best, best)) copyPlan(this.best, best);
    else this.best = best;
    this.status = "searching";
    this.bestScore = -Infinity;
    this.improvements = [];
    this.spentWork = this.staleCount = 0;
    this.account.reset();
  }

  private *runSearch(plans: readonly WavePlan[]): Steps {
    const initialPlans: Individual[] = [];
    for (const plan of plans) initialPlans.push({ plan, score: yield* this.evaluate(plan, "seed") });
    yield* this.search(initialPlans.sort(compareByScoreDescending));
  }
}
