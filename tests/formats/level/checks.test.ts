import { expect, test } from "vitest";
import { getGroundAt } from "../../../src/sim/world/level.ts";
import { STRAIT, createStraitLevel } from "../../fixtures/coast.ts";
import { createLandLevel, runUntil, spawnCreep, startSimulation } from "../../fixtures/games.ts";

const createSingleWave = (group) => ({ waves: [{ groups: [group] }] });

test.each([
  [{}, { start: [10.5, 5.5] }, "lanes[0].start: is on land"],
  [{}, { goal: [0.52, 5.52], start: [0.55, 5.55] }, "lanes[0].goal: is too near to the start"],
  [
    { terrain: STRAIT.map((row) => `${row.slice(0, 10)}.${row.slice(11)}`) },
    {},
    "lanes[0]: no water joins start to goal",
  ],
  [{}, { lines: [[[5, 5]]] }, "lanes[0].lines: a sea lane has none"],
  [createSingleWave({ creep: "grunt" }), {}, "is a sea lane, which the grunt cannot take"],
  [{ towers: [{ type: "gun", cell: [2, 2] }] }, {}, "towers[0].cell: [2, 2] is water"],
  [{ water: ["~"] }, {}, "water: has 1 row;"],
  [{ water: Array(24).fill("~") }, {}, "water[0]: has 1 mark, but 2 to a cell makes 42"],
  [{ water: Array(12).fill("w".repeat(21)) }, {}, 'water[0]: unknown mark "w"'],
  [
    { genome: { format: "siegestrain-genome", version: 1, preset: "paper", genes: {} } },
    {},
    "genome.genes.heuristic: missing",
  ],
])("an invalid sea level is rejected with the field and the cause (%#)", (fields, lane, message) => {
  expect(() => createStraitLevel(fields, lane)).toThrow(message);
});

test("a land level rejects ships and harbours", () => {
  expect(() => createLandLevel(createSingleWave({ creep: "skiff" }))).toThrow(
    "is a land lane, which the skiff cannot take",
  );
  expect(() => createLandLevel({ towers: [{ type: "harbour", cell: [2, 2] }] })).toThrow("has no open water");
});

test("the water mask may be finer than the grid: ships sail it, and a cell with any water counts as water", () => {
  const water = Array.from({ length: 16 }, (_, row) => (row >= 7 && row <= 9 ? "~" : ".").repeat(40));
  const level = createStraitLevel(
    { terrain: Array(4).fill(".".repeat(10)), water },
    { start: [0.5, 2.1], goal: [9.5, 2.1] },
  );
  expect([0, 1, 2, 3].map((row) => getGroundAt(level, [5, row]).name)).toEqual([
    "grass",
    "water",
    "water",
    "grass",
  ]);
  const sim = startSimulation(level);
  const ship = spawnCreep(sim, "skiff");
  runUntil(sim, () => sim.world.creeps.length === 0);
  expect(ship.x).toBeGreaterThan(9);
});
