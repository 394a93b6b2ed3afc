import { distance } from "../geometry.ts";
import type { Point } from "../../world/level.ts";
import { SECONDS_PER_TICK } from "../../world/time.ts";
import type { Vessel } from "../../world/world.ts";
import type { Sea } from "./sea.ts";

/** Fractions of full speed: the minimum `pace` in open water, and its maximum increase and decrease per tick. */
const MIN_PACE = 0.3;
const PACE_GAIN = 0.02;
const PACE_LOSS = 0.05;
/**
 * A vessel starts to turn `BEND_CELLS` before a waypoint, and slows if its heading is blocked within `LOOKAHEAD_CELLS`.
 */
const BEND_CELLS = 0.7;
const LOOKAHEAD_CELLS = 0.3;

/**
 * Moves `vessel` one tick along its route, and returns the distance moved. On arrival, its route is empty.
 * It moves only to positions with a clear line to its next waypoint, so it cannot touch land. If there is none ahead,
 * it stops and keeps turning, so it cannot get stuck.
 */
export function moveVessel(sea: Sea, vessel: Vessel, cellsPerTick: number, radiansPerSecond: number): number {
  const { x, y } = vessel;
  vessel.lastX = x;
  vessel.lastY = y;
  const getDistanceTo = ([toX, toY]: Point): number => distance(toX - x, toY - y);
  while (
    vessel.route.length > 1 &&
    getDistanceTo(sea.getCellCentre(vessel.route[0])) < BEND_CELLS &&
    sea.isClear(x, y, sea.getCellCentre(vessel.route[1]))
  ) {
    vessel.route = vessel.route.slice(1);
  }
  const target = sea.getCellCentre(vessel.route[0]);
  const targetDistance = getDistanceTo(target);
  const maxTurnRadians = radiansPerSecond * SECONDS_PER_TICK;
  const alignment =
    targetDistance === 0
      ? 1
      : turnTowards(
          vessel,
          (target[0] - x) / targetDistance,
          (target[1] - y) / targetDistance,
          maxTurnRadians,
        );

  const getPointAhead = (cells: number): Point => [x + vessel.headingX * cells, y + vessel.headingY * cells];
  const canAdvance = (cells: number): boolean =>
    sea.isClear(x, y, getPointAhead(cells)) && sea.isClear(...getPointAhead(cells), target);
  let targetPace = 1;
  if (alignment < 1) {
    // Above this pace, the vessel could orbit its waypoint indefinitely.
    const orbitPace = (maxTurnRadians * targetDistance) / (2 * cellsPerTick);
    const openPace = MIN_PACE + (1 - MIN_PACE) * Math.max(0, alignment);
    targetPace = Math.min(
      openPace,
      alignment > 0.9 ? 1 : orbitPace,
      canAdvance(Math.min(targetDistance, LOOKAHEAD_CELLS)) ? 1 : MIN_PACE / 2,
    );
  }
  vessel.pace = Math.max(vessel.pace - PACE_LOSS, Math.min(targetPace, vessel.pace + PACE_GAIN));
  if (alignment < 1 && !canAdvance(vessel.pace * cellsPerTick)) vessel.pace = 0;

  const stride = vessel.pace * cellsPerTick;
  // Within one full stride, snap to `target`. Otherwise it could overshoot and orbit indefinitely.
  const arrives = targetDistance <= (alignment === 1 ? stride : cellsPerTick);
  [vessel.x, vessel.y] = arrives ? target : getPointAhead(stride);
  if (arrives) vessel.route = vessel.route.slice(1);
  return arrives ? targetDistance : stride;
}

/**
 * Turns by at most `radians` towards the unit vector (`x`, `y`). Returns 1 if it is then aligned, and otherwise the
 * cosine of the angle before the turn.
 */
function turnTowards(vessel: Vessel, x: number, y: number, radians: number): number {
  const { headingX, headingY } = vessel;
  // The tangent half-angle formulas, with `halfAngle` approximating its tangent. `Math.sin` differs between engines.
  const halfAngle = radians / 2;
  const cos = (1 - halfAngle * halfAngle) / (1 + halfAngle * halfAngle);
  const alignment = headingX * x + headingY * y;
  if (alignment >= cos) {
    vessel.headingX = x;
    vessel.headingY = y;
    return 1;
  }
  const sin = ((headingX * y < headingY * x ? -2 : 2) * halfAngle) / (1 + halfAngle * halfAngle);
  vessel.headingX = headingX * cos - headingY * sin;
  vessel.headingY = headingX * sin + headingY * cos;
  return alignment;
}

/** A unit vector from one point to another. */
export function computeHeading([x, y]: Point, [toX, toY]: Point): { headingX: number; headingY: number } {
  const targetDistance = distance(toX - x, toY - y);
  return { headingX: (toX - x) / targetDistance, headingY: (toY - y) / targetDistance };
}

/** Whether a vessel has a heading, and open water all along its route. */
export function isAfloat(sea: Sea, { x, y, headingX, headingY, route }: Vessel): boolean {
  const points: Point[] = [[x, y], ...route.map((cell) => sea.getCellCentre(cell))];
  const hasHeading = Math.abs(distance(headingX, headingY) - 1) < 1e-6;
  return hasHeading && route.every((_, legIndex) => sea.isClear(...points[legIndex], points[legIndex + 1]));
}
