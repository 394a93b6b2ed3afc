import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createLoneCreep } from "../../src/experiments/lanes/lone-creep.ts";
import { createLanePlanner, evaluationWork, Scheduler } from "../../src/planners/index.ts";
import { LANE_PLANNERS } from "../../src/planners/core/planner-names.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { createCreepProblem, sumGenes, runGenerations, createSpiedProblem } from "./lanes/problems.ts";

const VARIANTS = [
  ...LANE_PLANNERS.map((planner) => ({ planner })),
  { planner: "paper", virus: false },
  { planner: "paper", customMutation: false },
  { planner: "paper", virus: false, customMutation: false },
];

describe.each(VARIANTS)("%j", (options) => {
  const problem = createCreepProblem(3, "shielded");

  test("the same total work gives the same answer however it is sliced", async () => {
    const runInSlices = (slices) => {
      const planner = createLanePlanner(problem, { ...options, seed: 5 });
      const spent = sumGenes(slices.map((slice) => planner.advance(slice)));
      expect(spent).toBeLessThanOrEqual(sumGenes(slices));
      const { best, bestFitness, generations, status, population } = planner;
      return { best, bestFitness, generations, status, population, spent };
    };
    const slices = fc.array(fc.oneof(fc.nat(5), fc.nat(2000)), { maxLength: 80, size: "max" });
    await fc.assert(
      fc.property(
        slices,
        (workSlices) => void expect(runInSlices(workSlices)).toEqual(runInSlices([sumGenes(workSlices)])),
      ),
      { seed: 1, numRuns: 25 },
    );
  });

  test("it settles, then takes no work until it is notified", () => {
    const planner = createLanePlanner(problem, options);
    planner.advance(Infinity);
    expect([planner.status, planner.advance(1e6)]).toEqual(["settled", 0]);
    expect(planner.bestFitness).toBe(problem.fitness(planner.best));
    planner.notify();
    expect(planner.advance(1e4)).toBeGreaterThan(0);
  });

  test("after notify, bestFitness is re-evaluated, even if the old best route is now the worst", () => {
    const changingProblem = createCreepProblem(3, "shielded");
    const planner = createLanePlanner(changingProblem, options);
    planner.advance(Infinity);
    changingProblem.creep.life /= 20;
    changingProblem.takeSnapshot();
    planner.notify();
    planner.advance(200 * evaluationWork(changingProblem));
    expect(planner.bestFitness).toBe(changingProblem.fitness(planner.best));
  });

  test("it answers a lane that has no lines", () => {
    const planner = createLanePlanner(createLoneCreep(createLandLevel({}, []), "grunt", 100).problem, {
      ...options,
      patience: Infinity,
    });
    planner.advance(Infinity);
    expect(planner.bestFitness).toBe(100 / 20);
  });
});

describe.each(["viral", "paper"])("%s", (name) => {
  test("the best score never falls while nothing changes for 100 generations", () => {
    const planner = createLanePlanner(createCreepProblem(4), { planner: name, patience: Infinity });
    const scores = Array.from({ length: 100 }, () => (runGenerations(planner, 1), planner.bestFitness));
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
    expect(scores.at(-1)).toBeGreaterThan(0);
  });

  test("the work of N evaluations allows at most N fitness calls", () => {
    const problem = createSpiedProblem(Array(8).fill(5), sumGenes);
    createLanePlanner(problem, { planner: name, patience: Infinity }).advance(500 * evaluationWork(problem));
    expect(problem.scoredRoutes.length).toBeLessThanOrEqual(500);
    expect(problem.scoredRoutes.length).toBeGreaterThan(200);
  });

  test("generations reuse the same few routes' storage", () => {
    const seenRoutes = new Set();
    const fitness = (route) => (seenRoutes.add(route), sumGenes(route) % 7);
    runGenerations(
      createLanePlanner({ lineSizes: Array(8).fill(5), fitness }, { planner: name, patience: Infinity }),
      200,
    );
    expect(seenRoutes.size).toBeLessThanOrEqual(10);
  });
});

describe("invalid arguments", () => {
  const problem = { lineSizes: [4, 4], fitness: (route) => route[0] + route[1] };

  test.each([
    ["work", () => createLanePlanner(problem).advance()],
    ["legWork", () => createLanePlanner({ ...problem, legWork: NaN })],
    ["firstLine", () => createLanePlanner({ ...problem, firstLine: 3 })],
    ["fitness", () => createLanePlanner({ ...problem, fitness() {} }).advance(1000)],
    ["width", () => createLanePlanner(createCreepProblem(3, "grunt"), { planner: "beam", width: 1.5 })],
  ])("the error for an invalid %s names it", (name, call) => {
    expect(call).toThrow(`${name} must`);
  });

  test("an out-of-range hint is clamped before fitness is called", () => {
    const planner = createLanePlanner(problem);
    planner.notify({ hints: [[-1, 9]] });
    planner.advance(1e5);
    expect([...planner.best]).toEqual([3, 3]);
  });

  test("the scheduler takes a bare planner", () => {
    const planner = createLanePlanner(problem);
    const scheduler = new Scheduler(100);
    scheduler.wake(planner);
    scheduler.run(1e5);
    expect([planner.status, scheduler.awake]).toEqual(["settled", 0]);
  });
});
