import { expect, test } from "vitest";
import { stepCombat } from "../../../../src/sim/combat/combat.ts";
import { isWaterAt } from "../../../../src/sim/world/level.ts";
import { generatePatrolCycle } from "../../../../src/sim/navigation/sea/patrol.ts";
import { getSea } from "../../../../src/sim/navigation/sea/sea.ts";
import { createStraitLevel } from "../../../fixtures/coast.ts";
import {
  buildTower,
  createLandLevel,
  runTicks,
  spawnCreep,
  startSimulation,
} from "../../../fixtures/games.ts";
import { repeatWhile } from "../../../fixtures/loops.ts";

test("a harbour needs a shore, and no tower stands on water", () => {
  const sim = startSimulation(
    createStraitLevel({ terrain: [...Array(4).fill(".".repeat(21)), ...Array(5).fill("~".repeat(21))] }),
  );
  expect(buildTower(sim, "harbour", 10, 0)).toBe("inland");
  expect(buildTower(sim, "gun", 10, 4)).toBe("water");
  expect(buildTower(sim, "harbour", 10, 3)).toBeNull();
  expect(buildTower(startSimulation(createLandLevel()), "harbour", 10, 3)).toBe("inland");
});

test("a boat sails out and back for ever, on water, and goes when its harbour is sold", () => {
  const sim = startSimulation(createStraitLevel());
  buildTower(sim, "harbour", 10, 0);
  const { boat } = sim.world.towers[0];
  const ends = [];
  for (let tick = 0; tick < 1800; tick++) {
    sim.step();
    expect(isWaterAt(sim.level, boat.x, boat.y)).toBe(true);
    if (boat.route[0] !== ends.at(-1)) ends.push(boat.route[0]);
  }
  expect(ends.slice(0, 6)).toEqual([1, 0, 1, 0, 1, 0].map((end) => boat.beat[end]));
  sim.apply({ type: "sell", cell: [10, 0] });
  expect(sim.world.towers).toEqual([]);
});

test("the patrol that ships predict matches the boat's actual poses", () => {
  const sim = startSimulation(createStraitLevel());
  buildTower(sim, "harbour", 10, 0);
  const { boat } = sim.world.towers[0];
  const patrolPoses = [...generatePatrolCycle(getSea(sim.level), boat.beat)];
  const computePoseDistance = (a, b) =>
    Math.hypot(a.x - b.x, a.y - b.y, a.headingX - b.headingX, a.headingY - b.headingY);
  expect(computePoseDistance(patrolPoses[0], patrolPoses.at(-1))).toBeLessThan(0.3);
  runTicks(sim, 1800);
  for (let tick = 0; tick < patrolPoses.length; tick++) {
    sim.step();
    expect(Math.min(...patrolPoses.map((pose) => computePoseDistance(pose, boat)))).toBeLessThan(0.3);
  }
});

test.each([
  ["ahead", [2, 0], 1],
  ["50° off the bow", [1.29, 1.53], 1],
  ["70° off the bow", [0.68, 1.88], 0],
  ["astern", [-1, 0], 0],
  ["ahead but out of range", [3, 0], 0],
])("a boat's guns, at a ship %s", (_, [dx, dy], shots) => {
  const sim = startSimulation(createStraitLevel());
  buildTower(sim, "harbour", 10, 0);
  Object.assign(sim.world.towers[0].boat, { x: 5, y: 2, headingX: 1, headingY: 0 });
  Object.assign(spawnCreep(sim, "skiff"), { x: 5 + dx, y: 2 + dy });
  stepCombat(sim);
  expect(sim.world.shots).toHaveLength(shots);
});

test("shore towers reach ships, and an ironclad's armour stops most of a gun's damage", () => {
  const measureDamage = (type) => {
    const sim = startSimulation(createStraitLevel({ towers: [{ type: "gun", cell: [10, 4] }] }));
    sim.apply({ type: "setQuota", quota: 0 });
    const ship = spawnCreep(sim, type, 1000);
    repeatWhile(
      () => ship.life === 1000,
      () => runTicks(sim, 1),
    );
    return 1000 - ship.life;
  };
  expect(measureDamage("ironclad") / measureDamage("skiff")).toBeCloseTo(0.35);
});
