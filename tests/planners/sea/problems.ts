import { generateBoatsAlongRoute, generateCoast } from "../../../src/experiments/sea/coasts.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { Chart } from "../../../src/planners/core/geometry/chart.ts";
import { createGammaSearch } from "../../../src/planners/sea/create.ts";
import { countChromosomeBits, decodeChromosome } from "../../../src/planners/sea/genome.ts";
import { GoalField } from "../../../src/planners/core/geometry/goal-field.ts";
import { createRiskMap, STANDARD_ZONES } from "../../../src/planners/sea/risk.ts";

/** A chart from rows of text, with "#" for land. */
export const parseChart = (...rows) =>
  new Chart(
    rows[0].length,
    rows.length,
    Uint8Array.from(rows.join(""), (ground) => Number(ground !== "#")),
  );

const createChart = (width, height, isWater) =>
  new Chart(
    width,
    height,
    new Uint8Array(width * height).map((_, cell) => Number(isWater(cell % width, Math.floor(cell / width)))),
  );

export const createOpenSea = (width, height) => createChart(width, height, () => true);
export const cellsToPoints = (chart, cells) =>
  cells.map((cell) => [chart.getColumn(cell), chart.getRow(cell)]);

export const createSeaProblem = (chart, from, to, extraFields = {}) => ({
  chart,
  start: chart.getCell(...from),
  goal: chart.getCell(...to),
  ...extraFields,
});

/** The start is in a bay that opens away from the goal, and that is far too large for one phase to fill. */
export function createBayProblem() {
  const isShore = (x, y) =>
    (x === 45 && y >= 10 && y <= 50) || ((y === 10 || y === 50) && x >= 10 && x <= 45);
  return createSeaProblem(
    createChart(60, 61, (x, y) => !isShore(x, y)),
    [20, 30],
    [55, 30],
  );
}

/** A problem with a long open route, with boats in the way. */
export function createCoastalProblem(seed) {
  const random = new Random(`passage ${seed}`);
  for (let attempt = 0; attempt < 1000; attempt++) {
    const chart = generateCoast(72, 56, 0.35, random);
    const [start, goal] = [random.nextInt(chart.water.length), random.nextInt(chart.water.length)];
    if (!chart.areConnected(start, goal)) continue;
    const shortest = new GoalField(chart, goal).finish().tracePath(start);
    if (shortest.length < 50) continue;
    return {
      chart,
      start,
      goal,
      risk: createRiskMap(chart, generateBoatsAlongRoute(chart, shortest, random), STANDARD_ZONES),
    };
  }
  throw new Error(`seed ${seed} gave no route of 50 cells or more in 1000 attempts`);
}

export const createRandomGenome = (random) =>
  decodeChromosome(
    "gamma",
    new Uint8Array(countChromosomeBits("gamma")).map(() => random.nextInt(2)),
  );

/** Runs a planner to its end. The grant is finite, so that one which never ends fails and does not hang. */
export function runPlanner(problem, options) {
  const planner = createGammaSearch(problem, options);
  const work = planner.advance(5e7);
  return { ...planner.best, expansions: planner.expansions, status: planner.status, work };
}

function isMove(chart, [x, y], [toX, toY]) {
  const isNeighbour = Math.max(Math.abs(toX - x), Math.abs(toY - y)) === 1;
  return isNeighbour && [x, toX].every((column) => [y, toY].every((row) => chart.isWater(column, row)));
}

/** The steps of a route that jump, touch land or cut a corner. */
export function findIllegalSteps(chart, cells) {
  const points = cellsToPoints(chart, cells);
  return points.filter((point, index) => index > 0 && !isMove(chart, points[index - 1], point));
}

/** Every cell's least cost to the goal, by the textbook search, which shares no code with the planners. */
export function computeDijkstraCosts(chart, goal, risk) {
  const costs = Array(chart.water.length).fill(Infinity);
  costs[goal] = 0;
  for (const open = new Set([goal]); open.size > 0;) {
    const cell = [...open].reduce((a, b) => (costs[b] < costs[a] ? b : a));
    open.delete(cell);
    const [x, y] = [chart.getColumn(cell), chart.getRow(cell)];
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        const next = chart.getCell(x + dx, y + dy);
        const cost = costs[cell] + (risk?.[cell] ?? 0) + 10 * Math.hypot(dx, dy);
        if (!isMove(chart, [x, y], [x + dx, y + dy]) || cost >= costs[next]) continue;
        costs[next] = cost;
        open.add(next);
      }
    }
  }
  return costs;
}
