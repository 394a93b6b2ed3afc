import type { Planning } from "../../../ai/agents/planning.ts";
import type { Point } from "../../../sim/world/level.ts";
import type { LaneNavigator } from "../../../sim/navigation/lane-navigator.ts";
import type { Creep } from "../../../sim/world/world.ts";

/** A straight part of a route, drawn once however many creeps share it. */
export interface VisibleLeg {
  readonly from: Point;
  readonly to: Point;
  /** The waypoint after `to`, unless that is the goal. */
  readonly next: Point | undefined;
  readonly lengthCells: number;
  /** Whether it is a climber's link that is not yet subdivided. */
  readonly isCoarse: boolean;
}

/** Directions are quantised to this many values. Legs with the same end waypoint and direction overlap. */
const DIRECTION_COUNT = 512;

/** The remaining legs of `creeps`. Of legs with the same end waypoint and direction, only the longest is kept. */
export function collectVisibleLegs(
  navigators: readonly LaneNavigator[],
  creeps: readonly Creep[],
  planning?: Planning,
): VisibleLeg[] {
  const lanes = navigators.map(() => ({
    cameFrom: new Map<number, number>(),
    longest: new Map<number, VisibleLeg>(),
  }));
  for (const creep of creeps) {
    const { route, lane } = creep;
    const navigator = navigators[lane];
    const { cameFrom, longest } = lanes[lane];
    for (let endIndex = 0; endIndex < route.length; endIndex++) {
      if (endIndex > 0) {
        // A crowd shares most of its legs, so this skips the geometry below for repeats.
        if (cameFrom.get(route[endIndex]) === route[endIndex - 1]) continue;
        cameFrom.set(route[endIndex], route[endIndex - 1]);
      }
      const from: Point =
        endIndex > 0 ? navigator.getWaypointPosition(route[endIndex - 1]) : [creep.x, creep.y];
      const to = navigator.getWaypointPosition(route[endIndex]);
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      const lengthCells = Math.sqrt(dx * dx + dy * dy);
      const direction =
        Math.round((Math.atan2(dy, dx) * DIRECTION_COUNT) / (2 * Math.PI)) & (DIRECTION_COUNT - 1);
      const legKey = route[endIndex] * DIRECTION_COUNT + direction;
      if (lengthCells <= (longest.get(legKey)?.lengthCells ?? 0)) continue;
      const next =
        endIndex + 1 < route.length ? navigator.getWaypointPosition(route[endIndex + 1]) : undefined;
      const isCoarse =
        endIndex > 0 && endIndex >= route.length - (planning?.getAgent(creep)?.coarseLegCount ?? 0);
      longest.set(legKey, { from, to, next, lengthCells, isCoarse });
    }
  }
  return lanes.flatMap(({ longest }) => [...longest.values()]);
}
