import { expect, test } from "vitest";
import { createEntity } from "../../../src/formats/sea/entities-file.ts";
import {
  getArcIndex,
  createRiskMap,
  computeRiskZones,
  STANDARD_ZONES,
} from "../../../src/planners/sea/risk.ts";
import { createOpenSea, createSeaProblem, cellsToPoints, runPlanner } from "./problems.ts";

const chart = createOpenSea(41, 41);
const createUniformZones = (range) => Array(16).fill(range);
const computeRiskAlongRow = (entities, genes, xs) =>
  xs.map((x) => createRiskMap(chart, entities, genes)[chart.getCell(x, 20)]);

test("each arc's range is the mean of its gene and its neighbours', round the bow too", () => {
  expect(computeRiskZones(createUniformZones(1).with(0, 16))).toEqual([6, 6, ...Array(13).fill(1), 6]);
  expect(computeRiskZones(createUniformZones(3).with(5, 9).with(6, 15)).slice(3, 9)).toEqual([
    3, 5, 9, 9, 7, 3,
  ]);
});

test("the arcs start dead ahead and run clockwise, 22.5° each", () => {
  for (let degrees = 0.25; degrees < 360; degrees += 0.5) {
    const radians = (degrees * Math.PI) / 180;
    expect(getArcIndex(Math.cos(radians), Math.sin(radians))).toBe(Math.floor(degrees / 22.5));
  }
  expect([getArcIndex(1, 0), getArcIndex(0, 1), getArcIndex(-1, 0), getArcIndex(0, -1)]).toEqual([
    0, 4, 8, 12,
  ]);
});

test.each([10, 100, 217, -62])(
  "on a heading of %i°, each zone gene widens its own arc and the two beside it",
  (heading) => {
    for (let arc = 0; arc < 16; arc++) {
      const risk = createRiskMap(chart, [createEntity(20, 20, heading)], createUniformZones(4).with(arc, 16));
      const widened = cellsToPoints(
        chart,
        [...risk.keys()].filter((cell) => risk[cell] > 0),
      )
        .filter(([x, y]) => Math.hypot(x - 20, y - 20) > 4)
        .map(
          ([x, y]) => Math.floor(((Math.atan2(y - 20, x - 20) * 180) / Math.PI - heading + 720) / 22.5) % 16,
        );
      expect(new Set(widened)).toEqual(new Set([(arc + 15) % 16, arc, (arc + 1) % 16]));
    }
  },
);

test("risk is 16 less the distance inside a zone, and nothing outside it", () => {
  expect(
    computeRiskAlongRow([createEntity(20, 20, 0)], createUniformZones(6), [13, 14, 20, 21, 26, 27]),
  ).toEqual([0, 10, 16, 15, 10, 0]);
});

test("scale stretches a zone, weight multiplies it, and zones add up", () => {
  const boat = createEntity(20, 20, 0);
  expect(
    computeRiskAlongRow([{ ...boat, scale: 2, weight: 3 }], createUniformZones(6), [22, 32, 33]),
  ).toEqual([45, 30, 0]);
  expect(computeRiskAlongRow([boat, createEntity(24, 20, 90)], createUniformZones(6), [21])).toEqual([
    15 + 13,
  ]);
});

test("a zone that passes one edge does not come in at the other", () => {
  expect(computeRiskAlongRow([createEntity(0, 20, 0)], createUniformZones(16), [0, 40])).toEqual([16, 0]);
  expect(computeRiskAlongRow([createEntity(40, 20, 0)], createUniformZones(16), [0, 40])).toEqual([0, 16]);
});

test.each(["gamma", "paper", "astar"])("%s passes astern of a boat, whichever way it heads", (planner) => {
  const sea = createOpenSea(61, 41);
  const findCrossingRow = (heading) => {
    const risk = createRiskMap(sea, [createEntity(30, 20, heading)], STANDARD_ZONES);
    const { cells } = runPlanner(createSeaProblem(sea, [0, 20], [60, 20], { risk }), { planner });
    return cellsToPoints(sea, cells).find(([x]) => x === 30)[1];
  };
  expect(findCrossingRow(270)).toBeGreaterThan(23);
  expect(findCrossingRow(90)).toBeLessThan(17);
});
