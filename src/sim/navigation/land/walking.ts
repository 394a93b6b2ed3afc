import { distance } from "../geometry.ts";
import type { WaypointListener } from "../lane-navigator.ts";
import type { Creep } from "../../world/world.ts";
import type { Lattice } from "./lattice.ts";

/** Moves `creep` one tick along its route. The remainder of `strideCells` at a waypoint carries over to the next leg. */
export function moveWalker(
  lattice: Lattice,
  creep: Creep,
  strideCells: number,
  listener: WaypointListener,
): void {
  creep.lastX = creep.x;
  creep.lastY = creep.y;
  let remainingCells = strideCells;
  while (creep.route.length > 0) {
    const waypoint = creep.route[0];
    const dx = lattice.x[waypoint] - creep.x;
    const dy = lattice.y[waypoint] - creep.y;
    const waypointDistance = distance(dx, dy);
    if (waypointDistance > remainingCells) {
      creep.x += (dx * remainingCells) / waypointDistance;
      creep.y += (dy * remainingCells) / waypointDistance;
      creep.walked += remainingCells;
      return;
    }
    remainingCells -= waypointDistance;
    creep.walked += waypointDistance;
    creep.x = lattice.x[waypoint];
    creep.y = lattice.y[waypoint];
    creep.route = creep.route.slice(1);
    if (creep.route.length > 0) {
      const isHalting = listener.onWaypointReached(creep, waypoint);
      creep.line = lattice.lineByWaypoint[Math.max(waypoint, creep.route[0])];
      if (isHalting) return;
    }
  }
}
