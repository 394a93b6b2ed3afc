import { describe, expect, test } from "vitest";
import { computeSeaRouteCost } from "../../../src/experiments/sea/route-scorer.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { FIELD_STEP_WORK, GoalField } from "../../../src/planners/core/geometry/goal-field.ts";
import { Landmarks } from "../../../src/planners/sea/landmarks.ts";
import { parseChart, createCoastalProblem, computeDijkstraCosts, findIllegalSteps } from "./problems.ts";
import { repeatUntil } from "../../fixtures/loops.ts";

describe("a goal field", () => {
  test.each([
    ["no risk", ({ risk }) => risk.map(() => 0), false],
    ["boats", ({ risk }) => risk, true],
    [
      "walls of risk",
      ({ risk }, random) => risk.map(() => (random.nextBoolean(0.5) ? random.nextInt(900) : 0)),
      true,
    ],
  ])("with %s equals Dijkstra's search, and leads down a cheapest route", (_, createRisk, passesRisk) => {
    for (let seed = 0; seed < 4; seed++) {
      const problem = createCoastalProblem(seed);
      const { chart, start, goal } = problem;
      const risk = createRisk(problem, new Random(seed));
      const field = new GoalField(chart, goal, passesRisk ? risk : undefined).finish();
      const costs = computeDijkstraCosts(chart, goal, risk);
      const isWrong = (cost, cell) =>
        cost !== field.costs[cell] && !(Math.abs(cost - field.costs[cell]) < 1e-3);
      expect(costs.filter(isWrong)).toEqual([]);
      expect(field.expansionCount).toBe(costs.filter(Number.isFinite).length);

      const cells = field.tracePath(start);
      expect(findIllegalSteps(chart, cells)).toEqual([]);
      expect(computeSeaRouteCost(chart, cells, risk)).toBeCloseTo(costs[start], 3);
    }
  });

  test("descend throws for a cell that cannot reach the goal", () => {
    expect(() => new GoalField(parseChart(".#."), 0).finish().tracePath(2)).toThrow(
      "cell 2 has no route to the goal",
    );
  });
});

describe("landmarks", () => {
  test("never overestimate, and average over 0.9 of the true cost", () => {
    for (let seed = 0; seed < 4; seed++) {
      const { chart, start, goal } = createCoastalProblem(seed);
      const landmarks = new Landmarks(chart, start).finish();
      const costRatios = computeDijkstraCosts(chart, goal).flatMap((cost, cell) =>
        cost > 0 && cost < Infinity ? [landmarks.computeLowerBound(cell, goal) / cost] : [],
      );
      expect(Math.max(...costRatios)).toBeLessThan(1 + 1e-6);
      expect(costRatios.reduce((sum, ratio) => sum + ratio) / costRatios.length).toBeGreaterThan(0.9);
    }
  });

  test("can be built on a pond of one cell", () => {
    expect(new Landmarks(parseChart("#.#"), 1).finish().computeLowerBound(1, 1)).toBe(0);
  });
});

test.each([GoalField, Landmarks])("$name is built in small steps, each of which costs something", (Guide) => {
  const { chart, goal } = createCoastalProblem(0);
  const stepWorks = [];
  const guide = new Guide(chart, goal);
  repeatUntil(
    () => guide.isDone,
    () => stepWorks.push(guide.step()),
  );
  expect(stepWorks.length).toBeGreaterThan(30);
  expect(stepWorks.filter((work) => !(work > 0 && work <= FIELD_STEP_WORK))).toEqual([]);
});
