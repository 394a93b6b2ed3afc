import { describe, expect, test } from "vitest";
import { generateCoast } from "../../../src/experiments/sea/coasts.ts";
import { computeSeaRouteCost, computeSeaRouteLength } from "../../../src/experiments/sea/route-scorer.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { SEA_PLANNERS } from "../../../src/planners/core/planner-names.ts";
import { sampleEvenly, hasData, MOVING_AI_MAPS, loadMovingAiBenchmark } from "../../fixtures/public-data.ts";
import {
  createBayProblem,
  parseChart,
  createCoastalProblem,
  computeDijkstraCosts,
  findIllegalSteps,
  createSeaProblem,
  createRandomGenome,
  runPlanner,
} from "./problems.ts";

describe.skipIf(!hasData("movingai"))("on the Moving AI maps", () => {
  test.each(MOVING_AI_MAPS)("A* matches the optimal lengths of %s", (name) => {
    const { chart, scenarios } = loadMovingAiBenchmark(name);
    for (const { start, goal, optimalLength } of sampleEvenly(scenarios, chart.width > 256 ? 8 : 60)) {
      const { cells } = runPlanner({ chart, start, goal }, { planner: "astar" });
      expect(cells.at(-1)).toBe(goal);
      // The files give six figures.
      expect(Math.abs(computeSeaRouteLength(chart, cells) - optimalLength)).toBeLessThanOrEqual(
        1e-5 * optimalLength,
      );
    }
  });
});

describe("on generated coasts", () => {
  test.each([
    ["the trained genome", () => undefined],
    ["any genome", createRandomGenome],
  ])("%s reaches every goal that it can, and reports the others without work", (_, createGenome) => {
    const counts = { reachable: 0, cutOff: 0 };
    for (let seed = 0; seed < 25; seed++) {
      const random = new Random(seed);
      const chart = generateCoast(64, 48, 0.3 + 0.1 * (seed % 4), random);
      const water = [...chart.water.keys()].filter((cell) => chart.water[cell]);
      const pickWaterCell = () => water[random.nextInt(water.length)];
      const goal = pickWaterCell();
      const costs = computeDijkstraCosts(chart, goal);
      const risk = Float32Array.from(chart.water, () => (random.nextBoolean(0.2) ? random.nextInt(40) : 0));
      for (const start of Array.from({ length: 12 }, pickWaterCell)) {
        const result = runPlanner({ chart, start, goal, risk }, { genome: createGenome(random) });
        const { cells } = result;
        if (costs[start] === Infinity) {
          counts.cutOff++;
          expect(result).toMatchObject({ status: "settled", reached: false, cells: [start], work: 0 });
        } else {
          counts.reachable++;
          expect([result.reached, cells[0], cells.at(-1)]).toEqual([true, start, goal]);
          expect(findIllegalSteps(chart, cells)).toEqual([]);
          expect(new Set(cells).size).toBe(cells.length);
        }
      }
    }
    expect(Math.min(counts.reachable, counts.cutOff)).toBeGreaterThan(40);
  });

  test("A* finds the least cost among boats, and the default comes near it with far fewer expansions", () => {
    const totals = { astar: { cost: 0, expansions: 0 }, gamma: { cost: 0, expansions: 0 } };
    let minCost = 0;
    for (let seed = 0; seed < 10; seed++) {
      const problem = createCoastalProblem(seed);
      minCost += computeDijkstraCosts(problem.chart, problem.goal, problem.risk)[problem.start];
      for (const [planner, total] of Object.entries(totals)) {
        const { cells, expansions } = runPlanner(problem, { planner });
        total.cost += computeSeaRouteCost(problem.chart, cells, problem.risk);
        total.expansions += expansions;
      }
    }
    expect(totals.astar.cost).toBeCloseTo(minCost, 2);
    expect(totals.gamma.cost).toBeLessThan(1.15 * minCost);
    expect(totals.gamma.expansions).toBeLessThan(totals.astar.expansions / 4);
  });
});

test("any genome escapes a deep bay, and its route visits no cell twice", () => {
  const random = new Random("bay");
  for (let trial = 0; trial < 40; trial++) {
    const { cells, reached } = runPlanner(createBayProblem(), {
      genome: { ...createRandomGenome(random), goalField: false },
    });
    expect([reached, new Set(cells).size]).toEqual([true, cells.length]);
    expect(findIllegalSteps(createBayProblem().chart, cells)).toEqual([]);
  }
});

describe.each(SEA_PLANNERS)("%s", (planner) => {
  const chart = parseChart("..#.", "..#.", "##..");

  test("a ship at its goal has arrived", () => {
    const result = runPlanner(createSeaProblem(chart, [1, 0], [1, 0]), { planner });
    expect(result).toMatchObject({ reached: true, cells: [1], work: 0 });
  });

  test.each([
    ["from land", [2, 0], [3, 0]],
    ["to land", [3, 0], [2, 0]],
    ["from land to the same land", [2, 0], [2, 0]],
    ["between two corners that touch", [1, 1], [2, 2]],
    ["off one edge and on at the other", [3, 0], [0, 1]],
  ])("there is no route %s", (_, from, to) => {
    const result = runPlanner(createSeaProblem(chart, from, to), { planner });
    expect(result).toMatchObject({ status: "settled", reached: false, work: 0 });
  });

  test("it goes round a corner and not across it", () => {
    expect(runPlanner(createSeaProblem(chart, [3, 1], [2, 2]), { planner }).cells).toEqual([7, 11, 10]);
  });
});
