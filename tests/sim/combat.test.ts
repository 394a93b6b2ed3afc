import { expect, test } from "vitest";
import { createLandLevel, runTicks, runUntil, spawnCreep, startSimulation } from "../fixtures/games.ts";

const LIFE = 1000;

/** A lane with no choice, along row 5, and these towers beside it. */
const startWithTowers = (...towers) =>
  startSimulation(
    createLandLevel(
      { towers: towers.map(([type, column, row = 4, level = 1]) => ({ type, cell: [column, row], level })) },
      [],
    ),
  );

function measureDamage(sim, type = "grunt") {
  const creep = spawnCreep(sim, type, LIFE);
  runUntil(sim, () => creep.route.length === 0);
  return LIFE - creep.life;
}

test("a gun fires as soon as a creep is in range, and then at its own pace", () => {
  // The chord is 4.36 cells, or 175 ticks: one shot at once, and nine more 18 ticks apart.
  expect(measureDamage(startWithTowers(["gun", 8]))).toBe(10 * 6);
});

test("a gun hits only the leader of a pack, and a cannon splashes it all", () => {
  const getDamagedFlags = (tower) => {
    const sim = startWithTowers([tower, 8]);
    const pack = [1, 2, 3].map(() => (runTicks(sim, 10), spawnCreep(sim, "grunt", LIFE)));
    runUntil(sim, () => pack[0].life < LIFE);
    return pack.map((creep) => creep.life < LIFE);
  };
  expect([getDamagedFlags("gun"), getDamagedFlags("cannon")]).toEqual([
    [true, false, false],
    [true, true, true],
  ]);
});

test("frost slows a creep, and the slow lingers past its range", () => {
  const sim = startWithTowers(["frost", 6]);
  const creep = spawnCreep(sim);
  const measureSpeedAt = (x) => (runUntil(sim, () => creep.x > x), 60 * (creep.x - creep.lastX));
  expect([3, 6.5, 9, 12].map(measureSpeedAt)).toEqual(
    [1.5, 0.975, 0.975, 1.5].map((speed) => expect.closeTo(speed)),
  );
});

test("poison lingers, and a second venom tower adds none", () => {
  const singleTowerDamage = measureDamage(startWithTowers(["venom", 6]));
  expect(singleTowerDamage).toBeGreaterThan(7 * 6);
  expect(measureDamage(startWithTowers(["venom", 6], ["venom", 6, 6]))).toBe(singleTowerDamage);
});

test("a beam ramps up to five times on one creep, and resets on the next", () => {
  const sim = startWithTowers(["beam", 8]);
  const [first, second] = [0, 60].map((ticks) => (runTicks(sim, ticks), spawnCreep(sim, "grunt", LIFE)));
  const measureDps = (creep) => {
    const { life } = creep;
    runTicks(sim, 1);
    return 60 * (life - creep.life);
  };
  runUntil(sim, () => first.life < LIFE);
  expect(measureDps(first)).toBeCloseTo(11.3, 1);
  runTicks(sim, 155);
  expect([measureDps(first), second.life]).toEqual([expect.closeTo(55), LIFE]);
  runUntil(sim, () => second.life < LIFE);
  expect(measureDps(second)).toBeCloseTo(11.3, 1);
});

test("a shield absorbs hits first and recharges when not hit, but poison bypasses it", () => {
  const sim = startWithTowers(["cannon", 5]);
  const creep = spawnCreep(sim, "shielded", LIFE);
  runUntil(sim, () => creep.x > 8);
  expect([creep.life, creep.shield]).toEqual([LIFE, 500 - 4 * 20]);
  runUntil(sim, () => creep.x > 12);
  expect(creep.shield).toBe(500);
  expect(measureDamage(startWithTowers(["venom", 5]), "shielded")).toBeGreaterThan(40);
});

test("a wall is harmless until it has spikes", () => {
  expect(measureDamage(startWithTowers(["wall", 8]))).toBe(0);
  expect(measureDamage(startWithTowers(["wall", 8, 4, 2]))).toBe(3 * 3);
});
