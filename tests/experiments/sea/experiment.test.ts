import { expect, test } from "vitest";
import { findElements, getTexts } from "../../fixtures/svg.ts";
import { plotCurves } from "../../../src/charts/curves-figure.ts";
import { summariseGammaExperiment } from "../../../src/experiments/sea/experiment.ts";
import { trainOnce } from "../../../src/experiments/sea/trainer.ts";
import { createEntity } from "../../../src/formats/sea/entities-file.ts";
import { createOpenSea, createSeaProblem } from "../../planners/sea/problems.ts";

const chart = createOpenSea(40, 24);
const createMap = (heading, offset) =>
  createSeaProblem(chart, [0, 12], [39, 12], {
    entities: [createEntity(20, 12, heading)],
    drawn: Array.from({ length: 40 }, (_, x) => chart.getCell(x, 12 + offset * Math.min(8, x, 39 - x))),
  });
const training = {
  preset: "paper",
  maps: [createMap(270, 1)],
  population: 10,
  generations: 4,
  ships: Infinity,
};
const runs = ["a", "b", "c"].map((seed) => trainOnce(training, seed));
const experiment = summariseGammaExperiment(training, runs, [createMap(90, -1)]);

test("a run's curve starts before any breeding, and ends at its winner", () => {
  const [{ curve, score }] = runs;
  expect(curve).toHaveLength(5);
  expect(curve[0]).toEqual(trainOnce({ ...training, generations: 0 }, "a").curve[0]);
  expect(curve[4].fittest).toEqual(score);
  expect(curve[4].mean.closeness).toBeLessThan(curve[0].mean.closeness);
});

test("Figure 13 is the mean of the runs' curves", () => {
  const [a, b, c] = runs.map(({ curve }) => curve[2].mean.cost);
  expect(experiment.figure13[2].mean.cost).toBeCloseTo((a + b + c) / 3);
  expect(experiment.figure13[4].fittest.closeness).toBeCloseTo(experiment.tableII[1].ours.closeness);
});

test("the unseen maps do not affect which run is chosen", () => {
  const withCloseness = (values) =>
    runs.map((run, index) => ({
      ...run,
      score: { expansions: 0, cost: 0, closeness: values[index], failures: 0 },
    }));
  const getChosenRun = (values) =>
    summariseGammaExperiment(training, withCloseness(values), [createMap(90, -1)]).chosenRun;
  expect([getChosenRun([1, 5, 9]), getChosenRun([5, 1, 9]), getChosenRun([9, 5, 1])]).toEqual([1, 2, 3]);
});

test("the plot has a point for each generation, inside its axes, with lower values further down", () => {
  const svg = plotCurves(experiment, "a & b");
  const curves = findElements(svg, "g")
    .filter(({ attributes }) => attributes.class === "curve")
    .map(({ children: [{ attributes }] }) =>
      attributes.d
        .slice(1)
        .split("L")
        .map((point) => point.split(",").map(Number)),
    );
  expect(curves).toHaveLength(4);
  // The axes of a panel enclose x from 46 to 370 and y from 32 to 234.
  for (const points of curves) {
    expect(points.map(([x]) => x)).toEqual([46, 127, 208, 289, 370]);
    expect(points.filter(([, y]) => !(y >= 32 && y <= 234))).toEqual([]);
  }
  expect(curves[0][4][1]).toBeGreaterThan(curves[0][0][1]);
  expect(getTexts(svg)).toContain("a & b");
});
