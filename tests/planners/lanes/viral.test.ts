import { expect, test } from "vitest";
import { createLanePlanner, evaluationWork } from "../../../src/planners/index.ts";
import { BaselineSearch } from "../../../src/planners/lanes/baseline-search.ts";
import { ViralPlanner } from "../../../src/planners/lanes/viral.ts";
import { createCreepProblem, sumGenes, runGenerations, createSpiedProblem } from "./problems.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const runPlanner = (planner, work = Infinity) => (planner.advance(work), planner);

test("it solves a problem that has nothing but a score", () => {
  const optimalRoute = [4, 0, 6, 2, 2, 5, 1, 3, 0, 6];
  const fitness = (route) => -sumGenes(optimalRoute.map((gene, line) => Math.abs(gene - route[line])));
  expect([...runPlanner(createLanePlanner({ lineSizes: Array(10).fill(7), fitness })).best]).toEqual(
    optimalRoute,
  );
});

test("it adopts a hint that its search could not find", () => {
  const optimalRoute = [9, 1, 8, 2, 7, 3, 6, 4];
  const planner = createLanePlanner({
    lineSizes: Array(8).fill(10),
    fitness: (route) => Number(route.join() === optimalRoute.join()),
  });
  expect(runPlanner(planner).bestFitness).toBe(0);
  planner.notify({ hints: [optimalRoute] });
  expect([...runPlanner(planner).best]).toEqual(optimalRoute);
});

test("a child or an infection that harms is undone", () => {
  const planner = new ViralPlanner(createCreepProblem(1), { patience: Infinity });
  runGenerations(planner, 1);
  const getSortedFitness = () => planner.population.fitness.toSorted();
  // Too few generations for a restart, which alone may take a worse route.
  for (let before = getSortedFitness(); planner.generations < 12; before = getSortedFitness()) {
    planner.step();
    getSortedFitness().forEach((fitness, rank) => expect(fitness).toBeGreaterThanOrEqual(before[rank]));
  }
});

test("it evaluates only waypoints that exist, on lines of any size", () => {
  const lineSizes = [1, 7, 2, 12, 1, 3];
  const problem = createSpiedProblem(lineSizes, (route) => (sumGenes(route) * 7) % 5);
  const planner = createLanePlanner(problem, { patience: Infinity });
  planner.notify({ hints: [[9, 9, 9, 9, 9, 9]] });
  planner.advance(2000 * evaluationWork(problem));
  expect(
    lineSizes.map((_, line) => 1 + Math.max(...problem.scoredRoutes.map((route) => route[line]))),
  ).toEqual(lineSizes);
});

test("evolution improves on the baseline routes, and ends within 1% of the optimum on nearly every layout", () => {
  const nearOptimalCounts = { seeds: 0, evolved: 0 };
  for (let seed = 0; seed < 60; seed++) {
    const problem = createCreepProblem(seed, ["grunt", "runner", "shielded"][seed % 3]);
    const optimum = runPlanner(createLanePlanner(problem, { planner: "exhaustive" })).bestFitness;
    const baselineFitness = runPlanner(new BaselineSearch(problem)).bestFitness;
    const evolvedFitness = runPlanner(
      createLanePlanner(problem, { seed, patience: Infinity }),
      3200 * evaluationWork(problem),
    ).bestFitness;
    expect(evolvedFitness).toBeGreaterThanOrEqual(baselineFitness);
    nearOptimalCounts.seeds += Number(baselineFitness >= 0.99 * optimum);
    nearOptimalCounts.evolved += Number(evolvedFitness >= 0.99 * optimum);
  }
  expect(nearOptimalCounts.evolved).toBeGreaterThanOrEqual(59);
  expect(nearOptimalCounts.evolved).toBeGreaterThan(nearOptimalCounts.seeds);
});

test("without a hint, the baseline search has a better route by the time that the additive planner ends", () => {
  const gains = Array.from({ length: 60 }, (_, seed) => {
    const problem = createCreepProblem(seed, ["grunt", "runner", "shielded"][seed % 3]);
    const baselineSearch = new BaselineSearch(problem);
    // It sketches, rests during the greedy walk, and then searches in full.
    for (const status of ["searching", "settled", "searching"])
      repeatWhile(
        () => baselineSearch.additive.status === status,
        () => baselineSearch.step(),
      );
    expect(baselineSearch.bestFitness).toBeCloseTo(problem.fitness(baselineSearch.best), 9);
    return baselineSearch.bestFitness - baselineSearch.additive.bestFitness;
  });
  expect(Math.min(...gains)).toBe(0);
  expect(gains.filter((gain) => gain > 1e-6).length).toBeGreaterThan(3);
});

test("on a wide lane its first route takes under half the work of the additive planner's, and is nearly as good", () => {
  const [viral, additive] = ["viral", "additive"].map((name) => {
    const total = { work: 0, fitness: 0 };
    for (let seed = 0; seed < 10; seed++) {
      const problem = createCreepProblem(seed, "grunt", { lines: 24, waypoints: 12, towers: 90 });
      const planner = createLanePlanner(problem, { planner: name });
      repeatWhile(
        () => planner.bestFitness === -Infinity,
        () => (total.work += planner.advance(1)),
      );
      total.fitness += planner.bestFitness;
    }
    return total;
  });
  expect(viral.work).toBeLessThan(additive.work / 2);
  expect(viral.fitness).toBeGreaterThan(0.95 * additive.fitness);
});

test("the baseline search finds the only route, when that crosses the whole lane and the sketch cannot", () => {
  const onlyRoute = [0, 11, 0, 11];
  const isOpen = (line, to) => line === onlyRoute.length || to === onlyRoute[line];
  const baselineSearch = new BaselineSearch({
    lineSizes: onlyRoute.map(() => 12),
    fitness: (route) => (route.every((to, line) => isOpen(line, to)) ? 1 : -1e12),
    estimate: {
      life: 1,
      walked: 0,
      damage: () => 0,
      length: (line, _, to) => (isOpen(line, to) ? 1 : Infinity),
    },
    walk: { stateSize: 1, begin() {}, step() {}, outlook: () => 1 },
  });
  repeatWhile(
    () => baselineSearch.additive.status === "searching",
    () => baselineSearch.step(),
  );
  expect(baselineSearch.bestFitness).toBeLessThan(0);
  expect([...runPlanner(baselineSearch).best]).toEqual(onlyRoute);
});
