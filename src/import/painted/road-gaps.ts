// What interrupts a painted road without ending it: a bridge or a gate in other tiles, and a stone on a wide road.
import type { CellGrid } from "../../levels/cell-grid.ts";
import { findEdgeOpenings } from "./edge-openings.ts";
import {
  findHoles,
  type Mask,
  indexComponents,
  findComponents,
  computeRunLengths,
  measureRoadWidth,
} from "./regions.ts";

const MAX_GAP_CELLS = 6;
const MAX_HOLE_CELLS = 2;

/** The cells between two parts of a road that head straight for each other, unless each leads from edge to edge already. */
export function findRoadGaps(field: CellGrid, road: Mask): number[] {
  const partIndexByCell = indexComponents(field, findComponents(field, road, true));
  const runs = computeRunLengths(field, road);
  const openingParts = findEdgeOpenings(field, road, measureRoadWidth(field, road)).map(
    ({ cells }) => partIndexByCell[cells[0]],
  );
  const isThroughRoad = (cell: number): boolean =>
    openingParts.indexOf(partIndexByCell[cell]) !== openingParts.lastIndexOf(partIndexByCell[cell]);
  const gaps: number[] = [];
  [1, field.width].forEach((stride, axis) => {
    const isHeading = (cell: number): boolean => runs[axis][cell] > runs[1 - axis][cell];
    for (let from = 0; from < field.size; from++) {
      if (!isHeading(from)) continue;
      const cellsToEdge = [field.width, field.height][axis] - 1 - field.toCell(from)[axis];
      let steps = 1;
      while (steps < cellsToEdge && steps <= MAX_GAP_CELLS && !road[from + steps * stride]) steps++;
      const to = from + steps * stride;
      if (
        cellsToEdge === 0 ||
        !isHeading(to) ||
        partIndexByCell[to] === partIndexByCell[from] ||
        (isThroughRoad(from) && isThroughRoad(to))
      )
        continue;
      for (let cell = from + stride; cell < to; cell += stride) gaps.push(cell);
    }
  });
  return gaps;
}

export function fillRoadGaps(field: CellGrid, road: Mask): Mask {
  const filled = road.slice();
  for (const cell of findRoadGaps(field, road)) filled[cell] = 1;
  return filled;
}

/** On a narrow road, the same hole would be the island of a roundabout. */
export function fillSmallHoles(field: CellGrid, road: Mask, roadWidth: number): Mask {
  const filled = road.slice();
  for (const hole of roadWidth >= 3 ? findHoles(field, road) : [])
    if (hole.length <= MAX_HOLE_CELLS) for (const cell of hole) filled[cell] = 1;
  return filled;
}
