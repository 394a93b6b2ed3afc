import { describe, expect, test } from "vitest";
import { hashWorld } from "../../src/sim/world/hash.ts";
import {
  buildTower,
  createLandLevel,
  createWaypointGrid,
  getRouteRows,
  runTicks,
  runUntil,
  spawnCreep,
  startSimulation,
} from "../fixtures/games.ts";

const WAVES = [{ groups: [{ creep: "grunt", toughness: 50 }], reward: 0 }, { groups: [{ creep: "grunt" }] }];
const createLevel = (fields = {}, lines = undefined) =>
  createLandLevel({ gold: 500, waves: WAVES, ...fields }, lines);
const applyAtCell = (sim, type, column, row) => sim.apply({ type, cell: [column, row] });

function expectRefused(sim, command, refusal) {
  const hashBefore = hashWorld(sim.world);
  expect(sim.apply(command)).toBe(refusal);
  expect(hashWorld(sim.world)).toBe(hashBefore);
}
const createWallCommand = (...cell) => ({ type: "build", tower: "wall", cell });

describe("a refused build gives its reason and changes nothing, gold included", () => {
  const terrain = Array(11)
    .fill(".".repeat(21))
    .with(0, `${".".repeat(7)}=#${".".repeat(12)}`);
  test.each([
    ["offField", createWallCommand(21, 3)],
    ["offField", createWallCommand(7.5, 3)],
    ["paving", createWallCommand(7, 0)],
    ["impassable", createWallCommand(8, 0)],
    ["nearStart", createWallCommand(3, 5)],
    ["nearGoal", createWallCommand(18, 4)],
    ["occupied", createWallCommand(12, 0)],
    ["gold", { type: "build", tower: "gun", cell: [8, 8] }],
  ])("%s", (refusal, command) => {
    expectRefused(
      startSimulation(createLevel({ terrain, gold: 49, towers: [{ type: "wall", cell: [12, 0] }] })),
      command,
      refusal,
    );
  });

  test("closing the last gap of a lane", () => {
    const sim = startSimulation(createLevel());
    expect([buildTower(sim, "wall", 10, 1), buildTower(sim, "wall", 10, 5)]).toEqual([null, null]);
    expectRefused(sim, createWallCommand(10, 9), "sealsLane");
  });

  test("building on a creep", () => {
    const sim = startSimulation(createLevel());
    sim.apply({ type: "startWave" });
    runUntil(sim, () => sim.world.creeps[0]?.x > 7.9);
    expectRefused(sim, createWallCommand(7, 5), "onCreep");
    expectRefused(sim, createWallCommand(8, 5), "onCreep");
  });

  test("walling in one walking creep, though the lane stays open", () => {
    const sim = startSimulation(createLevel({}, createWaypointGrid([5, 15], [5, 10])));
    sim.apply({ type: "startWave" });
    runUntil(sim, () => sim.world.creeps[0]?.x > 10.4);
    for (const [column, row] of [
      [11, 5],
      [11, 6],
      [9, 6],
    ])
      expect(buildTower(sim, "wall", column, row)).toBe(null);
    expectRefused(sim, createWallCommand(9, 5), "sealsCreep");
  });
});

test("towers that touch at their corners let nothing slip between them", () => {
  const lines = [
    [
      [8.5, 3.5],
      [8.5, 9.5],
    ],
    [[11.5, 6.5]],
  ];
  const sim = startSimulation(createLandLevel({}, lines));
  const { lattice } = sim.navigators[0];
  expect([buildTower(sim, "wall", 10, 4), buildTower(sim, "wall", 9, 5)]).toEqual([null, null]);
  expect(sim.navigators[0].isLegOpen(lattice.getLegBetween(1, 3))).toBe(false);
  expect(getRouteRows(sim, spawnCreep(sim))).toEqual([9, 6]);
});

test("a tower rises through three levels, each paid for", () => {
  const sim = startSimulation(createLevel());
  buildTower(sim, "gun", 8, 3);
  expect([1, 2, 3].map(() => applyAtCell(sim, "upgrade", 8, 3))).toEqual([null, null, "topLevel"]);
  expect([sim.world.towers[0].level, sim.world.gold]).toEqual([3, 500 - 50 - 55 - 90]);
  sim.world.gold = 60;
  buildTower(sim, "gun", 8, 7);
  expect([applyAtCell(sim, "upgrade", 8, 7), applyAtCell(sim, "upgrade", 9, 9)]).toEqual(["gold", "noTower"]);
});

test("selling between waves fully refunds a tower built since the last wave, and opens its legs at once", () => {
  const sim = startSimulation(createLevel());
  buildTower(sim, "beam", 10, 5);
  applyAtCell(sim, "upgrade", 10, 5);
  applyAtCell(sim, "sell", 10, 5);
  expect([sim.world.gold, sim.world.towers]).toEqual([500, []]);
  expect(sim.navigators[0].goalDistances[0]).toBe(20);
});

test("a tower sold during a wave stops firing, but blocks until the wave ends", () => {
  const sim = startSimulation(createLevel({}, createWaypointGrid([5, 10, 15], [4, 5])));
  buildTower(sim, "gun", 10, 5);
  sim.apply({ type: "startWave" });
  runTicks(sim, 1);
  const [creep] = sim.world.creeps;
  expect(["sell", "sell", "upgrade"].map((type) => applyAtCell(sim, type, 10, 5))).toEqual([
    null,
    "sold",
    "sold",
  ]);
  expect(buildTower(sim, "wall", 10, 4)).toBe("sealsLane");
  runUntil(sim, () => !sim.world.waveRunning);
  expect([creep.life, creep.walked > 20, sim.world.towers]).toEqual([creep.fullLife, true, []]);
  expect(buildTower(sim, "wall", 10, 4)).toBe(null);
});

test("a sandbox's towers are free", () => {
  const sim = startSimulation(createLandLevel({ gold: 0 }));
  expect([
    buildTower(sim, "beam", 8, 3),
    applyAtCell(sim, "upgrade", 8, 3),
    applyAtCell(sim, "sell", 8, 3),
  ]).toEqual([null, null, null]);
  expect(sim.world.gold).toBe(0);
});
