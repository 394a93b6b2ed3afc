import { expect, test } from "vitest";
import { createLanePlanner } from "../../../src/planners/index.ts";
import { BENCHMARK_CREEPS } from "../../../src/sim/content/creeps.ts";
import {
  createAdditiveProblem,
  enumerateRoutes,
  computeOptimalFitness,
  createCreepProblem,
} from "./problems.ts";

const SMALL = { lines: 6, waypoints: 4, towers: 12 };
const listSeeds = (count) => [...Array(count).keys()];

function solve(problem, options) {
  const planner = createLanePlanner(problem, options);
  planner.advance(Infinity);
  return planner;
}

test.each([
  ["survives", 100],
  ["is doomed", 5],
])("additive is exact for additive damage, when the unit %s", (_, life) => {
  for (const seed of listSeeds(15)) {
    const problem = createAdditiveProblem(seed, [3, 4, 2, 4], life);
    expect(solve(problem, { planner: "additive" }).bestFitness).toBeCloseTo(
      computeOptimalFitness(problem),
      9,
    );
  }
});

test.each(BENCHMARK_CREEPS)("exhaustive finds what trying every route finds, for a %s", (type) => {
  for (const seed of listSeeds(25)) {
    const problem = createCreepProblem(seed, type, SMALL);
    expect(solve(problem, { planner: "exhaustive" }).bestFitness).toBeCloseTo(
      computeOptimalFitness(problem),
      9,
    );
  }
});

test("a beam wide enough to keep every state is exact", () => {
  for (const seed of listSeeds(10)) {
    const problem = createCreepProblem(seed, "shielded", SMALL);
    expect(solve(problem, { planner: "beam", width: 1024 }).bestFitness).toBeCloseTo(
      computeOptimalFitness(problem),
      9,
    );
  }
});

test("shortest takes the shortest open route", () => {
  for (const seed of listSeeds(10)) {
    const problem = createCreepProblem(seed, "grunt", SMALL);
    const computeLength = (route) =>
      [...route, 0].reduce((sum, to, line) => sum + problem.length(line, route[line - 1] ?? 0, to), 0);
    const minLength = Math.min(...enumerateRoutes(problem.lineSizes).map(computeLength));
    expect(computeLength(solve(problem, { planner: "shortest" }).best)).toBeCloseTo(minLength, 9);
  }
});

test("exhaustive refuses a lattice that is too large, at once", () => {
  const problem = createCreepProblem(1, "grunt", { lines: 24, waypoints: 12, towers: 0 });
  expect(() => createLanePlanner(problem, { planner: "exhaustive" })).toThrow(/7\.9e\+25 routes/);
});

test("an unsupported problem is rejected with the cause", () => {
  const fitness = () => 0;
  expect(() => createLanePlanner({ lineSizes: [2], fitness }, { planner: "additive" })).toThrow(
    /problem\.estimate is required/,
  );
  expect(() => createLanePlanner(createAdditiveProblem(1, [2], 9), { planner: "beam" })).toThrow(
    /problem\.walk is required/,
  );
  expect(() => createLanePlanner({ lineSizes: [2, 0], fitness })).toThrow(/lineSizes\[1\]/);
  expect(() => createLanePlanner({ lineSizes: [2], fitness }, { planner: "astar" })).toThrow(/one of viral/);
});
