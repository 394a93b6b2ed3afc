import { Segment } from "../geometry.ts";
import type { Point } from "../../world/level.ts";
import { lerpPoint, getPointDistance, type Leg, computeCentroid } from "../polyline.ts";
import type { Blockage } from "../lane-navigator.ts";
import type { Lattice } from "./lattice.ts";

interface Obstacles {
  isLegOpen(leg: number): boolean;
  isClear(segment: Segment): boolean;
}

/** Traverses a closed land lane line by line, until every forward leg is blocked. */
export function findLandBlockage(lattice: Lattice, obstacles: Obstacles): Blockage {
  let reached = [0];
  for (let line = 0; ; line++) {
    const lineWaypoints = Array.from(
      { length: lattice.getLineSize(line) },
      (_, gene) => lattice.firstWaypoint[line] + gene,
    );
    const nextReached = lineWaypoints.filter((to) =>
      reached.some((from) => obstacles.isLegOpen(lattice.getLegBetween(from, to))),
    );
    if (nextReached.length > 0) {
      reached = nextReached;
      continue;
    }
    const legs = reached.flatMap((from) =>
      lineWaypoints.map((to): Leg => [lattice.getWaypointPosition(from), lattice.getWaypointPosition(to)]),
    );
    const centroid = computeCentroid(legs.flat());
    const offsets = legs.map((leg) => getPointDistance(computeCentroid(leg), centroid));
    return { position: findFirstObstacle(obstacles, legs[offsets.indexOf(Math.min(...offsets))]), legs };
  }
}

/** Finds, by bisection, the point at which a cut leg stops being clear. */
function findFirstObstacle(obstacles: Obstacles, [from, to]: Leg): Point {
  let [clearPoint, blockedPoint] = [from, to];
  while (getPointDistance(clearPoint, blockedPoint) > 0.01) {
    const middle = lerpPoint(clearPoint, blockedPoint, 0.5);
    if (obstacles.isClear(new Segment().set(...from, ...middle))) clearPoint = middle;
    else blockedPoint = middle;
  }
  return blockedPoint;
}
