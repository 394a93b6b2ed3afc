// Where two stretches of road lie side by side, and their edge tiles keep them apart.
import { sum } from "d3-array";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { ABOVE, BELOW, listMaskCells, LEFT, type Mask, RIGHT, type Seams } from "./regions.ts";

const STEPS = [
  [RIGHT, 1, 0],
  [BELOW, 0, 1],
  [LEFT, -1, 0],
  [ABOVE, 0, -1],
];
/** The two verges of a straight that is one cell wide. */
const STRAIGHTS = [LEFT | RIGHT, ABOVE | BELOW];

/** Assumes that a tile with a verge on one side in one cell has it on that side in every cell. */
export function findSeams(field: CellGrid, road: Mask, tileByCell: Int32Array): Seams {
  const computeVerges = (cell: number): number => {
    const [x, y] = field.toCell(cell);
    return sum(STEPS, ([side, dx, dy]) => (road[field.toIndex([x + dx, y + dy])] === 0 ? side : 0));
  };
  const [closed, isStraight] = [new Uint8Array(field.size), new Uint8Array(field.size)];
  for (const cells of Map.groupBy(listMaskCells(road), (cell) => tileByCell[cell]).values()) {
    const verges = cells.map(computeVerges);
    const allVerges = verges.reduce((sides, more) => sides | more);
    // A tile that never shows all those verges at once is laid any way round, and tells nothing.
    if (verges.includes(allVerges)) for (const cell of cells) closed[cell] = allVerges;
    // A tile that is used for straights and for no corner, in any rotation, has a verge opposite each visible one.
    const axes = verges.map((sides) => STRAIGHTS.filter((axis) => axis & (sides || allVerges)));
    const isCorner = axes.some((axis, index) => axis[1] && verges[index]);
    if (isCorner || !verges.some((sides) => STRAIGHTS.includes(sides))) continue;
    for (const [index, cell] of cells.entries()) {
      closed[cell] = axes[index][1] ? 0 : axes[index][0];
      isStraight[cell] = 1;
    }
  }
  const computeSeam = (cell: number, side: number, across: number, along: number, facing: number): number => {
    const countVotes = (index: number): number =>
      tileByCell[index] === tileByCell[index + across] && !isStraight[index]
        ? 0
        : Number((closed[index] & side) > 0) + Number((closed[index + across] & facing) > 0);
    // A corner tile that is used once has not shown all its verges, so one vote suffices at a seam's end.
    const continuesSeam =
      countVotes(cell) === 1 && (countVotes(cell - along) === 2 || countVotes(cell + along) === 2);
    // At the base of a hairpin, two corners touch and lead away from each other.
    const isBase = [cell - along, cell + along].some((arm) => isStraight[arm] && countVotes(arm) === 2);
    return countVotes(cell) === 2 ||
      continuesSeam ||
      (isBase && road[cell - across] && road[cell + 2 * across])
      ? side
      : 0;
  };
  return closed.map(
    (_, cell) =>
      computeSeam(cell, RIGHT, 1, field.width, LEFT) | computeSeam(cell, BELOW, field.width, 1, ABOVE),
  );
}
