// A quick part of `npm run balance`.
import { expect, test } from "vitest";
import playGame from "../../bench/balance/games.ts";
import { CAMPAIGN } from "../../src/levels/campaign/campaign.ts";
import { findGroundRefusal } from "../../src/sim/building/building.ts";
import { LandNavigator } from "../../src/sim/navigation/land/land-navigator.ts";
import { loadShippedLevel } from "../fixtures/games.ts";

const playLevel = (id, bot, options = {}) => playGame({ id, bot, seed: 1, ...options });

test.each(CAMPAIGN)("an idle player loses %s, even to an enemy with a low quota", (id) => {
  expect(playLevel(id, "idle", { quota: 2000 }).won).toBe(false);
});

test("on open-field, the herder bot wins and the nest and ambush bots lose", () => {
  expect(["herder", "nest", "ambush"].map((bot) => playLevel("open-field", bot).won)).toEqual([
    true,
    false,
    false,
  ]);
});

test("a defence that wins with the wave planner off loses with it on", () => {
  const plannerOffResult = playLevel("two-lanes", "prebuilder", { changes: { wavePlanner: "off" } });
  expect([plannerOffResult.won, playLevel("two-lanes", plannerOffResult.purchases).won]).toEqual([
    true,
    false,
  ]);
  expect(plannerOffResult.secondRouteShare).toBeGreaterThan(0.1);
});

test("on the headlands a static defence beats only an enemy that ignores fire", () => {
  expect([false, true].map((heedless) => playLevel("headlands", "static", { heedless }).won)).toEqual([
    false,
    true,
  ]);
});

test("three guns, one of them by each road, hold the first level", () => {
  const towers = [
    [7, 3],
    [7, 7],
    [9, 3],
  ].map((cell) => ({ type: "gun", cell, level: 1 }));
  const { won, livesLost } = playLevel("first-light", "idle", { changes: { towers } });
  expect([won, livesLost <= 5]).toEqual([true, true]);
});

test("the funnel bot's walls cannot force all creeps onto one route on open-field", () => {
  const { towers, secondRouteShare } = playLevel("open-field", "funnel", { changes: { wavePlanner: "off" } });
  expect(towers.filter(({ type }) => type === "wall").length).toBeGreaterThan(1);
  expect(secondRouteShare).toBeGreaterThan(0.05);
});

test.each(CAMPAIGN.slice(1).filter((id) => loadShippedLevel(id).lanes[0].kind === "land"))(
  "paving keeps two routes open on %s that share no waypoint, though every other cell holds a tower",
  (id) => {
    const level = loadShippedLevel(id);
    const cells = level.terrain.flatMap((row, y) => [...row].map((_, x) => [x, y]));
    const buildable = cells.filter((cell) => !findGroundRefusal(level, cell));
    level.lanes.forEach(({ kind }, lane) => {
      if (kind !== "land") return;
      const navigator = new LandNavigator(level, lane, buildable);
      expect(navigator.isOpen).toBe(true);
      const firstRoute = navigator.getRouteFromStart().slice(0, -1);
      for (const waypoint of firstRoute)
        navigator.block(navigator.lattice.getWaypointPosition(waypoint).map(Math.floor));
      expect(navigator.isOpen).toBe(true);
    });
  },
);
