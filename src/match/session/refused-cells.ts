import { findGroundRefusal, findSealingRefusal } from "../../sim/building/building.ts";
import { TOWERS, type TowerType } from "../../sim/content/towers.ts";
import { Segment } from "../../sim/navigation/geometry.ts";
import type { Cell } from "../../sim/world/level.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import type { Simulation } from "../../sim/simulation.ts";

export interface RefusedCell {
  readonly cell: Cell;
  readonly refusal: Refusal;
}

/** Every free cell where building `type` is refused, ignoring refusals caused by creeps. */
export function findRefusedCells(sim: Simulation, type: TowerType): RefusedCell[] {
  const { level, world } = sim;
  const occupied = new Set(world.towers.map((tower) => tower.cell.join()));
  const isOnShortestRoute = createShortestRouteTest(sim);
  const refused: RefusedCell[] = [];
  for (let row = 0; row < level.height; row++) {
    for (let column = 0; column < level.width; column++) {
      const cell: Cell = [column, row];
      if (occupied.has(cell.join())) continue;
      // Only a cell on a lane's shortest route can seal the lane, so nearly all searches are skipped.
      const refusal =
        findGroundRefusal(level, cell, type) ??
        (!TOWERS[type].isBuried && isOnShortestRoute(cell) ? findSealingRefusal(sim, cell, []) : null);
      if (refusal) refused.push({ cell, refusal });
    }
  }
  return refused;
}

function createShortestRouteTest({ navigators }: Simulation): (cell: Cell) => boolean {
  const legs = navigators.flatMap((navigator) =>
    navigator
      .getRouteFromStart()
      .map((to, legIndex, route) =>
        new Segment().set(
          ...navigator.getWaypointPosition(route[legIndex - 1] ?? navigator.start),
          ...navigator.getWaypointPosition(to),
        ),
      ),
  );
  return ([column, row]) => legs.some((leg) => leg.touchesCell(column, row));
}
