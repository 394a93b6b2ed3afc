// A harbour's patrol boat. It sails back and forth on its `beat`, a straight segment of water that starts at its berth.
import { MOVE_X, MOVE_Y } from "../../../planners/core/geometry/chart.ts";
import { KEEP_OUT_CELLS } from "../../content/towers.ts";
import { distance } from "../geometry.ts";
import { type Cell, hasSea, type Level, type Point } from "../../world/level.ts";
import { SECONDS_PER_TICK } from "../../world/time.ts";
import type { Boat } from "../../world/world.ts";
import { computeHeading, isAfloat, moveVessel } from "./sailing.ts";
import { type Sea, getSea } from "./sea.ts";

const BOAT_CELLS_PER_SECOND = 1.1;
const BOAT_RADIANS_PER_SECOND = 2.6;
/** A harbour needs open water within this distance of its centre, and a beat of at least `MIN_BEAT_CELLS` from there. */
const MAX_BERTH_DISTANCE_CELLS = 1.7;
const MIN_BEAT_CELLS = 1;
const MAX_BEAT_CELLS = 3.5;
/** Added to the score of a beat that runs straight out to sea, relative to one along the shore. */
const SEAWARD_BONUS_CELLS = 2;

/** The two chart cells between which a harbour on this cell would patrol, or null if there is no valid beat. */
export function findPatrolBeat(level: Level, [column, row]: Cell): Boat["beat"] | null {
  if (!hasSea(level)) return null;
  const sea = getSea(level);
  const { chart } = sea;
  const harbourCentre: Point = [column + 0.5, row + 0.5];
  const berth = sea.findNearestWater(harbourCentre, MAX_BERTH_DISTANCE_CELLS);
  if (berth < 0) return null;
  const from = sea.getCellCentre(berth);
  const seaward = computeHeading(harbourCentre, from);
  const ends = level.lanes.flatMap((lane) => (lane.kind === "sea" ? [lane.start, lane.goal] : []));

  let bestCell = -1;
  let maxScore = -Infinity;
  for (let move = 0; move < 8; move++) {
    for (let cell = berth; chart.moves[cell] & (1 << move);) {
      cell += chart.offsets[move];
      const [x, y] = sea.getCellCentre(cell);
      const length = distance(x - from[0], y - from[1]);
      // Like a tower, a boat stays `KEEP_OUT_CELLS` from each start and goal.
      if (length > MAX_BEAT_CELLS || ends.some((end) => distance(end[0] - x, end[1] - y) <= KEEP_OUT_CELLS))
        break;
      const outward =
        (MOVE_X[move] * seaward.headingX + MOVE_Y[move] * seaward.headingY) /
        distance(MOVE_X[move], MOVE_Y[move]);
      const score = length + SEAWARD_BONUS_CELLS * outward;
      if (length >= MIN_BEAT_CELLS && score > maxScore && sea.shallows[cell] === 0)
        [bestCell, maxScore] = [cell, score];
    }
  }
  return bestCell < 0 ? null : [berth, bestCell];
}

export function launchBoat(sea: Sea, beat: Boat["beat"]): Boat {
  const [from, to] = beat.map((cell) => sea.getCellCentre(cell));
  const [x, y] = from;
  return { x, y, lastX: x, lastY: y, ...computeHeading(from, to), pace: 0, route: [beat[1], beat[0]], beat };
}

/** Moves `boat` by one tick. Returns whether it started to turn back. */
export function advanceBoat(sea: Sea, boat: Boat): boolean {
  const turnsBack = boat.route.length < 2;
  if (turnsBack) boat.route = [boat.route[0], boat.beat[Number(boat.route[0] === boat.beat[0])]];
  moveVessel(sea, boat, BOAT_CELLS_PER_SECOND * SECONDS_PER_TICK, BOAT_RADIANS_PER_SECOND);
  return turnsBack;
}

export type Pose = Pick<Boat, "x" | "y" | "headingX" | "headingY">;

/** Yields a boat's pose at each tick of one cycle of `beat`, from one turn at the far end to the next. */
export function* generatePatrolCycle(sea: Sea, beat: Boat["beat"]): Generator<Pose, void> {
  const boat = launchBoat(sea, beat);
  for (let turnCount = 0; turnCount < 3; turnCount += Number(advanceBoat(sea, boat))) {
    if (turnCount > 0) yield { x: boat.x, y: boat.y, headingX: boat.headingX, headingY: boat.headingY };
  }
}

/** Whether a boat that was read from a file is on a beat that it can sail. */
export function isOnPatrol(sea: Sea, boat: Boat): boolean {
  return isAfloat(sea, { ...boat, route: [...boat.route, ...boat.beat] }) && boat.beat[0] !== boat.beat[1];
}
