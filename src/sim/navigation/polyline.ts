import { distance, Segment } from "./geometry.ts";
import type { Point } from "../world/level.ts";

/** A straight part of a route. */
export type Leg = readonly [from: Point, to: Point];

export function getPointDistance(a: Point, b: Point): number {
  return distance(b[0] - a[0], b[1] - a[1]);
}

export function lerpPoint(a: Point, b: Point, fraction: number): Point {
  return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];
}

export function computeCentroid(points: readonly Point[]): Point {
  const computeMean = (axis: number): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [computeMean(0), computeMean(1)];
}

/** The pairs of consecutive points. */
export function toLegs(path: readonly Point[]): [from: Point, to: Point][] {
  return path.slice(1).map((to, index) => [path[index], to]);
}

export function computePathLength(path: readonly Point[]): number {
  return toLegs(path).reduce((sum, leg) => sum + getPointDistance(...leg), 0);
}

export function roundPoint([x, y]: Point, decimals: number): Point {
  // Adding 0 turns -0 into 0.
  return [Number(x.toFixed(decimals)) + 0, Number(y.toFixed(decimals)) + 0];
}

/** Splits `path` into pieces of at most `maxCells`, and returns their midpoints and lengths. */
export function subdividePath(path: readonly Point[], maxCells: number): { middle: Point; cells: number }[] {
  return toLegs(path).flatMap(([from, to]) => {
    const pieceCount = Math.ceil(getPointDistance(from, to) / maxCells);
    return Array.from({ length: pieceCount }, (_, index) => ({
      middle: lerpPoint(from, to, (index + 0.5) / pieceCount),
      cells: getPointDistance(from, to) / pieceCount,
    }));
  });
}

/** Douglas and Peucker's simplification, worst error first, so that it can stop at `maxPoints`. */
export function simplifyPath(path: readonly Point[], toleranceCells: number, maxPoints: number): Point[] {
  if (path.length < 3) return [...path];
  const chord = new Segment();
  const keptIndices = [0, path.length - 1];
  while (keptIndices.length < maxPoints) {
    let worst = { error: toleranceCells, index: -1, insertIndex: -1 };
    for (let insertIndex = 1; insertIndex < keptIndices.length; insertIndex++) {
      chord.set(...path[keptIndices[insertIndex - 1]], ...path[keptIndices[insertIndex]]);
      for (let index = keptIndices[insertIndex - 1] + 1; index < keptIndices[insertIndex]; index++) {
        const error = chord.computeDistanceTo(...path[index]);
        if (error > worst.error) worst = { error, index, insertIndex };
      }
    }
    if (worst.index < 0) break;
    keptIndices.splice(worst.insertIndex, 0, worst.index);
  }
  return keptIndices.map((index) => path[index]);
}

/** Evenly spaced points along a route, and its end. */
export function samplePolyline([first, ...rest]: readonly Point[], stepCells: number): Point[] {
  const points: Point[] = [];
  let [x, y, along] = [...first, 0];
  for (const [toX, toY] of rest) {
    const length = distance(toX - x, toY - y);
    for (; along < length; along += stepCells)
      points.push([x + ((toX - x) * along) / length, y + ((toY - y) * along) / length]);
    [x, y, along] = [toX, toY, along - length];
  }
  return [...points, [x, y]];
}
