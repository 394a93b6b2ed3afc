import { blur2 } from "d3-array";
import { contours } from "d3-contour";
import type { Level } from "../../sim/world/level.ts";

const MAX_SAMPLES_PER_SIDE = 512;

/**
 * Samples `sampleValue` over a level's field, and returns a function that builds the contour at `threshold`. The
 * samples extend one cell past each edge, so no contour shows along an edge.
 */
export function createContourTracer(
  { width, height }: Level,
  sampleValue: (x: number, y: number) => number,
  blurCells: number,
): (threshold: number) => Path2D {
  const samplesPerCell = Math.min(8, Math.floor(MAX_SAMPLES_PER_SIDE / Math.max(width, height)));
  const [columnCount, rowCount] = [(width + 2) * samplesPerCell, (height + 2) * samplesPerCell];
  const toFieldCoordinate = (index: number, sideCells: number): number =>
    (Math.max(0, Math.min(sideCells * samplesPerCell - 1, index - samplesPerCell)) + 0.5) / samplesPerCell;
  const data = Array.from({ length: columnCount * rowCount }, (_, sampleIndex) =>
    sampleValue(
      toFieldCoordinate(sampleIndex % columnCount, width),
      toFieldCoordinate(Math.floor(sampleIndex / columnCount), height),
    ),
  );
  blur2({ data, width: columnCount }, blurCells * samplesPerCell);
  return (threshold) => {
    const path = new Path2D();
    for (const ring of contours().size([columnCount, rowCount]).contour(data, threshold).coordinates.flat()) {
      ring.forEach(([x, y], pointIndex) =>
        path[pointIndex === 0 ? "moveTo" : "lineTo"](x / samplesPerCell - 1, y / samplesPerCell - 1),
      );
    }
    return path;
  };
}
