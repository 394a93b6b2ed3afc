// Grids that are written as lists, in JSON or in the source code of any language that uses brackets.
import Papa from "papaparse";
import { assertRowLimit, MIN_SIDE_CELLS, type Row } from "./cells.ts";

/** Strings are matched first, so that a `#` or `//` inside one starts no comment. */
const STRING_OR_COMMENT = /"[^"\n]*"|'[^'\n]*'|(\/\*[^]*?(?:\*\/|$)|(?:\/\/|#|-- ).*)/g;
const INNERMOST_LIST = /[[{(]([^[\]{}()]*)[\]})]/g;
/** What may stand between two rows of one grid, as in `}, new int[] {`. */
const BETWEEN_ROWS = /^[\s,]*(?:(?:new \w+ ?\[\d*\]|vec!|\w+Of|&)\s*)?$/;
const DECLARED_WIDTH = /(?<!tile_?|cell_?)(?:width|cols|columns)["']?\s{0,9}[:=]\s{0,9}(\d+)/i;

interface List {
  readonly line: number;
  readonly body: string;
}

/** The rows of every list of lists, list of strings and flat list, with a row of text between one and the next. */
export function parseListRows(source: string): Row[] {
  const code = source.replace(STRING_OR_COMMENT, (match, comment) =>
    comment ? match.replace(/[^\n]/g, "") : match,
  );
  const runs: List[][] = [];
  let [line, scanOffset, lastEnd, listCount] = [1, 0, 0, 0];
  for (const { 0: listText, 1: body, index } of code.matchAll(INNERMOST_LIST)) {
    // Skip an object literal or an index expression.
    if (/:/.test(body.replace(STRING_OR_COMMENT, "")) || !body.includes(",")) continue;
    assertRowLimit(++listCount);
    for (; scanOffset < index; scanOffset++) if (code[scanOffset] === "\n") line++;
    if (runs.length === 0 || !BETWEEN_ROWS.test(code.slice(lastEnd, index))) runs.push([]);
    runs.at(-1)!.push({ line, body });
    lastEnd = index + listText.length;
  }
  const declaredWidth = Number(DECLARED_WIDTH.exec(code)?.[1]);
  return runs.flatMap((run): Row[] => [
    { line: run[0].line, cells: [], isText: true },
    ...(run.length > 1
      ? run.map(({ line, body }) => ({ line, cells: parseListItems(body) }))
      : splitFlatList(run[0], declaredWidth)),
  ]);
}

function splitFlatList({ line, body }: List, declaredWidth: number): Row[] {
  const items = body
    .split("\n")
    .flatMap((text, lineOffset) => parseListItems(text).map((item) => ({ item, line: line + lineOffset })));
  if (/^\s*["']/.test(body) && items.every(({ item }) => item.length >= MIN_SIDE_CELLS))
    return items.map(({ item, line }) => ({
      line,
      cells: Array.from(item, (character) => character.trim()),
    }));
  const isSized = declaredWidth >= MIN_SIDE_CELLS && items.length % declaredWidth === 0;
  const rows: { line: number; cells: string[] }[] = [];
  items.forEach(({ item, line }, itemIndex) => {
    if (isSized ? itemIndex % declaredWidth === 0 : line !== rows.at(-1)?.line)
      rows.push({ line, cells: [] });
    rows.at(-1)!.cells.push(item);
  });
  return rows;
}

/** A quoted item keeps its spaces, which are cells if the item is a row. */
function parseListItems(body: string): string[] {
  const text = body.replace(/("[^"\n]*"|'[^'\n]*')|\s+/g, "$1").replace(/,$/, "");
  const quoteChar = /["']/.exec(text)?.[0];
  const [items = []] = Papa.parse<string[]>(text, { delimiter: ",", newline: "\n", quoteChar }).data;
  return items.map((item) => (item === " " ? "" : item));
}
