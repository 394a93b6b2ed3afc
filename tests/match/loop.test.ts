import { expect, test } from "vitest";
import { Loop } from "../../src/match/loop/loop.ts";
import { Match } from "../../src/match/loop/match.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { loadShippedLevel } from "../fixtures/games.ts";

function createGame(clock = () => 0) {
  const match = new Match(loadShippedLevel("sandbox"), 1, clock);
  return { match, loop: new Loop(match) };
}

function runFrame(loop) {
  loop.advanceFrame(16.7);
  loop.endFrame();
}

test("the same commands give the same state at the same tick, at 30, 60 and 144 frames a second and at any speed", () => {
  const commands = new Map([
    [101, { type: "build", tower: "beam", cell: [10, 4] }],
    [333, { type: "sell", cell: [7, 7] }],
  ]);
  const computeHash = (fps, speed) => {
    const { match, loop } = createGame();
    const tick = match.tick.bind(match);
    let hash;
    match.tick = () => {
      if (commands.has(match.world.tick)) expect(match.issue(commands.get(match.world.tick))).toBe(null);
      tick();
      if (match.world.tick === 600) hash = hashWorld(match.world);
    };
    loop.speed = speed;
    for (let frame = 0; frame < (10.5 * fps) / speed; frame++) loop.advanceFrame(1000 / fps);
    expect(Math.abs(match.world.tick - 630)).toBeLessThanOrEqual(8);
    return hash;
  };
  const hashes = [30, 60, 144].flatMap((fps) => [1, 4].map((speed) => computeHash(fps, speed)));
  expect(hashes).toEqual(Array(6).fill(hashes[0]));
  expect(hashes[0]).toMatch(/^[0-9a-f]{16}$/);
});

test("a frame that is a minute late causes no burst of ticks", () => {
  const { match, loop } = createGame();
  loop.advanceFrame(60_000);
  loop.advanceFrame(1000 / 60);
  expect(match.world.tick).toBeLessThanOrEqual(4);
});

test("when ticks exceed the frame time the game slows down, and does not catch up afterwards", () => {
  let now = 0;
  let msPerTick = 7;
  const { match, loop } = createGame(() => now);
  const tick = match.tick.bind(match);
  match.tick = () => ((now += msPerTick), tick());
  loop.speed = 4;
  for (let frame = 0; frame < 20; frame++) runFrame(loop);
  msPerTick = 0;
  runFrame(loop);
  expect(loop.frames.map((frame) => frame.ticks)).toEqual([...Array(20).fill(2), 4]);
});

test("a frame's budget line is the budget times its ticks", () => {
  const { match, loop } = createGame();
  match.setBudget(1.5);
  loop.speed = 4;
  runFrame(loop);
  expect(loop.frames).toMatchObject([{ ticks: 4, budgetMs: 6 }]);
});

test("a pause stops time but not building", () => {
  const { match, loop } = createGame();
  loop.paused = true;
  loop.advanceFrame(40);
  expect([match.world.tick, match.issue({ type: "build", tower: "gun", cell: [10, 4] })]).toEqual([0, null]);
});

test.each([
  [0, 1.6],
  [0.5, 1.2],
  [5, 0.96],
])("where the rules take %d ms of a 2 ms budget, planning is granted %d ms", (rulesMs, planningMs) => {
  const MS_PER_WORK = 1e-4;
  let now = 0;
  const { match } = createGame(() => now);
  const { meter } = match;
  match.sim.step = () => {
    meter.begin();
    now += rulesMs;
    meter.recordLap("rules");
    now += match.world.quota * MS_PER_WORK;
    meter.recordLap("lanes");
    match.ai.tickWork = match.world.quota;
  };
  match.setBudget(2);
  for (let tick = 0; tick < 600; tick++) match.tick();
  expect((match.world.quota * MS_PER_WORK) / planningMs).toBeCloseTo(1, 1);
});
