import { expect, test } from "vitest";
import { WaveForecast } from "../../src/ai/forecast/wave-forecast.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { runTicks, runUntil, loadShippedLevel, startSimulation } from "../fixtures/games.ts";
import {
  MIXED_DEFENCE,
  MIXED_WAVE,
  startFirstWave,
  SMALL_QUOTA,
  createWaveLevel,
} from "../fixtures/waves.ts";
import { repeatUntil } from "../fixtures/loops.ts";

const LEVEL = createWaveLevel([MIXED_WAVE], MIXED_DEFENCE);
const BUILD = { type: "build", tower: "cannon", cell: [15, 4] };
const getPlan = ({ assault, strains }) => [
  assault.squads.map(({ orders, strain }) => [orders, strain]),
  strains,
];

function runForecast({ level, world }, command, slice = 3333) {
  const hash = hashWorld(world);
  const forecast = new WaveForecast(level, world, command);
  repeatUntil(
    () => forecast.isSettled,
    () => forecast.advance(slice),
  );
  expect(hashWorld(world)).toBe(hash);
  return forecast;
}

test.each([null, BUILD])(
  "the forecast's opening plan is the one played, route by route and in its order (%#)",
  (command) => {
    const sim = startSimulation(LEVEL);
    sim.apply({ type: "setQuota", quota: SMALL_QUOTA });
    const forecast = runForecast(sim, command);
    runTicks(sim, 45);
    for (const nextCommand of [command, { type: "startWave" }])
      if (nextCommand) expect(sim.apply(nextCommand)).toBeNull();
    const entryRoutes = new Map();
    runUntil(
      sim,
      () => sim.world.arrivals.length === 0,
      () =>
        sim.world.creeps.forEach(
          ({ squad, route }) => entryRoutes.has(squad) || entryRoutes.set(squad, route),
        ),
    );
    expect(getPlan(sim.world)).toEqual(getPlan(forecast.sim.world));
    expect([...entryRoutes]).toEqual(forecast.upcomingCreeps.map(({ squad, route }) => [squad, route]));
    // The search improved on the baseline plan.
    expect(forecast.search.best.score).toBeGreaterThan(forecast.search.baselinePlan.score);
  },
);

test("the forecast's opening plan is the one played with ships, climbers and a patrol boat", () => {
  const shipped = loadShippedLevel("last-stand");
  const sim = startSimulation({ ...shipped, wavePlanner: "viral", gold: 10_000 });
  for (let cellIndex = 0; cellIndex < shipped.width * shipped.height; cellIndex += 7)
    ["harbour", "gun"].some(
      (tower) =>
        !sim.apply({
          type: "build",
          tower,
          cell: [cellIndex % shipped.width, Math.floor(cellIndex / shipped.width)],
        }),
    );
  expect(sim.world.towers.some(({ boat }) => boat)).toBe(true);
  sim.apply({ type: "setQuota", quota: 20_000 });
  const forecast = runForecast(sim, null);
  sim.apply({ type: "startWave" });
  runUntil(sim, () => !sim.world.assault.isMustering);
  expect(getPlan(sim.world)).toEqual(getPlan(forecast.sim.world));
  expect(forecast.search.rolloutCount).toBeGreaterThan(50);
});

test("in mid-wave, WaveForecast gives the first replan after a drop", () => {
  const changes = [0, 2, 4, 8, 10].map((row) => {
    const sim = startFirstWave(LEVEL);
    sim.apply({ type: "setQuota", quota: 40_000 });
    runTicks(sim, 10);
    const drop = { type: "build", tower: "beam", cell: [15, row] };
    const [before, forecast] = [JSON.stringify(getPlan(sim.world)), runForecast(sim, drop)];
    expect(sim.apply(drop)).toBeNull();
    runUntil(sim, () => sim.world.assault.replansDue === 1);
    expect(getPlan(sim.world)).toEqual(getPlan(forecast.sim.world));
    return JSON.stringify(getPlan(sim.world)) !== before;
  });
  expect(changes).toContain(true);
});
