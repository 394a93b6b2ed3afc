// Sections IV and V of the GAMMA paper: a genetic algorithm that evolves the settings of an A* search.
import { Random } from "../../planners/core/random.ts";
import {
  countChromosomeBits,
  decodeChromosome,
  type Genome,
  type PaperGenome,
} from "../../planners/sea/genome.ts";
import { type GenomePreset } from "../../planners/core/planner-names.ts";
import { createPresetSettings } from "../../planners/sea/gamma-settings.ts";
import { type TrainingMap, RouteScorer, averageScores, type Score, sumScores } from "./route-scorer.ts";

export const PAPER_POPULATION = 200;
export const PAPER_GENERATIONS = 40;
const MUTATION_RATE = 0.03;
/** Scaling makes the best value of each objective this many times the mean. */
const BEST_OVER_MEAN = 1.2;
/**
 * The paper has two objectives, and says that run time weighs heavily in fitness, but not how. Here an expansion
 * adds one to the cost. As a third objective, its narrow spread would outweigh the other two together.
 */
const OBJECTIVES = [(score: Score) => score.cost + score.expansions, (score: Score) => score.closeness];

export interface Training {
  readonly preset: GenomePreset;
  readonly maps: readonly TrainingMap[];
  readonly population: number;
  readonly generations: number;
  /** How many ships share a goal field. With Infinity it is free, as it is when built before a level starts. */
  readonly ships: number;
}

export interface Trained {
  readonly genes: PaperGenome | Genome;
  /** Summed over the maps that it trained on. */
  readonly score: Score;
}

/** One generation of a run: its fittest genome's score, and the mean of all its genomes'. */
export interface CurvePoint {
  readonly fittest: Score;
  readonly mean: Score;
}

export interface TrainingRun extends Trained {
  /** By generation. Generation 0 is the random genomes that the run starts from. */
  readonly curve: readonly CurvePoint[];
}

function createRandomChromosome(preset: GenomePreset, random: Random): Uint8Array {
  return new Uint8Array(countChromosomeBits(preset)).map(() => random.nextInt(2));
}

export function createRandomGenes(preset: GenomePreset, random: Random): PaperGenome | Genome {
  return decodeChromosome(preset, createRandomChromosome(preset, random));
}

/** A function that gives a genome's score, summed over the training maps. */
export function createGenomeScorer({
  preset,
  maps,
  ships,
}: Pick<Training, "preset" | "maps" | "ships">): (genes: PaperGenome | Genome) => Score {
  const scorers = maps.map((map) => new RouteScorer(map, ships));
  return (genes) =>
    sumScores(
      scorers.map((scorer, index) =>
        scorer.score(createPresetSettings(preset, maps[index].chart, genes), genes.zones),
      ),
    );
}

/** Equation 5: each objective is normalised, inverted and scaled on its own, and the two are summed. */
export function computeScaledFitness(scores: readonly Score[]): number[] {
  const fitness = scores.map(() => 0);
  for (const objective of OBJECTIVES) {
    const values = scores.map(objective);
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const inverted = values.map((value) => (max > min ? (max - value) / (max - min) : 1));
    const mean = inverted.reduce((sum, value) => sum + value) / inverted.length;
    const slope = mean < 1 ? ((BEST_OVER_MEAN - 1) * mean) / (1 - mean) : 0;
    inverted.forEach((value, index) => (fitness[index] += mean + slope * (value - mean)));
  }
  return fitness;
}

/** Scaling can make a `fitness` negative, which counts as 0. */
export function selectByRoulette(fitness: readonly number[], random: Random): number {
  let remainingWeight = random.nextFloat() * fitness.reduce((sum, value) => sum + Math.max(0, value), 0);
  return Math.max(
    0,
    fitness.findIndex((value) => (remainingWeight -= Math.max(0, value)) < 0),
  );
}

/** One-point crossover, always, and then each bit may flip. */
export function breedChromosomes(a: Uint8Array, b: Uint8Array, random: Random): Uint8Array[] {
  const cut = 1 + random.nextInt(a.length - 1);
  const createChild = (head: Uint8Array, tail: Uint8Array): Uint8Array =>
    head.map((bit, index) => (index < cut ? bit : tail[index]) ^ Number(random.nextBoolean(MUTATION_RATE)));
  return [createChild(a, b), createChild(b, a)];
}

/**
 * One run. Each generation doubles the population with offspring, keeps the fitter half, and passes the fittest to
 * `onGeneration`.
 */
export function trainOnce(
  training: Training,
  seed: string,
  onGeneration?: (fittest: Trained) => void,
): TrainingRun {
  const { preset, population: size } = training;
  const random = new Random(`trainer ${seed}`);
  const scoreGenome = createGenomeScorer(training);
  const evaluate = (bits: Uint8Array): Trained & { bits: Uint8Array } => {
    const genes = decodeChromosome(preset, bits);
    return { bits, genes, score: scoreGenome(genes) };
  };

  let population = Array.from({ length: size }, () => evaluate(createRandomChromosome(preset, random)));
  const curve = [computeCurvePoint(sortByFitness(population))];
  for (let generation = 0; generation < training.generations; generation++) {
    const fitness = computeScaledFitness(population.map(({ score }) => score));
    const selectParent = (): Uint8Array => population[selectByRoulette(fitness, random)].bits;
    while (population.length < 2 * size)
      population.push(...breedChromosomes(selectParent(), selectParent(), random).map(evaluate));
    population = sortByFitness(population).slice(0, size);
    curve.push(computeCurvePoint(population));
    onGeneration?.(population[0]);
  }
  const { genes, score } = population[0];
  return { genes, score, curve };
}

function computeCurvePoint(ranked: readonly Trained[]): CurvePoint {
  return { fittest: ranked[0].score, mean: averageScores(ranked.map(({ score }) => score)) };
}

export function sortByFitness<Candidate extends { readonly score: Score }>(
  candidates: readonly Candidate[],
): Candidate[] {
  const fitness = computeScaledFitness(candidates.map(({ score }) => score));
  return [...candidates.keys()].sort((a, b) => fitness[b] - fitness[a]).map((index) => candidates[index]);
}

export function sortByCloseness<Candidate extends { readonly score: Score }>(
  candidates: readonly Candidate[],
): Candidate[] {
  return candidates.toSorted((a, b) => a.score.closeness - b.score.closeness);
}

export interface RankedRun extends Trained {
  /** Which run it won, counting from 1. */
  readonly run: number;
  readonly unseen: Score;
}

/**
 * Ranks the winners of many runs, best first, on maps that none of them trained on.
 * Where those have no drawn route, closeness is taken from the training maps.
 */
export function rankRuns(
  training: Training,
  runs: readonly Trained[],
  unseen: readonly TrainingMap[],
  sortCandidates: typeof sortByFitness = sortByFitness,
): RankedRun[] {
  const scoreGenome = createGenomeScorer({ ...training, maps: unseen });
  const hasRoutes = unseen.some(({ drawn }) => drawn.length > 0);
  const candidates = runs.map(({ genes, score }, index) => {
    const rankedRun = { genes, score, run: index + 1, unseen: scoreGenome(genes) };
    return {
      rankedRun,
      score: { ...rankedRun.unseen, closeness: (hasRoutes ? rankedRun.unseen : score).closeness },
    };
  });
  return sortCandidates(candidates).map(({ rankedRun }) => rankedRun);
}
