import { sum } from "d3-array";
import { expect, test } from "vitest";
import { Match } from "../../src/match/loop/match.ts";
import { Meter } from "../../src/match/loop/meter.ts";
import { formatFramesCsv, formatTrace } from "../../src/analysis/profiling/profile.ts";
import { explainIdleFrame, computeWorkShares } from "../../src/analysis/profiling/work-shares.ts";
import { Random } from "../../src/planners/core/random.ts";
import { loadShippedLevel } from "../fixtures/games.ts";
import { MIXED_DEFENCE, MIXED_WAVE, SMALL_QUOTA, createWaveLevel } from "../fixtures/waves.ts";
import { repeatWhile } from "../fixtures/loops.ts";

/** Frames of one to three ticks, with a drop before every tenth. The clock steps by one each time it is read. */
function recordFrames(level, quota) {
  let now = 0;
  const match = new Match({ ...level, gold: 1e6, tools: undefined }, 1, () => ++now);
  const random = new Random(1);
  match.meter.isDetailed = true;
  match.issue({ type: "startWave" });
  // The wave leaves at once, since a muster with no quota has nothing to wait for.
  match.issue({ type: "setQuota", quota: 0 });
  for (let tick = 0; tick < 100; tick++) match.tick();
  match.meter.takeStats();
  match.issue({ type: "setQuota", quota });
  return Array.from({ length: 80 }, (_, frame) => {
    const tryRandomBuild = () =>
      match.issue({
        type: "build",
        tower: "gun",
        cell: [random.nextInt(level.width), random.nextInt(level.height)],
      });
    if (frame % 10 === 0) repeatWhile(tryRandomBuild, () => {});
    for (let tick = 0; tick <= frame % 3; tick++) match.tick();
    return match.meter.takeStats();
  });
}

const GAMES = ["open-field", "headlands", "high-passes", "two-fronts"].flatMap((id) =>
  ["viral", "off"].map((wavePlanner) => [id, wavePlanner]),
);

test.each([...GAMES, ["proving-ground", "off"]])(
  "in %s with the wave planner %s, every frame's rows add up to its work and its time",
  (id, wavePlanner) => {
    const frames = [40, 3000, 20_000].flatMap((quota) =>
      recordFrames({ ...loadShippedLevel(id), wavePlanner }, quota),
    );
    for (const frame of frames) {
      expect(Math.min(frame.unused, frame.repaid, frame.borrowed)).toBeGreaterThanOrEqual(0);
      for (const shares of [computeWorkShares(frame), computeWorkShares(frame, 2)]) {
        expect(sum(shares, ({ used }) => used)).toBe(frame.work);
        expect(sum(shares, ({ ms }) => ms)).toBeCloseTo(frame.planningMs, 6);
      }
    }
    expect(sum(frames, ({ drops }) => drops)).toBe(24);
    expect(sum(frames, ({ work }) => work)).toBeGreaterThan(0);
    expect(sum(frames, ({ repaid }) => repaid)).toBeGreaterThan(0);
    expect(frames.some(({ waveTurns }) => waveTurns.length > 0)).toBe(wavePlanner === "viral");
  },
);

test("breeding has its own row, slices and columns, which hold all the work that the wave planner did not do", () => {
  let now = 0;
  const match = new Match(
    createWaveLevel([MIXED_WAVE, MIXED_WAVE], MIXED_DEFENCE, { traitPurse: 3 }),
    1,
    () => ++now,
  );
  match.meter.isDetailed = true;
  match.issue({ type: "setQuota", quota: SMALL_QUOTA });
  match.issue({ type: "startWave" });
  const frames = [];
  repeatWhile(
    () => match.world.assault.isBreedingDue,
    () => {
      match.tick();
      frames.push(match.meter.takeStats());
    },
  );
  const breedingWork = sum(frames, ({ work }) => work) - match.ai.waveAgent.search.spentWork;
  const rows = frames
    .flatMap((frame) => computeWorkShares(frame))
    .filter(({ owner }) => owner === "breeding");
  const slices = JSON.parse(formatTrace(frames)).traceEvents.filter(({ name }) => name === "breeder");
  expect(breedingWork).toBeGreaterThan(0);
  expect([
    sum(rows, ({ used }) => used),
    sum(slices, ({ args }) => args.used),
    sum(formatFramesCsv(frames).split("\n"), (row) => Number(row.split(",").at(-1))),
  ]).toEqual([breedingWork, breedingWork, breedingWork]);
  expect(sum(frames, ({ rollouts }) => rollouts)).toBe(match.ai.rolloutCount);
  for (const frame of frames) expect(sum(computeWorkShares(frame), ({ ms }) => ms)).toBe(frame.planningMs);
});

test("while planners are queued, work + repaid - borrowed equals the quota", () => {
  const frames = [40, 3000].flatMap((quota) => recordFrames(loadShippedLevel("proving-ground"), quota));
  for (const { work, repaid, borrowed, quota, queue } of frames) {
    expect(queue).toBeGreaterThan(0);
    expect(work + repaid - borrowed).toBe(quota);
  }
  expect(frames.some((frame) => computeWorkShares(frame).some(({ owner }) => owner === "tables"))).toBe(true);
});

test("a tick's overrun that a later tick of the same frame repays is counted once", () => {
  const meter = new Meter(() => 0);
  meter.stats.quota = 3000;
  meter.countWork(1000, 1300);
  meter.recordDebtPayment(300);
  meter.countWork(1000, 200);
  meter.countWork(1000, 1050);
  expect(meter.stats).toMatchObject({ work: 2550, repaid: 0, borrowed: 50, unused: 500 });
});

test("the goal field's work is in the sea's row, and not in that of the ship whose turn built it", () => {
  const match = new Match({ ...loadShippedLevel("headlands"), waves: [], crowd: 0 }, 1);
  const lane = match.sim.level.lanes.findIndex(({ kind }) => kind === "sea");
  match.meter.isDetailed = true;
  const planNewShip = () => {
    match.issue({ type: "spawn", creep: "skiff", lane, life: 100 });
    repeatWhile(
      () => match.ai.awakeCount > 0,
      () => match.tick(),
    );
    const shares = computeWorkShares(match.meter.takeStats());
    return { shared: shares.find(({ owner }) => owner === "seaTables")?.used ?? 0, own: shares.at(-1).used };
  };
  const [first, second] = [planNewShip(), planNewShip()];
  expect([first.shared > 1000, second.shared]).toEqual([true, 0]);
  expect(Math.abs(first.own - second.own)).toBeLessThan(first.shared / 10);
});

test("a frame in which no planner had a turn says why", () => {
  const collectIdleReasons = (level, quota) => new Set(recordFrames(level, quota).map(explainIdleFrame));
  const crowded = loadShippedLevel("proving-ground");
  expect([...collectIdleReasons(crowded, 0)]).toEqual([expect.stringContaining("the quota is 0")]);
  expect(collectIdleReasons(crowded, 40)).toContain(
    "No planner had a turn, because the whole quota went to repay debt.",
  );
  expect(collectIdleReasons(crowded, 40)).not.toContain("No planner had anything to do.");
  expect([...collectIdleReasons({ ...crowded, crowd: 0 }, 40)]).toEqual(["No planner had anything to do."]);
});
