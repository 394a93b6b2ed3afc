import { Segment } from "../sim/navigation/geometry.ts";
import type { Cell, Point } from "../sim/world/level.ts";
import { toLegs } from "../sim/navigation/polyline.ts";

/** A grid whose cell indices are `row * width + column`. Queries omit cells outside the grid. */
export class CellGrid {
  readonly width: number;
  readonly height: number;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
  }

  get size(): number {
    return this.width * this.height;
  }

  /** -1 if the point is off the field. */
  toIndex([x, y]: Point): number {
    return x >= 0 && y >= 0 && x < this.width && y < this.height
      ? Math.floor(y) * this.width + Math.floor(x)
      : -1;
  }

  toCell(index: number): Cell {
    return [index % this.width, Math.floor(index / this.width)];
  }

  getCellCentre(index: number): Point {
    return [(index % this.width) + 0.5, Math.floor(index / this.width) + 0.5];
  }

  /** The nearest point that is no farther out than the centres of the outermost cells. */
  clampPoint([x, y]: Point): Point {
    return [Math.max(0.5, Math.min(this.width - 0.5, x)), Math.max(0.5, Math.min(this.height - 0.5, y))];
  }

  /** Returns one string per row, calling `getMark` for each cell. */
  formatRows(getMark: (index: number) => string): string[] {
    return Array.from({ length: this.height }, (_, row) =>
      Array.from({ length: this.width }, (_, column) => getMark(row * this.width + column)).join(""),
    );
  }

  /** The cells whose centres are less than `radiusCells` from `path`. */
  findCellsNear(path: readonly Point[], radiusCells: number): number[] {
    const leg = new Segment();
    return toLegs(path).flatMap(([from, to]) => {
      leg.set(...from, ...to);
      return this.getCellsInBounds([from, to], radiusCells).filter(
        (index) => leg.computeDistanceTo(...this.getCellCentre(index)) < radiusCells,
      );
    });
  }

  /** The cells that a path crosses or touches. */
  findTouchedCells(path: readonly Point[]): number[] {
    const leg = new Segment();
    return toLegs(path).flatMap(([from, to]) => {
      leg.set(...from, ...to);
      return this.getCellsInBounds([from, to], 1).filter((index) => leg.touchesCell(...this.toCell(index)));
    });
  }

  /** The cells whose centres are inside a polygon, by the even-odd rule. */
  findCellsInside(corners: readonly Point[]): number[] {
    const edges = toLegs([...corners, corners[0]]);
    const cells: number[] = [];
    for (let row = 0, y = 0.5; row < this.height; row++, y++) {
      const crossings = edges
        .filter(([from, to]) => from[1] > y !== to[1] > y)
        .map(([from, to]) => from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]))
        .map((x) => Math.max(0, Math.min(this.width, Math.ceil(x - 0.5))))
        .sort((a, b) => a - b);
      for (let index = 0; index < crossings.length; index += 2)
        for (let column = crossings[index]; column < crossings[index + 1]; column++)
          cells.push(row * this.width + column);
    }
    return cells;
  }

  /** The cells in the bounding box of `a` and `b`, expanded by `margin`. */
  private getCellsInBounds([a, b]: [Point, Point], margin: number): number[] {
    const getAxisRange = (axis: number, side: number): number[] => [
      Math.max(0, Math.floor(Math.min(a[axis], b[axis]) - margin)),
      Math.min(side, Math.ceil(Math.max(a[axis], b[axis]) + margin)),
    ];
    const [[left, right], [top, bottom]] = [getAxisRange(0, this.width), getAxisRange(1, this.height)];
    const cells: number[] = [];
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++) cells.push(row * this.width + column);
    return cells;
  }
}
