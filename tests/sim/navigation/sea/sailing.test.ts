import { describe, expect, test } from "vitest";
import { Random } from "../../../../src/planners/core/random.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../../../src/sim/content/creeps.ts";
import { TOWER_TYPES } from "../../../../src/sim/content/towers.ts";
import { isWaterAt } from "../../../../src/sim/world/level.ts";
import { moveVessel } from "../../../../src/sim/navigation/sea/sailing.ts";
import { getSea } from "../../../../src/sim/navigation/sea/sea.ts";
import { TICKS_PER_SECOND } from "../../../../src/sim/world/time.ts";
import { createStraitLevel } from "../../../fixtures/coast.ts";
import {
  buildTower,
  runUntil,
  loadShippedLevel,
  spawnCreep,
  startSimulation,
} from "../../../fixtures/games.ts";

const computeHeadingDifference = (a, b) =>
  Math.abs(
    Math.atan2(
      a.headingX * b.headingY - a.headingY * b.headingX,
      a.headingX * b.headingX + a.headingY * b.headingY,
    ),
  );

/** A copy of the ship at each tick of its route. */
function recordShipStates(sim, ship, onTick = () => {}) {
  const states = [{ ...ship }];
  runUntil(
    sim,
    () => !sim.world.creeps.includes(ship),
    () => {
      states.push({ ...ship });
      onTick();
    },
  );
  return states;
}

describe.each(CREEP_TYPES_BY_LANE_KIND.sea)("a %s", (type) => {
  test.each([1, 2, 3, 4])(
    "arrives without touching land or turning too fast, as towers come and go (seed %i)",
    (seed) => {
      const level = { ...loadShippedLevel("headlands"), waves: [] };
      const sim = startSimulation(level);
      const random = new Random(`towers ${seed}`);
      const states = recordShipStates(sim, spawnCreep(sim, type, 1e6), () => {
        const { tick, towers } = sim.world;
        if (tick > 1500 || tick % 8 !== 0) return;
        buildTower(
          sim,
          TOWER_TYPES[random.nextInt(TOWER_TYPES.length)],
          random.nextInt(level.width),
          random.nextInt(level.height),
        );
        if (towers.length > 8) sim.apply({ type: "sell", cell: towers[0].cell });
      });
      expect(states.at(-1).route).toEqual([]);
      const offsets = [-0.2, 0.2].flatMap((dx) => [-0.2, 0.2].map((dy) => [dx, dy]));
      expect(
        states.filter(({ x, y }) => offsets.some(([dx, dy]) => !isWaterAt(level, x + dx, y + dy))),
      ).toEqual([]);
      const turns = states.slice(1).map((state, tick) => computeHeadingDifference(state, states[tick]));
      expect(Math.max(...turns)).toBeLessThanOrEqual(CREEPS[type].radiansPerSecond / TICKS_PER_SECOND);
    },
  );

  test("slows for a hairpin in a channel one cell wide, and gets round it", () => {
    const terrain = ["~~~~~~~.", "......~.", "~~~~~~~.", "........"];
    const sim = startSimulation(createStraitLevel({ terrain }, { start: [0.5, 0.5], goal: [0.5, 2.5] }));
    const states = recordShipStates(sim, spawnCreep(sim, type));
    expect(states.at(-1).route).toEqual([]);
    expect(Math.min(...states.map(({ pace }) => pace))).toBeLessThan(0.7);
    expect(states.at(-1).pace).toBe(1);
  });

  test("reaches a waypoint close by, whatever its heading and pace", () => {
    const sea = getSea(loadShippedLevel("headlands"));
    const goal = sea.findNearestWater([4, 8], 2);
    const [x, y] = sea.getCellCentre(goal);
    const { cellsPerSecond, radiansPerSecond } = CREEPS[type];
    const random = new Random("close by");
    const ticks = Array.from({ length: 400 }, () => {
      const [angle, distance] = [2 * Math.PI * random.nextFloat(), 0.001 ** random.nextFloat()];
      const heading = { headingX: Math.cos(angle), headingY: Math.sin(angle) };
      const ship = { x: x - distance, y, route: [goal], pace: random.nextFloat(), ...heading };
      let tick = 0;
      for (; ship.route.length > 0 && tick < 2000; tick++)
        moveVessel(sea, ship, cellsPerSecond / TICKS_PER_SECOND, radiansPerSecond);
      return tick;
    });
    expect(Math.max(...ticks)).toBeLessThan(10 * TICKS_PER_SECOND);
  });

  test("rounds an island without zig-zag: it turns one way only", () => {
    const sim = startSimulation(createStraitLevel());
    const states = recordShipStates(sim, spawnCreep(sim, type));
    const totalTurnRadians = states
      .slice(1)
      .reduce((sum, state, tick) => sum + computeHeadingDifference(state, states[tick]), 0);
    expect(totalTurnRadians).toBeGreaterThan(0.3);
    expect(totalTurnRadians).toBeCloseTo(computeHeadingDifference(states[0], states.at(-1)), 1);
  });
});
