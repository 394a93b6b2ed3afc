import { expect, test } from "vitest";
import { Forecast } from "../../src/ai/forecast/forecast.ts";
import { Match } from "../../src/match/loop/match.ts";
import { PlayerSession } from "../../src/match/session/player-session.ts";
import { findRefusedCells } from "../../src/match/session/refused-cells.ts";
import { findBuildRefusal } from "../../src/sim/building/building.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import {
  buildTower,
  createLandLevel,
  getRouteRows,
  runTicks,
  loadShippedLevel,
  spawnCreep,
  startSimulation,
} from "../fixtures/games.ts";
import { repeatWhile } from "../fixtures/loops.ts";

const GUN = { type: "build", tower: "gun", cell: [10, 3] };
const getRoutes = (forecast) => forecast.creeps.map((creep) => creep.route);

test("Forecast shows the route that the creep takes after the command", () => {
  const sim = startSimulation(createLandLevel());
  const creep = spawnCreep(sim);
  runTicks(sim, 60);
  const forecast = new Forecast(sim.level, sim.world, GUN).advance(Infinity);
  expect(forecast.creeps[0].route).not.toEqual(creep.route);
  sim.apply(GUN);
  runTicks(sim, 3);
  expect(forecast.creeps[0].route).toEqual(creep.route);
});

test("between waves, Forecast shows the toughest creep of each type in the next wave", () => {
  const groups = [{ creep: "grunt" }, { creep: "grunt", toughness: 2 }, { creep: "brute" }];
  const sim = startSimulation(createLandLevel({ waves: [{ groups }, { groups: [{ creep: "runner" }] }] }));
  const forecast = new Forecast(sim.level, sim.world, GUN).advance(Infinity);
  const upcomingCreeps = forecast.upcomingCreeps.map((upcomingCreep) => [
    upcomingCreep.type,
    upcomingCreep.life,
    getRouteRows(sim, upcomingCreep)[1],
  ]);
  expect(upcomingCreeps).toEqual([
    ["grunt", 200, 9],
    ["brute", 480, 5],
  ]);
});

test("Forecast gives the same routes however its work is sliced", () => {
  const sim = startSimulation(loadShippedLevel("sandbox"));
  runTicks(sim, 400);
  const [unsliced, sliced] = [1, 2].map(() => new Forecast(sim.level, sim.world, GUN));
  unsliced.advance(37 * 777);
  for (let slice = 0; slice < 37; slice++) sliced.advance(777);
  expect([unsliced.isSettled, getRoutes(sliced)]).toEqual([false, getRoutes(unsliced)]);
});

test("forecasting never changes the world", () => {
  const level = loadShippedLevel("sandbox");
  const watched = new PlayerSession(level, 1);
  const unwatched = new Match(level, 1);
  watched.match.setBudget(null);
  watched.toggleTool("cannon");
  let forecastFrameCount = 0;
  for (let frame = 0; frame < 400; frame++) {
    watched.pointer = [4 + ((frame >> 2) % 20), 3 + ((frame >> 3) % 11)];
    watched.loop.paused = frame % 50 > 40;
    watched.advanceFrame(1000 / 60);
    forecastFrameCount += Number(watched.preview.shown !== null);
  }
  repeatWhile(
    () => unwatched.world.tick < watched.match.world.tick,
    () => unwatched.tick(),
  );
  expect(forecastFrameCount).toBeGreaterThan(300);
  expect(hashWorld(watched.match.world)).toBe(hashWorld(unwatched.world));
});

test("while paused, the displayed routes react to a new tower before the world's routes do", () => {
  const session = new PlayerSession(createLandLevel(), 1);
  const { sim } = session.match;
  const creep = spawnCreep(sim);
  session.loop.paused = true;
  session.toggleTool("gun");
  session.click([10, 3]);
  for (let frame = 0; frame < 200; frame++) session.advanceFrame(16);
  expect([getRouteRows(sim, creep)[1], getRouteRows(sim, session.forecaster.shown.creeps[0])[1]]).toEqual([
    5, 9,
  ]);
});

test("the cells marked as refused are just those where a build is refused, with the same reason", () => {
  const sim = startSimulation(createLandLevel());
  for (const row of [1, 5]) buildTower(sim, "wall", 10, row);
  const expected = [...Array(21 * 11).keys()]
    .map((index) => [index % 21, Math.floor(index / 21)])
    .map((cell) => ({ cell, refusal: findBuildRefusal(sim, "wall", cell) }))
    .filter(({ refusal }) => refusal && refusal !== "occupied");
  expect(findRefusedCells(sim, "wall")).toEqual(expected);
  expect(expected).toContainEqual({ cell: [10, 9], refusal: "sealsLane" });
});
