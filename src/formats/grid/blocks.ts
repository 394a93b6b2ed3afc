// Finds the runs of rows that are grids, among the titles, size lines, comments and other tables of a file.
import { max } from "d3-array";
import { getFilledCells, getModalRowWidth, MIN_SIDE_CELLS, type Row, getUsedWidth } from "./cells.ts";
import type { GridTest } from "./is-map.ts";

/** A block with fewer rows is too small to be a separate level. */
const MIN_LEVEL_ROWS = 5;
/** A table with less than this share of the largest one's cells holds something else, such as waves. */
const MIN_SIZE_SHARE = 1 / 3;
/** A line of settings above or below a grid holds up to this many values. */
const MAX_SETTINGS = 4;

/** The rows of each block that passes `isGrid`. */
export function findBlocks(rows: readonly Row[], isGrid: GridTest): Row[][] {
  const blocks: Row[][] = [];
  const sections = splitSections(rows);
  for (const [index, { textAbove, section }] of sections.entries()) {
    const previousBlock = blocks.at(-1);
    // A comment may interrupt a grid, but single rows scattered through text are no grid.
    const maxTextRows = section.length + sections[index - 1]?.section.length >= 4 ? 2 : 0;
    if (previousBlock && textAbove.length <= maxTextRows && isContinuation(previousBlock, section))
      for (const row of section) previousBlock.push(row);
    else if (!isTableHeader(textAbove.at(-1), section[0])) blocks.push(section);
  }
  const textRowCount = rows.filter((row) => row.isText && getUsedWidth(row)).length;
  const grids = blocks
    .map(stripSettingRows)
    .filter((block) => Math.min(block.length, getModalRowWidth(block)) >= MIN_SIDE_CELLS)
    .filter((block) => isGrid(block, textRowCount));
  const countCells = (block: Row[]): number => block.length * getModalRowWidth(block);
  const minCells = MIN_SIZE_SHARE * max(grids, countCells)!;
  return grids.filter((block) => countCells(block) >= minCells);
}

/** A table of records has a different name over each column. "col1" and "col2" are the same name. */
function isTableHeader(header: Row | undefined, { line, cells }: Row): boolean {
  const names = new Set(header?.cells.map((cell) => cell.replace(/\P{L}/gu, "")));
  const hasWordNames = !names.has("") && [...names].join("").length > names.size;
  return hasWordNames && header?.line === line - 1 && names.size === cells.length;
}

/** The runs of rows between empty lines and lines of text. */
function splitSections(rows: readonly Row[]): { textAbove: Row[]; section: Row[] }[] {
  const sections = [{ textAbove: [] as Row[], section: [] as Row[] }];
  for (const row of rows) {
    const isBreak = row.isText || row.cells.length === 0;
    if (isBreak && sections.at(-1)!.section.length > 0) sections.push({ textAbove: [], section: [] });
    if (row.isText) sections.at(-1)!.textAbove.push(row);
    else if (!isBreak) sections.at(-1)!.section.push(row);
  }
  return sections.filter(({ section }) => section.length > 0);
}

/**
 * Whether `below` continues the grid `above` after an accidental gap. Levels are seldom taller than wide, so two blocks
 * that would form such a grid stay separate.
 */
function isContinuation(above: readonly Row[], below: readonly Row[]): boolean {
  const [widthAbove, widthBelow] = [getModalRowWidth(above), getModalRowWidth(below)];
  if (Math.min(above.length, below.length) < MIN_LEVEL_ROWS)
    return Math.min(widthAbove, widthBelow) >= 0.75 * Math.max(widthAbove, widthBelow);
  return widthAbove === widthBelow && above.length + below.length <= widthAbove;
}

/** Drops the short lines at either end that hold values which the grid does not, such as its size or the gold. */
function stripSettingRows(block: Row[]): Row[] {
  const width = getModalRowWidth(block);
  const isShort = (row: Row): boolean =>
    getUsedWidth(row) <= Math.max(MAX_SETTINGS, width / 2) && getUsedWidth(row) < 0.75 * width;
  const values = new Set(block.filter((row) => !isShort(row)).flatMap(getFilledCells));
  const isFull = block.every((row) => isShort(row) || !row.cells.slice(0, getUsedWidth(row)).includes(""));
  const isSetting = (row: Row, isAbove: boolean): boolean =>
    isShort(row) &&
    getUsedWidth(row) > 0 &&
    row.cells[0] !== "" &&
    (isFull || row.cells.length < width) &&
    ((isAbove && isFull && row.cells.length < width) ||
      getFilledCells(row).some((cell) => !values.has(cell)));
  if (values.size < 2) return block;
  return block.slice(
    block.findIndex((row) => !isSetting(row, true)),
    block.findLastIndex((row) => !isSetting(row, false)) + 1,
  );
}
