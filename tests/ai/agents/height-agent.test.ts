import { expect, test } from "vitest";
import { Forecast } from "../../../src/ai/forecast/forecast.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { listKnownHazards } from "../../../src/ai/agents/hazards.ts";
import { getGroundHeight } from "../../../src/sim/world/elevation.ts";
import { getGroundAt } from "../../../src/sim/world/level.ts";
import { findTowerAt } from "../../../src/sim/world/world.ts";
import {
  buildTower,
  createLandLevel,
  runTicks,
  runUntil,
  loadShippedLevel,
  spawnCreep,
  startSimulation,
} from "../../fixtures/games.ts";

const createHeightsLevel = (fields = {}) =>
  createLandLevel({ lanes: [{ kind: "heights", start: [0.5, 5.5], goal: [20.5, 5.5] }], ...fields });
const startRavine = () => startSimulation({ ...loadShippedLevel("the-ravine"), waves: [] });

function tracePositions(sim, creep) {
  const points = [];
  runUntil(
    sim,
    () => !sim.world.creeps.includes(creep),
    () => points.push([creep.x, creep.y]),
  );
  return points;
}

test("a climber takes the bridge, and crosses the ravine once the bridge is guarded", () => {
  const sim = startRavine();
  const measureMinHeight = () =>
    Math.min(
      ...tracePositions(sim, spawnCreep(sim, "climber")).map((point) => getGroundHeight(sim.level, ...point)),
    );
  expect(measureMinHeight()).toBeGreaterThan(0.48);
  buildTower(sim, "beam", 17, 4);
  expect(measureMinHeight()).toBeLessThan(0.42);
});

test("a climber avoids a tower that is built ahead of it, as forecast", () => {
  const sim = startSimulation(createHeightsLevel());
  const climber = spawnCreep(sim, "climber");
  runTicks(sim, 30);
  const forecast = new Forecast(sim.level, sim.world, { type: "build", tower: "gun", cell: [12, 6] }).advance(
    1e6,
  );
  const forecastMinY = Math.min(
    ...forecast.creeps[0].route.map((waypoint) => sim.navigators[0].getWaypointPosition(waypoint)[1]),
  );
  buildTower(sim, "gun", 12, 6);
  expect(Math.min(...tracePositions(sim, climber).map(([, y]) => y))).toBeCloseTo(forecastMinY, -0.4);
  expect([forecastMinY < 4.6, climber.life]).toEqual([true, 100]);
});

test("a climber has a route in its first tick, with coarse distant legs that it never walks", () => {
  const sim = startRavine();
  const climber = spawnCreep(sim, "climber");
  const agent = sim.ai.planning.getAgent(climber);
  sim.step();
  expect(agent.coarseLegCount).toBeGreaterThan(2);
  runUntil(
    sim,
    () => climber.route.length === 0,
    () => expect(agent.coarseLegCount).toBeLessThan(Math.max(1, climber.route.length)),
  );
});

test("a tower off its route wakes no climber", () => {
  const sim = startSimulation(createHeightsLevel());
  spawnCreep(sim, "climber");
  runTicks(sim, 5);
  buildTower(sim, "gun", 12, 0);
  expect(sim.ai.planning.awakeCount).toBe(0);
});

test("a slope slows a climber by the factor that its planner expects, uphill or downhill", () => {
  const measureCrossingTicks = (row) => {
    const sim = startSimulation(createHeightsLevel({ heights: [row, row] }));
    return tracePositions(sim, spawnCreep(sim, "climber")).length;
  };
  const expected = (20 + (14 * 20) / 21) / 20;
  expect(measureCrossingTicks([0, 1]) / measureCrossingTicks([0, 0])).toBeCloseTo(expected, 1);
  expect(measureCrossingTicks([1, 0]) / measureCrossingTicks([0, 0])).toBeCloseTo(expected, 1);
});

test.each([[80_000], [500], [0]])(
  "on a quota of %i, with random builds, a climber enters no tower and no water, and arrives",
  (quota) => {
    const sim = startRavine();
    sim.apply({ type: "setQuota", quota });
    const random = new Random(quota);
    for (let tick = 0; tick < 1500 || sim.world.creeps.length > 0; tick++) {
      if (tick < 1500 && tick % 150 === 0) spawnCreep(sim, "climber", 1e6);
      if (tick < 1500 && tick % 4 === 0) buildTower(sim, "wall", random.nextInt(28), random.nextInt(17));
      sim.step();
      const cells = sim.world.creeps.map(({ x, y }) => [Math.floor(x), Math.floor(y)]);
      if (
        tick > 20_000 ||
        cells.some((cell) => findTowerAt(sim.world, cell) || !getGroundAt(sim.level, cell).walkable)
      )
        expect.fail(`tick ${tick}`);
    }
    expect(sim.world.towers.length).toBeGreaterThan(100);
  },
);

test("a build that seals the lane or a climber is refused, and diagonally adjacent towers leave no gap", () => {
  const sim = startSimulation(createHeightsLevel());
  for (let row = 0; row < 10; row++) expect(buildTower(sim, "wall", 10 + (row % 2), row)).toBeNull();
  expect(buildTower(sim, "wall", 10, 10)).toBe("sealsLane");
  const climber = spawnCreep(sim, "climber");
  runUntil(sim, () => climber.x > 6.45);
  Object.assign(climber, {
    x: 6.5,
    y: 7.5,
    route: [sim.navigators[0].toWaypoint([10.5, 10.5]), ...sim.navigators[0].getRouteFromStart().slice(-2)],
  });
  expect(
    [
      [5, 7],
      [6, 6],
      [6, 8],
      [7, 7],
    ].map((cell) => buildTower(sim, "wall", ...cell)),
  ).toEqual([null, null, null, "sealsCreep"]);
});

test("a tower on high ground has a longer range, which the hazards and the planners account for", () => {
  const measureFinalLife = (height, quota) => {
    const sim = startSimulation(
      createLandLevel({
        heights: [
          [height, height],
          [height, height],
        ],
        towers: [{ type: "gun", cell: [10, 8] }],
      }),
    );
    expect(listKnownHazards(sim.level, sim.world.towers)[0].rangeCells).toBeCloseTo(2.4 * (1 + 0.4 * height));
    sim.apply({ type: "setQuota", quota });
    const grunt = spawnCreep(sim);
    tracePositions(sim, grunt);
    return grunt.life;
  };
  expect([measureFinalLife(0, 0), measureFinalLife(1, 0) < 90, measureFinalLife(1, 80_000)]).toEqual([
    100,
    true,
    100,
  ]);
});

test.each([
  [
    {
      heights: [
        [0, 1],
        [0, 1, 0],
      ],
    },
    "heights[1]: has 3 heights, but the first row has 2",
  ],
  [
    {
      heights: [
        [0, 2],
        [0, 1],
      ],
    },
    "heights[0][1]: Too big",
  ],
  [
    { terrain: Array(11).fill(`${".".repeat(10)}~${".".repeat(10)}`) },
    "lanes[0]: water, rock or forest blocks every route",
  ],
  [
    { lanes: [{ kind: "heights", start: [1.2, 1.2], goal: [1.8, 1.8] }] },
    "lanes[0].goal: is in the same cell as the start",
  ],
  [{ waves: [{ groups: [{ creep: "grunt" }] }] }, "is a heights lane, which the grunt cannot take"],
])("an invalid heights level is refused with the cause (%#)", (fields, message) => {
  expect(() => createHeightsLevel(fields)).toThrow(message);
});
