import { expect, test } from "vitest";
import { planHeights } from "../../../src/experiments/heights/route-scorer.ts";
import { generateFractalTerrain } from "../../../src/levels/endless/fractal-terrain.ts";
import { computePointDistance } from "../../../src/planners/heights/legs.ts";
import { Segment } from "../../../src/sim/navigation/geometry.ts";
import { interpolateRoute, createHeightField, RAVINE, solveHeightProblem } from "./problems.ts";

const createHillsProblem = (seed) => ({
  field: generateFractalTerrain(96, 64, seed),
  start: [4, 8],
  goal: [90, 55],
});

test.each([1, 2, 3])(
  "it beats its coarse search, and nears Dijkstra's cost on a quarter of the samples (seed %i)",
  (seed) => {
    const [divide, coarse, dijkstra] = ["divide", "coarse", "dijkstra"].map((planner) =>
      planHeights(createHillsProblem(seed), { planner }),
    );
    expect(divide.cost).toBeLessThan(coarse.cost);
    expect(divide.cost).toBeLessThan(1.1 * dijkstra.cost);
    expect(divide.samples).toBeLessThan(dijkstra.samples / 4);
  },
);

test("links are subdivided only as the unit comes near", () => {
  const problem = createHillsProblem(1);
  const planner = solveHeightProblem(problem, { horizon: 10 });
  expect(planner.samples).toBeLessThan(solveHeightProblem(problem).samples);
  const distantPoints = planner.best.points.slice(planner.best.sharpLegs + 1);
  expect(distantPoints.length).toBeGreaterThan(4);
  expect(new Set(planner.best.depths.slice(-distantPoints.length))).toEqual(new Set([0]));
  for (let legs = 0; planner.best.points.length > 2; legs++) {
    expect([planner.best.sharpLegs > 0, legs < 200]).toEqual([true, true]);
    problem.start = planner.best.points[1];
    planner.notify({ changes: [] });
    planner.advance(Infinity);
    expect(planner.best.points[0]).toEqual(problem.start);
  }
});

test("a wide stride is subdivided level by level", () => {
  const { depths, points } = solveHeightProblem(createHillsProblem(1), { stride: 16 }).best;
  expect(new Set(depths)).toEqual(new Set([0, 1, 2]));
  expect(Math.max(...points.slice(1).map((to, leg) => computePointDistance(points[leg], to)))).toBeLessThan(
    16,
  );
});

test("a change replans only the links that it touches", () => {
  const problem = { field: createHeightField(200, 40), start: [0, 20], goal: [199, 20], enemies: [] };
  const planner = solveHeightProblem(problem);
  const [before, { samples }] = [planner.best.points, planner];
  const enemy = { x: 100, y: 20, radius: 6, weight: 20 };
  planner.notify({ changes: [{ ...enemy, y: 35 }] });
  planner.advance(Infinity);
  expect([planner.best.points, planner.samples]).toEqual([before, samples]);

  problem.enemies = [enemy];
  planner.notify({ changes: [enemy] });
  expect(planner.best.reached).toBe(false);
  planner.advance(Infinity);
  const filterDistantPoints = (points) => points.filter(([x]) => Math.abs(x - 100) > 14);
  expect(filterDistantPoints(planner.best.points)).toEqual(filterDistantPoints(before));
  expect(
    Math.min(...interpolateRoute(planner.best.points).map((point) => computePointDistance(point, [100, 20]))),
  ).toBeGreaterThan(5.9);
  expect(planner.samples - samples).toBeLessThan(samples / 4);
});

test("when a repair is costly it searches for a different route", () => {
  const problem = { ...RAVINE, enemies: [] };
  const planner = solveHeightProblem(problem);
  problem.enemies = [{ x: 48, y: 12, radius: 9, weight: 100 }];
  planner.notify({ changes: problem.enemies });
  planner.advance(Infinity);
  expect(Math.min(...planner.best.points.map(([, y]) => y))).toBeGreaterThan(40);
});

test.each([[true], [false]])(
  "a wall with a gap of one pixel (%s) is passed, and a whole one is reported",
  (hasGap) => {
    const wall = new Uint8Array(40 * 30).map((_, cell) =>
      Number(Math.abs((cell % 40) - 20) < 4 && !(hasGap && Math.floor(cell / 40) === 7)),
    );
    const isClear = (x, y, toX, toY) =>
      !new Segment().set(x + 0.5, y + 0.5, toX + 0.5, toY + 0.5).touchesSolid(wall, 40);
    const { points, reached } = solveHeightProblem({
      field: createHeightField(40, 30),
      start: [2, 20],
      goal: [38, 20],
      isClear,
    }).best;
    expect(reached).toBe(hasGap);
    expect(points.slice(1).every((to, leg) => isClear(...points[leg], ...to))).toBe(hasGap);
  },
);

test("between cliffs it finds a causeway one pixel wide", () => {
  const field = createHeightField(60, 40, (x, y) => Number(Math.abs(x - 30) > 8 || y === 21));
  expect(planHeights({ field, start: [2, 20], goal: [58, 20] }, {}).cost).toBeLessThan(60);
});

test("fractal terrain runs from 0 to 1, and follows its seed", () => {
  const { heights } = generateFractalTerrain(30, 20, "a");
  expect([heights.length, Math.min(...heights), Math.max(...heights)]).toEqual([600, 0, 1]);
  expect(generateFractalTerrain(30, 20, "a").heights).toEqual(heights);
  expect(generateFractalTerrain(30, 20, "b").heights).not.toEqual(heights);
});
