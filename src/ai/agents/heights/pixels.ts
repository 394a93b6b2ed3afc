// The rules measure in cells, and the height planner in pixels of the heightfield. This converts between them.
import type { Disc, HeightPoint, Threat } from "../../../planners/heights/problem.ts";
import { type Hazard, estimateTypicalDps } from "../hazards.ts";
import { CREEPS, type CreepType } from "../../../sim/content/creeps.ts";
import { PIXELS_PER_CELL } from "../../../sim/world/elevation.ts";
import type { Point } from "../../../sim/world/level.ts";

/** Climbers keep this far outside a tower's range, because a refined route may stray from the coarse one. */
const CLEARANCE_CELLS = 0.2;
/** At `caution` 1, walking a cell under this damage rate costs as much as one extra cell. */
const DPS_PER_CELL = 8;

export const toHeightPoint = ([x, y]: Point): HeightPoint => [x * PIXELS_PER_CELL, y * PIXELS_PER_CELL];
export const fromHeightPoint = ([x, y]: HeightPoint): Point => [x / PIXELS_PER_CELL, y / PIXELS_PER_CELL];

/** Converts a disc from cells to pixels, and widens it by `CLEARANCE_CELLS`. */
export function toPixelDisc({ x, y, radius }: Disc): Disc {
  return {
    x: x * PIXELS_PER_CELL,
    y: y * PIXELS_PER_CELL,
    radius: (radius + CLEARANCE_CELLS) * PIXELS_PER_CELL,
  };
}

/** Converts `hazards` to threats weighted for the creep type `type`. */
export function createThreats(hazards: readonly Hazard[], type: CreepType): Threat[] {
  const row = CREEPS[type];
  return hazards.map((hazard) => ({
    ...toPixelDisc({ ...hazard, radius: hazard.rangeCells }),
    weight: (row.caution * estimateTypicalDps(hazard, row)) / DPS_PER_CELL,
  }));
}
