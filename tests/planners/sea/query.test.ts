import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createSeaRouter } from "../../../src/experiments/sea/plan-route.ts";
import * as library from "../../../src/planners/index.ts";
import { Chart } from "../../../src/planners/core/geometry/chart.ts";

const { createSeaChart, createSeaPlanner } = library;
const isWater = (x, y) => Math.hypot(x - 30, y - 20) > 9 && x !== 55;
const boats = [{ x: 30, y: 6, headingX: -1, headingY: 0 }];
const createQuery = (changes = {}) => ({
  chart: createSeaChart(60, 40, isWater),
  start: [2, 20],
  goal: [52, 22],
  boats,
  ...changes,
});
const sample = JSON.parse(
  readFileSync(new URL("../../samples/genome-v1-paper.json", import.meta.url), "utf8"),
);

test.each([{}, { planner: "astar" }, { planner: "paper", genome: sample }, { genome: sample }])(
  "it plans what `plan sea` plans, case %#",
  (options) => {
    const planner = createSeaPlanner(createQuery(), options);
    planner.advance(Infinity);
    const chart = new Chart(60, 40, createQuery().chart.water);
    const agent = createSeaRouter(chart, boats, { ...options, genome: options.genome?.genes });
    const { points, course, reached } = agent(chart.getCell(2, 20), chart.getCell(52, 22));
    expect(planner.best).toEqual({ points, course, reached });
    expect(points.length).toBeGreaterThan(50);
  },
);

test("the same total work gives the same answer however it is sliced", async () => {
  const runInSlices = (slices) => {
    const planner = createSeaPlanner(createQuery());
    const spent = slices.reduce((sum, slice) => sum + planner.advance(slice), 0);
    return { spent, best: planner.best, status: planner.status };
  };
  await fc.assert(
    fc.property(fc.array(fc.nat(400), { maxLength: 60, size: "max" }), (slices) => {
      const total = slices.reduce((sum, slice) => sum + slice, 0);
      expect(runInSlices(slices)).toEqual(runInSlices([total]));
      expect(runInSlices(slices).spent).toBeLessThanOrEqual(total);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a second ship to the same goal shares the first one's field", () => {
  const shared = createQuery({ boats: [] });
  const [first, second] = [1, 2].map(() => createSeaPlanner(shared).advance(Infinity));
  expect(second).toBeLessThan(first / 2);
});

test("an unreachable goal gives reached: false, and a new goal is planned after notify", () => {
  const problem = createQuery({ goal: [30, 20] });
  const planner = createSeaPlanner(problem);
  const canReach = (goal) => {
    problem.goal = goal;
    planner.notify();
    planner.advance(Infinity);
    return planner.best.reached;
  };
  expect([canReach([30, 20]), canReach([58, 3]), canReach([50, 3])]).toEqual([false, false, true]);
  expect(planner.best.course.at(-1)).toEqual([50, 3]);
});

test.each([
  [{ goal: [60, 0] }, {}, "the goal 60,0 is not a cell of the 60 × 40 chart"],
  [{ start: [1.5, 2] }, {}, "the start 1.5,2 is not a cell"],
  [{ chart: { width: 3, height: 3 } }, {}, "chart must come from createSeaChart"],
  [{ boats: [{ x: 1, y: 1, heading: 90 }] }, {}, "boats[0] needs"],
  [
    {},
    { genome: { genes: { ...sample.genes, zones: [1] } } },
    /zones must be 16 whole numbers .*, not \[1\]/,
  ],
  [{}, { genome: { genes: { ...sample.genes, greed: -1 } } }, "the gene greed must be one of"],
  [{}, { genome: { genes: { zones: sample.genes.zones } } }, "the gene heuristic must be one of"],
])("the error for an invalid argument names it, case %#", (changes, options, message) => {
  expect(() => createSeaPlanner(createQuery(changes), options)).toThrow(message);
});
