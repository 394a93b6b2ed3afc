// The row type of a text grid, and the parsing of cell text.
import { mode } from "d3-array";
import { FormatError } from "../reading.ts";

/** One line of a file, or one list in source code, split into cells. A blank cell is "". */
export interface Row {
  /** From 1. */
  readonly line: number;
  readonly cells: readonly string[];
  /** It is a title, a comment or code, and no part of a grid. */
  readonly isText?: boolean;
}

/** Anything narrower or shorter is a list of points or of settings. */
export const MIN_SIDE_CELLS = 3;

const MAX_ROWS = 10_000;

export function assertRowLimit(rowCount: number): void {
  if (rowCount > MAX_ROWS) throw new FormatError(`it has more than ${MAX_ROWS} rows`);
}

const NUMBER_PATTERN = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/** A number with thousands separators that cannot be decimal separators, as in 1,234.5 and 1.234,5 and 1 234. */
const GROUPED_NUMBER_PATTERN =
  /^[+-]?[1-9]\d{0,2}(?:([ '’])\d{3}(?:\1\d{3})*(?:[.,]\d+)?|([.,])\d{3}(?:(?:\2\d{3})+|(?:\2\d{3})*(?!\2)[.,]\d+))$/;

/** Parses a number in any locale's spreadsheet format. Returns NaN for other text. */
export function parseCellNumber(cell: string): number {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  const normalizedCell = cell.normalize("NFKC").replace("−", "-");
  const [, spaceSeparator, punctuationSeparator] = GROUPED_NUMBER_PATTERN.exec(normalizedCell) ?? [];
  const text =
    spaceSeparator || punctuationSeparator
      ? normalizedCell.replaceAll(spaceSeparator || punctuationSeparator, "")
      : normalizedCell;
  const value = NUMBER_PATTERN.test(text) ? Number(text.replace(",", ".")) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

export const isNumber = (cell: string): boolean => !isNaN(parseCellNumber(cell));

export const getFilledCells = ({ cells }: Row): string[] => cells.filter(Boolean);

export function countOccurrences<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The most frequent of `widths`, or the greater on a tie. 0 if `widths` is empty. */
export const findModalWidth = (widths: readonly number[]): number =>
  mode(widths.toSorted((a, b) => b - a)) ?? 0;

export const getModalRowWidth = (rows: readonly Row[]): number =>
  findModalWidth(rows.slice(0, 200).map(({ cells }) => cells.length));

/** The cell count without trailing blank cells, which a trailing separator produces. */
export const getUsedWidth = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;
