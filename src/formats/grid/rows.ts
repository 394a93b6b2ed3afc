// Splits a text into rows of cells, with the separator that yields the most rows of a grid.
import Papa from "papaparse";
import { FormatError } from "../reading.ts";
import {
  assertRowLimit,
  findModalWidth,
  countOccurrences,
  getFilledCells,
  isNumber,
  type Row,
} from "./cells.ts";
import { parseListRows } from "./source-lists.ts";

/** JSON may have a line to each number. */
const MAX_LINES = 200_000;
/** The splitters are compared on this much of the file. */
const SAMPLE_CHARACTERS = 40_000;
/** The first splitter that reaches this share of the best score is used, since the earlier are the likelier. */
const MIN_SCORE_SHARE = 0.7;
/** A word that occurs in this many cells is a kind of ground, such as "grass", and not a title. */
const MIN_WORD_USES = 3;
const END_WORD = /^(start|spawn|entry|entrance|goal|end|exit|finish|base)$/i;

type Splitter = (text: string) => Row[];

const SPLITTERS: readonly Splitter[] = [
  ...["\t", ";", ",", "|"].map(createDelimiterSplitter),
  splitAtSpaces,
  splitByCharacter,
];

/**
 * @param isJson Only bracketed lists can be rows.
 * @param countGridRows Scores a split. The result is empty if every split scores 0.
 */
export function splitRows(source: string, isJson: boolean, countGridRows: (rows: Row[]) => number): Row[] {
  const text = source.replace(/\r\n?/g, "\n");
  const lineCount = text.split("\n", MAX_LINES + 1).length;
  if (lineCount > MAX_LINES) throw new FormatError(`it has more than ${MAX_LINES} lines`);
  const listRows = parseListRows(text);
  if (isJson || /^\s*\[\s*[["]/.test(text) || countGridRows(listRows) > 0) return listRows;
  const scores = SPLITTERS.map((split) => countGridRows(split(text.slice(0, SAMPLE_CHARACTERS))));
  const bestScore = Math.max(...scores);
  if (bestScore === 0) return [];
  assertRowLimit(lineCount);
  return SPLITTERS[scores.findIndex((score) => score >= MIN_SCORE_SHARE * bestScore)](text);
}

function createDelimiterSplitter(delimiter: string): Splitter {
  // Line by line, so that a stray quote in a title cannot swallow the rows after it.
  const splitLine = (line: string): string[] =>
    line.includes('"') ? Papa.parse<string[]>(line, { delimiter }).data[0] : line.split(delimiter);
  const unquoteCell = (cell: string): string => cell.replace(/^\s*(["'])(.*)\1\s*$/, "$2").trim();
  return (text) =>
    splitLines(text, (line) => splitLine(line.replace(/^\s*\|(.*)\|\s*$/, "$1")).map(unquoteCell));
}

/** Spaces separate cells only if the gaps between single characters are regular. Otherwise they are cells. */
function splitAtSpaces(text: string): Row[] {
  const gaps = Array.from(text.matchAll(/(?<=(?<!\S)\S) +(?=\S(?!\S))/g), ([gap]) => gap.length);
  const modalGap = findModalWidth(gaps);
  if (gaps.length >= 6 && gaps.filter((gap) => gap === modalGap).length < 0.7 * gaps.length) return [];
  return splitLines(text, (line) => line.match(/[^\s"]+/g) ?? []);
}

function splitByCharacter(text: string): Row[] {
  const lines = text.split("\n").map((line) => line.replace(/^\s*(["'])(.*)\1,?\s*$/, "$2"));
  // A line of spaces is a row of blank cells only if it is as long as the other rows.
  const width = findModalWidth(lines.map(({ length }) => length).filter(Boolean));
  return lines.map((line, index) => {
    const characters = line.trim() || line.length === width ? Array.from(line.replaceAll("\uFE0F", "")) : [];
    const cells = characters.map((character) => character.trim());
    const isFullRow = line.length === width && !line.includes(" ");
    return { line: index + 1, cells, isText: !isFullRow && isProse(cells.filter(Boolean)) };
  });
}

/** A row is text unless most of what it holds could be cells. */
function splitLines(text: string, splitLine: (line: string) => string[]): Row[] {
  const rows = text
    .split("\n")
    .map((line, index) => ({ line: index + 1, cells: /[\S\t]/.test(line) ? splitLine(line) : [] }));
  const wordCounts = countOccurrences(
    rows.flatMap(({ cells }) => cells.filter((cell) => cell.length > 2 && !isNumber(cell))),
  );
  const isCommonWord = (cell: string): boolean =>
    wordCounts.get(cell)! >= MIN_WORD_USES &&
    /^\p{L}[\p{L}\d_. -]*$/u.test(cell) &&
    !/(\p{L})\1\1/u.test(cell);
  const isCell = (cell: string): boolean =>
    !wordCounts.has(cell) || END_WORD.test(cell) || isCommonWord(cell);
  return rows.map((row) => {
    const filledCells = getFilledCells(row);
    const isComment =
      /^(#|\/\/)\s*\p{L}{2}/u.test(filledCells.slice(0, 2).join(" ")) && !isCell(filledCells.at(-1)!);
    const isMostlyWords = 2 * filledCells.filter(isCell).length <= filledCells.length;
    return { ...row, isText: filledCells.length > 0 && (isComment || isMostlyWords) };
  });
}

/** A map row repeats a few letters. A title or a comment has many distinct letters, and few consecutive repeats. */
function isProse(characters: readonly string[]): boolean {
  const letters = characters.filter((character) => /\p{L}/u.test(character));
  const repeatCount = letters.filter((letter, index) => letter === letters[index - 1]).length;
  const isVaried = new Set(letters).size >= Math.min(7, Math.max(3, letters.length / 2));
  return isVaried && letters.length > 0.4 * characters.length && repeatCount < letters.length / 4;
}
