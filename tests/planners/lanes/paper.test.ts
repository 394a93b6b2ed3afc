import { expect, test } from "vitest";
import { PaperPlanner } from "../../../src/planners/lanes/paper.ts";
import { sumGenes, runGenerations, createSpiedProblem } from "./problems.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const NO_OPERATORS = { crossoverRate: 0, mutationRate: 0, virus: false, patience: Infinity };
const createLineSizes = (lines, waypoints = 9) => Array(lines).fill(waypoints);
const getGenomes = (planner) => planner.population.routes.map((route) => [...route]);

test("a generation scores a population of eight", () => {
  const problem = createSpiedProblem(createLineSizes(8), sumGenes);
  runGenerations(new PaperPlanner(problem, NO_OPERATORS), 5);
  expect(problem.scoredRoutes).toHaveLength(40);
});

test("the best ever seen replaces the worst, and the population is ranked", () => {
  const planner = new PaperPlanner(createSpiedProblem(createLineSizes(8), sumGenes), NO_OPERATORS);
  const ranked = getGenomes(planner).sort((a, b) => sumGenes(b) - sumGenes(a));
  runGenerations(planner, 1);
  expect(getGenomes(planner)).toEqual([ranked[0], ...ranked.slice(0, 7)]);
});

test("only neighbours in rank cross", () => {
  const planner = new PaperPlanner(createSpiedProblem(createLineSizes(8), sumGenes), {
    ...NO_OPERATORS,
    crossoverRate: 1,
  });
  planner.population.routes.forEach((route, i) => route.fill([3, 7, 1, 5, 0, 6, 2, 4][i]));
  runGenerations(planner, 1);
  const parents = getGenomes(planner).map((route) => [route[0], route[7]].join(""));
  expect(parents).toEqual(["77", "77", "65", "56", "43", "34", "21", "12"]);
});

test.each([
  [true, 1],
  [false, 8],
])("with customMutation %s, the longest move of a gene is %i", (customMutation, maxGeneChange) => {
  const planner = new PaperPlanner(createSpiedProblem(createLineSizes(20), sumGenes), {
    ...NO_OPERATORS,
    mutationRate: 1,
    customMutation,
  });
  for (const route of planner.population.routes) route.fill(0);
  runGenerations(planner, 1);
  expect(Math.max(...getGenomes(planner).flat())).toBe(maxGeneChange);
});

test.each([
  [8, 2],
  [10, 2],
  [20, 4],
  [2, 1],
])("on %i lines a virus is %i genes long: a fifth", (lines, length) => {
  const planner = new PaperPlanner(createSpiedProblem(createLineSizes(lines), sumGenes));
  runGenerations(planner, 1);
  expect(planner.virus.length).toBe(length);
});

test("a virus infects at any line, persists when harmful, and is replaced after six hosts that it did not improve", () => {
  const problem = createSpiedProblem(createLineSizes(10, 200), (route) => -sumGenes(route));
  const planner = new PaperPlanner(problem, { ...NO_OPERATORS, virus: true });
  const infections = [];
  repeatWhile(
    () => infections.length < 120,
    () => {
      for (const route of planner.population.routes) route.fill(0);
      const callCount = problem.scoredRoutes.length;
      planner.step();
      const route = problem.scoredRoutes[callCount];
      if (!route || sumGenes(route) === 0) return;
      infections.push({
        lineIndex: route.findIndex(Boolean),
        genes: planner.virus.genes.join(),
        infectability: planner.virus.infectability,
      });
      if (planner.population.routes.some(sumGenes)) infections.at(-1).isRetained = true;
    },
  );
  expect(infections.slice(0, 7).map(({ infectability }) => infectability)).toEqual([
    25, 20, 15, 10, 5, 0, 25,
  ]);
  expect(new Set(infections.slice(0, 6).map(({ genes }) => genes)).size).toBe(1);
  expect(infections[6].genes).not.toBe(infections[5].genes);
  expect(new Set(infections.map(({ lineIndex }) => lineIndex)).size).toBeGreaterThanOrEqual(9);
  // The last individual's turn ends the generation, and if it is then the worst it is replaced.
  expect(infections.filter(({ isRetained }) => isRetained).length).toBeGreaterThan(90);
});

test("a new tower randomises the gene of its nearest line in every individual, and no other", () => {
  const planner = new PaperPlanner(createSpiedProblem(createLineSizes(8, 200), sumGenes), NO_OPERATORS);
  for (const route of planner.population.routes) route.fill(7);
  planner.notify({ nearestLine: 3 });
  const routes = getGenomes(planner);
  expect(new Set(routes.map((route) => route[3])).size).toBe(8);
  expect(new Set(routes.flatMap((route) => route.toSpliced(3, 1)))).toEqual(new Set([7]));
});
