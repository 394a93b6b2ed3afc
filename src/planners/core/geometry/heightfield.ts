export interface Heightfield {
  readonly width: number;
  readonly height: number;
  /** In row-major order, each from 0 to 1. */
  readonly heights: Float32Array;
}

/** The spacing of the lattice on which evolved points lie, so that a caller can store them exactly. */
export const LATTICE_PIXELS = 0.25;

export function interpolateHeight({ width, height, heights }: Heightfield, x: number, y: number): number {
  const column = x | 0;
  const row = y | 0;
  const index = row * width + column;
  const rightOffset = column < width - 1 ? 1 : 0;
  const lowerIndex = row < height - 1 ? index + width : index;
  const upperHeight = heights[index] + (heights[index + rightOffset] - heights[index]) * (x - column);
  const lowerHeight =
    heights[lowerIndex] + (heights[lowerIndex + rightOffset] - heights[lowerIndex]) * (x - column);
  return upperHeight + (lowerHeight - upperHeight) * (y - row);
}
