// Positions on a level's field, and the cells that a brush covers.
import { toCellCentre, Segment } from "../sim/navigation/geometry.ts";
import type { Cell, Level, Point } from "../sim/world/level.ts";
import { clamp } from "../planners/core/clamp.ts";

export type Size = Pick<Level, "width" | "height">;

export const computeDistanceToLeg = (point: Point, from: Point, to: Point): number =>
  new Segment().set(...from, ...to).computeDistanceTo(...point);

export function isWithinBounds({ width, height }: Size, [x, y]: Point): boolean {
  return x >= 0 && y >= 0 && x <= width && y <= height;
}

export function getNearestCell({ width, height }: Size, [x, y]: Point): Cell {
  return [clamp(Math.floor(x), 0, width - 1), clamp(Math.floor(y), 0, height - 1)];
}

/** Returns the nearest centre, edge midpoint or corner of a cell, excluding the field's boundary. */
export function snapToHalfCell({ width, height }: Size, [x, y]: Point): Point {
  return [clamp(Math.round(2 * x) / 2, 0.5, width - 0.5), clamp(Math.round(2 * y) / 2, 0.5, height - 0.5)];
}

/** Aligns to a cell's centre if `sizeCells` is odd, and to a cell's corner if it is even. */
export function alignBrush([x, y]: Point, sizeCells: number): Point {
  return sizeCells % 2 === 1 ? toCellCentre([Math.floor(x), Math.floor(y)]) : [Math.round(x), Math.round(y)];
}

/**
 * Returns the cells whose centres are within `radius` of the segment between `from` and `to`. Both points may be
 * outside the field.
 */
export function findCellsUnderBrush({ width, height }: Size, from: Point, to: Point, radius: number): Cell[] {
  const segment = new Segment().set(...from, ...to);
  const getCellRange = (axis: number, sideCells: number): [number, number] => [
    Math.max(0, Math.floor(Math.min(from[axis], to[axis]) - radius)),
    Math.min(sideCells - 1, Math.floor(Math.max(from[axis], to[axis]) + radius)),
  ];
  const [[left, right], [top, bottom]] = [getCellRange(0, width), getCellRange(1, height)];
  const cells: Cell[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++)
      if (segment.computeDistanceTo(column + 0.5, row + 0.5) <= radius) cells.push([column, row]);
  }
  return cells;
}

/** Flood fill: returns the cells that are 4-connected to `startCell` through cells that satisfy `isInRegion`. */
export function findConnectedRegion(
  { width, height }: Size,
  startCell: Cell,
  isInRegion: (cell: Cell) => boolean,
): Cell[] {
  const visited = new Uint8Array(width * height);
  visited[startCell[1] * width + startCell[0]] = 1;
  const region = [startCell];
  for (const [column, row] of region) {
    const neighbours: Cell[] = [
      [column - 1, row],
      [column + 1, row],
      [column, row - 1],
      [column, row + 1],
    ];
    for (const [x, y] of neighbours) {
      if (x < 0 || y < 0 || x >= width || y >= height || visited[y * width + x]) continue;
      visited[y * width + x] = 1;
      if (isInRegion([x, y])) region.push([x, y]);
    }
  }
  return region;
}
