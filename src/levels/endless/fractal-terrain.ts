import { interpolateHeight, type Heightfield } from "../../planners/core/geometry/heightfield.ts";
import { Random } from "../../planners/core/random.ts";

/** The broadest hills span this share of the longer side. Each octave has hills half as wide and half as high. */
const BROADEST_SHARE = 1 / 3;
const FINEST_PIXELS = 2;

/** Fractal value noise of any size, stretched to run from 0 to 1. The same seed gives the same terrain everywhere. */
export function generateFractalTerrain(width: number, height: number, seed: string | number): Heightfield {
  const random = new Random(`terrain ${seed}`);
  const sums = new Float32Array(width * height);
  for (
    let span = Math.max(FINEST_PIXELS, Math.max(width, height) * BROADEST_SHARE);
    span >= FINEST_PIXELS;
    span /= 2
  ) {
    const [columns, rows] = [width, height].map((side) => Math.ceil(side / span) + 2);
    const heights = new Float32Array(columns * rows).map(() => random.nextFloat());
    const noise = { width: columns, height: rows, heights };
    // Each octave is shifted, or the grid points of all would line up into ridges along the axes.
    const [left, top] = [random.nextFloat(), random.nextFloat()];
    for (let index = 0; index < sums.length; index++) {
      const [x, y] = [left + (index % width) / span, top + Math.floor(index / width) / span];
      sums[index] += span * interpolateHeight(noise, smoothstep(x), smoothstep(y));
    }
  }
  const min = sums.reduce((a, b) => Math.min(a, b));
  const range = sums.reduce((a, b) => Math.max(a, b)) - min || 1;
  return { width, height, heights: sums.map((sum) => (sum - min) / range) };
}

/** Flattens a position near each grid point, so that slopes have no creases. */
function smoothstep(position: number): number {
  const fraction = position % 1;
  return position - fraction + fraction * fraction * (3 - 2 * fraction);
}
