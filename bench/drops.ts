// A drop is a tower placed on the creeps' routes, which makes them plan again.
import { findBuildRefusal } from "../src/sim/building/building.ts";
import { Segment } from "../src/sim/navigation/geometry.ts";
import { atMost, mean, quantile, round } from "./report.ts";

/** Cells that some creep's route crosses, in random order. */
function findCellsOnRoutes({ world, navigators, level }, random) {
  const legs = new Map();
  for (const { route, lane } of world.creeps) {
    for (let i = 1; i < route.length; i++) {
      const key = `${lane} ${route[i - 1]} ${route[i]}`;
      if (!legs.has(key))
        legs.set(
          key,
          new Segment().set(
            ...navigators[lane].getWaypointPosition(route[i - 1]),
            ...navigators[lane].getWaypointPosition(route[i]),
          ),
        );
    }
  }
  const segments = [...legs.values()];
  const cells = [];
  for (let row = 0; row < level.height; row++) {
    for (let column = 0; column < level.width; column++) {
      if (segments.some((leg) => leg.touchesCell(column, row)))
        cells.splice(random.nextInt(cells.length + 1), 0, [column, row]);
    }
  }
  return cells;
}

/**
 * The commands that move one tower, at its level, onto a route. Empty if no cell on a route is free.
 * A tower stays within its own band of `bandRows` rows.
 */
export function moveTowerOntoRoute(sim, random, canMove = () => true, bandRows = Infinity) {
  const towers = sim.world.towers.filter(canMove);
  const tower = towers[random.nextInt(towers.length)];
  const getBandIndex = ([, row]) => Math.floor(row / bandRows);
  const cell = findCellsOnRoutes(sim, random).find(
    (candidate) =>
      getBandIndex(candidate) === getBandIndex(tower.cell) && !findBuildRefusal(sim, tower.type, candidate),
  );
  if (!cell) return [];
  const upgrades = Array(tower.level - 1).fill({ type: "upgrade", cell });
  return [{ type: "sell", cell: tower.cell }, { type: "build", tower: tower.type, cell }, ...upgrades];
}

export function summarizeTicks(ticks) {
  const times = ticks.map((tick) => tick.ms);
  const dropTimes = ticks.filter((tick) => tick.isDrop).map((tick) => tick.ms);
  return {
    creeps: Math.round(mean(ticks.map((tick) => tick.creeps))),
    drops: dropTimes.length,
    ticks: ticks.length,
    "mean ms": round(mean(times)),
    "p95 ms": round(quantile(times, 0.95)),
    "p99 ms": round(quantile(times, 0.99)),
    "drop ms": round(quantile(dropTimes, 0.5)),
  };
}

export const createTickTargets = (tickStats) => [
  atMost("mean tick", tickStats["mean ms"], 2, " ms"),
  atMost("95th percentile", tickStats["p95 ms"], 2.5, " ms"),
  atMost("median tick of a drop", tickStats["drop ms"], 3, " ms"),
];
