import { expect, test } from "vitest";
import { generateCoast, generateTrainingMap } from "../../../src/experiments/sea/coasts.ts";
import { computeBaselineScore, RouteScorer } from "../../../src/experiments/sea/route-scorer.ts";
import { createEntity } from "../../../src/formats/sea/entities-file.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { A_STAR } from "../../../src/planners/sea/gamma-settings.ts";
import {
  createBayProblem,
  parseChart,
  createOpenSea,
  createSeaProblem,
} from "../../planners/sea/problems.ts";

const createChannelMap = (overrides) =>
  createSeaProblem(createOpenSea(5, 1), [0, 0], [4, 0], { entities: [], drawn: [], ...overrides });

test("closeness sums each cell's distance to the drawn route, of which the marks are part", () => {
  const chart = parseChart(".......", ".......", ".......");
  const scoreAgainstRoute = (drawn) =>
    new RouteScorer(createSeaProblem(chart, [0, 0], [6, 0], { entities: [], drawn })).score(A_STAR);
  expect(scoreAgainstRoute([1, 2, 3, 4, 5])).toEqual({ expansions: 6, cost: 60, closeness: 0, failures: 0 });
  expect(scoreAgainstRoute([15, 16, 17, 18, 19]).closeness).toBe(1 + 2 + 2 + 2 + 1);
});

test("a genome gains nothing by shrinking its zones", () => {
  const scorer = new RouteScorer(createChannelMap({ entities: [createEntity(0, 0, 0)] }));
  const costs = [1, 16].map((range) => scorer.score(A_STAR, Array(16).fill(range)).cost);
  expect(costs).toEqual(Array(2).fill(40 + 15 + 14 + 13 + 12));
});

test("stopping short at the global limit costs more than arriving", () => {
  const map = { ...createBayProblem(), entities: [], drawn: [0] };
  const stopped = new RouteScorer(map).score({ ...A_STAR, maxExpansions: 1 });
  const arrived = computeBaselineScore([map], "astar");
  expect([stopped.failures, arrived.failures]).toEqual([1, 0]);
  expect(stopped.cost).toBeGreaterThan(arrived.cost);
});

test("a goal field's expansions are divided by the ship count, at every scoring", () => {
  const getExpansions = (ships) => {
    const scorer = new RouteScorer(createChannelMap(), ships);
    return [true, true, false].map((goalField) => scorer.score({ ...A_STAR, goalField }).expansions);
  };
  expect(getExpansions(2)).toEqual([6.5, 6.5, 4]);
  expect(getExpansions(Infinity)).toEqual([4, 4, 4]);
});

test("a coast has the share of land that was asked for", () => {
  const { water } = generateCoast(50, 40, 0.3, new Random(1));
  expect(water.filter((cell) => !cell).length / water.length).toBeCloseTo(0.3, 2);
});

test("a random training map is determined by its seed, has a route, and has its boats on water", () => {
  const { chart, start, goal, entities } = generateTrainingMap("1");
  expect(generateTrainingMap("1")).toMatchObject({ start, goal, entities });
  expect(generateTrainingMap("2").entities).not.toEqual(entities);
  expect(chart.areConnected(start, goal)).toBe(true);
  expect(new Set(entities.map(({ x, y }) => chart.isWater(x, y)))).toEqual(new Set([true]));
});
