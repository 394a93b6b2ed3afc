import type { Point } from "../../sim/world/level.ts";
import type { Graphics } from "./sprite-factory.ts";

/** `x`, `y` and `radius` are in pixels. */
export function strokeDashedCircle(
  graphics: Graphics,
  [x, y]: Point,
  radius: number,
  dashCount: number,
): void {
  const dashRadians = (2 * Math.PI) / dashCount;
  graphics.beginPath();
  for (let dashIndex = 0; dashIndex < dashCount; dashIndex++) {
    const [from, to] = [dashIndex * dashRadians, (dashIndex + 0.55) * dashRadians];
    graphics.moveTo(x + radius * Math.cos(from), y + radius * Math.sin(from));
    graphics.lineTo(x + radius * Math.cos(to), y + radius * Math.sin(to));
  }
  graphics.strokePath();
}

/** Adds to the current path the part of the polyline `points` between the distances `from` and `to`, in cells. */
export function tracePolylineSection(
  graphics: Graphics,
  points: readonly Point[],
  [from, to]: readonly [number, number],
  offsetCells: number,
  cellPx: number,
): void {
  let traversedCells = 0;
  for (let legIndex = 1; legIndex < points.length && traversedCells < to; legIndex++) {
    const [[x, y], [nextX, nextY]] = [points[legIndex - 1], points[legIndex]];
    const length = Math.hypot(nextX - x, nextY - y);
    const [startFraction, endFraction] = [
      Math.max(0, (from - traversedCells) / length),
      Math.min(1, (to - traversedCells) / length),
    ];
    traversedCells += length;
    if (!(startFraction < endFraction)) continue;
    const [dx, dy, offsetScale] = [nextX - x, nextY - y, offsetCells / length];
    const getLegPoint = (fraction: number): [number, number] => [
      (x + dx * fraction - dy * offsetScale) * cellPx,
      (y + dy * fraction + dx * offsetScale) * cellPx,
    ];
    graphics.moveTo(...getLegPoint(startFraction)).lineTo(...getLegPoint(endFraction));
  }
}
