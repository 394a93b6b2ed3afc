import { expect, test } from "vitest";
import { encodeReplay, parseReplay } from "../../src/formats/saves/replay-file.ts";
import { Loop } from "../../src/match/loop/loop.ts";
import { Match } from "../../src/match/loop/match.ts";
import { PHASES, measureClockResolution } from "../../src/match/loop/meter.ts";
import { computePercentiles } from "../../src/planners/core/percentiles.ts";
import { HEIGHT_PLANNERS, LANE_PLANNERS, SEA_PLANNERS } from "../../src/planners/core/planner-names.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import {
  createLandLevel,
  createWaypointGrid,
  runUntil,
  loadShippedLevel,
  spawnCreep,
  startSimulation,
} from "../fixtures/games.ts";
import { playToEnd } from "../fixtures/replays.ts";

/** A match whose clock steps by one each time it is read. */
function createProfiledMatch(isDetailed, ticks) {
  let now = 0;
  const match = new Match(loadShippedLevel("proving-ground"), 1, () => ++now);
  match.meter.isDetailed = isDetailed;
  for (let tick = 0; tick < ticks; tick++) match.tick();
  return match;
}

test("percentiles are values that occurred", () => {
  expect(computePercentiles(Array.from({ length: 200 }, (_, index) => 200 - index))).toEqual({
    median: 100,
    p95: 190,
    p99: 198,
  });
});

test("the timer's resolution is measured, however often a reading repeats", () => {
  let readCount = 0;
  expect(measureClockResolution(() => Math.floor(readCount++ / 50) / 4)).toBe(0.25);
});

test("each phase's slices add up to its time", () => {
  const match = createProfiledMatch(true, 40);
  match.meter.takeStats();
  for (let tick = 0; tick < 30; tick++) match.tick();
  const { stats } = match.meter;
  for (const phase of PHASES) {
    const slices = stats.slices.filter((slice) => slice.phase === phase);
    expect(slices.reduce((sum, slice) => sum + slice.endMs - slice.startMs, 0)).toBe(stats.ms[phase]);
  }
  expect(Math.min(stats.ms.lanes, stats.ms.sea, stats.ms.heights, stats.ms.rules)).toBeGreaterThan(0);
  expect([stats.tick, stats.quota]).toEqual([40, 30 * 80_000]);
});

test("a drop takes longer to settle on a smaller quota", () => {
  const [quick, slow] = [80_000, 4000].map((quota) => {
    const match = createProfiledMatch(true, 100);
    match.issue({ type: "setCrowd", size: 10 });
    match.issue({ type: "setQuota", quota });
    match.issue({ type: "build", tower: "gun", cell: [22, 10] });
    for (let tick = 0; tick < 300; tick++) match.tick();
    return match.meter.stats.settleTicks;
  });
  expect(quick).toHaveLength(1);
  expect(slow[0]).toBeGreaterThan(3 * quick[0]);
});

test("a drop does not wait for a jammed creep to settle", () => {
  const match = new Match(createLandLevel({ towers: [{ type: "jammer", cell: [1, 4] }] }), 1);
  match.meter.isDetailed = true;
  match.issue({ type: "spawn", creep: "grunt", lane: 0, life: 100 });
  match.tick();
  match.issue({ type: "build", tower: "gun", cell: [8, 8] });
  match.tick();
  expect(match.ai.planning.isSuspended(match.world.creeps[0])).toBe(true);
  expect(match.drops.unsettledCount).toBe(0);
});

test("a step runs one tick, pauses, and records a frame with the drop made while paused", () => {
  const match = createProfiledMatch(true, 0);
  const loop = new Loop(match);
  loop.paused = true;
  match.issue({ type: "build", tower: "gun", cell: [22, 10] });
  for (const action of [() => {}, () => loop.step(), () => {}]) {
    action();
    loop.advanceFrame(17);
    loop.endFrame();
  }
  expect(loop.frames).toMatchObject([{ tick: 0, ticks: 1, drops: 1 }]);
});

test("debug() leaves the world unchanged, and returns each planner kind's state", () => {
  const [watched, unwatched] = [createProfiledMatch(true, 0), createProfiledMatch(false, 200)];
  let debugViews;
  for (let tick = 0; tick < 200; tick++) {
    watched.tick();
    debugViews = watched.world.creeps.map((creep) => watched.ai.planning.getAgent(creep)?.getDebugInfo());
  }
  expect(hashWorld(watched.world)).toBe(hashWorld(unwatched.world));
  expect(
    debugViews.some(
      (view) => view.population?.length === 8 && view.viruses.length > 0 && view.progress.length > 9,
    ),
  ).toBe(true);
  expect(debugViews.find(({ kind }) => kind === "sea").phases[0]).toHaveLength(100);
  const { levels } = debugViews.find(({ kind }) => kind === "heights");
  expect(levels[1].length).toBeGreaterThan(levels[0].length);
});

test("a creep's debug view holds its predicted and its real life at each line that it has passed", () => {
  const sim = startSimulation(
    createLandLevel({ towers: [{ type: "gun", cell: [8, 4] }] }, createWaypointGrid([5, 10, 15], [5])),
  );
  const creep = spawnCreep(sim, "grunt", 200);
  runUntil(sim, () => creep.line === 2);
  const { predicted, real } = sim.ai.planning.getAgent(creep).getDebugInfo();
  expect(real).toEqual([200, expect.closeTo(creep.life, -1.2), NaN, NaN]);
  expect(creep.life).toBeLessThan(170);
  expect(Math.abs(predicted[1] - real[1])).toBeLessThan(10);
});

test("every planner can take over in mid-game, each change alters the game, and the replay holds", () => {
  const tunings = [
    ...LANE_PLANNERS.map((lanes) => ({ lanes })),
    ...SEA_PLANNERS.map((sea) => ({ sea })),
    ...HEIGHT_PLANNERS.map((heights) => ({ heights })),
    { lanes: "paper", mutationRate: 0, crossoverRate: 0 },
  ];
  const signatures = tunings.map((tuning) => {
    const match = createProfiledMatch(false, 30);
    expect(match.issue({ type: "setTuning", tuning })).toBeNull();
    for (let tick = 0; tick < 60; tick++) match.tick();
    const replay = parseReplay(JSON.parse(encodeReplay(match.toReplay())));
    expect(playToEnd(replay)).toEqual(match.world);
    return `${match.meter.stats.work} ${match.meter.stats.generations} ${hashWorld({ ...match.world, tuning: undefined })}`;
  });
  // The three defaults are one game, and the two slow height presets have no answer yet.
  expect(new Set(signatures).size).toBeGreaterThanOrEqual(tunings.length - 3);
});

test("an exhaustive search is refused on a lane with too many routes", () => {
  const sim = startSimulation(
    createLandLevel(
      {},
      createWaypointGrid(
        [...Array(18).keys()].map((x) => x + 1),
        [1, 3, 5, 7, 9],
      ),
    ),
  );
  expect(sim.apply({ type: "setTuning", tuning: { lanes: "exhaustive" } })).toBe("tooManyRoutes");
});
