import { expect, test } from "vitest";
import { createRandomLayout } from "../../../bench/random-layouts.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { listKnownHazards } from "../../../src/ai/agents/hazards.ts";
import { TOWER_TYPES } from "../../../src/sim/content/towers.ts";
import { LaneTable } from "../../../src/ai/agents/land/lane-table.ts";
import { buildTower, startSimulation } from "../../fixtures/games.ts";

const listLegData = ({ stretches: { pool, begin, end, lengths } }) =>
  [...lengths].map((length, leg) => [length, ...pool.subarray(begin[leg], end[leg])]);

test("a LaneTable that is refreshed incrementally, between tower changes, equals a newly built one", () => {
  const sim = startSimulation(createRandomLayout({ lines: 8, waypoints: 5, towers: 10 }, 1));
  const [table] = sim.ai.planning.groups.get("land").tables;
  const random = new Random(1);
  for (let change = 1; change <= 120; change++) {
    const { cell } = sim.world.towers[random.nextInt(sim.world.towers.length)];
    if (change % 3 > 0)
      buildTower(sim, TOWER_TYPES[random.nextInt(6)], random.nextInt(28), random.nextInt(11));
    else sim.apply({ type: random.nextBoolean(0.5) ? "sell" : "upgrade", cell });
    table.refresh(random.nextInt(1500));
    if (change % 10 > 0) continue;

    const fresh = new LaneTable(sim.navigators[0], listKnownHazards(sim.level, sim.world.towers));
    for (const laneTable of [table, fresh]) laneTable.refresh(Infinity);
    expect(listLegData(table)).toEqual(listLegData(fresh));
  }
});

test("a new tower retraces only the legs near it", () => {
  const sim = startSimulation(createRandomLayout({ lines: 24, waypoints: 12, towers: 0 }, 1));
  const [table] = sim.ai.planning.groups.get("land").tables;
  const fullWork = table.refresh(Infinity);
  expect(table.traceCount).toBe(table.lattice.legCount);
  buildTower(sim, "gun", 40, 12);
  expect(table.refresh(Infinity)).toBeLessThan(fullWork / 5);
  expect(table.traceCount / table.lattice.legCount - 1).toSatisfy((share) => share > 0 && share < 0.1);
});
