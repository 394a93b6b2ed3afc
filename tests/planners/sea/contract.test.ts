import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Chart } from "../../../src/planners/core/geometry/chart.ts";
import { createGammaSearch } from "../../../src/planners/sea/create.ts";
import { SEA_PLANNERS } from "../../../src/planners/core/planner-names.ts";
import { GoalField } from "../../../src/planners/core/geometry/goal-field.ts";
import { Landmarks } from "../../../src/planners/sea/landmarks.ts";
import { createCoastalProblem, createOpenSea, createSeaProblem, runPlanner } from "./problems.ts";

const BY_LANDMARKS = { genome: { goalField: false, landmarks: true } };
const sum = (values) => values.reduce((total, value) => total + value, 0);

describe.each([...SEA_PLANNERS.map((planner) => ({ planner })), BY_LANDMARKS])("%j", (options) => {
  test("the same total work gives the same answer however it is sliced", async () => {
    const problem = createCoastalProblem(1);
    const runInSlices = (slices) => {
      const planner = createGammaSearch(problem, options);
      const spent = sum(slices.map((slice) => planner.advance(slice)));
      expect(spent).toBeLessThanOrEqual(sum(slices));
      return { spent, best: planner.best, status: planner.status, expansions: planner.expansions };
    };
    const { work } = runPlanner(problem, options);
    const slices = fc.array(fc.oneof(fc.nat(13), fc.nat(work >> 3)), { maxLength: 60, size: "max" });
    await fc.assert(
      fc.property(
        slices,
        (workSlices) => void expect(runInSlices(workSlices)).toEqual(runInSlices([sum(workSlices)])),
      ),
      { seed: 1, numRuns: 20, examples: [[Array(work + 64).fill(1)]] },
    );
  });

  test("it settles, then takes no work until it is notified", () => {
    const planner = createGammaSearch(createCoastalProblem(1), options);
    planner.advance(Infinity);
    expect([planner.status, planner.advance(1e6)]).toEqual(["settled", 0]);
    planner.notify();
    expect(planner.advance(1e6)).toBeGreaterThan(0);
  });

  test.each([
    ["new ends", ({ start, goal }) => ({ start: goal, goal: start })],
    ["risk on its route", ({ risk }, cells) => ({ risk: risk.with(cells[5], 900) })],
  ])("after notify of %s it plans as a new planner would, at any stage of the search", (_, change) => {
    const before = runPlanner(createCoastalProblem(1), options);
    for (const work of [100, before.work - 100, Infinity]) {
      const problem = createCoastalProblem(1);
      // A planner keeps its own landmarks, which lie where its first goal put them.
      problem.landmarks = new Landmarks(problem.chart, problem.goal);
      const planner = createGammaSearch(problem, options);
      planner.advance(work);
      Object.assign(problem, change(problem, before.cells));
      planner.notify();
      planner.advance(Infinity);
      expect(planner.best.cells).not.toEqual(before.cells);
      expect(runPlanner(problem, options)).toMatchObject({ ...planner.best, expansions: planner.expansions });
    }
  });
});

describe.each([
  ["field", GoalField, { genome: { goalField: true } }],
  ["landmarks", Landmarks, BY_LANDMARKS],
])("the cost of the %s", (name, Guide, options) => {
  const problem = createCoastalProblem(2);
  const unsharedResult = runPlanner(problem, options);

  test("falls on the first ship that shares it", () => {
    const shared = { ...problem, [name]: new Guide(problem.chart, problem.goal) };
    const [first, second] = [runPlanner(shared, options), runPlanner(shared, options)];
    expect(first).toEqual(unsharedResult);
    expect(second.cells).toEqual(unsharedResult.cells);
    expect(second.work).toBeLessThan(unsharedResult.work / 2);
  });

  test("is not paid again after notify", () => {
    const planner = createGammaSearch(problem, options);
    planner.advance(Infinity);
    planner.notify();
    expect(planner.advance(Infinity)).toBeLessThan(unsharedResult.work / 2);
  });
});

test("a shared field to another goal is ignored", () => {
  const problem = createCoastalProblem(2);
  expect(runPlanner({ ...problem, field: new GoalField(problem.chart, problem.start) })).toEqual(
    runPlanner(problem),
  );
});

test("once a shared field is withdrawn, a ship no longer steers round its risk", () => {
  const chart = createOpenSea(30, 15);
  const problem = createSeaProblem(chart, [0, 7], [29, 7]);
  const risk = Float32Array.from(chart.water, (_, cell) =>
    chart.getColumn(cell) === 15 && cell > 60 ? 500 : 0,
  );
  const changingProblem = { ...problem, risk, field: new GoalField(chart, problem.goal, risk) };
  const planner = createGammaSearch(changingProblem, { genome: { goalField: true } });
  planner.advance(Infinity);
  expect(sum(planner.best.cells.map((cell) => risk[cell]))).toBe(0);
  changingProblem.risk = changingProblem.field = undefined;
  planner.notify();
  planner.advance(Infinity);
  expect(new Set(planner.best.cells.map((cell) => chart.getRow(cell)))).toEqual(new Set([7]));
});

test("errors name the invalid argument", () => {
  expect(() => createGammaSearch(createCoastalProblem(1), { planner: "jps" })).toThrow(
    "planner must be one of",
  );
  expect(() => new Chart(3, 2, new Uint8Array(5))).toThrow("has 6 cells, not 5");
});
