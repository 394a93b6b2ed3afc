import { expect, test } from "vitest";
import { Forecast } from "../../src/ai/forecast/forecast.ts";
import {
  buildTower,
  createLandLevel,
  getRouteRows,
  runTicks,
  runUntil,
  spawnCreep,
  startSimulation,
} from "../fixtures/games.ts";

const STRAIGHT = [5, 5, 5];

test("a mine blocks nothing and is unknown until it explodes, and then the next creep avoids it", () => {
  const sim = startSimulation(createLandLevel());
  const first = spawnCreep(sim);
  expect(buildTower(sim, "mine", 10, 5)).toBeNull();
  runTicks(sim, 200);
  const second = spawnCreep(sim);
  runTicks(sim, 10);
  expect([getRouteRows(sim, first), getRouteRows(sim, second), sim.ai.planning.awakeCount]).toEqual([
    [5, 5],
    STRAIGHT,
    0,
  ]);
  runUntil(sim, () => first.life < 100);
  runTicks(sim, 5);
  expect(first.life).toBe(45);
  expect(getRouteRows(sim, second).at(-2)).not.toBe(5);
});

test("a mine may go on paving, and is forgotten when the wave ends", () => {
  const terrain = Array(11).fill("=".repeat(21));
  const sim = startSimulation(
    createLandLevel({ terrain, waves: Array(2).fill({ groups: [{ creep: "grunt" }] }) }),
  );
  expect([buildTower(sim, "gun", 10, 5), buildTower(sim, "mine", 10, 5)]).toEqual(["paving", null]);
  sim.apply({ type: "startWave" });
  runUntil(sim, () => sim.world.towers[0].isKnown);
  runUntil(sim, () => !sim.world.waveRunning);
  expect(getRouteRows(sim, new Forecast(sim.level, sim.world, null).advance(1e6).upcomingCreeps[0])).toEqual(
    STRAIGHT,
  );
});

test("a wave that is called early knows of no mine, and a sandbox's crowd forgets in time", () => {
  const towers = [{ type: "mine", cell: [7, 5] }];
  const [game, sandbox] = [{ waves: Array(2).fill({ groups: [{ creep: "brute" }] }) }, {}].map((fields) =>
    startSimulation(createLandLevel({ towers, ...fields })),
  );
  game.apply({ type: "startWave" });
  spawnCreep(sandbox);
  for (const sim of [game, sandbox]) runUntil(sim, () => sim.world.towers[0].isKnown);
  game.apply({ type: "startWave" });
  runTicks(sandbox, 840);
  expect([game, sandbox].map((sim) => sim.world.towers[0].isKnown)).toEqual([false, false]);
});

test("a mine that explodes within a jammer's range stays unknown", () => {
  const sim = startSimulation(
    createLandLevel({
      towers: [
        { type: "mine", cell: [10, 5] },
        { type: "jammer", cell: [10, 4] },
      ],
    }),
  );
  const creeps = [0, 1].map(() => [spawnCreep(sim), runTicks(sim, 400)][0]);
  expect(creeps.map((creep) => creep.life)).toEqual([45, 45]);
});

test("a jammed creep keeps its stale route, as the forecast says, and replans once it is clear", () => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "jammer", cell: [4, 4] }] }));
  const creep = spawnCreep(sim);
  runUntil(sim, () => creep.x > 3);
  const command = { type: "build", tower: "gun", cell: [15, 4] };
  expect(getRouteRows(sim, new Forecast(sim.level, sim.world, command).advance(1e6).creeps[0])).toEqual(
    STRAIGHT,
  );
  sim.apply(command);
  runUntil(
    sim,
    () => creep.x > 6.3,
    () => expect(getRouteRows(sim, creep).at(-1)).toBe(5),
  );
  runUntil(sim, () => creep.x > 6.7);
  expect(getRouteRows(sim, creep).at(-1)).not.toBe(5);
});

test("a jammed creep still goes round a tower that is built on its leg", () => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "jammer", cell: [6, 3], level: 3 }] }));
  const creep = spawnCreep(sim);
  runUntil(sim, () => creep.x > 6);
  buildTower(sim, "wall", 7, 5);
  expect(sim.ai.planning.isSuspended(creep)).toBe(true);
  runUntil(
    sim,
    () => creep.route.length === 0,
    () => expect([Math.floor(creep.x), Math.floor(creep.y)]).not.toEqual([7, 5]),
  );
});

test("a carrier gives its route to an adjacent creep, which replans once the carrier dies", () => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "gun", cell: [15, 4] }] }));
  const infected = [];
  sim.listener = (event) => event.type === "infected" && infected.push(event.creep);
  const [carrier, brute] = [spawnCreep(sim, "carrier", 100), spawnCreep(sim, "brute", 1000)];
  runTicks(sim, 45);
  expect(getRouteRows(sim, carrier)).not.toEqual(STRAIGHT);
  expect([infected, brute.route, brute.carrier]).toEqual([[brute], carrier.route, carrier.id]);
  carrier.life = 0;
  runTicks(sim, 45);
  expect([brute.carrier, getRouteRows(sim, brute)]).toEqual([0, STRAIGHT]);
});

test("enemies that are made heedless walk straight through fire", () => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "gun", cell: [10, 4] }] }));
  sim.apply({ type: "setTuning", tuning: { heedless: true } });
  const creep = spawnCreep(sim);
  runTicks(sim, 30);
  expect(getRouteRows(sim, creep)).toEqual(STRAIGHT);
});
