import { expect, test } from "vitest";
import { parseReplay } from "../../src/formats/saves/replay-file.ts";
import { interpolateField, Recorder } from "../../src/analysis/compare/recorder.ts";
import { RETRY_TIMEOUT_TICKS, Rerun } from "../../src/analysis/compare/rerun.ts";
import { SharedTime } from "../../src/analysis/compare/shared-time.ts";
import { Match } from "../../src/match/loop/match.ts";
import { Random } from "../../src/planners/core/random.ts";
import { createLandLevel, readJson } from "../fixtures/games.ts";
import { migrateIfNeeded } from "../fixtures/replays.ts";
import { createWaveLevel } from "../fixtures/waves.ts";
import { repeatUntil, repeatWhile } from "../fixtures/loops.ts";

function finishRerun(rerun) {
  repeatUntil(
    () => rerun.isOver,
    () => rerun.tick(),
  );
  return { ...rerun.getResult(), commands: rerun.match.toReplay().commands, world: rerun.match.world };
}
const rerunWithSettings = (replay, settings, { schedule } = finishRerun(new Rerun(replay))) =>
  finishRerun(new Rerun(replay, { settings, schedule }));

function playUntil(match, isDone) {
  repeatWhile(
    () => !isDone(match.world) && match.world.outcome === "unfinished",
    () => match.tick(),
  );
}
const advanceTicks = (match, ticks, startTick = match.world.tick) =>
  playUntil(match, ({ tick }) => tick >= startTick + ticks);
const issueCommands = (match, ...commands) =>
  expect(commands.map((command) => match.issue(command))).toEqual(commands.map(() => null));
const createBuildCommand = (tower, ...cell) => ({ type: "build", tower, cell });
const START = { type: "startWave" };
const RUNNERS = [{ creep: "runner", count: 2 }];

function createMatch(level) {
  const match = new Match(level, 1);
  issueCommands(match, { type: "setQuota", quota: 300 });
  return match;
}

test.each([1, 2])(
  "a rerun of random game %i with unchanged settings is identical, by ticks and by wave schedule",
  (seed) => {
    const random = new Random(seed);
    let match = createMatch(createWaveLevel(Array(3).fill(RUNNERS), [], { gold: 400, rushMarkup: 0.5 }));
    for (let turn = 0; turn < 60; turn++) {
      const cell = [8 + random.nextInt(3), 3 + random.nextInt(3)];
      const commands = [
        createBuildCommand("gun", ...cell),
        createBuildCommand("wall", ...cell),
        ...["upgrade", "sell"].map((type) => ({ type, cell })),
        { type: "undo" },
        START,
        { type: "setQuota", quota: 200 + random.nextInt(200), budgetMs: 1 },
        { type: "setTuning", tuning: { waves: random.nextBoolean(0.5) ? "off" : "climb" } },
      ];
      match.issue(commands[random.nextInt(commands.length)]);
      if (random.nextBoolean(0.1)) match = Match.resume(match.toReplay(), match.world);
      advanceTicks(match, random.nextInt(3) * random.nextInt(40));
    }
    const replay = match.toReplay();
    const stored = JSON.stringify(replay);
    const original = finishRerun(new Rerun(replay));
    for (const game of [original, rerunWithSettings(replay, {}, original)])
      expect(game).toMatchObject({
        hash: replay.hash,
        commands: replay.commands,
        rejectedCommands: [],
        remainingCommandCount: 0,
      });
    expect(JSON.stringify(replay)).toBe(stored);
  },
);

test("a released replay ends at its hash", () => {
  const replay = migrateIfNeeded(parseReplay(readJson("tests/samples/replay-v1.json")));
  expect(finishRerun(new Rerun(replay)).hash).toBe(replay.hash);
});

test("commands keep their offset within a wave, though the waves start and end at other ticks", () => {
  const match = createMatch(createWaveLevel([RUNNERS, RUNNERS]));
  issueCommands(match, START);
  playUntil(match, ({ assault }) => !assault.isMustering);
  advanceTicks(match, 20);
  issueCommands(
    match,
    createBuildCommand("wall", 18, 0),
    { type: "setQuota", quota: 400 },
    { type: "setTuning", tuning: { lanes: "paper" } },
  );
  playUntil(match, ({ waveRunning }) => !waveRunning);
  advanceTicks(match, 500);
  issueCommands(match, createBuildCommand("wall", 17, 0), START);
  advanceTicks(match, 5);
  const replay = match.toReplay();
  const original = finishRerun(new Rerun(replay));
  const variant = rerunWithSettings(replay, { waves: "off", quota: 200 }, original);

  const builds = variant.commands.filter(({ type }) => type === "build").map(({ tick }) => tick);
  expect([builds, variant.rejectedCommands]).toEqual([[20, variant.stageStarts[3] + 500], []]);
  expect(variant.stageStarts[3]).toBeLessThan(original.stageStarts[3]);
  expect([variant.world.quota, variant.world.tuning, variant.rollouts]).toEqual([
    200,
    { lanes: "paper", waves: "off" },
    0,
  ]);

  const shared = new SharedTime([original, variant]);
  const getTicksAt = (time) => [original, variant].map((game) => shared.toGameTick(game, time));
  expect(getTicksAt(shared.toSharedTime({ stage: 1, ticks: 30 }))).toEqual([30, 0]);
  expect(getTicksAt(shared.toSharedTime({ stage: 2, ticks: 20 }))).toEqual([
    original.stageStarts[2] + 20,
    20,
  ]);
  expect(getTicksAt(shared.length)).toEqual([original.ticks, variant.ticks]);
  expect(shared.spans[3].length).toBe(60);
});

/** Plays a game with `gold`, then reruns it on the same schedule with `reducedGold`. */
function rerunWithLessGold(gold, reducedGold, play, fields = {}) {
  const match = createMatch(createWaveLevel([RUNNERS, RUNNERS], [], { wavePlanner: "off", gold, ...fields }));
  play(match);
  const replay = match.toReplay();
  return rerunWithSettings(
    { ...replay, level: { ...replay.level, gold: reducedGold } },
    {},
    finishRerun(new Rerun(replay)),
  );
}

test("a rejected command and its dependent commands are reported with their causes, and no undo reverts another purchase", () => {
  const { rejectedCommands, world } = rerunWithLessGold(1000, 15, (match) => {
    issueCommands(match, createBuildCommand("wall", 9, 0), createBuildCommand("gun", 8, 0), {
      type: "upgrade",
      cell: [8, 0],
    });
    issueCommands(match, { type: "undo" }, START);
  });
  expect(rejectedCommands).toMatchObject([
    {
      action: "Build the gun at 8, 0",
      reason: "Not enough gold: 5 of 50",
      acceptedTick: null,
      time: { stage: 0 },
    },
    { action: "Upgrade the tower at 8, 0", reason: "That tower was never built" },
    { action: "Undo", reason: "The purchase that it took back was never made" },
  ]);
  expect([world.towers.map(({ type }) => type), world.wave]).toEqual([["wall"], 1]);
});

test("an unaffordable purchase is retried until its timeout", () => {
  const buyBeforeEnd = (ticks) => {
    const waves = [RUNNERS, RUNNERS].map((groups) => ({ groups, reward: 100 }));
    const play = (match) => {
      issueCommands(match, START);
      const lookahead = Match.resume(match.toReplay(), match.world);
      playUntil(lookahead, ({ waveRunning }) => !waveRunning);
      advanceTicks(match, lookahead.world.tick - ticks);
      issueCommands(match, createBuildCommand("wall", 3, 0));
      playUntil(match, ({ waveRunning }) => !waveRunning);
    };
    const { rejectedCommands, world } = rerunWithLessGold(10, 0, play, { waves });
    return [
      rejectedCommands.map(({ tick, acceptedTick }) => acceptedTick && acceptedTick - tick),
      world.towers.length,
    ];
  };
  expect([RETRY_TIMEOUT_TICKS, RETRY_TIMEOUT_TICKS + 1].map(buyBeforeEnd)).toEqual([
    [[RETRY_TIMEOUT_TICKS], 1],
    [[null], 0],
  ]);
});

test("a wave that was called early waits until it may be called", () => {
  const match = createMatch(createWaveLevel([RUNNERS, RUNNERS], [], { wavePlanner: "off" }));
  issueCommands(match, START);
  playUntil(match, ({ arrivals }) => arrivals.length === 0);
  issueCommands(match, START);
  advanceTicks(match, 1);
  const replay = match.toReplay();
  const slower = createWaveLevel(Array(2).fill([{ ...RUNNERS[0], spacingSeconds: 6 }]), [], {
    wavePlanner: "off",
  });
  const { rejectedCommands, world } = rerunWithSettings(
    { ...replay, level: slower },
    {},
    finishRerun(new Rerun(replay)),
  );
  expect([rejectedCommands, world.wave]).toMatchObject([[{ action: "Call wave 2", acceptedTick: 361 }], 2]);
});

test("a rerun that is lost earlier counts the remaining commands, and one that outlasts the original finishes its wave", () => {
  const recordWithLives = (lives) => {
    const match = createMatch(createWaveLevel([RUNNERS, RUNNERS], [], { wavePlanner: "off", lives }));
    issueCommands(match, START);
    playUntil(match, ({ waveRunning }) => !waveRunning);
    for (const command of [createBuildCommand("wall", 3, 0), { type: "restartPlanners" }, START])
      match.issue(command);
    return match.toReplay();
  };
  const [short, long] = [1, 9].map(recordWithLives);
  const rerunOnLevel = (replay, { level }) =>
    rerunWithSettings({ ...replay, level }, {}, finishRerun(new Rerun(replay)));
  expect(rerunOnLevel(long, short)).toMatchObject({ outcome: "lost", remainingCommandCount: 2 });
  expect(rerunOnLevel(short, long)).toMatchObject({
    outcome: "unfinished",
    world: { lives: 7, waveRunning: false },
  });
});

test("a recording gives the field at any tick, and keeps fewer snapshots at its size limit", () => {
  const recordSandbox = (maxNumbers) => {
    const match = createMatch(createLandLevel({ waves: [], crowd: 8 }));
    const recorder = new Recorder(match, maxNumbers);
    const creepsByTick = [];
    for (; match.world.tick <= 192; match.tick()) {
      recorder.record(match.world.tick === 0);
      creepsByTick.push(structuredClone(match.world.creeps));
    }
    return {
      toRecording: structuredClone(recorder.toRecording()),
      seen: creepsByTick,
      navigator: match.sim.navigators[0],
    };
  };
  const { toRecording, seen, navigator } = recordSandbox();
  const toApproximateCreep = ({ type, x, y }) => ({ type, x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });
  expect(seen[99].length).toBeGreaterThan(0);
  expect(interpolateField(toRecording, 99).creeps).toMatchObject(seen[99].map(toApproximateCreep));
  expect(interpolateField(toRecording, 96).creeps.map(({ route }) => route)).toEqual(
    seen[96].map(({ route }) => route.map((waypoint) => navigator.getWaypointPosition(waypoint))),
  );
  const coarse = recordSandbox(1000).toRecording;
  expect(coarse.snapshots.length).toBeLessThan(toRecording.snapshots.length / 3);
  expect(interpolateField(coarse, 96)).toEqual(interpolateField(toRecording, 96));
});
