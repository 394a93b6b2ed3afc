import { expect, test } from "vitest";
import { GAME_FORMAT, parseGame } from "../../../src/formats/saves/game-file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { hashWorld } from "../../../src/sim/world/hash.ts";
import { MAX_STRAINS } from "../../../src/sim/waves/state.ts";
import { updateStrainInfectability, storeStrain } from "../../../src/sim/waves/strains.ts";
import { readJson } from "../../fixtures/games.ts";
import { MIXED_DEFENCE, MIXED_WAVE, SMALL_QUOTA, createWaveLevel } from "../../fixtures/waves.ts";
import { playToEnd } from "../../fixtures/replays.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const LEVEL = createWaveLevel(Array(4).fill(MIXED_WAVE), MIXED_DEFENCE);

function playWave(match) {
  match.issue({ type: "startWave" });
  repeatWhile(
    () => match.world.waveRunning,
    () => match.tick(),
  );
  return match.world.strains;
}

function createMatchAfterOneWave() {
  const match = new Match(LEVEL, 1);
  match.issue({ type: "setQuota", quota: 4 * SMALL_QUOTA });
  playWave(match);
  return match;
}

function serializeMatch(match) {
  const game = {
    format: GAME_FORMAT,
    version: 1,
    origin: null,
    savedAtMs: 0,
    replay: match.toReplay(),
    world: match.world,
  };
  return JSON.parse(JSON.stringify(game));
}

function reloadMatch(match) {
  const { replay, world } = parseGame(serializeMatch(match));
  return Match.resume(replay, world);
}

test("a strain of one wave finds hosts in a later one", () => {
  const match = createMatchAfterOneWave();
  const oldStrainHosts = [2, 3, 4].flatMap((wave) => {
    const oldStrainIds = match.world.strains.filter(({ bornWave }) => bornWave < wave).map(({ id }) => id);
    playWave(match);
    return match.world.assault.squads.filter(({ strain }) => oldStrainIds.includes(strain));
  });
  expect(oldStrainHosts.length).toBeGreaterThan(0);
});

test("strains survive a save, and the next wave is planned from them just as it would have been", () => {
  const match = createMatchAfterOneWave();
  const [loaded, withoutStrains] = [reloadMatch(match), reloadMatch(match)];
  expect(match.world.strains.length).toBeGreaterThan(0);
  expect(loaded.world.strains).toEqual(match.world.strains);
  withoutStrains.world.strains = [];
  for (const testMatch of [match, loaded, withoutStrains]) playWave(testMatch);
  expect(loaded.world).toEqual(match.world);
  expect(withoutStrains.world.assault).not.toEqual(match.world.assault);
});

test("a rewind restores the strains of that wave's start", () => {
  const match = createMatchAfterOneWave();
  const before = structuredClone(match.world.strains);
  const after = structuredClone(playWave(match));
  playWave(match);
  const replay = match.toReplay();
  const { world, command } = replay.checkpoints[1];
  const rewound = Match.resume(replay, world, command);
  expect([rewound.world.strains, playWave(rewound)]).toEqual([before, after]);
  expect(after).not.toEqual(before);
});

test("a game saved in the muster has the same opening, and one saved just after a drop still replans", () => {
  const match = createMatchAfterOneWave();
  match.issue({ type: "startWave" });
  for (let tick = 0; tick < 50; tick++) match.tick();
  const loaded = reloadMatch(match);
  for (const testMatch of [match, loaded])
    repeatWhile(
      () => testMatch.world.assault.isMustering,
      () => testMatch.tick(),
    );
  expect(loaded.world.assault.squads).toEqual(match.world.assault.squads);

  match.issue({ type: "build", tower: "gun", cell: [15, 4] });
  const dropped = reloadMatch(match);
  for (let tick = 0; tick < 100; tick++) dropped.tick();
  expect([dropped.ai.rolloutCount > 20, dropped.world.assault.replansDue]).toEqual([true, 0]);
});

test.each([
  [(world) => (world.creeps[0].squad = 99), "creeps[0].squad: names no squad"],
  [(world) => (world.creeps[0].waitEndTick = 1e6), "creeps[0].waitEndTick: is further off"],
  [(world) => world.assault.squads[0].orders.route.pop(), "squads[0].orders: do not fit"],
  [(world) => (world.assault.squads[0].orders.route[0] = 20), "squads[0].orders: do not fit"],
  [(world) => delete world.assault, "names no squad"],
])("a corrupt save is rejected with the cause (%#)", (corruptWorld, message) => {
  const match = createMatchAfterOneWave();
  match.issue({ type: "startWave" });
  repeatWhile(
    () => match.world.creeps.length === 0,
    () => match.tick(),
  );
  const file = serializeMatch(match);
  corruptWorld(file.world);
  expect(() => parseGame(file)).toThrow(message);
});

const GENES = { lane: 0, line: 0, route: [1], timing: [] };
const createHost = (strain, score) => ({ strain, score, baselineScore: 1 });

test("at a wave's end a strain gains 5 for each host that beat its baseline, and loses 5 for each other, or for having none", () => {
  const strains = [30, 30, 30, 5, 100].map((infectability, index) => ({
    ...GENES,
    id: index + 1,
    infectability,
  }));
  const world = {
    strains,
    assault: {
      squads: [
        createHost(1, 2),
        createHost(1, 3),
        createHost(2, 1),
        createHost(2, 0),
        createHost(2, 2),
        createHost(5, 2),
      ],
    },
  };
  updateStrainInfectability({ world });
  expect(world.strains.map(({ id, infectability }) => [id, infectability])).toEqual([
    [1, 40],
    [2, 25],
    [3, 25],
    [5, 100],
  ]);
});

test("at MAX_STRAINS, a new strain replaces the weakest one that has no host, and reuses its look", () => {
  const strains = Array.from({ length: MAX_STRAINS }, (_, index) => ({
    ...GENES,
    id: index + 1,
    look: index,
    infectability: 10 + index,
  }));
  const world = { strains, nextId: 50, wave: 3, waveRunning: true, assault: { squads: [createHost(1, 0)] } };
  expect(storeStrain({ world }, GENES)).toBe(50);
  expect(world.strains.map(({ id }) => id)).toEqual([1, 3, 4, 5, 6, 7, 8, 50]);
  expect(world.strains.at(-1)).toMatchObject({ look: 1, bornWave: 3, infectability: 30 });
});

test("the stored mid-wave sample parses without loss, and its replay reproduces its hash", () => {
  // This is the wave planner's golden hash. Replays store no plan, so any change to the search breaks them.
  const file = readJson("tests/samples/game-v1-squads.json");
  const game = parseGame(structuredClone(file));
  expect(game).toMatchObject({ ...file, version: 2, replay: { ...file.replay, version: 2 } });
  expect(game.world.strains.length).toBeGreaterThan(0);
  expect(hashWorld(playToEnd(game.replay))).toBe(file.replay.hash);
});
