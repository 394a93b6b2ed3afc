// R. Myers and B. Rylander, "Divide and conquer in genetic algorithms: generating paths on heightfields".
import { Random } from "../core/random.ts";
import { BLOCKED_COST, Population } from "./population.ts";
import type { HeightProblem, HeightPoint } from "./problem.ts";
import { HeightSearch, type Steps } from "./search.ts";
import { type Selection, createTournamentSelection } from "./selection.ts";

export const PAPER_POPULATION_SIZE = 2048;
const GENE_BITS = 8;
/** The probability that a child has one bit flipped. As a per-bit rate, no population would ever converge. */
const MUTATION_RATE = 0.01;
/** The paper does not give its fitness a scale. Here 1 is the cost of walking straight from start to goal. */
const EPSILON = 0.001;
export const MAX_GENERATIONS = 200;
const GENE_WORK = 0.5;
const CHILD_WORK = 8;

export interface PaperOptions {
  /** How many points each pass puts into every link: [16] for the single genotype, [4, 4] to divide and conquer. */
  readonly passes: readonly number[];
  readonly population?: number;
  readonly seed: string | number;
  /** The paper does not specify these three. They are set only to measure the effect of our interpretation. */
  readonly selection?: Selection;
  readonly mutationRate?: number;
  readonly epsilon?: number;
}

export class PaperSearch extends HeightSearch {
  /** For each run of the GA, how many generations it took to converge, or the cap. */
  readonly convergence: number[] = [];
  private readonly options: PaperOptions;
  private readonly random: Random;
  private tolerance = 0;

  constructor(problem: HeightProblem, options: PaperOptions) {
    super(problem);
    this.options = options;
    this.random = new Random(`heights ${options.seed}`);
  }

  protected *search(): Steps {
    const points = [this.start, this.goal];
    const depths = [0, 0];
    const { distance, climb } = this.legEvaluator.computeTerms(points);
    this.tolerance =
      (this.options.epsilon ?? EPSILON) *
      (this.legEvaluator.weights.distance * distance + this.legEvaluator.weights.climb * climb);
    for (const [depth, pointCount] of this.options.passes.entries()) {
      for (let linkIndex = 0; linkIndex < points.length - 1; linkIndex += pointCount + 1) {
        const publish = (innerPoints: HeightPoint[]): void => {
          const route = points.toSpliced(linkIndex + 1, 0, ...innerPoints);
          this.best = {
            points: route,
            depths: depths.toSpliced(linkIndex + 1, 0, ...innerPoints.map(() => depth)),
            sharpLegs: depth === this.options.passes.length - 1 ? linkIndex + pointCount + 1 : 0,
            reached: route.slice(1).every((to, leg) => this.legEvaluator.isClear(...route[leg], ...to)),
          };
        };
        yield* this.evolve(points[linkIndex], points[linkIndex + 1], pointCount, publish);
        points.splice(0, Infinity, ...this.best.points);
        depths.splice(0, Infinity, ...this.best.depths);
      }
    }
  }

  /** Section 3. `population` is double-buffered: its two halves alternate as parents and children. */
  private *evolve(
    from: HeightPoint,
    to: HeightPoint,
    pointCount: number,
    publish: (innerPoints: HeightPoint[]) => void,
  ): Steps {
    const { random, legEvaluator } = this;
    const {
      population: size = PAPER_POPULATION_SIZE,
      selection = createTournamentSelection(2),
      mutationRate = MUTATION_RATE,
    } = this.options;
    const { width, height } = this.problem.field;
    const maxGene = (1 << GENE_BITS) - 1;
    const anchors = Array<HeightPoint>(pointCount).fill([0, 0]);
    const unit: HeightPoint = [(width - 1) / maxGene, (height - 1) / maxGene];
    const population = new Population(legEvaluator, { from, to, anchors, unit, bits: GENE_BITS }, 2 * size);
    const { genes, geneCount } = population;
    let pickParent = (): number => 0;

    for (let generation = 0, bestFitness = Infinity; ; generation++) {
      const [childOffset, parentOffset] = generation % 2 === 0 ? [0, size] : [size, 0];
      for (let child = childOffset; child < childOffset + size; child++) {
        if (generation === 0) {
          for (let gene = 0; gene < geneCount; gene++)
            genes[child * geneCount + gene] = random.nextInt(maxGene + 1);
          population.scoreIndividual(child);
        } else {
          const headParent = parentOffset + pickParent();
          const tailParent = parentOffset + pickParent();
          population.crossover(child, headParent, tailParent, random);
          if (random.nextBoolean(mutationRate))
            genes[child * geneCount + random.nextInt(geneCount)] ^= 1 << random.nextInt(GENE_BITS);
          population.scoreIndividual(child, headParent, tailParent);
        }
        yield legEvaluator.takeWork(CHILD_WORK + geneCount * GENE_WORK);
      }
      this.generations++;

      const fitness = population.fitness.subarray(childOffset, childOffset + size);
      const generationBest = fitness.reduce((min, value) => Math.min(min, value));
      if (generationBest < bestFitness)
        publish(
          population
            .decodeLegs(childOffset + fitness.indexOf((bestFitness = generationBest)))
            .slice(0, -1)
            .map((leg) => leg.to),
        );
      const mean = fitness.reduce((sum, value) => sum + value) / size;
      if (
        (mean - generationBest <= this.tolerance && generationBest < BLOCKED_COST) ||
        generation + 1 === MAX_GENERATIONS
      ) {
        this.convergence.push(generation + 1);
        return;
      }
      pickParent = selection(fitness, random);
    }
  }
}
