// Repeats section 4 of Myers and Rylander's paper: is a route over hills better evolved whole (single) or in pieces (divided)?
import { generateFractalTerrain } from "../../levels/endless/fractal-terrain.ts";
import { MAX_GENERATIONS, PaperSearch } from "../../planners/heights/paper.ts";
import type { HeightProblem, HeightPoint } from "../../planners/heights/problem.ts";
import { computeHeightFitness, planHeights } from "./route-scorer.ts";

export const PAPER_LANDSCAPES = 1000;
const SIDE_PIXELS = 256;

/** One landscape's results. The last four are fitness, of which lower is better. */
export interface Landscape {
  /** For the 64-bit genotype: the first four points of the divided route. */
  readonly generations: number;
  readonly singleGenerations: number;
  readonly divided: number;
  readonly single: number;
  /** Four points and four in each link make 24, so this is the fair match for `divided`. */
  readonly single24: number;
  /** Our default planner, which is the paper's method with our fixes. */
  readonly mended: number;
}

export interface HeightsExperiment {
  readonly table: { readonly measure: string; readonly ours: number; readonly paper: number | null }[];
  readonly runs: readonly Landscape[];
}

export function createLandscapeProblem(seed: string): HeightProblem {
  return { field: generateFractalTerrain(SIDE_PIXELS, SIDE_PIXELS, seed), start: [16, 16], goal: [240, 240] };
}

export function runLandscape(
  seed: string,
  population?: number,
): Landscape & { routes: Record<string, readonly HeightPoint[]> } {
  const problem = createLandscapeProblem(seed);
  const [divided, single, single24] = [[4, 4], [16], [24]].map((passes) => {
    const search = new PaperSearch(problem, { passes, population, seed });
    search.advance(Infinity);
    return search;
  });
  const routes = {
    divided: divided.best.points,
    single: single.best.points,
    mended: planHeights(problem, { seed }).points,
  };
  return {
    generations: divided.convergence[0],
    singleGenerations: single.convergence[0],
    divided: computeHeightFitness(problem, routes.divided),
    single: computeHeightFitness(problem, routes.single),
    single24: computeHeightFitness(problem, single24.best.points),
    mended: computeHeightFitness(problem, routes.mended),
    routes,
  };
}

export function summariseHeightsExperiment(runs: readonly Landscape[]): HeightsExperiment {
  const computeMean = (value: (run: Landscape) => number): number =>
    runs.reduce((sum, run) => sum + value(run), 0) / runs.length;
  const generations = runs.map((run) => run.generations).sort((a, b) => a - b);
  const median = (generations[(runs.length - 1) >> 1] + generations[runs.length >> 1]) / 2;
  const rows: [string, number, number?][] = [
    ["Generations to convergence, 64 bits, mean", computeMean((run) => run.generations), 49.8],
    ["The same, median", median, 62],
    ["Generations, 256 bits, mean", computeMean((run) => run.singleGenerations)],
    [
      `Share of those stopped at ${MAX_GENERATIONS}`,
      computeMean((run) => Number(run.singleGenerations === MAX_GENERATIONS)),
    ],
    ["Fitness, divided ÷ single of 16 points", computeMean((run) => run.divided / run.single), 0.78],
    ["Fitness, divided ÷ single of 24 points", computeMean((run) => run.divided / run.single24)],
    ["Fitness, our default ÷ single of 16 points", computeMean((run) => run.mended / run.single)],
  ];
  return { table: rows.map(([measure, ours, paper = null]) => ({ measure, ours, paper })), runs };
}
