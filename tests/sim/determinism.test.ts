import { expect, test } from "vitest";
import { parseLevel } from "../../src/formats/level/file.ts";
import { validate } from "../../src/formats/reading.ts";
import { validateWorld, worldSchema } from "../../src/formats/saves/world-schema.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { PlannedSimulation } from "../../src/ai/planned-simulation.ts";
import { RULES_VERSION } from "../../src/sim/world/world.ts";
import {
  buildTower,
  createLandLevel,
  createWaypointGrid,
  readJson,
  runTicks,
  startSimulation,
} from "../fixtures/games.ts";

const TOWERS = ["gun", "cannon", "frost", "venom", "beam", "wall"];
/** As the first release shipped it, so that retuning the campaign moves no hash. */
const loadReleasedLevel = (id) => parseLevel(readJson(`tests/samples/level-v1-${id}.json`));

function playLandGame(seed) {
  const sim = startSimulation(
    createLandLevel({ crowd: 40 }, createWaypointGrid([4, 7, 10, 13, 16], [1, 3, 5, 7, 9])),
    seed,
  );
  TOWERS.forEach((tower, i) => {
    runTicks(sim, 100);
    buildTower(sim, tower, 5 + 2 * i, [4, 8, 2, 6][i % 4]);
  });
  runTicks(sim, 100);
  return sim;
}

test("world hashes match the golden hashes of RULES_VERSION", () => {
  // If this fails after a change that you meant, raise RULES_VERSION and put both new values here.
  const hashes = [playLandGame(1), playCoastGame(), playMountainGame()].map(({ world }) => hashWorld(world));
  expect([RULES_VERSION, ...hashes]).toEqual([1, "1af9458461b90e2d", "87113ed28b4c2077", "0d8e7291a47b08a5"]);
});

function playCoastGame() {
  const sim = startSimulation({ ...loadReleasedLevel("two-fronts"), waves: [], crowd: 40 });
  for (const [tower, ...cell] of [
    ["harbour", 10, 12],
    ["cannon", 9, 9],
    ["harbour", 18, 13],
    ["frost", 11, 16],
  ]) {
    runTicks(sim, 100);
    expect(buildTower(sim, tower, ...cell)).toBeNull();
  }
  runTicks(sim, 100);
  return sim;
}

function playMountainGame() {
  const sim = startSimulation({ ...loadReleasedLevel("the-ravine"), waves: [], crowd: 20 });
  for (const [tower, ...cell] of [
    ["beam", 17, 4],
    ["gun", 16, 11],
  ]) {
    runTicks(sim, 150);
    expect(buildTower(sim, tower, ...cell)).toBeNull();
  }
  runTicks(sim, 300);
  return sim;
}

test("hashWorld depends on the seed and the last bit of a position, but not on key order", () => {
  const { world } = playLandGame(1);
  const hash = hashWorld(world);
  expect(hashWorld({ ...playLandGame(2).world, seed: 1 })).not.toBe(hash);
  expect(hashWorld(Object.fromEntries(Object.entries(world).reverse()))).toBe(hash);
  world.creeps[0].x *= 1 + Number.EPSILON;
  expect(hashWorld(world)).not.toBe(hash);
});

test.each([() => playLandGame(1), playCoastGame, playMountainGame])(
  "a world stored as JSON in mid-fight plays on just as the original does (%#)",
  (play) => {
    const original = play();
    const stored = validate(worldSchema, JSON.parse(JSON.stringify(original.world)));
    validateWorld(stored, original.level, []);
    const loaded = new PlannedSimulation(original.level, stored);
    for (const sim of [original, loaded]) {
      sim.apply({ type: "restartPlanners" });
      buildTower(sim, "gun", 12, 8);
      runTicks(sim, 300);
    }
    expect(loaded.world).toEqual(original.world);
  },
);
