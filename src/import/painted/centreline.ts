// Smooths the half-cell steps of a thinned road into a centreline.
import type { Point } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { lerpPoint, getPointDistance, simplifyPath } from "../../sim/navigation/polyline.ts";

/** A diagonal road is a staircase whose steps rise and run no more than this. */
const RISE_CELLS = 1;
const RUN_CELLS = 2;

/** Square corners stay where they are, and staircases become straight. */
export function computeCentreline(steps: readonly Point[], roadWidth: number): Point[] {
  const hasCentre = (from: number, to: number): boolean =>
    steps.slice(Math.max(0, from), to).some(([x, y]) => x % 1 === 0.5 && y % 1 === 0.5);
  // A road of one cell runs from centre to centre, also where its cells meet only at a corner.
  const isBetweenCentres = (index: number): boolean =>
    roadWidth === 1 &&
    !hasCentre(index, index + 1) &&
    hasCentre(index - 3, index) &&
    hasCentre(index, index + 4);
  const distinct = steps.filter(
    (point, index) =>
      index === 0 || (getPointDistance(steps[index - 1], point) > 0 && !isBetweenCentres(index)),
  );
  const corners = distinct.filter((_, index) => computeTurn(distinct, index) !== 0);
  const getLegCells = (index: number): number =>
    corners[index] && corners[index + 1] ? getPointDistance(corners[index], corners[index + 1]) : Infinity;
  const isRiser = (index: number): boolean =>
    getLegCells(index) <= RISE_CELLS && computeTurn(corners, index) * computeTurn(corners, index + 1) < 0;
  const smooth = corners.flatMap((corner, index) => {
    const isOnStairs =
      (isRiser(index - 1) || isRiser(index)) &&
      Math.max(getLegCells(index - 1), getLegCells(index)) <= RUN_CELLS;
    return [
      ...(isOnStairs ? [] : [corner]),
      ...(isRiser(index) ? [lerpPoint(corner, corners[index + 1], 0.5)] : []),
    ];
  });
  const tolerance = Math.min(0.75, 0.2 + 0.15 * roadWidth);
  // One more point than a lane can follow, so that the caller can tell.
  return simplifyPath(smooth, tolerance, LIMITS.linesPerLane + 3);
}

/** The cross product at `points[index]`: its sign gives the direction. 0 on a straight, NaN at an end. */
function computeTurn(points: readonly Point[], index: number): number {
  const [before, current, after] = [points[index - 1], points[index], points[index + 1]];
  if (!before || !after) return NaN;
  return (
    (current[0] - before[0]) * (after[1] - current[1]) - (current[1] - before[1]) * (after[0] - current[0])
  );
}
