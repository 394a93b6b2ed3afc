// Height sculpting. A level's `heights` grid may have any size, and spans the field from corner to corner.
import { PIXELS_PER_CELL } from "../sim/world/elevation.ts";
import type { Level, Point } from "../sim/world/level.ts";
import type { Size } from "./field-geometry.ts";
import { clamp } from "../planners/core/clamp.ts";

type Heights = NonNullable<Level["heights"]>;

export const SCULPT_MODES = ["raise", "lower", "smooth", "flatten"] as const;
export type SculptMode = (typeof SCULPT_MODES)[number];

/** The minimum height samples per cell side. Fewer cannot represent the smallest brush. */
const MIN_DENSITY = 2;
/**
 * The effect of one dab at its centre: the height added or subtracted, and the blend factor towards the smoothed or
 * flattened height.
 */
const DAB_HEIGHT_DELTA = 0.09;
const DAB_BLEND_FACTOR = 0.5;

/** One application of the height brush. */
export interface Dab {
  readonly sculpt: SculptMode;
  readonly centre: Point;
  readonly radius: number;
  /** The target height of the "flatten" mode. */
  readonly plateau: number;
}

/** Interpolates `heights` bilinearly. A point outside the field is clamped to its edge. */
export function sampleHeight({ heights, width, height }: Level, [x, y]: Point): number {
  if (!heights) return 0;
  const [lastColumn, lastRow] = [heights[0].length - 1, heights.length - 1];
  const [sampleX, sampleY] = [clamp(x / width, 0, 1) * lastColumn, clamp(y / height, 0, 1) * lastRow];
  const [column, row] = [
    Math.min(lastColumn - 1, Math.floor(sampleX)),
    Math.min(lastRow - 1, Math.floor(sampleY)),
  ];
  const interpolateRow = (samples: readonly number[]): number =>
    samples[column] + (samples[column + 1] - samples[column]) * (sampleX - column);
  return (
    interpolateRow(heights[row]) +
    (interpolateRow(heights[row + 1]) - interpolateRow(heights[row])) * (sampleY - row)
  );
}

const quantiseHeight = (height: number): number => Math.round(clamp(height, 0, 1) * 1000) / 1000;

/**
 * Resamples `level.heights` for a field of `size` whose top left is at `origin` in the old field. The density is that
 * at which the simulation samples heights, unless `MIN_DENSITY` represents them exactly.
 */
export function resampleHeights(level: Level, size: Size, origin: Point = [0, 0]): Heights {
  const { heights, width, height } = level;
  const isExactAtDensity = (density: number): boolean =>
    !heights ||
    ((width * density) % (heights[0].length - 1) === 0 && (height * density) % (heights.length - 1) === 0);
  const density = isExactAtDensity(MIN_DENSITY) ? MIN_DENSITY : PIXELS_PER_CELL;
  return Array.from({ length: size.height * density + 1 }, (_, row) =>
    Array.from({ length: size.width * density + 1 }, (_, column) =>
      quantiseHeight(sampleHeight(level, [origin[0] + column / density, origin[1] + row / density])),
    ),
  );
}

function hasMinDensity({ heights, width, height }: Level): boolean {
  return !!heights && heights[0].length > width * MIN_DENSITY && heights.length > height * MIN_DENSITY;
}

/** Applies a soft, round brush once. Unchanged rows are shared with the old level, which keeps the undo history small. */
export function applyDab(level: Level, { sculpt, centre, radius, plateau }: Dab): Level {
  const previousHeights = hasMinDensity(level) ? level.heights! : resampleHeights(level, level);
  const [stepX, stepY] = [
    level.width / (previousHeights[0].length - 1),
    level.height / (previousHeights.length - 1),
  ];
  const computeNeighbourMean = ([x, y]: Point, distance: number): number =>
    (sampleHeight(level, [x - distance, y]) +
      sampleHeight(level, [x + distance, y]) +
      sampleHeight(level, [x, y - distance]) +
      sampleHeight(level, [x, y + distance])) /
    4;
  const computeHeightDelta = (height: number, point: Point): number => {
    if (sculpt === "raise") return DAB_HEIGHT_DELTA;
    if (sculpt === "lower") return -DAB_HEIGHT_DELTA;
    return (
      DAB_BLEND_FACTOR * ((sculpt === "flatten" ? plateau : computeNeighbourMean(point, radius / 3)) - height)
    );
  };

  const heights = previousHeights.map((samples, row) => {
    if (Math.abs(row * stepY - centre[1]) >= radius) return samples;
    const newSamples = samples.map((height, column) => {
      const point: Point = [column * stepX, row * stepY];
      const relativeDistance = Math.hypot(point[0] - centre[0], point[1] - centre[1]) / radius;
      return relativeDistance >= 1
        ? height
        : quantiseHeight(height + (1 - relativeDistance ** 2) ** 2 * computeHeightDelta(height, point));
    });
    return newSamples.every((height, column) => height === samples[column]) ? samples : newSamples;
  });
  return heights.every((samples, row) => samples === previousHeights[row]) ? level : { ...level, heights };
}
