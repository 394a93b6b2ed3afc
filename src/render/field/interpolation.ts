import type { Point } from "../../sim/world/level.ts";
import type { Creep, Vessel } from "../../sim/world/world.ts";
import { CREEP_ART } from "../art/creep-art.ts";

/** Multiples of these spread evenly over a square, so creeps with neighbouring IDs are scattered far apart. */
const [SPREAD_X, SPREAD_Y] = [0.7548777, 0.5698403];

/** Where to draw `unit`: its last and current positions interpolated by `blend`, plus a creep's scatter offset. */
export function interpolatePosition(unit: Creep | Vessel, blend: number): Point {
  const x = unit.lastX + (unit.x - unit.lastX) * blend;
  const y = unit.lastY + (unit.y - unit.lastY) * blend;
  if (!("id" in unit)) return [x, y];
  const scatterSpanCells = 2 * CREEP_ART[unit.type].scatterCells * Math.min(1, unit.walked);
  return [
    x + scatterSpanCells * (((unit.id * SPREAD_X) % 1) - 0.5),
    y + scatterSpanCells * (((unit.id * SPREAD_Y) % 1) - 0.5),
  ];
}

/** Rotates `angle` towards `targetAngle` by `fraction` of the shorter arc. */
export function turnTowards(angle: number, targetAngle: number, fraction: number): number {
  const turns = (targetAngle - angle) / (2 * Math.PI);
  return angle + 2 * Math.PI * (turns - Math.round(turns)) * fraction;
}

/** The index of the nearest to `radians` of `headingCount` evenly spaced headings, counted from +x. */
export function toHeadingIndex(radians: number, headingCount: number): number {
  return (
    ((Math.round((radians * headingCount) / (2 * Math.PI)) % headingCount) + headingCount) % headingCount
  );
}
