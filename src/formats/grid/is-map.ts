// Distinguishes a map from other rectangular text: tables of records, logs, configuration and source code.
import { mean, sum } from "d3-array";
import {
  countOccurrences,
  getFilledCells,
  getModalRowWidth,
  isNumber,
  parseCellNumber,
  type Row,
  getUsedWidth,
} from "./cells.ts";

/** Narrower blocks of numbers are lists of points, colours or records. */
const MIN_SIDE = 5;
const MIN_SHARE = 0.7;
/** Matches "12 5", "2024-01" and "x=1", which splitting by character must not turn into cells. */
const SEPARATED_NUMBER = /\d[ ,;:.-]+\d|\p{L} ?[=:] ?\d/u;

/** `textRowCount` is the number of rows of other text in the file that holds `block`. */
export type GridTest = (block: readonly Row[], textRowCount: number) => boolean;

export function isMapLike(block: readonly Row[], textRowCount: number): boolean {
  const rows = block.filter(getUsedWidth).slice(0, 128);
  const values = rows.flatMap(getFilledCells);
  const width = getModalRowWidth(rows);
  const evenShare = rows.filter(({ cells }) => cells.length === width).length / rows.length;
  const isEven = evenShare >= MIN_SHARE;
  // Amid much other text a map is a clean rectangle. Otherwise an editor may have trimmed its blank cells.
  const hasShape =
    textRowCount > 2 * block.length
      ? evenShare > 0.85 && rows.length >= MIN_SIDE && width >= MIN_SIDE
      : isEven || rows.some(({ cells }) => cells.includes(""));
  if (!hasShape || width * block.length < MIN_SIDE ** 2) return false;

  const isByCharacter = values.every((value) => value.length === 1);
  const lines = rows.map(({ cells }) => cells.map((cell) => cell || " ").join(""));
  if (isByCharacter && lines.every((line) => SEPARATED_NUMBER.test(line)))
    if (new Set(values).size > 4 || !/(\S)\1\1/.test(lines.join("\n"))) return false;
  if (values.filter(isNumber).length >= MIN_SHARE * values.length) {
    if (width < MIN_SIDE) return false;
    if (hasComparableColumns(rows)) return true;
  } else if (isByCharacter) {
    const counts = [...countOccurrences(values).values()].sort((a, b) => b - a);
    if (sum(counts.slice(0, 5)) < MIN_SHARE * values.length) return false;
  }
  // A tile occurs in many columns, whereas each column of a table has values of its own.
  const cells = rows.flatMap((row) => [...row.cells.entries()].filter(([, cell]) => isEven || cell));
  const cellGroups = [...Map.groupBy(cells, ([, cell]) => cell).values()];
  const multiColumnGroups = cellGroups.filter((group) => new Set(group.map(([column]) => column)).size >= 3);
  return sum(multiColumnGroups, ({ length }) => length) >= MIN_SHARE * cells.length;
}

/** Heights differ about as much across columns as down them. The fields of a record differ far more. */
function hasComparableColumns(rows: readonly Row[]): boolean {
  const numbers = rows.map(({ cells }) => cells.slice(0, 128).map(parseCellNumber));
  const distinctValues = Float64Array.from(new Set(numbers.flat())).sort();
  const ranks = new Map(Array.from(distinctValues, (value, rank) => [value, isNaN(value) ? NaN : rank]));
  const rankRows = numbers.map((row) => row.map((value) => ranks.get(value)!));
  const getMeanStep = (dx: number, dy: number): number =>
    mean(rankRows.flatMap((row, y) => row.map((rank, x) => Math.abs(rank - rankRows[y + dy]?.[x + dx])))) ??
    0;
  return getMeanStep(1, 0) <= Math.max(1.5 * getMeanStep(0, 1), distinctValues.length / 6);
}
