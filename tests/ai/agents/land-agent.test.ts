import { expect, test } from "vitest";
import { createIsolatedProblem } from "../../../src/experiments/lanes/lone-creep.ts";
import { computeTrialLife, createRandomLayout } from "../../../bench/random-layouts.ts";
import { createLanePlanner } from "../../../src/planners/index.ts";
import { writeGenes } from "../../../src/sim/navigation/land/genes.ts";
import { PINNED_QUOTA } from "../../../src/sim/world/time.ts";
import {
  buildTower,
  createLandLevel,
  createWaypointGrid,
  getRouteRows,
  runTicks,
  runUntil,
  loadShippedLevel,
  spawnCreep,
  startSimulation,
} from "../../fixtures/games.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const runUntilSettled = (sim) => runUntil(sim, () => sim.ai.planning.awakeCount === 0);

function countReroutes(sim) {
  const counter = { count: 0 };
  sim.listener = ({ type }) => (counter.count += Number(type === "rerouted"));
  return counter;
}

test("a tower beside a creep's route changes the route in the next tick", () => {
  const sim = startSimulation(createLandLevel());
  const creep = spawnCreep(sim);
  runTicks(sim, 60);
  buildTower(sim, "gun", 10, 3);
  expect(getRouteRows(sim, creep)).toEqual([5, 5, 5]);
  runTicks(sim, 1);
  expect(getRouteRows(sim, creep)[1]).toBe(9);
});

test("cautious creeps take the long safe route on every seed, and a brute the short lethal one", () => {
  const towers = [9, 10, 11].map((column) => ({ type: "beam", cell: [column, 4], level: 3 }));
  for (let seed = 0; seed < 25; seed++) {
    const sim = startSimulation(createLandLevel({ towers }, createWaypointGrid([5, 10, 15], [5, 10])), seed);
    const creeps = ["grunt", "runner", "shielded", "brute"].map((type) => spawnCreep(sim, type));
    runUntil(sim, () => sim.world.creeps.length === 0);
    expect(creeps.map((creep) => creep.life > 0)).toEqual([true, true, true, false]);
  }
});

test("types that resist different towers take different routes", () => {
  const towers = [
    { type: "gun", cell: [10, 1] },
    { type: "cannon", cell: [10, 9] },
  ];
  const sim = startSimulation(createLandLevel({ towers }, createWaypointGrid([10], [2, 8])));
  const creeps = [spawnCreep(sim, "runner"), spawnCreep(sim, "shielded", 60)];
  runUntilSettled(sim);
  expect(creeps.map((creep) => getRouteRows(sim, creep))).toEqual([[8], [2]]);
});

test("each creep plans with its own life: a wounded one avoids a tower that a healthy one passes", () => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "gun", cell: [10, 3] }] }));
  const [healthy, wounded] = [spawnCreep(sim, "grunt", 2000), spawnCreep(sim, "grunt", 2000)];
  wounded.life = 100;
  runUntilSettled(sim);
  expect([getRouteRows(sim, healthy)[1], getRouteRows(sim, wounded)[1]]).toEqual([5, 9]);
});

test("a creep plans again when its life departs from the prediction, and sleeps when it does not", () => {
  const runWithHiddenDamage = (hiddenDamage) => {
    const sim = startSimulation(createLandLevel({ towers: [{ type: "gun", cell: [10, 3] }] }));
    const creep = spawnCreep(sim, "grunt", 2000);
    runTicks(sim, 30);
    creep.life -= hiddenDamage;
    return [sum(runTicks(sim, 200)) > 0, getRouteRows(sim, creep)[0]];
  };
  expect([runWithHiddenDamage(0), runWithHiddenDamage(1900)]).toEqual([
    [false, 5],
    [true, 9],
  ]);
});

test("a creep does not oscillate between two routes of nearly equal fitness, but switches for a 1% gain", () => {
  const alternateBestSide = (life) => {
    const sim = startSimulation(
      createLandLevel({}, [
        ...createWaypointGrid([8], [5]),
        ...createWaypointGrid([12], [3, 7]),
        ...createWaypointGrid([16], [5]),
      ]),
    );
    const creep = spawnCreep(sim, "grunt", life);
    const reroutes = countReroutes(sim);
    let gain;
    for (let move = 0; move < 20; move++) {
      const cell = [12, move % 2 ? 8 : 2];
      expect(buildTower(sim, "gun", ...cell)).toBe(null);
      expect(sum(runTicks(sim, 10))).toBeGreaterThan(0);
      const [upper, lower] = [0, 1].map((side) =>
        createIsolatedProblem(sim, creep).fitness(Uint8Array.of(0, side, 0)),
      );
      gain = upper / lower - 1;
      sim.apply({ type: "sell", cell });
    }
    return { gain, reroutes: reroutes.count };
  };
  expect(alternateBestSide(25_000)).toEqual({ gain: expect.closeTo(0.002, 3), reroutes: 0 });
  expect(alternateBestSide(5000)).toEqual({ gain: expect.closeTo(0.01, 2.5), reroutes: 19 });
});

test("a creep returns to the shorter route once it is reopened", () => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "wall", cell: [10, 5] }] }));
  const brute = spawnCreep(sim, "brute");
  runUntilSettled(sim);
  sim.apply({ type: "sell", cell: [10, 5] });
  runUntilSettled(sim);
  expect(getRouteRows(sim, brute)).toEqual([5, 5, 5]);
});

test("a tower wakes only the creeps that have yet to pass it", () => {
  const sim = startSimulation(createLandLevel());
  spawnCreep(sim);
  runTicks(sim, 500);
  spawnCreep(sim);
  runUntilSettled(sim);
  buildTower(sim, "gun", 5, 3);
  expect(sim.ai.planning.awakeCount).toBe(1);
});

test("planning stays within the quota, and repays each tick's overrun", () => {
  const quota = 5000;
  const sim = startSimulation(loadShippedLevel("sandbox"));
  for (const command of [
    { type: "setCrowd", size: 200 },
    { type: "setQuota", quota },
  ])
    sim.apply(command);
  const work = runTicks(sim, 600);
  // The last turn of a tick may be a creep's first, whose set-up of 3,000 comes on top.
  expect(Math.max(...work)).toBeLessThan(quota + 3500);
  const busyTickWork = work.slice(10, 70);
  expect(sum(busyTickWork) / busyTickWork.length / quota).toBeCloseTo(1, 1.7);
});

test("a crowd is back within 1% of its optimum 15 ticks after a drop, on the pinned quota", () => {
  const level = createRandomLayout({ lines: 8, waypoints: 5, towers: 14 }, 2);
  const sim = startSimulation(level);
  const types = ["grunt", "runner", "shielded"];
  const lives = types.map((type) => computeTrialLife(level, type));
  for (let i = 0; i < 150; i++) {
    spawnCreep(sim, types[i % 3], lives[i % 3]);
    runTicks(sim, 2);
  }
  const { lattice } = sim.navigators[0];
  const isNearOptimum = (creep) => {
    const problem = createIsolatedProblem(sim, creep);
    const exhaustive = createLanePlanner(problem, { planner: "exhaustive" });
    exhaustive.advance(Infinity);
    return (
      problem.fitness(writeGenes(lattice, creep.route, new Uint8Array(8))) >= 0.99 * exhaustive.bestFitness
    );
  };
  const cell = lattice.getWaypointPosition(sim.world.creeps.at(-1).route.at(-3)).map(Math.floor);
  expect(buildTower(sim, "beam", ...cell)).toBe(null);
  const suboptimalCreeps = sim.world.creeps.filter((creep) => !isNearOptimum(creep));
  expect(sum(runTicks(sim, 15))).toBeLessThan(15.1 * PINNED_QUOTA);
  expect(suboptimalCreeps.length).toBeGreaterThan(50);
  expect(suboptimalCreeps.filter(isNearOptimum).length / suboptimalCreeps.length).toBeGreaterThanOrEqual(0.9);
});

test("a creep on a low quota takes no random route during its planner's baseline searches", () => {
  const sim = startSimulation(loadShippedLevel("sandbox"));
  sim.apply({ type: "setQuota", quota: 1500 });
  sim.apply({ type: "setCrowd", size: 375 });
  const fitnessRatios = [];
  sim.listener = ({ type, creep }) => {
    if (type !== "rerouted") return;
    const problem = createIsolatedProblem(sim, creep);
    const additive = createLanePlanner(problem, { planner: "additive" });
    additive.advance(Infinity);
    const genes = writeGenes(sim.navigators[0].lattice, creep.route, additive.best.slice());
    fitnessRatios.push(problem.fitness(genes) / additive.bestFitness);
  };
  runTicks(sim, 1200);
  expect(fitnessRatios.length).toBeGreaterThan(5);
  expect(fitnessRatios.filter((ratio) => ratio < 0.9).length).toBe(0);
});
