import { expect, test } from "vitest";
import sandbox from "../../../levels/sandbox.json" with { type: "json" };
import {
  DROP_INTERVAL_TICKS,
  MAX_DROPPED,
  Race,
  createRaceLevel,
} from "../../../src/experiments/race/race.ts";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const LEVEL = createRaceLevel(parseLevel(sandbox));

function runRace(planners, ticks, quota = 2000) {
  const matches = planners.map(() => new Match(LEVEL, 1, () => 0));
  const race = new Race(
    matches,
    planners.map((lanes) => ({ lanes })),
    quota,
  );
  repeatWhile(
    () => race.ticks < ticks,
    () => race.tick(),
  );
  return { race, worlds: matches.map(({ world }) => world) };
}

test("a race between identical planners is a tie", () => {
  const { race } = runRace(["viral", "viral"], 1400);
  expect(race.finishedCount).toBeGreaterThan(5);
  expect(race.totals[0]).toEqual({ ...race.totals[1], wins: 0 });
});

test("with the same towers and quota, a planner that ignores damage loses more life and settles sooner", () => {
  const { race, worlds } = runRace(["viral", "shortest"], 1800);
  const [left, right] = worlds.map(({ towers }) => towers.map(({ id, type, cell }) => [id, type, cell]));
  expect(left).toEqual(right);
  expect(left).toHaveLength(LEVEL.towers.length + MAX_DROPPED);
  expect(race.totals[0].lifeLost).toBeLessThan(race.totals[1].lifeLost);
  expect(race.totals[0].wins).toBeGreaterThan(0);
  const [viral, shortest] = race.stats;
  expect(viral.work / 1800).toBeLessThan(2010);
  expect(shortest.settlingTicks[1]).toBeLessThan(viral.settlingTicks[1]);
});

test("every creep plans for itself, so each drop is answered before the next", () => {
  const { race, worlds } = runRace(["viral", "beam"], 1100, 10_000);
  expect(worlds[0].creeps.filter(({ carrier }) => carrier)).toEqual([]);
  expect(worlds[0].towers.map(({ type }) => type)).not.toContain("jammer");
  const { settlingTicks, unsettledCount } = race.stats[1];
  expect(settlingTicks.length).toBeGreaterThan(5);
  expect(unsettledCount).toBe(0);
  expect(Math.max(...settlingTicks)).toBeLessThan(DROP_INTERVAL_TICKS);
});

test("a creep on the cell in one match blocks the build in both", () => {
  const { race, worlds } = runRace(["viral", "shortest"], 10);
  Object.assign(worlds[1].creeps[0], { x: 10.5, y: 4.5 });
  expect(race.build("gun", [10, 4])).toBe("onCreep");
  expect(worlds[0].towers).toHaveLength(LEVEL.towers.length);
});
