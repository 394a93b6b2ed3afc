import { createLandscapeProblem } from "../src/experiments/heights/experiment.ts";
import { computeHeightFitness } from "../src/experiments/heights/route-scorer.ts";
import { MAX_GENERATIONS, PaperSearch } from "../src/planners/heights/paper.ts";
import { createRouletteSelector, createTournamentSelection } from "../src/planners/heights/selection.ts";
import { mean, round, type Section } from "./report.ts";

const LANDSCAPE_COUNT = 10;

/** Each changes one thing that the paper leaves open, or states in two ways. */
const INTERPRETATIONS = {
  "ours: the better of two": {},
  "the best of three": { selection: createTournamentSelection(3) },
  "the best of four": { selection: createTournamentSelection(4) },
  "a roulette wheel": { selection: createRouletteSelector },
  "stop 10 times further from the best": { epsilon: 0.01 },
  "stop 100 times further": { epsilon: 0.1 },
  "no mutation": { mutationRate: 0 },
  "a population of 500": { population: 500 },
};

export function measureHeightsConvergence(seed: number): Section {
  const streams = Array.from({ length: LANDSCAPE_COUNT }, (_, index) => `${seed} ${index}`);
  const problems = streams.map(createLandscapeProblem);
  return {
    title: `Generations until the 64-bit genotype converges, on ${LANDSCAPE_COUNT} landscapes (the paper has a mean of 49.8 and a median of 62)`,
    rows: Object.entries(INTERPRETATIONS).map(([reading, options]) => {
      const runs = problems.map((problem, index) => {
        const search = new PaperSearch(problem, { passes: [4], seed: streams[index], ...options });
        search.advance(Infinity);
        const straightFitness = computeHeightFitness(problem, [problem.start, problem.goal]);
        return {
          generations: search.convergence[0],
          share: computeHeightFitness(problem, search.best.points) / straightFitness,
        };
      });
      const generations = runs.map((run) => run.generations);
      return {
        reading,
        mean: round(mean(generations), 1),
        fewest: Math.min(...generations),
        most: Math.max(...generations),
        [`stopped at ${MAX_GENERATIONS}`]: generations.filter((count) => count === MAX_GENERATIONS).length,
        "fitness ÷ a straight line's": round(mean(runs.map((run) => run.share)), 3),
      };
    }),
    targets: [],
  };
}
