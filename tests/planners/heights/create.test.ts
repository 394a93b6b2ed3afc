import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateFractalTerrain } from "../../../src/levels/endless/fractal-terrain.ts";
import { createHeightPlanner } from "../../../src/planners/heights/create.ts";
import { HEIGHT_PLANNERS } from "../../../src/planners/core/planner-names.ts";
import { LegEvaluator, computeSpacingTerm } from "../../../src/planners/heights/leg-evaluator.ts";
import { computePointDistance } from "../../../src/planners/heights/legs.ts";
import { interpolateRoute, createHeightField, RAVINE, solveHeightProblem } from "./problems.ts";

describe("the four terms", () => {
  const ramp = createHeightField(21, 11, (x) => Math.abs(x - 10) / 10);
  const computeTerms = (points, enemies = []) =>
    new LegEvaluator({ field: ramp, enemies }).computeTerms(points);

  test("climb counts down and up alike, and distance is flat", () => {
    const { climb, distance } = computeTerms([
      [0, 0],
      [20, 0],
      [20, 10],
    ]);
    expect([climb, distance]).toEqual([expect.closeTo(2), 30]);
  });

  test("spacing is 0 for equal legs only", () => {
    expect([computeSpacingTerm([5, 5, 5]), computeSpacingTerm([1, 5, 9])]).toEqual([0, 8]);
  });

  test("enemies count the length walked within their radius, times their weight", () => {
    expect(
      computeTerms(
        [
          [0, 0],
          [10, 0],
          [20, 0],
        ],
        [{ x: 10, y: 3, radius: 5, weight: 2 }],
      ).enemies,
    ).toBe(16);
  });

  test("each is weighted on its own, and a leg takes four samples a pixel", () => {
    const problem = {
      field: ramp,
      enemies: [{ x: 0, y: 0, radius: 3, weight: 1 }],
      weights: { distance: 2, climb: 100, enemies: 1000 },
    };
    const legCost = new LegEvaluator(problem);
    expect([legCost.computeLegCost(0, 0, 10, 0), legCost.sampleCount]).toEqual([
      expect.closeTo(20 + 100 + 3000),
      41,
    ]);
  });
});

/** Enough to find the routes below. The paper's planners need several times more to settle. */
const ROUTE_WORK = 8e6;

describe.each(HEIGHT_PLANNERS)("%s", (planner) => {
  test("takes the bridge and not the ravine", () => {
    const { points, reached } = solveHeightProblem(RAVINE, { planner }, ROUTE_WORK).best;
    expect([reached, points[0], points.at(-1)]).toEqual([true, RAVINE.start, RAVINE.goal]);
    const crossing = interpolateRoute(points).filter(([x]) => Math.abs(x - 48) < 5);
    expect(Math.max(...crossing.map(([, y]) => Math.abs(y - 12)))).toBeLessThan(4.5);
  });

  test("avoids an enemy's radius", () => {
    const problem = {
      field: createHeightField(40, 30),
      start: [2, 15],
      goal: [37, 15],
      enemies: [{ x: 20, y: 15, radius: 8, weight: 20 }],
    };
    const minDistance = Math.min(
      ...interpolateRoute(solveHeightProblem(problem, { planner }, ROUTE_WORK).best.points).map((point) =>
        computePointDistance(point, [20, 15]),
      ),
    );
    expect(minDistance).toBeGreaterThan(7.9);
    expect(minDistance).toBeLessThan(12);
  });

  test("gives the same answer however the work is sliced", async () => {
    const problem = { field: generateFractalTerrain(24, 20, 1), start: [1, 2], goal: [22, 17] };
    const runInSlices = (slices) => {
      const search = createHeightPlanner(problem, { planner });
      const spent = slices.reduce((sum, slice) => sum + search.advance(slice), 0);
      expect(spent).toBeLessThanOrEqual(slices.reduce((sum, slice) => sum + slice, 0));
      return [search.best, search.samples, search.status, spent];
    };
    await fc.assert(
      fc.property(fc.array(fc.oneof(fc.nat(9), fc.nat(9000)), { maxLength: 60, size: "max" }), (slices) => {
        expect(runInSlices(slices)).toEqual(runInSlices([slices.reduce((sum, slice) => sum + slice, 0)]));
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  test.each([
    [1, 1],
    [1, 9],
    [9, 2],
  ])("crosses a field of %i × %i", (width, height) => {
    const goal = [width - 1, height - 1];
    const { points, reached } = solveHeightProblem(
      { field: generateFractalTerrain(width, height, 1), start: [0, 0], goal },
      { planner },
    ).best;
    expect([reached, points.at(-1), points.flat().every(Number.isFinite)]).toEqual([true, goal, true]);
  });
});

test("A* finds Dijkstra's cost from fewer samples", () => {
  const problem = { field: generateFractalTerrain(50, 40, 2), start: [3, 30], goal: [45, 5] };
  const [dijkstra, astar] = ["dijkstra", "astar"].map((planner) => solveHeightProblem(problem, { planner }));
  const computeCost = ({ best }) => new LegEvaluator(problem).computeRouteCost(best.points);
  expect(computeCost(astar)).toBeCloseTo(computeCost(dijkstra));
  expect(astar.samples).toBeLessThan(dijkstra.samples);
});

test.each([
  [{ start: [40, 0] }, {}, "the start 40,0 is outside the 40 × 30 field"],
  [{ goal: [0, NaN] }, {}, "the goal 0,NaN is outside"],
  [{ weights: { climb: -1 } }, {}, "the climb weight must be 0 or more"],
  [{ field: { width: 2, height: 2, heights: new Float32Array(3) } }, {}, "has 4 heights, not 3"],
  [{}, { stride: 0.5 }, "stride must be a whole number"],
  [{}, { planner: "best" }, "planner must be one of"],
])("an invalid problem is rejected (%#)", (fields, options, message) => {
  expect(() =>
    createHeightPlanner(
      { field: createHeightField(40, 30), start: [0, 0], goal: [1, 1], ...fields },
      options,
    ),
  ).toThrow(message);
});
