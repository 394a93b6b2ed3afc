import { type GeneticOptions, GeneticSearch, POPULATION_SIZE } from "./genetic.ts";
import {
  crossover,
  infectRoute,
  mutateUniformly,
  type Mutation,
  mutateToNeighbour,
  Virus,
} from "./operators.ts";
import type { LaneNews, LaneProblem } from "./problem.ts";
import { STEP_WORK } from "./work.ts";

/** The two switches give the paper's four variants. Both are on unless set. */
export interface PaperOptions extends GeneticOptions {
  readonly customMutation?: boolean;
  readonly virus?: boolean;
}

/** Section IV-C. */
const VIRUS_LENGTH_FRACTION = 0.2;

/**
 * The viral-infection GA as Galam, Remedio and Dias describe it, defects included: children replace their parents even
 * when they are worse, and a harmful infection is not reverted.
 */
export class PaperPlanner extends GeneticSearch {
  readonly virus: Virus | null;
  private readonly mutation: Mutation;
  private readonly crossoverRate: number;
  private readonly mutationRate: number;
  private phase: "rescore" | "score" | "infect" = "score";
  private cursor = 0;

  constructor(problem: LaneProblem, options: PaperOptions = {}) {
    super(problem, options.seed ?? 0, options.patience ?? 50);
    this.virus = options.virus === false ? null : new Virus(this.lineCount);
    this.mutation = options.customMutation === false ? mutateUniformly : mutateToNeighbour;
    this.crossoverRate = options.crossoverRate ?? 0.8;
    this.mutationRate = options.mutationRate ?? 0.1;
    this.notify();
    this.phase = "score";
  }

  /** IV-D: a new tower randomises the gene of its nearest line in every individual. */
  protected resume(news?: LaneNews): void {
    const line = news?.nearestLine ?? -1;
    if (line >= this.firstLine && line < this.lineCount) {
      for (const route of this.population.routes) route[line] = this.random.nextInt(this.lineSizes[line]);
    }
    if (this.virus && this.virus.length > this.lineCount - this.firstLine) this.virus.infectability = 0;
    this.resetProgress();
    // The paper leaves its best-ever score stale here, but the contract promises a true `bestFitness`.
    this.phase = "rescore";
    this.cursor = 0;
  }

  getMaxStepWork(): number {
    return this.fitnessWork + this.breedingWork;
  }

  step(): number {
    if (this.phase === "rescore") {
      this.evaluate(this.best);
      this.phase = "score";
      return this.getMaxStepWork();
    }
    const work = this.phase === "score" ? this.runScoreStep(this.cursor) : this.runInfectionStep(this.cursor);
    if (++this.cursor === POPULATION_SIZE) {
      this.cursor = 0;
      if (this.phase === "score" && this.virus && this.firstLine < this.lineCount) this.phase = "infect";
      else this.breed();
    }
    return work;
  }

  /** Pays for the individual's share of `breed` too. */
  private runScoreStep(index: number): number {
    this.scoreIndividual(index);
    return this.getMaxStepWork();
  }

  /** IV-C: the virus may infect individual `index` at a random position. The result updates its `infectability`. */
  private runInfectionStep(index: number): number {
    const { population, random } = this;
    const virus = this.virus!;
    const geneCount = this.lineCount - this.firstLine;
    if (virus.infectability === 0) {
      virus.reset(this.firstLine, Math.max(1, Math.round(geneCount * VIRUS_LENGTH_FRACTION)));
      for (let i = 0; i < virus.length; i++) virus.genes[i] = random.nextInt(this.maxLineSize);
    }
    if (!virus.rollInfection(random)) return STEP_WORK;

    const host = population.routes[index];
    infectRoute(host, virus, this.firstLine + random.nextInt(geneCount - virus.length + 1), this.lineSizes);
    const previousFitness = population.fitness[index];
    this.scoreIndividual(index);
    virus.updateInfectability(population.fitness[index] > previousFitness);
    return this.getMaxStepWork();
  }

  /** IV-A: `best` replaces the worst individual, pairs of adjacent rank cross over, and every gene may mutate. */
  private breed(): void {
    const { population, random, firstLine } = this;
    population.replace(population.findWorstIndex(), this.best, this.bestFitness);
    population.sort();
    const { routes } = population;
    for (let i = 0; i < POPULATION_SIZE; i += 2) {
      if (random.nextBoolean(this.crossoverRate)) crossover(routes[i], routes[i + 1], firstLine, random);
    }
    for (let i = 0; i < POPULATION_SIZE; i++) {
      this.mutation(routes[i], this.lineSizes, firstLine, this.mutationRate, random);
    }
    this.phase = "score";
    this.endGeneration();
  }
}
