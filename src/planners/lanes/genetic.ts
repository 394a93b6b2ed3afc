import { Random } from "../core/random.ts";
import { randomiseRoute } from "./operators.ts";
import { Population } from "./population.ts";
import type { LaneProblem } from "./problem.ts";
import { LaneSearch } from "./search.ts";

export interface GeneticOptions {
  /** The random seed; 0 if absent. */
  readonly seed?: string | number;
  /** The probability of crossover for each pair, from 0 to 1. */
  readonly crossoverRate?: number;
  /** The probability of mutation for each gene, from 0 to 1. */
  readonly mutationRate?: number;
  /** Generations without a better route, for each line ahead, before the planner settles. */
  readonly patience?: number;
}

/** Section IV-A. */
export const POPULATION_SIZE = 8;
const HISTORY_GENERATIONS = 40;

/** The base class of `PaperPlanner` and `ViralPlanner`: a population, a random stream and the stopping rule. */
export abstract class GeneticSearch extends LaneSearch {
  readonly population: Population;
  protected readonly random: Random;
  /** Generations since the best route last improved, or since the last `notify`. */
  protected staleGenerations = 0;
  private readonly stallLimitPerLine: number;
  private previousBestFitness = -Infinity;
  /** A ring buffer of each individual's fitness, by generation. */
  private readonly history = new Float64Array(HISTORY_GENERATIONS * POPULATION_SIZE);
  private generationAtNotify = 0;

  constructor(problem: LaneProblem, seed: string | number, stallLimitPerLine: number) {
    super(problem);
    this.random = new Random(seed);
    this.stallLimitPerLine = stallLimitPerLine;
    this.population = new Population(POPULATION_SIZE, this.lineCount);
    for (const route of this.population.routes) randomiseRoute(route, this.lineSizes, 0, this.random);
    this.best.set(this.population.routes[0]);
  }

  /** The whole population's fitness at the end of each of the latest generations since the last `notify`, best first. */
  get progress(): number[][] {
    const firstGeneration = Math.max(this.generationAtNotify, this.generations - HISTORY_GENERATIONS);
    return Array.from({ length: this.generations - firstGeneration }, (_, index) => {
      const offset = ((firstGeneration + index) % HISTORY_GENERATIONS) * POPULATION_SIZE;
      return [...this.history.subarray(offset, offset + POPULATION_SIZE)].sort((a, b) => b - a);
    });
  }

  protected scoreIndividual(index: number): void {
    this.evaluate(this.population.routes[index]);
    this.population.fitness[index] = this.lastFitness;
  }

  protected resetProgress(): void {
    this.previousBestFitness = -Infinity;
    this.staleGenerations = 0;
    this.generationAtNotify = this.generations;
  }

  protected endGeneration(): void {
    const offset = (this.generations++ % HISTORY_GENERATIONS) * POPULATION_SIZE;
    for (let i = 0; i < POPULATION_SIZE; i++) this.history[offset + i] = this.population.fitness[i];
    this.staleGenerations = this.bestFitness > this.previousBestFitness ? 0 : this.staleGenerations + 1;
    this.previousBestFitness = this.bestFitness;
    const linesAhead = this.lineCount - this.firstLine;
    if (linesAhead === 0 || this.staleGenerations >= this.stallLimitPerLine * linesAhead)
      this.status = "settled";
  }
}
