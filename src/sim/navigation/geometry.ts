import { computeDistance } from "../../planners/core/geometry/segment.ts";
import type { Cell, Point } from "../world/level.ts";

export { computeDistance as distance, Segment } from "../../planners/core/geometry/segment.ts";

export const toCellCentre = ([column, row]: Cell): Point => [column + 0.5, row + 0.5];

/** The distance from (`x`, `y`) along the waypoints of `route` to its end. */
export function computeRouteLength(
  { x, y, route }: { readonly x: number; readonly y: number; readonly route: readonly number[] },
  getWaypointPosition: (waypoint: number) => Point,
): number {
  let total = 0;
  for (const waypoint of route) {
    const [nextX, nextY] = getWaypointPosition(waypoint);
    total += computeDistance(nextX - x, nextY - y);
    [x, y] = [nextX, nextY];
  }
  return total;
}

/** From a point to the nearest point of a box; 0 inside it. */
export function getDistanceToBox(x: number, y: number, box: Box): number {
  return computeDistance(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function getCellBox([column, row]: Cell): Box {
  return { left: column, top: row, right: column + 1, bottom: row + 1 };
}
