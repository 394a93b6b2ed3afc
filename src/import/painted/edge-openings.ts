// Where a road leaves the map, as opposed to running along its edge.
import { median } from "d3-array";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance, computeCentroid } from "../../sim/navigation/polyline.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { type Mask, computeRunLengths } from "./regions.ts";

export interface EdgeOpening {
  /** The middle of its cells. */
  readonly position: Point;
  readonly cells: readonly number[];
  /** The unit vector that points off the map. */
  readonly outward: Point;
}

/** In the order left, top, right, bottom. A road that leaves by a corner has one opening. */
export function findEdgeOpenings(field: CellGrid, road: Mask, roadWidth: number): EdgeOpening[] {
  const { width, height, size } = field;
  const [rowRuns, columnRuns] = computeRunLengths(field, road);
  const sides = [
    { first: 0, stride: width, length: height, depths: rowRuns, outward: [-1, 0] },
    { first: 0, stride: 1, length: width, depths: columnRuns, outward: [0, -1] },
    { first: width - 1, stride: width, length: height, depths: rowRuns, outward: [1, 0] },
    { first: size - width, stride: 1, length: width, depths: columnRuns, outward: [0, 1] },
  ] as const;
  const openings: EdgeOpening[] = [];
  for (const { first, stride, length, depths, outward } of sides) {
    const runs: number[][] = [];
    for (let index = 0, cell = first; index < length; index++, cell += stride) {
      if (!road[cell]) continue;
      if (index === 0 || !road[cell - stride]) runs.push([]);
      runs.at(-1)!.push(cell);
    }
    for (const cells of runs) {
      // A hairpin that touches the edge does so for more than twice the road's width.
      const isHeadOn =
        cells.length <= 1.5 * roadWidth + 0.5 || median(cells, (cell) => depths[cell])! > cells.length;
      const position = computeCentroid(cells.map((cell) => field.getCellCentre(cell)));
      const isKnown = openings.some(
        (opening) => opening.outward !== outward && getPointDistance(opening.position, position) <= roadWidth,
      );
      if (isHeadOn && !isKnown) openings.push({ position, cells, outward });
    }
  }
  return openings;
}
