import { CLIMB_CELLS, getGroundHeight } from "../../world/elevation.ts";
import { distance } from "../geometry.ts";
import type { Level, Point } from "../../world/level.ts";
import type { WaypointListener } from "../lane-navigator.ts";
import type { Creep } from "../../world/world.ts";

interface Waypoints {
  getWaypointPosition(waypoint: number): Point;
}

/**
 * Moves a climber one tick along its route. A change of height consumes part of `strideCells`, as in its planner's cost
 * model.
 */
export function moveClimber(
  level: Level,
  navigator: Waypoints,
  creep: Creep,
  strideCells: number,
  listener: WaypointListener,
): void {
  creep.lastX = creep.x;
  creep.lastY = creep.y;
  for (let remainingCells = strideCells; remainingCells > 0 && creep.route.length > 0;) {
    const { x, y } = creep;
    const waypoint = creep.route[0];
    const [toX, toY] = navigator.getWaypointPosition(waypoint);
    const waypointDistance = distance(toX - x, toY - y);
    const legFraction = waypointDistance > remainingCells ? remainingCells / waypointDistance : 1;
    const rise =
      getGroundHeight(level, x + (toX - x) * legFraction, y + (toY - y) * legFraction) -
      getGroundHeight(level, x, y);
    const costCells = waypointDistance * legFraction + CLIMB_CELLS * Math.abs(rise);
    if (legFraction < 1 || costCells > remainingCells) {
      const movedFraction = (legFraction * remainingCells) / costCells;
      creep.x += (toX - x) * movedFraction;
      creep.y += (toY - y) * movedFraction;
      creep.walked += waypointDistance * movedFraction;
      return;
    }
    remainingCells -= costCells;
    creep.walked += waypointDistance;
    [creep.x, creep.y] = [toX, toY];
    creep.route = creep.route.slice(1);
    if (creep.route.length > 0) listener.onWaypointReached(creep, waypoint);
  }
}
