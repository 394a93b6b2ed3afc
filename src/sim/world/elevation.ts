// The height of the ground, which slows climbers and lengthens towers' range.
import { interpolateHeight, type Heightfield } from "../../planners/core/geometry/heightfield.ts";
import type { Level } from "./level.ts";

export const PIXELS_PER_CELL = 4;
/** A height change of 1, up or down, takes as long as walking this many cells. */
export const CLIMB_CELLS = 14;

const heightfields = new WeakMap<Level, Heightfield>();

/** A level's heights, at the one scale that the rules and the planners share. */
export function getHeightfield(level: Level): Heightfield {
  let heightfield = heightfields.get(level);
  if (!heightfield) {
    const rows = level.heights ?? [[0]];
    const source = { width: rows[0].length, height: rows.length, heights: Float32Array.from(rows.flat()) };
    const [right, bottom] = [level.width * PIXELS_PER_CELL, level.height * PIXELS_PER_CELL];
    const heights = new Float32Array((right + 1) * (bottom + 1)).map((_, pixelIndex) =>
      interpolateHeight(
        source,
        ((pixelIndex % (right + 1)) * (source.width - 1)) / right,
        (Math.floor(pixelIndex / (right + 1)) * (source.height - 1)) / bottom,
      ),
    );
    heightfields.set(level, (heightfield = { width: right + 1, height: bottom + 1, heights }));
  }
  return heightfield;
}

export function getGroundHeight(level: Level, x: number, y: number): number {
  return level.heights
    ? interpolateHeight(getHeightfield(level), x * PIXELS_PER_CELL, y * PIXELS_PER_CELL)
    : 0;
}
