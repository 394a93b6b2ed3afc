import { expect, test } from "vitest";
import { createIsolatedProblem, createLoneCreep } from "../../../src/experiments/lanes/lone-creep.ts";
import { computeTrialLife, createRandomLayout } from "../../../bench/random-layouts.ts";
import { BENCHMARK_CREEPS } from "../../../src/sim/content/creeps.ts";
import { writeGenes } from "../../../src/sim/navigation/land/genes.ts";
import { createLandLevel, runTicks, runUntil, spawnCreep, startSimulation } from "../../fixtures/games.ts";

function predictLifeAtGoal(sim, creep) {
  const { lattice } = sim.navigators[0];
  const problem = createIsolatedProblem(sim, creep);
  problem.fitness(writeGenes(lattice, creep.route, new Uint8Array(lattice.lineCount)));
  return Math.max(0, problem.lifeAtGoal);
}

/** For each layout: how far the life predicted after `ticks` is from the life at the goal, as a share of full life. */
function measurePredictionErrors(type, towers, ticks, isPlanning) {
  return [...Array(30).keys()].flatMap((seed) => {
    const level = createRandomLayout({ lines: 8, waypoints: 5, towers }, seed);
    const life = computeTrialLife(level, type);
    if (life === null) return [];
    const { sim, creep } = createLoneCreep(level, type, life, seed);
    if (!isPlanning) sim.apply({ type: "setQuota", quota: 0 });
    runTicks(sim, ticks);
    const predicted = predictLifeAtGoal(sim, creep);
    runUntil(sim, () => sim.world.creeps.length === 0);
    return Math.abs(predicted - Math.max(0, creep.life)) / life;
  });
}

const CASES = [
  ["on its own route among 6 towers", 6, 2, true],
  ["on its own route among 14 towers", 14, 2, true],
  ["on the shortest route, through the thick of them", 14, 0, false],
  ["from mid-lane, with the effects that it has by then", 14, 300, false],
];

test.each(BENCHMARK_CREEPS.flatMap((type) => CASES.map((testCase) => [type, ...testCase])))(
  "a lone %s's life at the goal, %s, is predicted within a twentieth of full life on average",
  (type, _, ...trial) => {
    const errors = measurePredictionErrors(type, ...trial);
    expect(errors.length).toBeGreaterThan(25);
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThanOrEqual(0.05);
  },
);

const evaluateRoute = (type, life, towers, route) => {
  const sim = startSimulation(createLandLevel({ towers }));
  const problem = createIsolatedProblem(sim, spawnCreep(sim, type, life));
  return {
    fitness: problem.fitness(Uint8Array.from(route)),
    life: problem.lifeAtGoal,
    distance: problem.distanceAtGoal,
  };
};
const GUNS = [
  { type: "gun", cell: [8, 4] },
  { type: "gun", cell: [12, 2] },
];

test("a grunt's fitness is the paper's: life left ÷ distance", () => {
  const { fitness, life, distance } = evaluateRoute("grunt", 100, GUNS, [1, 1, 1]);
  expect([fitness, distance, life < 50]).toEqual([life / distance, 20, true]);
});

test("every survivor outranks every doomed route, those rank by overkill, and a blocked route comes last", () => {
  const towers = [...GUNS, { type: "wall", cell: [15, 9] }];
  const ranks = [
    [2, 2, 1],
    [1, 1, 1],
    [1, 1, 0],
    [2, 2, 2],
  ].map((route) => evaluateRoute("grunt", 30, towers, route).fitness);
  expect(ranks.map(Math.sign)).toEqual([1, -1, -1, -1]);
  expect(ranks).toEqual([...new Set(ranks)].sort((a, b) => b - a));
});

test("a route's fitness holds steady as the creep walks it", () => {
  const sim = startSimulation(createLandLevel());
  const creep = spawnCreep(sim);
  runTicks(sim, 300);
  expect(createIsolatedProblem(sim, creep).fitness(Uint8Array.of(1, 1, 1))).toBeCloseTo(100 / 20, 9);
});
