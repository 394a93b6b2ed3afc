import { describe, expect, test } from "vitest";
import { computeHarmShares, getTowerHarms } from "../../src/analysis/summaries/harm-shares.ts";
import { Match } from "../../src/match/loop/match.ts";
import { findNewContent } from "../../src/analysis/summaries/new-content.ts";
import { PlayerSession } from "../../src/match/session/player-session.ts";
import { ReplayMatch } from "../../src/match/replay/replay-match.ts";
import { buildStrainHistory } from "../../src/analysis/summaries/strain-history.ts";
import {
  findCounterTowers,
  buildTraitOutlook,
  getActiveTraits,
} from "../../src/analysis/summaries/trait-outlook.ts";
import { TraitTutorial } from "../../src/ui/tutorial/trait-tutorial.ts";
import { summariseWave } from "../../src/analysis/summaries/wave-summary.ts";
import { TOWER_TYPES } from "../../src/sim/content/towers.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { TOOL_KEYS } from "../../src/ui/hud/build/tool-keys.ts";
import { createLandLevel, loadShippedLevel } from "../fixtures/games.ts";
import { LIVES, SMALL_QUOTA, createTowers, createWaveLevel } from "../fixtures/waves.ts";
import { repeatUntil } from "../fixtures/loops.ts";

const GRUNTS = [{ creep: "grunt", count: 6, spacingSeconds: 0.8, toughness: 0.8 }];
/** A row of towers that no route can keep out of range of. */
const createTowerRow = (type, column = 11) =>
  createTowers(...[0, 2, 4, 6, 8, 10].map((row) => [type, column, row, 2]));
const createPlatedTrait = (rank) => ({ harm: "pierce", rank });

function createGunSession() {
  const session = new PlayerSession(
    createWaveLevel(Array(5).fill(GRUNTS), createTowerRow("gun"), { traitPurse: 3 }),
    1,
  );
  session.match.issue({ type: "setQuota", quota: SMALL_QUOTA });
  return session;
}

function playUntil({ match, debrief }, isDone = (world) => !world.waveRunning) {
  repeatUntil(
    () => isDone(match.world),
    () => {
      match.tick();
      debrief.update();
    },
  );
}

function playWave(session, isDone = undefined) {
  expect(session.issue({ type: "startWave" })).toBe(true);
  playUntil(session, isDone);
}

const haveAllEntered = ({ arrivals }) => arrivals.length === 0;

function buildWall({ match }, type, column) {
  for (const { cell } of createTowerRow(type, column))
    expect(match.issue({ type: "build", tower: type, cell })).toBeNull();
}

test("shares of harm count a decoy and not a mine, though only the mine does harm", () => {
  const getHarmShares = (...types) =>
    computeHarmShares(createLandLevel(), createTowers(...types.map((type, index) => [type, 8, index])));
  expect([
    getHarmShares("decoy", "mine").pierce,
    getHarmShares("jammer").pierce,
    getHarmShares("coil").beam,
  ]).toEqual([1, 0, 1]);
  const [mixed, moreGuns] = [getHarmShares("gun", "cannon"), getHarmShares("gun", "gun", "cannon")];
  expect(mixed.pierce + mixed.blast).toBeCloseTo(1);
  expect(moreGuns.pierce / moreGuns.blast).toBeCloseTo((2 * mixed.pierce) / mixed.blast);
  expect(["decoy", "mine"].map((type) => getTowerHarms({ type, level: 1 }))).toEqual([[], ["blast"]]);
});

test("answers are the level's towers that no trait stops, a top form that changes its harm, and the cure", () => {
  const listCounters = (tools, ...harms) =>
    findCounterTowers(
      createLandLevel({ tools }),
      harms.map((harm) => ({ harm, rank: 1 })),
    ).map(({ type, isAlternative }) => type + (isAlternative ? "*" : ""));
  expect(listCounters(["gun", "cannon", "frost", "decoy", "cure"], "pierce")).toEqual([
    "cannon",
    "frost*",
    "cure",
  ]);
  expect(listCounters(["gun", "cannon", "coil"], "blast", "beam")).toEqual(["gun", "cannon*"]);
  expect(listCounters(["gun", "venom"], "pierce", "poison")).toEqual([]);
});

test("a trait is shown from before an early call until its wave starts, with the defence that bred it", () => {
  const session = createGunSession();
  const { match } = session;
  expect(buildTraitOutlook(match)).toEqual({ wave: 1, isBreeding: false, traits: [] });
  playWave(session, ({ assault }) => !assault.isMustering);
  expect(buildTraitOutlook(match)).toMatchObject({ wave: 2, isBreeding: true });
  playUntil(session, haveAllEntered);
  const second = {
    wave: 2,
    isBreeding: false,
    traits: [{ trait: createPlatedTrait(1), previousRank: 0, bredShare: 1 }],
  };
  expect(buildTraitOutlook(match)).toEqual(second);
  playUntil(session);
  buildWall(session, "beam", 14);
  expect(buildTraitOutlook(match)).toEqual(second);
  for (let undone = 0; undone < 6; undone++) match.issue({ type: "undo" });
  playWave(session, ({ assault }) => assault.isMustering);
  expect(buildTraitOutlook(match)).toEqual(second);
  playUntil(session);
  expect(buildTraitOutlook(match).traits).toMatchObject([{ trait: createPlatedTrait(2), previousRank: 1 }]);
});

test("the wave summary and the debrief name the armour that got a wave through", () => {
  const session = createGunSession();
  for (let wave = 1; wave <= 3; wave++) playWave(session);
  expect(summariseWave(session.match.sim, String)).toMatch(
    /^They wore Plated\sII.*the plated strain took \d lives.$/,
  );
  expect(session.debrief.report.leaks[0]).toMatchObject({
    trait: createPlatedTrait(2),
    cause: "armoured",
    explanation: expect.stringMatching(/^Plated\sII stopped 50% of the damage \(gun\)/),
  });
});

test("the cures that are left count down to the strain's death", () => {
  const session = createGunSession();
  playWave(session);
  playWave(session, ({ assault }) => !assault.isMustering);
  buildWall(session, "cure", 8);
  const curesLeftValues = new Set();
  playUntil(session, (world) => {
    const [{ curesLeft, death }] = getActiveTraits(world);
    expect(death?.cause).toBe(curesLeft === 0 ? "cured" : undefined);
    curesLeftValues.add(curesLeft);
    return death;
  });
  expect(Math.max(...curesLeftValues)).toBe(Math.ceil(getActiveTraits(session.match.world)[0].hostCount / 2));
});

describe("the strains' history", () => {
  /** Two waves against guns, a third called early, and then a fourth and fifth against cannons. */
  function playFiveWaves(onWavePlayed = () => {}) {
    const session = createGunSession();
    const { match } = session;
    for (const isDone of [undefined, haveAllEntered, undefined]) {
      playWave(session, isDone);
      onWavePlayed(match);
    }
    for (const { cell } of createTowerRow("gun")) match.issue({ type: "sell", cell });
    buildWall(session, "cannon", 11);
    playWave(session);
    playWave(session);
    return match;
  }

  test("has each line's rise and death, and every life that was lost in the wave that took it", () => {
    const match = playFiveWaves();
    const hash = hashWorld(match.world);
    const { waves, timelines } = buildStrainHistory(match);
    const line = timelines.find(({ strain }) => strain.trait?.harm === "pierce");
    expect(line.waves.map(({ trait }) => trait?.rank ?? 0)).toEqual([0, 1, 2, 0, 0]);
    expect(line.death).toMatchObject({ wave: 4, cause: "outbred" });
    expect(line.livesTaken).toBeGreaterThan(0);
    expect(waves.map(({ shares }) => shares.pierce)).toEqual([1, 1, 1, 0, 0]);
    const sumField = (squads, field) => squads.reduce((sum, squad) => sum + squad[field], 0);
    expect(waves.map(({ squads }) => sumField(squads, "count"))).toEqual([6, 6, 6, 6, 6]);
    expect(
      sumField(
        waves.flatMap(({ squads }) => squads),
        "livesTaken",
      ),
    ).toBe(LIVES - match.world.lives);
    expect(new Set(timelines.map(({ strain }) => strain.id)).size).toBe(timelines.length);
    expect(hashWorld(match.world)).toBe(hash);
  });

  test("is the same after a reload, a rewind and a seek in a replay, and tells nothing of later waves", () => {
    const earlier = [];
    const match = playFiveWaves((currentMatch) =>
      earlier.push(structuredClone(buildStrainHistory(currentMatch))),
    );
    const replay = JSON.parse(JSON.stringify(match.toReplay()));
    expect(buildStrainHistory(Match.resume(replay, match.world))).toEqual(buildStrainHistory(match));
    for (const [index, history] of earlier.entries()) {
      const { world, command } = replay.checkpoints[index + 1];
      expect(buildStrainHistory(Match.resume(replay, world, command))).toEqual(history);
    }
    const watched = new ReplayMatch(replay, replay.checkpoints[3]);
    expect(buildStrainHistory(watched).waves).toHaveLength(4);
    repeatUntil(
      () => watched.isOver,
      () => watched.tick(),
    );
    expect(buildStrainHistory(watched)).toEqual(buildStrainHistory(match));
  });
});

test("the lesson on traits leads from guns to cannons that hold the plated wave, within a minute of waves", () => {
  const shipped = loadShippedLevel("thick-skin");
  const groups = [{ ...shipped.waves[0].groups[0], count: 6, toughness: 0.175 }];
  const level = { ...shipped, gold: 40, waves: Array(3).fill({ groups, reward: 100 }) };
  const session = new PlayerSession(level, 1);
  const tutorial = new TraitTutorial(session);
  const getStepAfter = (action) => {
    action();
    if (!session.match.world.waveRunning) {
      session.advanceFrame(0);
      repeatUntil(
        () => session.forecaster.shown.isSettled,
        () => session.advanceFrame(0),
      );
    }
    tutorial.update();
    return tutorial.step;
  };
  const actions = [
    () => session.issue({ type: "startWave" }),
    () => playUntil(session),
    () => session.issue({ type: "build", tower: "gun", cell: [5, 1] }),
    () => session.issue({ type: "build", tower: "gun", cell: [6, 1] }),
    () => [1, 2].forEach(() => session.issue({ type: "undo" })),
    () => session.toggleTool("cannon"),
    () => session.click(tutorial.suggestedCell),
    () => session.click(tutorial.suggestedCell),
    () => session.issue({ type: "startWave" }),
    () => playUntil(session),
  ];
  expect([tutorial.step, ...actions.map(getStepAfter)].join(" ")).toBe(
    "lean breed switch switch refund switch answer answer prove work mix",
  );
  expect(session.match.world.lives).toBe(level.lives);
  expect(session.match.world.tick).toBeLessThan(45 * 60);
});

test("a tower or an enemy is new only where the player first meets it", () => {
  const createLevel = (tools, ...waves) =>
    createLandLevel({ tools, waves: waves.map((types) => ({ groups: types.map((creep) => ({ creep })) })) });
  const { towers, creeps } = findNewContent(
    createLevel(["gun", "coil"], ["grunt"], ["queen", "brute"], ["queen"]),
    [createLevel(["gun"], ["grunt"], ["brute"])],
  );
  expect([towers, [...creeps]]).toEqual([["coil"], [["queen", 2]]]);
});

test("every tower has a hotkey", () => {
  expect(TOOL_KEYS.length).toBeGreaterThanOrEqual(TOWER_TYPES.length);
});
