import { expect, test } from "vitest";
import { Match } from "../../src/match/loop/match.ts";
import { Governor } from "../../src/planners/core/governor.ts";
import { Random } from "../../src/planners/core/random.ts";
import { PINNED_QUOTA } from "../../src/sim/world/time.ts";
import { loadShippedLevel } from "../fixtures/games.ts";

/** Runs busy ticks on a pretend machine, and returns each one's true time and quota. */
function simulateTicks(governor, tickCount, nsPerWork, timerMs = 0.005) {
  const random = new Random(1);
  return Array.from({ length: tickCount }, () => {
    const { quota } = governor;
    const ms = (quota * nsPerWork) / 1e6;
    const startMs = 100 * random.nextFloat();
    governor.observe(quota, timerMs * (Math.floor((startMs + ms) / timerMs) - Math.floor(startMs / timerMs)));
    return { ms, quota: governor.quota };
  });
}

const computeMeanMs = (ticks) => ticks.reduce((sum, { ms }) => sum + ms, 0) / ticks.length;

test.each(
  [0.1, 2, 6].flatMap((budget) =>
    [5, 20, 150, 5000].flatMap((ns) => [0.005, 1].map((timer) => [budget, ns, timer])),
  ),
)("it holds a budget of %d ms at %d ns a unit, with a timer of %d ms", (budgetMs, nsPerWork, timerMs) => {
  const budgetFraction =
    computeMeanMs(simulateTicks(new Governor(budgetMs), 20_000, nsPerWork, timerMs).slice(600)) / budgetMs;
  expect(budgetFraction).toBeGreaterThan(0.7);
  expect(budgetFraction).toBeLessThan(1);
});

test("it follows a machine that slows down", () => {
  const governor = new Governor(2);
  simulateTicks(governor, 300, 20);
  expect(simulateTicks(governor, 240, 60).at(-1).ms).toBeLessThan(2);
});

test.each([0.005, 1])(
  "it finds the cost of a slow fitness without a stall, with a timer of %d ms",
  (timerMs) => {
    const ticks = simulateTicks(new Governor(2), 120, 2000, timerMs);
    expect(Math.max(...ticks.map(({ ms }) => ms))).toBeLessThan(5);
    expect(computeMeanMs(ticks.slice(20))).toBeGreaterThan(1.2);
  },
);

test("it is back in budget three ticks after work becomes fifty times slower", () => {
  const governor = new Governor(2);
  simulateTicks(governor, 300, 20);
  expect(simulateTicks(governor, 4, 1000).at(-1).ms).toBeLessThan(2);
});

test("it refuses a budget or a reading that is not a number above 0", () => {
  expect(() => new Governor(0)).toThrow("budgetMs must be above 0");
  expect(() => new Governor(2).observe(10, NaN)).toThrow("must be 0 or more");
});

test("one long pause barely changes the quota, and constant speed causes few quota changes", () => {
  const governor = new Governor(2, PINNED_QUOTA / 2);
  const quotas = simulateTicks(governor, 600, 20).map((tick) => tick.quota);
  expect(new Set(quotas).size).toBeLessThan(5);
  governor.observe(quotas.at(-1), 500);
  expect(governor.quota).toBeGreaterThan(0.9 * quotas.at(-1));
});

test("a match is pinned until it is given a budget, and records every change of quota", () => {
  const match = new Match(loadShippedLevel("open-field"), 1);
  match.issue({ type: "startWave" });
  for (let tick = 0; tick < 200; tick++) match.tick();
  match.setBudget(0.5);
  match.setBudget(null);
  expect(match.toReplay().commands.slice(1)).toEqual([
    { tick: 200, type: "setQuota", quota: PINNED_QUOTA / 4, budgetMs: 0.5 },
    { tick: 200, type: "setQuota", quota: PINNED_QUOTA },
  ]);
});
