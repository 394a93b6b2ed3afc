import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRandomLayout } from "../../../../bench/random-layouts.ts";
import { BENCHMARK_CREEPS } from "../../../../src/sim/content/creeps.ts";
import { PINNED_QUOTA } from "../../../../src/sim/world/time.ts";
import {
  buildTower,
  createLandLevel,
  createWaypointGrid,
  getRouteRows,
  runTicks,
  runUntil,
  spawnCreep,
  startSimulation,
} from "../../../fixtures/games.ts";

/** Checks the creeps' actual positions, independently of the routes and geometry that the rules use. */
function expectNoCreepInATower({ world }) {
  const cells = new Set(world.towers.map(({ cell }) => cell.join()));
  const inside = world.creeps.filter(({ x, y }) => cells.has(`${Math.floor(x)},${Math.floor(y)}`));
  if (inside.length > 0) expect(inside).toEqual([]);
}

const finishWalking = (sim) =>
  runUntil(
    sim,
    () => sim.world.creeps.length === 0,
    () => expectNoCreepInATower(sim),
  );

describe.each([
  ["with its planner", PINNED_QUOTA],
  ["starved of work", 0],
])("%s", (_, quota) => {
  const walkCreepTo = (x, lines = undefined) => {
    const sim = startSimulation(createLandLevel({}, lines));
    sim.apply({ type: "setQuota", quota });
    const creep = spawnCreep(sim);
    runUntil(sim, () => creep.x > x);
    return { sim, creep };
  };

  test("a creep goes round a tower that is built on its leg", () => {
    const { sim, creep } = walkCreepTo(6);
    expect(buildTower(sim, "wall", 9, 5)).toBe(null);
    expect(getRouteRows(sim, creep)[0]).not.toBe(5);
    finishWalking(sim);
    expect([creep.x, creep.y]).toEqual([20.5, 5.5]);
  });

  test("it turns back when no waypoint ahead is in sight", () => {
    const { sim, creep } = walkCreepTo(8.4);
    for (const row of [4, 6, 5]) expect(buildTower(sim, "wall", 9, row)).toBe(null);
    const { x } = creep;
    runTicks(sim, 10);
    expect(creep.x).toBeLessThan(x);
    finishWalking(sim);
    expect([creep.x, creep.y]).toEqual([20.5, 5.5]);
  });

  test("it backs out of a dead end that is several lines deep", () => {
    const { sim, creep } = walkCreepTo(13, createWaypointGrid([4, 8, 12, 16], [5, 10]));
    for (let column = 5; column <= 15; column++) expect(buildTower(sim, "wall", column, 7)).toBe(null);
    for (const row of [6, 5]) expect(buildTower(sim, "wall", 15, row)).toBe(null);
    expect(getRouteRows(sim, creep).slice(0, 2)).toEqual([5, 5]);
    finishWalking(sim);
    expect([creep.x, creep.walked > 35]).toEqual([20.5, true]);
  });

  test("whatever is built and sold, no creep enters a tower and every creep arrives", async () => {
    const move = fc.record({ column: fc.nat(18), row: fc.nat(8), ticks: fc.nat(25), sells: fc.nat(5) });
    let builtCount = 0;
    await fc.assert(
      fc.property(fc.array(move, { minLength: 80, maxLength: 80 }), (moves) => {
        const sim = startSimulation(createRandomLayout({ lines: 5, waypoints: 4, towers: 0 }, 0));
        sim.apply({ type: "setQuota", quota });
        moves.forEach(({ column, row, ticks, sells }, index) => {
          if (index % 4 === 0) spawnCreep(sim, BENCHMARK_CREEPS[(index / 4) % 4]);
          if (sells === 0 && sim.world.towers.length > 0)
            sim.apply({ type: "sell", cell: sim.world.towers[0].cell });
          else if (!buildTower(sim, "wall", column, row)) builtCount++;
          for (let tick = 0; tick < ticks; tick++) expectNoCreepInATower((sim.step(), sim));
        });
        finishWalking(sim);
      }),
      { seed: 1, numRuns: 25 },
    );
    expect(builtCount).toBeGreaterThan(500);
  });
});
