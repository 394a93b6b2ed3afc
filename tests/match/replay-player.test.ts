import * as fc from "fast-check";
import { expect, test } from "vitest";
import { encodeReplay, parseReplay } from "../../src/formats/saves/replay-file.ts";
import { FRAME_HISTORY } from "../../src/match/loop/loop.ts";
import { Match } from "../../src/match/loop/match.ts";
import { ReplayPlayer } from "../../src/match/session/replay-player.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { playToEnd } from "../fixtures/replays.ts";
import { repeatUntil, repeatWhile } from "../fixtures/loops.ts";

/** Three waves, the later ones called early, with a tower built in each. */
function recordReplay() {
  const match = new Match(
    createLandLevel({ waves: [1, 2, 3].map(() => ({ groups: [{ creep: "grunt", count: 2 }] })) }),
    1,
  );
  for (const column of [7, 12, 14]) {
    match.issue({ type: "startWave" });
    for (let tick = 0; tick < 120; tick++) {
      if (tick === 50) match.issue({ type: "build", tower: "gun", cell: [column, 4] });
      match.tick();
    }
  }
  return match.toReplay();
}
const replay = recordReplay();

function seekTo(replayPlayer, tick) {
  replayPlayer.seek(tick);
  repeatWhile(
    () => replayPlayer.target !== null,
    () => replayPlayer.update(1),
  );
  return replayPlayer.session.match.world;
}

test("scrubbing to any ticks, in any order, shows the game as it was, and taking over records one that replays", async () => {
  const checkSeeks = (ticks) => {
    const replayPlayer = new ReplayPlayer(replay);
    for (const tick of ticks) {
      const commands = replay.commands.filter((command) => command.tick <= tick);
      expect(seekTo(replayPlayer, tick)).toEqual(playToEnd({ ...replay, commands, ticks: tick }));
    }
    expect(replayPlayer.hasDiverged).toBe(false);
    const takenOver = replayPlayer.replayMatch.takeOver();
    for (let tick = 0; tick < 30; tick++) takenOver.tick();
    expect(playToEnd(takenOver.toReplay())).toEqual(takenOver.world);
  };
  await fc.assert(fc.property(fc.array(fc.nat(replay.ticks), { maxLength: 4 }), checkSeeks), {
    seed: 1,
    numRuns: 15,
  });
});

test("a watcher changes nothing, and the replay stops at its end", () => {
  const replayPlayer = new ReplayPlayer(replay);
  const { match, loop } = replayPlayer.session;
  match.issue({ type: "build", tower: "wall", cell: [9, 8] });
  match.setBudget(0.1);
  loop.speed = 4;
  repeatUntil(
    () => loop.paused,
    () => loop.advanceFrame(50),
  );
  expect([match.world, replayPlayer.hasDiverged]).toEqual([playToEnd(replay), false]);
});

test("a replay shows no forecast of the live planners, and shows the recorded orders after the muster", () => {
  const match = new Match(
    createLandLevel({ wavePlanner: "viral", waves: [{ groups: [{ creep: "grunt" }] }] }),
    1,
  );
  match.issue({ type: "setQuota", quota: 500 });
  match.tick();
  match.issue({ type: "startWave" });
  repeatWhile(
    () => match.world.creeps.length === 0,
    () => match.tick(),
  );
  const recorded = match.toReplay();
  const replayPlayer = new ReplayPlayer({ ...recorded, level: { ...recorded.level, wavePlanner: "random" } });
  const shownOrders = [0, 2, recorded.ticks].map((tick) => {
    seekTo(replayPlayer, tick);
    const { session } = replayPlayer;
    session.loop.paused = true;
    session.advanceFrame(0);
    expect(session.forecaster.shown).toBeNull();
    return session.plan?.squads.map(({ squad }) => squad.orders);
  });
  expect(shownOrders.slice(0, 2)).toEqual([undefined, undefined]);
  expect(new Set(shownOrders[2])).toEqual(new Set(match.world.assault.squads.map(({ orders }) => orders)));
});

test("a replay that plays out differently sets hasDiverged", () => {
  const replayPlayer = new ReplayPlayer({ ...replay, level: { ...replay.level, gold: 999 } });
  expect(replayPlayer.hasDiverged).toBe(true);
  const truncated = new ReplayPlayer({ ...replay, commands: replay.commands.slice(0, -1) });
  seekTo(truncated, replay.ticks);
  expect(truncated.hasDiverged).toBe(true);
});

test("a replay made under other rules opens only at its checkpoints", () => {
  const replayPlayer = new ReplayPlayer({ ...replay, rules: 0 });
  expect([119, 200, 360].map((tick) => seekTo(replayPlayer, tick).tick)).toEqual([0, 120, 240]);
});

test("a replay has the recorded budget after any seek, and so has a game that takes over from it", () => {
  const match = new Match(replay.level, 1);
  // The first leaves the quota as it was, and the second is set before a wave's checkpoint.
  for (const budgetMs of [2, 0.5, 4.2, null]) {
    match.setBudget(budgetMs);
    if (budgetMs === 0.5) match.issue({ type: "startWave" });
    for (let tick = 0; tick < 20; tick++) match.tick();
  }
  const replayPlayer = new ReplayPlayer(parseReplay(JSON.parse(encodeReplay(match.toReplay()))));
  const shown = [70, 50, 20, 0].map((tick) => {
    seekTo(replayPlayer, tick);
    const { budgetMs, isPinned } = replayPlayer.session.match;
    expect(replayPlayer.replayMatch.takeOver()).toMatchObject({ budgetMs, isPinned });
    return isPinned ? `pinned ${budgetMs}` : budgetMs;
  });
  expect(shown).toEqual(["pinned 2", 4.2, 0.5, 2]);
});

test("a quota that names no budget is measured against the time that it nominally takes", () => {
  const match = new Match(replay.level, 1);
  match.issue({ type: "setQuota", quota: 20_000 });
  match.tick();
  expect(match.meter.stats.budgetMs).toBe(0.5);
});

test.each([[[130]], [[240]], [[350, 120]], [[100, 110, 360]]])(
  "after seeks to %j, the profiler is still open and holds the frames that led up to the last",
  (ticks) => {
    const replayPlayer = new ReplayPlayer(replay);
    replayPlayer.session.profiler.toggle();
    for (const tick of ticks) seekTo(replayPlayer, tick);
    const { profiler, loop, match } = replayPlayer.session;
    const tick = ticks.at(-1);
    const expectedTicks = Array.from({ length: tick }, (_, index) => index).slice(-FRAME_HISTORY);
    expect([profiler.isOpen, loop.frames.map((frame) => frame.tick)]).toEqual([true, expectedTicks]);
    expect(loop.frames.some(({ work }) => work > 0)).toBe(true);
    expect(match.recordedDecisions.firstDifferenceTick).toBeNull();
  },
);

test("no planner runs until the profiler is opened, which then shows the frames before that", () => {
  const replayPlayer = new ReplayPlayer(replay);
  const world = seekTo(replayPlayer, 200);
  expect(replayPlayer.session.match.ai).toBeNull();
  replayPlayer.session.profiler.toggle();
  replayPlayer.update(1);
  repeatWhile(
    () => replayPlayer.target !== null,
    () => replayPlayer.update(1),
  );
  expect(replayPlayer.session.match.world).toEqual(world);
  expect(replayPlayer.session.loop.frames.filter(({ work }) => work > 0).length).toBeGreaterThan(0);
});

test("in a long sandbox, the planners join the recording shortly before the target of a seek", () => {
  const match = new Match(createLandLevel({ crowd: 3 }), 1);
  for (let tick = 0; tick < 2000; tick++) match.tick();
  const replayPlayer = new ReplayPlayer(match.toReplay());
  replayPlayer.session.profiler.toggle();
  expect(seekTo(replayPlayer, 2000)).toEqual(match.world);
  expect([replayPlayer.replayMatch.isStartedMidGame, replayPlayer.session.loop.frames.length]).toEqual([
    true,
    FRAME_HISTORY,
  ]);
});

test("a seek past a wave's end, or into the wave, gives the leak report that watching all of it gives", () => {
  const match = new Match(
    createLandLevel({ waves: [2, 1, 1].map((count) => ({ groups: [{ creep: "runner", count }] })) }),
    1,
  );
  match.issue({ type: "startWave" });
  repeatWhile(
    () => match.world.wave < 2,
    () => {
      if (match.issue({ type: "startWave" })) match.tick();
    },
  );
  repeatWhile(
    () => match.world.waveRunning,
    () => match.tick(),
  );
  const { ticks } = match.toReplay();
  const getReportAfterSeek = (tick) => {
    const replayPlayer = new ReplayPlayer(match.toReplay());
    if (tick > 0) seekTo(replayPlayer, tick);
    const { debrief, match: watched } = replayPlayer.session;
    repeatUntil(
      () => watched.isOver,
      () => {
        watched.tick();
        debrief.update();
      },
    );
    replayPlayer.update(Infinity);
    return debrief.report;
  };
  const expected = getReportAfterSeek(0);
  expect(expected).toMatchObject({ firstWave: 1, lastWave: 2, livesTaken: 3, unseenLives: 0 });
  for (const tick of [200, ticks - 10, ticks]) expect(getReportAfterSeek(tick)).toEqual(expected);
});
