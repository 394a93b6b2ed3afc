// Sets of cells, and the measures of them that road tracing needs. Each takes time in proportion to the grid.
import { maxIndex, median } from "d3-array";
import type { CellGrid } from "../../levels/cell-grid.ts";

/** 1 for each cell of a grid that is in the set. */
export type Mask = Uint8Array;

/** Sides of a cell, as bits. */
export const [RIGHT, BELOW, LEFT, ABOVE] = [1, 2, 4, 8];
/** For each cell, the sides among `RIGHT` and `BELOW` on which the cell next to it is not joined to it. */
export type Seams = Uint8Array;

export function createMask(grid: CellGrid, cells: Iterable<number>): Mask {
  const mask = new Uint8Array(grid.size);
  for (const cell of cells) mask[cell] = 1;
  return mask;
}

export function listMaskCells(mask: Mask): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < mask.length; cell++) if (mask[cell]) cells.push(cell);
  return cells;
}

/** The cells that share a side with one, and with `includeDiagonals` also those that share only a corner. */
export function listNeighbours({ width, size }: CellGrid, cell: number, includeDiagonals = false): number[] {
  const column = cell % width;
  const neighbours: number[] = [];
  for (let middle = cell - width; middle <= cell + width; middle += width) {
    if (middle < 0 || middle >= size) continue;
    if (middle !== cell) neighbours.push(middle);
    if (middle !== cell && !includeDiagonals) continue;
    if (column > 0) neighbours.push(middle - 1);
    if (column < width - 1) neighbours.push(middle + 1);
  }
  return neighbours;
}

/**
 * A breadth-first search, which appends to `queue` every cell that it reaches and sets its `steps`.
 * It is the inner loop of tracing, so it makes no list of neighbours.
 */
function floodFill(
  { width, size }: CellGrid,
  queue: number[],
  steps: Int32Array,
  mask: Mask,
  includeDiagonals: boolean,
): void {
  const visit = (next: number, count: number): void => {
    if (!mask[next] || steps[next] >= 0) return;
    steps[next] = count;
    queue.push(next);
  };
  for (const cell of queue) {
    const [column, count] = [cell % width, steps[cell] + 1];
    for (let middle = cell - width; middle <= cell + width; middle += width) {
      if (middle < 0 || middle >= size) continue;
      visit(middle, count);
      if (middle !== cell && !includeDiagonals) continue;
      if (column > 0) visit(middle - 1, count);
      if (column < width - 1) visit(middle + 1, count);
    }
  }
}

/** For each cell, the BFS distance from the nearest of `sources` through `mask`, or -1 if unreachable. */
export function computeStepCounts(
  grid: CellGrid,
  sources: number[],
  mask: Mask,
  includeDiagonals = false,
): Int32Array {
  const steps = new Int32Array(grid.size).fill(-1);
  for (const source of sources) steps[source] = 0;
  floodFill(grid, [...sources], steps, mask, includeDiagonals);
  return steps;
}

/** A shortest path from `from` to a source of `steps`, including both ends. */
export function backtrackPath(grid: CellGrid, steps: Int32Array, from: number): number[] {
  const path = [from];
  for (let remaining = steps[from] - 1; remaining >= 0; remaining--)
    path.push(listNeighbours(grid, path.at(-1)!).find((cell) => steps[cell] === remaining)!);
  return path;
}

/** The connected components of `mask`, largest first. */
export function findComponents(grid: CellGrid, mask: Mask, includeDiagonals = false): number[][] {
  const steps = new Int32Array(grid.size).fill(-1);
  const components: number[][] = [];
  for (let first = 0; first < grid.size; first++) {
    if (!mask[first] || steps[first] >= 0) continue;
    steps[first] = 0;
    components.push([first]);
    floodFill(grid, components.at(-1)!, steps, mask, includeDiagonals);
  }
  return components.sort((a, b) => b.length - a.length);
}

/** For each cell, its index in `components`, or -1. */
export function indexComponents(grid: CellGrid, components: readonly (readonly number[])[]): Int32Array {
  const indices = new Int32Array(grid.size).fill(-1);
  components.forEach((component, index) => component.forEach((cell) => (indices[cell] = index)));
  return indices;
}

export function isOnBorder({ width, size }: CellGrid, cell: number): boolean {
  return cell < width || cell >= size - width || cell % width === 0 || cell % width === width - 1;
}

/** The parts of the grid that a mask encloses. */
export function findHoles(grid: CellGrid, mask: Mask): number[][] {
  const outside = mask.map((isIn) => 1 - isIn);
  return findComponents(grid, outside).filter(
    (component) => !component.some((cell) => isOnBorder(grid, cell)),
  );
}

/** For each cell of a mask, the length of the unbroken row that it is in, and of the unbroken column. */
export function computeRunLengths(
  { width, size }: CellGrid,
  mask: Mask,
  seams?: Seams,
): [across: Int32Array, down: Int32Array] {
  const isCut = (cell: number, side: number): boolean => seams !== undefined && (seams[cell] & side) > 0;
  const measureRuns = (stride: number, isLast: (cell: number) => boolean): Int32Array => {
    const lengths = new Int32Array(size);
    for (let first = 0; first < size; first++) {
      if (!mask[first] || lengths[first] > 0) continue;
      let last = first;
      while (!isLast(last) && mask[last + stride]) last += stride;
      for (let cell = first; cell <= last; cell += stride) lengths[cell] = (last - first) / stride + 1;
    }
    return lengths;
  };
  return [
    measureRuns(1, (cell) => cell % width === width - 1 || isCut(cell, RIGHT)),
    measureRuns(width, (cell) => cell + width >= size || isCut(cell, BELOW)),
  ];
}

/** The median width of the road, in cells. */
export function measureRoadWidth(grid: CellGrid, mask: Mask, seams?: Seams): number {
  const [across, down] = computeRunLengths(grid, mask, seams);
  return median(listMaskCells(mask), (cell) => Math.min(across[cell], down[cell])) ?? 0;
}

/** About the steps between the two cells of a connected part that are farthest apart. */
export function estimateComponentLength(grid: CellGrid, component: readonly number[]): number {
  const mask = createMask(grid, component);
  const steps = computeStepCounts(
    grid,
    [maxIndex(computeStepCounts(grid, [component[0]], mask, true))],
    mask,
    true,
  );
  return steps[maxIndex(steps)];
}
