import { expect, test } from "vitest";
import { playBot } from "../../../src/bots/bots.ts";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { formatLevel } from "../../../src/formats/level/writer.ts";
import { exportTiled } from "../../../src/levels/export/to-tiled.ts";
import { importFile } from "../../../src/import/import-file.ts";
import { hasTunedWaves, markTuned, scaleWaveToughness } from "../../../src/levels/tuning/suggested-waves.ts";
import { tuneWaves } from "../../../src/levels/tuning/tune-waves.ts";
import { scoreRound, buildVerdict } from "../../../src/levels/tuning/verdict.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { readJson } from "../../fixtures/games.ts";
import { PLAIN_TMX } from "../../fixtures/tiled-maps.ts";

/** Short waves on a short lane with two routes, so that a game takes a fraction of a second. */
const FORK = parseLevel({
  ...{ version: 1, name: "Fork", width: 11, height: 9, gold: 260, lives: 5, tools: ["gun"] },
  terrain: [
    "^^^^^^^^^^^",
    "^^^^...^^^^",
    "===========",
    "==^^^^^^^==",
    "==^^^.^^^==",
    "==^^^^^^^==",
    "===========",
    "^^^^...^^^^",
    "^^^^^^^^^^^",
  ],
  lanes: [
    {
      start: [0.5, 4.5],
      goal: [10.5, 4.5],
      lines: [1.5, 9.5].map((x) => [
        [x, 2.5],
        [x, 6.5],
      ]),
    },
  ],
  waves: [4, 6, 8].map((count) => ({
    reward: 60,
    groups: [{ creep: "runner", count, spacingSeconds: 0.5, toughness: 0.05 }],
  })),
});

function playToEnd(level, bot) {
  const match = new Match(parseLevel(JSON.parse(formatLevel(level))), 1);
  playBot(match, bot, Infinity);
  return match.world;
}

test("tuneWaves strengthens trivial waves until the herder bot wins and the static bot loses", () => {
  expect(playToEnd(FORK, "static").outcome).toBe("won");
  const { isTuned, message, changes } = tuneWaves(FORK, { keepsLives: true });
  const [herder, naive] = ["herder", "static"].map((bot) => playToEnd({ ...FORK, ...changes }, bot));
  expect([isTuned, herder.outcome, naive.outcome, changes.lives]).toEqual([true, "won", "lost", 5]);
  expect(message).toContain(
    `herder wins with ${herder.lives} of 5 lives, and static loses to wave ${naive.wave}`,
  );
});

test("a level where nothing can be built is reported as possibly unwinnable", () => {
  const level = {
    ...FORK,
    gold: 0,
    waves: FORK.waves.slice(1).map((wave) => ({ ...scaleWaveToughness(wave, 0), reward: 0 })),
  };
  expect(tuneWaves(level)).toMatchObject({
    isTuned: false,
    message: expect.stringMatching(/herder loses.*not be winnable/),
  });
});

test("tuning stops in the first wave, with no changes, if it would exceed maxWork", () => {
  const steps = [];
  const tuned = tuneWaves(FORK, { maxWork: 200_000, onProgress: ({ activity }) => steps.push(activity) });
  expect([tuned.isTuned, tuned.changes, steps]).toEqual([false, {}, ["herder plays wave 1"]]);
  expect(tuned.message).toContain("would take too long");
});

test("rounds rank by the herder's win, the static bot's loss, and then the second seed", () => {
  const createGames = (losses) => losses.map((livesLost) => ({ livesLost, waves: [{ livesLost }] }));
  const createRound = (herder, naive) => ({
    waves: [],
    games: { herder: createGames(herder), static: createGames(naive) },
  });
  const worstFirst = [
    createRound([40], [40]),
    createRound([20], [40]),
    createRound([0], [3]),
    createRound([0], [19]),
    createRound([0, 25], [30, 30]),
    createRound([0], [30]),
    createRound([0, 0], [30, 30]),
  ];
  expect(worstFirst.toReversed().sort((a, b) => scoreRound(a, 20) - scoreRound(b, 20))).toEqual(worstFirst);
  expect(worstFirst.map((round) => buildVerdict(round, 20).isTuned)).toEqual([
    false,
    false,
    false,
    false,
    true,
    true,
    true,
  ]);
  expect(buildVerdict(worstFirst[3], 20).message).toContain(
    "could not be tuned: herder wins with 20 of 20 lives, and static wins with 1 of",
  );
});

test("re-importing distinguishes tuned waves from edited ones, and never tunes edited waves", () => {
  const reimportOver = (previous) => importFile("road.tmx", Buffer.from(PLAIN_TMX), { previous });
  const { level } = reimportOver(undefined);
  const marked = markTuned({
    ...level,
    lives: 10,
    waves: level.waves.map((wave) => scaleWaveToughness(wave, 1.7)),
  });
  const tuned = parseLevel(JSON.parse(formatLevel(marked)));
  expect(importFile("road.tmx", Buffer.from(exportTiled(tuned, "tmx"))).level).toEqual(tuned);
  expect(reimportOver(tuned)).toMatchObject({ level, tuning: { keepsLives: false } });
  expect(reimportOver({ ...tuned, lives: 7 })).toMatchObject({
    level: { lives: 7, waves: level.waves },
    tuning: { keepsLives: true },
  });
  const edited = { ...tuned, waves: tuned.waves.with(3, scaleWaveToughness(tuned.waves[3], 1.1)) };
  expect([reimportOver(edited).level, reimportOver(edited).tuning]).toEqual([edited, undefined]);
});

test("hasTunedWaves stays true after a lane is renamed, and is false after a count changes", () => {
  const text = JSON.stringify(readJson("tests/samples/level-v1-tuned.json"));
  const texts = [text, text.replaceAll("lane-1", "west"), text.replace('"count":8', '"count":9')];
  expect(texts.map((levelText) => hasTunedWaves(parseLevel(JSON.parse(levelText))))).toEqual([
    true,
    true,
    false,
  ]);
});
