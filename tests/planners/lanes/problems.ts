import { createLoneCreep } from "../../../src/experiments/lanes/lone-creep.ts";
import { computeTrialLife, createRandomLayout } from "../../../bench/random-layouts.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

/** A real creep on a random layout. */
export function createCreepProblem(seed, type = "grunt", size = { lines: 8, waypoints: 5, towers: 14 }) {
  const level = createRandomLayout(size, seed);
  return createLoneCreep(level, type, computeTrialLife(level, type) ?? 100).problem;
}

/** A problem in which damage really does add up. About one leg in seven is blocked. */
export function createAdditiveProblem(seed, lineSizes, life) {
  const getRandomFraction = (...key) => new Random([seed, ...key].join()).nextFloat();
  const estimate = {
    life,
    walked: 3,
    length: (...leg) =>
      getRandomFraction("blocked", ...leg) < 0.15 ? Infinity : 1 + 4 * getRandomFraction("length", ...leg),
    damage: (...leg) => 20 * getRandomFraction("damage", ...leg),
  };
  const fitness = (route) => {
    const legs = [...route, 0].map((to, line) => [line, route[line - 1] ?? 0, to]);
    const sumOverLegs = (part) => legs.reduce((sum, leg) => sum + estimate[part](...leg), 0);
    if (sumOverLegs("length") === Infinity) return -1e12;
    const remainingLife = life - sumOverLegs("damage");
    return remainingLife > 0 ? remainingLife / (3 + sumOverLegs("length")) : remainingLife;
  };
  return { lineSizes, estimate, fitness };
}

export function enumerateRoutes(lineSizes) {
  return [...lineSizes]
    .reduce(
      (routes, size) =>
        routes.flatMap((route) => Array.from({ length: size }, (_, gene) => [...route, gene])),
      [[]],
    )
    .map((genes) => Uint8Array.from(genes));
}

export const computeOptimalFitness = (problem) =>
  Math.max(...enumerateRoutes(problem.lineSizes).map((route) => problem.fitness(route)));

/** A problem with only a `fitness`, which records every evaluated route in `evaluatedRoutes`. */
export function createSpiedProblem(lineSizes, score) {
  const evaluatedRoutes = [];
  const fitness = (route) => {
    evaluatedRoutes.push([...route]);
    return score(route);
  };
  // Not enumerable, because `createLanePlanner` rejects unknown keys.
  return Object.defineProperty({ lineSizes, fitness }, "scoredRoutes", { value: evaluatedRoutes });
}

export const sumGenes = (route) => route.reduce((sum, gene) => sum + gene, 0);

export function runGenerations(planner, count) {
  const targetGeneration = planner.generations + count;
  repeatWhile(
    () => planner.generations < targetGeneration,
    () => planner.step(),
  );
}
