import * as fc from "fast-check";
import { expect, test } from "vitest";
import { playBot } from "../../../src/bots/bots.ts";
import { FormatError } from "../../../src/formats/reading.ts";
import { encodeReplay, parseReplay } from "../../../src/formats/saves/replay-file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { hashWorld } from "../../../src/sim/world/hash.ts";
import { readJson, loadShippedLevel } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { playToEnd } from "../../fixtures/replays.ts";

const readSample = () => readJson("tests/samples/replay-v1.json");
const roundTripReplay = (match) => parseReplay(JSON.parse(encodeReplay(match.toReplay())));

// Recorded by the first release. In `replay-v1-carrier`, creeps are infected and jammed, and a mine detonates
// undetected. In `replay-v1-heights`, climbers trigger mines, which the enemy then knows of.
const RELEASED_REPLAYS = ["replay-v1", "replay-v1-sea", "replay-v1-carrier", "replay-v1-heights"];

test.each(RELEASED_REPLAYS)(
  "%s parses without loss, and plays from the beginning to its recorded hash",
  (name) => {
    const readFile = () => readJson(`tests/samples/${name}.json`);
    const replay = parseReplay(readFile());
    expect(replay).toMatchObject({ ...readFile(), version: 2 });
    const world = playToEnd(replay);
    expect(world.wave).toBe(2);
    expect(hashWorld(world)).toBe(replay.hash);
  },
);

test("a replay ends in the recorded state, from the beginning and from every checkpoint", () => {
  const match = new Match({ ...loadShippedLevel("two-lanes"), searchEffort: 0.1 }, 3);
  playBot(match, "ambush", 4000);
  const replay = roundTripReplay(match);
  expect(replay.checkpoints.length).toBeGreaterThan(1);
  for (const checkpoint of [undefined, ...replay.checkpoints])
    expect(playToEnd(replay, checkpoint)).toEqual(match.world);
});

test("a game with a governed quota replays exactly, despite an irregular clock", () => {
  let now = 0;
  const match = new Match(loadShippedLevel("sandbox"), 1, () => (now += (now % 7) / 9 + 0.01));
  match.setBudget(0.1);
  match.issue({ type: "setCrowd", size: 150 });
  playBot(match, "idle", 500);
  const replay = roundTripReplay(match);
  expect(hashWorld(playToEnd(replay))).toBe(replay.hash);

  expect(replay.commands.filter(({ type }) => type === "setQuota").length).toBeGreaterThan(1);
});

test("a rejected command is not recorded", () => {
  const match = new Match(loadShippedLevel("open-field"), 1);
  expect(match.issue({ type: "build", tower: "gun", cell: [0, 7] })).toBe("paving");
  expect(match.toReplay().commands).toEqual([]);
});

test.each([
  [(file) => (file.version = 3), "version: 3 is newer"],
  [(file) => (file.level.towers[0].cell = [0, 0]), "level.towers[0].cell: [0, 0] is forest"],
  [(file) => (file.commands[0].type = "cheat"), "commands[0].type: "],
  [(file) => (file.commands[0].tick = 50), "commands[1].tick: is earlier than the command before"],
  [(file) => (file.ticks = 1e9), "ticks: Too big"],
  [(file) => (file.checkpoints[1].command = 0), "checkpoints[1].command: is not a startWave"],
  [(file) => (file.checkpoints[1].world.wave = 7), "checkpoints[1].world.wave: does not fit"],
])("the error for an invalid replay names the field (%#)", (corrupt, message) => {
  const file = readSample();
  corrupt(file);
  expect(() => parseReplay(file)).toThrow(message);
});

test.each(["replay-v1", "replay-v2"])(
  "%s with any one value mutated either plays or throws a FormatError",
  async (name) => {
    let playedCount = 0;
    await fc.assert(
      fc.property(createJsonMutations(readJson(`tests/samples/${name}.json`)), fc.nat(1), (file, rules) => {
        try {
          playToEnd(parseReplay({ ...file, rules }));
          playedCount++;
        } catch (error) {
          if (!(error instanceof FormatError)) throw error;
        }
      }),
      { seed: 1, numRuns: 200 },
    );
    expect(playedCount).toBeGreaterThan(10);
  },
);
