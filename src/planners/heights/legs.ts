import type { Disc, HeightPoint } from "./problem.ts";

export function computePointDistance([x, y]: HeightPoint, [toX, toY]: HeightPoint): number {
  return Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y));
}

export function interpolatePoint(
  [x, y]: HeightPoint,
  [toX, toY]: HeightPoint,
  fraction: number,
): HeightPoint {
  return [x + (toX - x) * fraction, y + (toY - y) * fraction];
}

/** The fraction of the leg `from`–`to`, in [0, 1], at which it is nearest to the point. */
export function projectOntoLeg([x, y]: HeightPoint, from: HeightPoint, to: HeightPoint): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const fraction = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy);
  return fraction > 0 ? Math.min(1, fraction) : 0;
}

function computeDistanceToLeg(point: HeightPoint, from: HeightPoint, to: HeightPoint): number {
  return computePointDistance(point, interpolatePoint(from, to, projectOntoLeg(point, from, to)));
}

export function intersectsPolyline({ x, y, radius }: Disc, points: readonly HeightPoint[]): boolean {
  return points.some(
    (to, index) => index > 0 && computeDistanceToLeg([x, y], points[index - 1], to) <= radius,
  );
}

/** The index of the leg of `points` nearest to `point`. At a waypoint, it is the outgoing leg. */
export function findNearestLegIndex(point: HeightPoint, points: readonly HeightPoint[]): number {
  const distances = points.slice(1).map((to, leg) => computeDistanceToLeg(point, points[leg], to));
  return distances.lastIndexOf(distances.reduce((min, distance) => Math.min(min, distance)));
}
