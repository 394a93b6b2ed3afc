import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzFile } from "../../bench/soak/fuzz.ts";
import { SoakGame } from "../../bench/soak/game.ts";
import { COMMAND_TYPES } from "../../bench/soak/random-command.ts";
import { READERS } from "../../bench/soak/readers.ts";
import { FormatError } from "../../src/formats/reading.ts";
import { CREEP_TYPES } from "../../src/sim/content/creeps.ts";
import { TOWER_TYPES } from "../../src/sim/content/towers.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { LANE_KINDS } from "../../src/sim/navigation/lane-kind.ts";

const listSeeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

test("random games break no rule, and reach every command, tower, creep and kind of lane", () => {
  const seen = new Set();
  // A group, such as "trait", is seen with any of its names.
  const recordFeature = (feature) => seen.add(feature).add(feature.split(" ")[0]);
  const expected = [
    ...COMMAND_TYPES.map((type) => `command ${type}`),
    ...LANE_KINDS.map((kind) => `lane ${kind}`),
    ...TOWER_TYPES.map((type) => `tower ${type}`),
    ...CREEP_TYPES.map((type) => `creep ${type}`),
    ...["event ordersGiven", "event strainDied", "alternative", "trait"],
    ...["play reloads", "play rewinds", "refusal gold", "refusal offField"],
  ];
  const listMissingFeatures = () => expected.filter((feature) => !seen.has(feature));
  // Any change to the rules changes every game, so this plays on until it has seen all.
  for (let seed = 1; seed <= 25 || (listMissingFeatures().length > 0 && seed <= 500); seed++)
    expect(() => new SoakGame(seed, recordFeature).play(), `seed ${seed}`).not.toThrow();
  expect(listMissingFeatures()).toEqual([]);
});

test("a seed repeats its game", () => {
  const [first, second] = [new SoakGame(7), new SoakGame(7)].map(
    (game) => (game.play(), hashWorld(game.match.world)),
  );
  expect(first).toBe(second);
});

/** Replaces each navigator's `move`. Creeps also get 1e9 life, so only an invariant check can end the game. */
const overrideMove = (move) => (match) => {
  for (const navigator of match.sim.navigators) navigator.move = move;
  for (const creep of match.world.creeps) creep.life = 1e9;
};

test.each([
  ["gold is", ({ world }) => world.creeps.length > 0 && world.gold++],
  ["lives are", ({ world }) => world.creeps.length > 0 && world.lives++],
  ["it stands still", overrideMove((creep) => ([creep.lastX, creep.lastY] = [creep.x, creep.y]))],
  ["it never arrives", overrideMove((creep) => (creep.lastX = creep.x - 1))],
  ["it has no legal route", ({ world }) => world.creeps.forEach((creep) => (creep.route = [0]))],
  [
    "the wave is stuck",
    ({ world }) => (world.arrivals = world.arrivals.map((arrival) => ({ ...arrival, tick: 1e6 }))),
  ],
  ["ends at another hash", ({ world }) => world.nextId++],
  ["unknown field", ({ world }) => (world.unsaved = true)],
  ["changed the world", ({ sim }) => (sim.apply = () => (sim.world.nextId++, "gold"))],
])("a game that is broken on purpose fails with: %s", (message, injectBug) => {
  const isCaught = (seed) => {
    const game = new SoakGame(seed);
    game.afterTick = () => injectBug(game.match);
    try {
      game.play();
    } catch (error) {
      return error.message.includes(message);
    }
  };
  // One game may have no wave to break, or trip another check first.
  expect(listSeeds(10).some(isCaught)).toBe(true);
});

test("every reader reads a damaged file or refuses it clearly", async () => {
  const seen = new Set();
  const names = Object.keys(READERS);
  for (const seed of listSeeds(15 * names.length))
    await expect(
      fuzzFile(seed, (feature) => seen.add(feature)),
      `seed ${seed}`,
    ).resolves.toBeUndefined();
  expect(names.filter((name) => !seen.has(`refused ${name}`))).toEqual([]);
  expect(names.filter((name) => seen.has(`read ${name}`)).length).toBeGreaterThan(names.length / 2);
});

test.each([
  ["crashed", new TypeError("x is undefined")],
  ["unclear", new FormatError("damaged (Cannot read properties of undefined)")],
  ["unclear", new FormatError("x".repeat(1000))],
])("a reader that is broken on purpose is reported as %s", async (message, error) => {
  const read = () => {
    throw error;
  };
  await expect(fuzzFile(1, undefined, { broken: { inputs: fc.uint8Array(), read } })).rejects.toThrow(
    message,
  );
});
