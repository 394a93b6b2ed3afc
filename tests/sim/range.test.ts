import { expect, test } from "vitest";
import { listKnownHazards } from "../../src/ai/agents/hazards.ts";
import { findGroundRefusal } from "../../src/sim/building/building.ts";
import { getTowerStats } from "../../src/sim/content/towers.ts";
import { getTowerRange } from "../../src/sim/combat/range.ts";
import { createLandLevel, runUntil, spawnCreep, startSimulation } from "../fixtures/games.ts";

/** The usual field, all of one ground. */
function createUniformLevel(terrainSymbol, changes = {}) {
  const { width, height } = createLandLevel();
  return createLandLevel({ terrain: Array(height).fill(terrainSymbol.repeat(width)), ...changes });
}

test("from fog a gun cannot reach a creep that it hurts from grass, and the enemy knows it", () => {
  const results = [".", ":"].map((terrainSymbol) => {
    const sim = startSimulation(
      createUniformLevel(terrainSymbol, { towers: [{ type: "gun", cell: [10, 7] }] }),
    );
    sim.apply({ type: "setQuota", quota: 0 });
    const grunt = spawnCreep(sim);
    runUntil(sim, () => sim.world.creeps.length === 0);
    return [grunt.life < grunt.fullLife, listKnownHazards(sim.level, sim.world.towers)[0].rangeCells];
  });
  expect(results).toEqual([
    [true, 2.4],
    [false, expect.closeTo(1.44)],
  ]);
});

test("fog and high ground multiply a tower's range, and neither affects a mine", () => {
  const level = createUniformLevel(":", {
    heights: [
      [1, 1],
      [1, 1],
    ],
  });
  const getRangeForType = (type) => getTowerRange(level, { type, level: 1, cell: [10, 7] });
  expect(getRangeForType("gun")).toBeCloseTo(2.4 * 1.4 * 0.6);
  expect(getRangeForType("mine")).toBe(getTowerStats({ type: "mine", level: 1 }).rangeCells);
});

test("fog has the same build restrictions as grass", () => {
  const getRefusals = (terrainSymbol) =>
    [0, 1, 2, 3, 4, 5].map((column) => findGroundRefusal(createUniformLevel(terrainSymbol), [column, 5]));
  expect(getRefusals(":")).toEqual(getRefusals("."));
  expect(new Set(getRefusals(":")).size).toBe(2);
});
