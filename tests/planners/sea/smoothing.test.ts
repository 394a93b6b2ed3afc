import { expect, test } from "vitest";
import { computeChartLegCost, smoothRoute } from "../../../src/planners/core/geometry/smoothing.ts";
import { parseChart, createCoastalProblem, createOpenSea, cellsToPoints, runPlanner } from "./problems.ts";

/** Whether a leg meets the closed square of any land cell. It uses whole numbers, so it is exact. */
function touchesLand(chart, [fromX, fromY], [toX, toY]) {
  const isBetween = (value, a, b) => value >= Math.min(a, b) && value <= Math.max(a, b);
  return cellsToPoints(chart, [...chart.water.keys()]).some(([x, y]) => {
    if (chart.isWater(x, y) || !isBetween(x, fromX, toX) || !isBetween(y, fromY, toY)) return false;
    const [dx, dy] = [toX - fromX, toY - fromY];
    return 2 * Math.abs((x - fromX) * dy - (y - fromY) * dx) <= Math.abs(dx) + Math.abs(dy);
  });
}

test("a smoothed route keeps its ends, touches no land, and has far fewer turns than its cells", () => {
  const turnCounts = { cells: 0, smoothedCells: 0 };
  for (let seed = 0; seed < 15; seed++) {
    const problem = createCoastalProblem(seed);
    const { chart, start, goal, risk } = problem;
    const { cells } = runPlanner(problem);
    const smoothed = smoothRoute(chart, cells, seed % 2 ? risk : undefined);
    const points = cellsToPoints(chart, smoothed);
    expect([smoothed[0], smoothed.at(-1)]).toEqual([start, goal]);
    expect(
      points.filter((point, index) => index > 0 && touchesLand(chart, points[index - 1], point)),
    ).toEqual([]);
    turnCounts.cells += cells.filter(
      (cell, index) => cell - cells[index - 1] !== cells[index + 1] - cell,
    ).length;
    turnCounts.smoothedCells += smoothed.length;
  }
  expect(turnCounts.smoothedCells).toBeLessThan(turnCounts.cells / 2);
});

test("a zig-zag on open water becomes one leg", () => {
  const chart = createOpenSea(21, 2);
  const cells = Array.from({ length: 21 }, (_, x) => chart.getCell(x, x % 2));
  expect(smoothRoute(chart, cells)).toEqual([0, 20]);
});

test("a bend that avoids risk is kept", () => {
  const chart = createOpenSea(9, 5);
  const cells = Array.from({ length: 9 }, (_, x) => chart.getCell(x, 4 - Math.abs(x - 4)));
  const risk = new Float32Array(45).fill(50, 3, 6);
  const smoothed = smoothRoute(chart, cells, risk);
  expect(smoothRoute(chart, cells)).toEqual([0, 8]);
  expect(smoothed.length).toBeGreaterThan(2);
  for (const [index, cell] of smoothed.slice(1).entries())
    expect(computeChartLegCost(chart, smoothed[index], cell, risk)).toBe(
      computeChartLegCost(chart, smoothed[index], cell),
    );
});

test("a smoothed route of one cell is that cell", () => {
  expect(smoothRoute(createOpenSea(2, 2), [3])).toEqual([3]);
});

test("a leg pays for the length that it sails in each cell", () => {
  expect(computeChartLegCost(createOpenSea(4, 1), 0, 3, Float32Array.of(2, 20, 0, 8))).toBeCloseTo(
    30 + 1 + 20 + 4,
  );
});

test("legCost is Infinity exactly when the leg touches land, even at a corner", () => {
  const chart = parseChart(".......", "..#....", ".....#.", ".#.....", "....#..", ".......");
  const water = [...chart.water.keys()].filter((cell) => chart.water[cell]);
  const legs = water.flatMap((from) => water.map((to) => [from, to]));
  const isWrong = (leg) =>
    (computeChartLegCost(chart, ...leg) === Infinity) !== touchesLand(chart, ...cellsToPoints(chart, leg));
  expect(legs.filter(isWrong)).toEqual([]);
});
