import { expect } from "vitest";
import { playBot } from "../../../src/bots/bots.ts";
import { CellGrid } from "../../../src/levels/cell-grid.ts";
import { findBuildSites } from "../../../src/levels/tuning/trial-defence.ts";
import { Forecast } from "../../../src/ai/forecast/forecast.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { createWorld } from "../../../src/sim/world/create-world.ts";
import { LIMITS } from "../../../src/sim/world/limits.ts";

export function playToOutcome(level, bot) {
  const match = new Match(level, 1);
  playBot(match, bot, LIMITS.ticks);
  return match.world.outcome;
}

export function expectPlayable(level) {
  expect([playToOutcome(level, "idle"), playToOutcome(level, "herder")]).toEqual(["lost", "won"]);
  const forecastRoutes = (command) =>
    new Forecast(level, createWorld(level, 1), command)
      .advance(1e8)
      .upcomingCreeps.map(({ route }) => route)
      .join(" ");
  const [initialRoutes, cellGrid] = [forecastRoutes(null), new CellGrid(level.width, level.height)];
  const changesRoutes = (site) =>
    forecastRoutes({ type: "build", tower: "gun", cell: cellGrid.toCell(site) }) !== initialRoutes;
  expect(findBuildSites(level).some(changesRoutes), "a tower changes a route").toBe(true);
}
