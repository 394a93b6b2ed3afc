// A grid of numbers or marks in a text file, as spreadsheets, map editors and small games save it.
import { greatest, max, sum, transpose } from "d3-array";
import { formatCount } from "../plural.ts";
import { FormatError, quoteText } from "../reading.ts";
import { findBlocks } from "./blocks.ts";
import {
  findModalWidth,
  countOccurrences,
  getFilledCells,
  MIN_SIDE_CELLS,
  parseCellNumber,
  type Row,
  getUsedWidth,
} from "./cells.ts";
import { type GridTest, isMapLike } from "./is-map.ts";
import { splitRows } from "./rows.ts";

export const MAX_GRID_MEGABYTES = 4;
const MAX_GRIDS = 100;
/** With fewer of its cells filled, blank cells are a kind of ground, and are kept even at the edges. */
const MIN_DENSE_SHARE = 0.9;
/** A block with fewer cells than this apart from its commonest value is a straight road on blank ground. */
const MIN_OTHER_CELLS = 7;
const TOTAL_LABEL = /^(grand |sub)?(total\w*|sum(me|ma|a)?|somme|gesamt\w*|average|mean|count)\b/i;

export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Each is `width` cells long. */
  readonly rows: readonly Row[];
  /** Descriptions of the omitted text around the grid, such as "line 1" or "the row labels". */
  readonly omittedParts: readonly string[];
  /** Blank lines and comments between its rows. */
  readonly gapLines: readonly number[];
}

export interface GridCandidate {
  readonly firstLine: number;
  /** Throws a `FormatError` if its rows are uneven. */
  read(): Grid;
}

/** The grids in `text`. With `isDeclared`, the user says that it holds one, so `isMapLike` is only a preference. */
export function findTextGrids(text: string, { isJson = false, isDeclared = false } = {}): GridCandidate[] {
  const grids = findGrids(text, isJson, isMapLike);
  return grids.length === 0 && isDeclared ? findGrids(text, isJson, () => true) : grids;
}

function findGrids(text: string, isJson: boolean, isGrid: GridTest): GridCandidate[] {
  const countEvenRows = (block: Row[]): number =>
    max(countOccurrences(block.map((row) => row.cells.length)).values())!;
  const rows = splitRows(text, isJson, (split) => sum(findBlocks(split, isGrid), countEvenRows));
  const blocks = findBlocks(rows, isGrid);
  if (blocks.length > MAX_GRIDS) throw new FormatError(`it holds more than ${MAX_GRIDS} grids`);
  const gridRows = new Set(blocks.flat());
  const otherRows = rows.filter((row) => !gridRows.has(row) && getUsedWidth(row) > 0);
  return blocks.map((block) => ({ firstLine: block[0].line, read: () => buildGrid(block, otherRows) }));
}

function buildGrid(block: readonly Row[], otherRows: readonly Row[]): Grid {
  const omittedParts = [...new Set(otherRows.map(({ line }) => `line ${line}`))];
  const [firstLine, lastLine] = [block[0].line, block.at(-1)!.line];
  // A row inside the grid that was classed as text, but starts with a number, may be a mistyped grid row.
  const malformedRow = otherRows.find(
    (row) => row.line > firstLine && row.line < lastLine && /^[\d.]\S*$/.test(row.cells[0]),
  );
  const quotedRow = malformedRow && quoteText(malformedRow.cells.join(" "));
  if (malformedRow)
    throw new FormatError(`line ${malformedRow.line}: ${quotedRow} is not a row like the others`);
  const unlabelled = stripLabels(stripTotalRows(block, omittedParts), omittedParts);
  const rows = stripTotalColumn(
    extractDenseRows(unlabelled, omittedParts) ?? padSparseRows(unlabelled),
    omittedParts,
  );
  const steps = rows.slice(1).map(({ line }, index) => line - rows[index].line);
  const step = findModalWidth(steps);
  const gapLines = steps.flatMap((lineStep, index) =>
    lineStep > step && step > 0 ? [rows[index].line + step] : [],
  );
  return { width: rows[0].cells.length, height: rows.length, rows, omittedParts, gapLines };
}

/** Whether the last number of each series is the sum of the others, and some series has two non-zero terms. */
function hasTrailingSums(series: readonly (readonly string[])[]): boolean {
  const numbers = series
    .map((cells) => cells.map(parseCellNumber))
    .filter((values) => !isNaN(values.at(-1)!));
  const isSum = (values: number[]): boolean => Math.abs(sum(values) - 2 * values.at(-1)!) < 1e-6;
  if (numbers.length < MIN_SIDE_CELLS || !numbers.every(isSum)) return false;
  return numbers.some((values) => values.filter(Boolean).length > 2);
}

function stripTotalRows(block: readonly Row[], omittedParts: string[]): readonly Row[] {
  const rows = block.slice(0, block.findLastIndex(getUsedWidth) + 1);
  const lastRow = rows.at(-1)!;
  const isTotal =
    TOTAL_LABEL.test(getFilledCells(lastRow)[0]) || hasTrailingSums(transpose(rows.map((row) => row.cells)));
  if (!isTotal || rows.length <= MIN_SIDE_CELLS) return block;
  omittedParts.push(`the totals on line ${lastRow.line}`);
  return stripTotalRows(rows.slice(0, -1), omittedParts);
}

function stripTotalColumn(rows: Row[], omittedParts: string[]): Row[] {
  if (!hasTrailingSums(rows.map(({ cells }) => cells))) return rows;
  omittedParts.push("the totals beside the grid");
  return rows.map(({ line, cells }) => ({ line, cells: cells.slice(0, -1) }));
}

/** Removes a first row or column that holds only sequential labels. */
function stripLabels(block: readonly Row[], omittedParts: string[]): readonly Row[] {
  let rows = block;
  const top = rows.findIndex(getUsedWidth);
  const [header, below] = [rows[top], rows[top + 1]].map((row) => (row ? getFilledCells(row).slice(1) : []));
  if (rows.length > top + MIN_SIDE_CELLS && isSeries(header) && !isSeries(below.slice(-header.length))) {
    omittedParts.push(`the column labels on line ${rows[top].line}`);
    rows = rows.slice(top + 1);
  }
  const nonEmptyRows = rows.filter(getUsedWidth);
  const left = Math.min(...nonEmptyRows.slice(0, 50).map(({ cells }) => cells.findIndex(Boolean)));
  const [labels, adjacentCells] = [left, left + 1].map((column) =>
    nonEmptyRows.map(({ cells }) => cells[column] ?? ""),
  );
  if (!isSeries(labels) || isSeries(adjacentCells)) return rows;
  omittedParts.push("the row labels");
  return rows.map(({ line, cells }) => ({ line, cells: cells.slice(left + 1) }));
}

/** Such as 0, 1, 2 or 9, 8, 7 or "row 1", "row 2" or A, B, C. */
function isSeries(cells: readonly string[]): boolean {
  const parseLabel = (cell: string): number =>
    /^[a-z]$/i.test(cell)
      ? parseInt(cell, 36)
      : Number(/^\D{0,12}(\d+)\D?$/.exec(cell)?.[1] ?? parseCellNumber(cell));
  const indices = cells.slice(0, 20).map(parseLabel);
  const isStep = (step: number): boolean =>
    indices.every((value, index) => value === indices[0] + step * index);
  return cells.length >= MIN_SIDE_CELLS && [1, -1].some(isStep);
}

/** The rows of `block` without the surrounding blanks and notes. Undefined unless nearly every cell has a value. */
function extractDenseRows(block: readonly Row[], omittedParts: string[]): Row[] | undefined {
  const nonEmptyRows = block.filter(getUsedWidth);
  const [left, right] = findMainColumns(nonEmptyRows);
  const rows = nonEmptyRows
    .map(({ line, cells }) => ({ line, cells: cells.slice(left, right) }))
    .filter(getUsedWidth);
  const cells = rows.flatMap(getFilledCells);
  const width = findModalWidth(rows.map(getUsedWidth));
  const otherCellCount = cells.length - (max(countOccurrences(cells).values()) ?? 0);
  const spannedCellCount = sum(rows, (row) => row.cells.length);
  const isDense =
    cells.length >= MIN_DENSE_SHARE * spannedCellCount && Math.min(width, rows.length) >= MIN_SIDE_CELLS;
  const hasBlankRows = block.length > rows.length + 1;
  if (!isDense || (otherCellCount < MIN_OTHER_CELLS && hasBlankRows)) return undefined;
  if (cells.length < nonEmptyRows.flatMap(getFilledCells).length)
    omittedParts.push("the notes beside the grid");
  // Where blanks are a kind of ground, an editor may have trimmed them from a line's end.
  if (spannedCellCount - cells.length >= MIN_OTHER_CELLS) return padSparseRows(rows);
  const modalCellCount = findModalWidth(nonEmptyRows.map((row) => row.cells.length));
  const lengths = new Map(nonEmptyRows.map(({ line, cells }) => [line, cells.length]));
  return rows.map((row) => {
    const usedWidth = getUsedWidth(row);
    // A row that has all its separators is complete, and only ends in blank cells.
    if (
      usedWidth > width ||
      row.cells.length < width ||
      (usedWidth < width && lengths.get(row.line)! < modalCellCount)
    )
      throw new FormatError(
        `line ${row.line} has ${formatCount(usedWidth, "cell")}, ending in ${quoteText(row.cells[usedWidth - 1])}, but the other rows have ${width}`,
      );
    return { line: row.line, cells: row.cells.slice(0, width) };
  });
}

/** The widest run of columns with no wholly blank one among them. */
function findMainColumns(rows: readonly Row[]): [left: number, right: number] {
  const isUsed: number[] = [];
  for (const { cells } of rows) cells.forEach((cell, column) => (isUsed[column] ||= Number(cell !== "")));
  const run = greatest([...isUsed.join("").matchAll(/1+/g)], (match) => match[0].length);
  return run ? [run.index, run.index + run[0].length] : [0, 0];
}

/**
 * Pads short rows with blank cells. Where blanks are a kind of ground, a short row has only had its trailing blanks
 * trimmed.
 */
function padSparseRows(block: readonly Row[]): Row[] {
  const length = max(block, ({ cells }) => cells.length)!;
  if (length * block.length > MAX_GRID_MEGABYTES * 2 ** 20)
    throw new FormatError(`its rows are uneven, with up to ${length} cells`);
  return block.map(({ line, cells }) => ({ line, cells: Array.from({ length }, (_, x) => cells[x] ?? "") }));
}
