import { computePathLength } from "./polyline.ts";
import type { LaneNavigator } from "./lane-navigator.ts";

/** The length of a lane's shortest route, in cells. */
export function computeLaneLength(navigator: LaneNavigator): number {
  return computePathLength(
    [navigator.start, ...navigator.getRouteFromStart()].map((waypoint) =>
      navigator.getWaypointPosition(waypoint),
    ),
  );
}
