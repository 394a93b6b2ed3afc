// After `notify`, a planner solves the changed problem, or throws if the changed part is fixed.
import { describe, expect, test } from "vitest";
import { HEIGHT_PLANNERS } from "../../src/planners/core/planner-names.ts";
import {
  createCrowd,
  createHeightPlanner,
  createLanePlanner,
  createSeaChart,
  createSeaPlanner,
  createWavePlanner,
} from "../../src/planners/index.ts";
import { LANE_PLANNERS } from "../../src/planners/core/planner-names.ts";
import { SEA_PLANNERS } from "../../src/planners/core/planner-names.ts";
import { WAVE_PLANNERS } from "../../src/planners/core/planner-names.ts";
import { createHeightField } from "./heights/problems.ts";
import { createAdditiveProblem, computeOptimalFitness, createCreepProblem } from "./lanes/problems.ts";

function solve(planner) {
  planner.advance(Infinity);
  return planner;
}

function solveAgain(planner, change?) {
  planner.notify(change);
  return solve(planner);
}

describe("lanes", () => {
  const getLaneProblem = (creep) => {
    const { lineSizes, firstLine, legWork } = creep;
    return {
      lineSizes,
      firstLine,
      legWork,
      estimate: creep,
      walk: creep,
      fitness: (route) => creep.fitness(route),
    };
  };

  test.each(["additive", "shortest", "beam", "exhaustive"])(
    "%s uses a replaced estimate and walk",
    (planner) => {
      const [problem, replacement] = [1, 2].map((seed) => getLaneProblem(createCreepProblem(seed)));
      const search = solve(createLanePlanner(problem, { planner }));
      Object.assign(problem, replacement);
      const expected = solve(createLanePlanner(replacement, { planner }));
      solveAgain(search);
      expect([search.best, search.bestFitness]).toEqual([expected.best, expected.bestFitness]);
    },
  );

  test("viral uses an estimate that is added, and stops using one that is removed", () => {
    const { estimate, ...problem } = createAdditiveProblem(1, [4, 4, 4, 4], 200);
    let callCount = 0;
    const search = solve(createLanePlanner(problem));
    problem.estimate = { ...estimate, damage: (...leg) => (callCount++, estimate.damage(...leg)) };
    expect(solveAgain(search).bestFitness).toBe(computeOptimalFitness(problem));
    expect(callCount).toBeGreaterThan(0);
    delete problem.estimate;
    callCount = 0;
    solveAgain(search);
    expect(callCount).toBe(0);
  });

  test.each(LANE_PLANNERS)("%s throws if lineSizes has changed", (planner) => {
    const problem = getLaneProblem(createCreepProblem(1));
    const search = createLanePlanner(problem, { planner });
    const { lineSizes } = problem;
    problem.lineSizes = [...lineSizes, 2];
    expect(() => search.notify()).toThrow("lineSizes is fixed, but lineSizes[8] changed from undefined to 2");
    problem.lineSizes = lineSizes.fill(1, 2, 3);
    expect(() => search.notify()).toThrow("lineSizes[2] changed from 5 to 1");
  });
});

describe.each(WAVE_PLANNERS)("waves: %s", (planner) => {
  const getGenes = (plan) => plan.map(({ route, timing }) => [...route, ...timing]);
  const score = (plan) =>
    getGenes(plan)
      .flat()
      .reduce((sum, gene) => sum + gene, 0);

  test("follows squads that are added, narrowed and removed", () => {
    const problem = { squads: [{ lineSizes: [3], timing: [[0, 4]] }], score };
    const search = solve(createWavePlanner(problem, { planner, patience: 300 }));
    problem.squads.push({ lineSizes: [2, 2] });
    expect(getGenes(solveAgain(search).best)).toEqual([
      [2, 4],
      [1, 1],
    ]);

    problem.squads[0].timing[0][1] = 1;
    search.notify();
    for (const plan of [search.best, ...search.population.map(({ plan }) => plan)])
      expect(plan[0].timing[0]).toBeLessThanOrEqual(1);
    expect(solve(search).bestScore).toBe(5);

    problem.squads = problem.squads.slice(1);
    expect(getGenes(solveAgain(search, { seeds: [[{ route: [0, 1] }]] }).best)).toEqual([[1, 1]]);
    problem.squads = [];
    expect(() => search.notify()).toThrow("at least one squad");
  });
});

test.each(SEA_PLANNERS)("sea: %s never returns a route over the land of a replaced chart", (planner) => {
  const query = { chart: createSeaChart(20, 12, () => true), start: [1, 6], goal: [18, 6] };
  const search = solve(createSeaPlanner(query, { planner }));
  query.chart = createSeaChart(24, 12, (x, y) => x !== 10 || Math.abs(y - 6) > 2);
  search.notify();
  expect(search.best.reached).toBe(false);
  expect(solve(search).best).toEqual(solve(createSeaPlanner(query, { planner })).best);
  expect(search.best.reached).toBe(true);
});

describe("heights", () => {
  /** A ridge at x = 24, with a pass at each of `passRows`. */
  const createRidge = (...passRows) =>
    createHeightField(48, 64, (x, y) =>
      Math.abs(x - 24) < 4 && passRows.every((row) => Math.abs(y - row) > 4) ? 1 : 0,
    );
  const getCrossingRow = ({ best: { points } }) => {
    const index = points.findIndex(([x]) => x >= 24);
    const [[fromX, fromY], [toX, toY]] = [points[index - 1], points[index]];
    return fromY + ((toY - fromY) * (24 - fromX)) / (toX - fromX);
  };

  describe.each(["divide", "astar", "coarse"])("%s", (planner) => {
    test.each([
      ["a replaced field", (problem) => (problem.field = createRidge(56)), 56],
      ["changed weights", (problem) => (problem.weights = { climb: 0 }), 24],
      ["a changed goal", (problem) => (problem.goal = [44, 62]), 56],
      ["a start that is moved in place, far off the route", (problem) => (problem.start[1] = 62), 56],
    ])("follows %s that `changes` does not cover", (_, applyChange, expectedRow) => {
      const problem = { field: createRidge(8, 56), start: [4, 24], goal: [44, 24] };
      const search = solve(createHeightPlanner(problem, { planner }));
      expect(Math.abs(getCrossingRow(search) - 8)).toBeLessThan(5);
      applyChange(problem);
      const { points } = solveAgain(search, { changes: [] }).best;
      expect([points[0], points.at(-1)]).toEqual([problem.start, problem.goal]);
      expect(Math.abs(getCrossingRow(search) - expectedRow)).toBeLessThan(5);
    });
  });

  test.each(HEIGHT_PLANNERS)("%s rejects a NaN that is written into the heights later", (planner) => {
    const problem = { field: createHeightField(8, 8), start: [0, 0], goal: [7, 7] };
    const search = createHeightPlanner(problem, { planner });
    problem.field.heights.fill(NaN, 24, 40);
    expect(() => solveAgain(search)).toThrow("the height at 0,3 must be a number, not NaN");
  });
});

test.each([
  ["goal", (options) => (options.goal[0] = 0.5)],
  ["width", (options) => (options.width = 8)],
  ["score", (options) => (options.score = () => 0)],
  ["budgetMs", (options) => (options.budgetMs = 1)],
])("a crowd throws if its %s has changed", (name, applyChange) => {
  const options = { width: 4, height: 4, goal: [3.5, 3.5], isOpen: () => true };
  const crowd = createCrowd(options);
  applyChange(options);
  expect(() => crowd.notify()).toThrow(`a crowd's ${name} is fixed`);
});
