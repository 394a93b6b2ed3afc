// Regression tests for images and scenarios that an earlier release rejected or misread.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createSeaRouter } from "../../src/experiments/sea/plan-route.ts";
import { parseScenarios } from "../../src/formats/sea/moving-ai.ts";
import { parseSeaMap } from "../../src/import/sea-map.ts";
import { importTestFile } from "../fixtures/tiled-maps.ts";

const readFixture = (name) => readFileSync(`tests/fixtures/maps/${name}`);

test("a heightmap with a damaged comment imports", () => {
  expect(importTestFile(readFixture("15-bad-text-crc.png")).level.heights).toHaveLength(64);
});

test.each(["16-island-heightmap.png", "17b-island-clear-sea.png"])(
  "%s imports as a mountain level",
  (name) => {
    const { lanes, heights } = importTestFile(readFixture(name)).level;
    expect([lanes[0].kind, heights[32][32], heights[0][0]]).toEqual(["heights", 1, 0]);
  },
);

test("suggested waves are tougher on hills than on a mostly flat island heightmap", () => {
  const [hills, island] = ["15-bad-text-crc.png", "16-island-heightmap.png"].map(
    (name) => importTestFile(readFixture(name)).level.waves.at(-1).groups[0].toughness,
  );
  expect(hills).toBeGreaterThan(1.5 * island);
});

test("a scenario for twice the map's size gives a route of its stated optimal length", () => {
  const map = parseSeaMap(readFixture("18-scaled.map")).chart;
  const [{ chart, start, goal, optimalLength }] = parseScenarios(
    String(readFixture("18-scaled.map.scen")),
    map,
  );
  expect(createSeaRouter(chart, [], { planner: "astar" })(start, goal)).toMatchObject({
    length: optimalLength,
  });
});
