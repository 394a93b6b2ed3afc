import { describe, expect, test } from "vitest";
import { computeSeaRouteLength } from "../../../src/experiments/sea/route-scorer.ts";
import { createGammaSearch } from "../../../src/planners/sea/create.ts";
import { countChromosomeBits, decodeChromosome } from "../../../src/planners/sea/genome.ts";
import { GoalField } from "../../../src/planners/core/geometry/goal-field.ts";
import { Heuristic } from "../../../src/planners/sea/heuristic.ts";
import { createPaperSettings } from "../../../src/planners/sea/gamma-settings.ts";
import {
  createBayProblem,
  parseChart,
  createCoastalProblem,
  createOpenSea,
  createSeaProblem,
  cellsToPoints,
  runPlanner,
} from "./problems.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

/** Every bit is 0: a phased A* with the Euclidean heuristic. */
const PLAIN = decodeChromosome("gamma", new Uint8Array(countChromosomeBits("gamma")));
const createPaperOptions = (genes) => ({ planner: "paper", genome: { ...PLAIN, ...genes } });
const createGammaOptions = (genes) => ({ planner: "gamma", genome: { ...PLAIN, ...genes } });

function expandTo(planner, expansions) {
  repeatWhile(
    () => planner.status === "searching" && planner.expansions < expansions,
    () => planner.step(),
  );
}

/** What the rank of the path through a channel of these risks adds to the estimate. */
function computeRankedCost(risks, options, createExtraFields) {
  const chart = createOpenSea(risks.length + 3, 1);
  const risk = Float32Array.of(0, ...risks, 0, 0);
  const problem = { chart, start: 0, goal: chart.width - 1, risk, ...createExtraFields?.(chart, risk) };
  const planner = createGammaSearch(problem, options);
  expandTo(planner, risks.length);
  const { rank, cell, first } = planner.lists;
  return rank[first] - (problem.field?.costs[cell[first]] ?? 10 * (problem.goal - cell[first]));
}

test("Figure 9's rule multiplies the last cell's step and risk, where `paper` multiplies its risk alone", () => {
  const { genome } = createPaperOptions({ sampled: true, sampleDepth: 1, multiplier: 3 });
  expect(computeRankedCost([5, 7], { planner: "paper-literal", genome })).toBe(3 * (10 + 7));
  expect(computeRankedCost([5, 7], { planner: "paper", genome })).toBe(10 + 3 * 7);
});

describe("the chromosome", () => {
  const decodeWithBits = (index, ...bits) => {
    const chromosome = new Uint8Array(73);
    chromosome.set(bits, index);
    return decodeChromosome("paper", chromosome);
  };

  test("is the 73 bits of Table I, in its order", () => {
    const zones = Array(16).fill(1);
    const zeroGenome = {
      heuristic: "euclidean",
      sampled: false,
      sampleDepth: 0,
      multiplier: 1,
      addToTop: false,
      reverse: false,
      zones,
    };
    expect(countChromosomeBits("paper")).toBe(73);
    for (const [index, bits, genes] of [
      [0, [0, 1], { heuristic: "euclideanSquared" }],
      [0, [1, 0], { heuristic: "manhattan" }],
      [0, [1, 1], { heuristic: "diagonal" }],
      [2, [1], { sampled: true }],
      [3, [1, 1], { sampleDepth: 3 }],
      [5, [1, 1], { multiplier: 4 }],
      [7, [1], { addToTop: true }],
      [8, [1], { reverse: true }],
      [9, [1, 0, 0, 0], { zones: zones.with(0, 9) }],
      [69, [1, 1, 1, 1], { zones: zones.with(15, 16) }],
    ]) {
      expect(decodeWithBits(index, ...bits)).toEqual({ ...zeroGenome, ...genes });
    }
  });

  test("of the default has no unused bit, and begins with the paper's", () => {
    const bits = countChromosomeBits("gamma");
    const flipped = Array.from({ length: bits }, (_, index) => new Uint8Array(bits).with(index, 1));
    const genomes = flipped.map((chromosome) => decodeChromosome("gamma", chromosome));
    expect(new Set([PLAIN, ...genomes].map((genome) => JSON.stringify(genome))).size).toBe(bits + 1);
    genomes.forEach((genome, index) =>
      expect(genome).toMatchObject(decodeChromosome("paper", flipped[index])),
    );
  });
});

describe("Table I", () => {
  test.each([
    ["euclidean", 50],
    ["euclideanSquared", 250],
    ["manhattan", 70],
    ["diagonal", 52],
  ])("the %s heuristic puts 3 cells by 4 at %i, whichever way round", (heuristic, estimate) => {
    const chart = createOpenSea(9, 9);
    const estimator = new Heuristic(
      createSeaProblem(chart, [0, 0], [4, 4]),
      createPaperSettings(chart, { ...PLAIN, heuristic }),
    );
    expect([estimator.estimate(chart.getCell(1, 0)), estimator.estimate(chart.getCell(8, 7))]).toEqual([
      estimate,
      estimate,
    ]);
  });

  test("a heuristic that overestimates expands less", () => {
    const countExpansions = (heuristic) =>
      runPlanner(createSeaProblem(createOpenSea(40, 40), [0, 0], [39, 17]), createPaperOptions({ heuristic }))
        .expansions;
    expect([countExpansions("manhattan"), countExpansions("euclideanSquared")]).toEqual([39, 39]);
    expect(countExpansions("euclidean")).toBeGreaterThan(100);
  });

  test("without sampling a path is ranked by its whole cost, whatever the depth and multiplier", () => {
    expect(
      computeRankedCost([800, 400, 200, 100], createPaperOptions({ sampleDepth: 2, multiplier: 3 })),
    ).toBe(1540);
  });

  test.each([
    [0, 0],
    [1, 110],
    [2, 320],
    [3, 730],
  ])("sampling counts only the last %i cells", (sampleDepth, cost) => {
    expect(computeRankedCost([800, 400, 200, 100], createPaperOptions({ sampled: true, sampleDepth }))).toBe(
      cost,
    );
  });

  test.each([1, 2, 3, 4])("a multiplier of %i applies to the risk of each sampled cell", (multiplier) => {
    const options = createPaperOptions({ sampled: true, sampleDepth: 2, multiplier });
    expect(computeRankedCost([400, 200, 100], options)).toBe(20 + 300 * multiplier);
  });

  test("a larger multiplier takes a ship round risk that it would have sailed through", () => {
    const chart = createOpenSea(11, 5);
    const risk = new Float32Array(55).with(chart.getCell(5, 2), 2);
    const isHit = (multiplier) =>
      runPlanner(
        createSeaProblem(chart, [0, 2], [10, 2], { risk }),
        createPaperOptions({ sampled: true, sampleDepth: 1, multiplier }),
      ).cells.some((cell) => risk[cell] > 0);
    expect([isHit(1), isHit(4)]).toEqual([true, false]);
  });

  test.each([
    [false, false, "south"],
    [false, true, "north"],
    [true, false, "north"],
    [true, true, "south"],
  ])("with addToTop %s and reverse %s, a tie goes %s", (addToTop, reverse, side) => {
    const chart = parseChart("...", ".#.", "...");
    const genes = { addToTop, reverse, sampled: true, sampleDepth: 0 };
    const { cells } = runPlanner(createSeaProblem(chart, [0, 1], [2, 1]), createPaperOptions(genes));
    expect(chart.getRow(cells[1]) === 0 ? "north" : "south").toBe(side);
  });

  test("adding to the top crosses a plateau, and adding to the bottom floods it", () => {
    const countExpansions = (addToTop) =>
      runPlanner(
        createSeaProblem(createOpenSea(13, 7), [0, 0], [12, 6]),
        createPaperOptions({ heuristic: "diagonal", addToTop }),
      ).expansions;
    expect([countExpansions(true), countExpansions(false)]).toEqual([12, 48]);
  });
});

describe("phases", () => {
  test.each([createPaperOptions(), createGammaOptions(), { planner: "phased" }])(
    "$planner commits after each 100 expansions",
    (options) => {
      const planner = createGammaSearch(createSeaProblem(createOpenSea(260, 1), [0, 0], [259, 0]), options);
      const committed = [99, 100, 199, 200, 259].map(
        (count) => (expandTo(planner, count), planner.best.cells.length - 1),
      );
      expect(committed).toEqual([0, 100, 100, 200, 259]);
    },
  );

  test("a phase begins with empty lists", () => {
    const planner = createGammaSearch(
      createSeaProblem(createOpenSea(260, 1), [0, 0], [259, 0]),
      createPaperOptions(),
    );
    const hasNodeAfter = (count) => (expandTo(planner, count), planner.lists.find(50) >= 0);
    expect([hasNodeAfter(99), hasNodeAfter(100)]).toEqual([true, false]);
  });

  test.each(["paper", "phased"])("%s is trapped in a bay until the global limit", (planner) => {
    expect(runPlanner(createBayProblem(), { planner })).toMatchObject({
      status: "settled",
      reached: false,
      expansions: 20 * (60 + 61),
    });
  });
});

describe("the genes added to the paper's", () => {
  test("a goal field leads straight out of a bay", () => {
    const problem = createBayProblem();
    const { cells, expansions } = runPlanner(
      problem,
      createGammaOptions({ goalField: true, addToTop: true }),
    );
    const shortest = runPlanner(problem, { planner: "astar" });
    expect(computeSeaRouteLength(problem.chart, cells)).toBeCloseTo(
      computeSeaRouteLength(problem.chart, shortest.cells),
    );
    expect(expansions).toBe(cells.length - 1);
  });

  test("landmarks halve the expansions in a bay", () => {
    const countExpansions = (landmarks) =>
      runPlanner(createBayProblem(), createGammaOptions({ landmarks })).expansions;
    expect(countExpansions(true)).toBeLessThan(countExpansions(false) / 2);
  });

  test("after a phase that came no nearer, one escape keeps the lists and the other starts again as A*", () => {
    const problem = { ...createBayProblem(), start: createBayProblem().chart.getCell(44, 30) };
    const getStateAfterPhase = (escape) => {
      const planner = createGammaSearch(
        problem,
        createGammaOptions({ escape, sampled: true, sampleDepth: 0, greed: 3 }),
      );
      expandTo(planner, 101);
      const { lists, best } = planner;
      const node = lists.find(problem.start - 1);
      return [best.cells.length, lists.find(problem.start - 2) >= 0, Math.round(lists.rank[node])];
    };
    expect(getStateAfterPhase("persist")).toEqual([1, true, 3 * 120]);
    expect(getStateAfterPhase("astar")).toEqual([1, false, 10 + 120]);
  });

  test("a cost of turning makes for fewer turns", () => {
    const countTurns = (turnCost) =>
      [1, 2, 3, 4].flatMap((seed) => {
        const { cells } = runPlanner(
          createCoastalProblem(seed),
          createGammaOptions({ goalField: true, turnCost }),
        );
        return cells.filter((cell, index) => cell - cells[index - 1] !== cells[index + 1] - cell);
      }).length;
    expect(countTurns(4)).toBeLessThan(countTurns(0));
  });

  test("with a cost of turning, a ship passes an island on the side that it is heading for", () => {
    const chart = parseChart("...", ".#.", "...");
    const getSecondPoint = (heading) =>
      cellsToPoints(
        chart,
        runPlanner(createSeaProblem(chart, [0, 1], [2, 1], { heading }), createGammaOptions({ turnCost: 1 }))
          .cells,
      )[1];
    expect([getSecondPoint(2), getSecondPoint(6)]).toEqual([
      [0, 2],
      [0, 0],
    ]);
  });

  test("multiplySteps multiplies a sampled step as well as its risk", () => {
    const computeCost = (multiplySteps) =>
      computeRankedCost(
        [100],
        createGammaOptions({ sampled: true, sampleDepth: 1, multiplier: 3, multiplySteps }),
      );
    expect([computeCost(false), computeCost(true)]).toEqual([310, 330]);
  });

  test("risk that the field has weighed is not multiplied", () => {
    const options = createGammaOptions({ goalField: true, sampled: true, sampleDepth: 1, multiplier: 3 });
    const createRiskAwareField = (chart, risk) => ({ field: new GoalField(chart, chart.width - 1, risk) });
    expect(computeRankedCost([100], options, createRiskAwareField)).toBeCloseTo(110);
    expect(computeRankedCost([100], options)).toBeCloseTo(310);
  });

  test("greed saves expansions", () => {
    const countExpansions = (greed) =>
      runPlanner(createCoastalProblem(1), createGammaOptions({ goalField: true, greed })).expansions;
    expect(countExpansions(3)).toBeLessThan(countExpansions(1) / 2);
  });

  test("the paper preset ignores the added genes", () => {
    const extraGenes = { goalField: true, landmarks: true, turnCost: 4, multiplySteps: true, greed: 3 };
    expect(runPlanner(createCoastalProblem(1), createPaperOptions(extraGenes))).toEqual(
      runPlanner(createCoastalProblem(1), createPaperOptions()),
    );
  });
});
