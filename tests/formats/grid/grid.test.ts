import { describe, expect, test } from "vitest";
import { findTextGrids } from "../../../src/formats/grid/grid.ts";
import { expectFormatError } from "../../fixtures/format-errors.ts";

const ROWS = [
  "00000000000000",
  "11111000000000",
  "00001000111000",
  "00001111101000",
  "00000000001111",
  "00000000000000",
];
const CELLS = ROWS.map((row) => [...row]);
const WIDTH = ROWS[0].length;

const formatRows = (separator, cells = CELLS) => cells.map((row) => row.join(separator));
const joinLines = (...parts) => `${parts.flat().join("\n")}\n`;
const mapCells = (transform) => CELLS.map((row) => row.map(transform));
const CSV = formatRows(",");
const padRow = (text) => text + ",".repeat(WIDTH - text.split(",").length);
const createLabels = (formatLabel) => Array.from({ length: WIDTH }, (_, index) => formatLabel(index));
const letters = createLabels((index) => String.fromCharCode(65 + index));

function readSingleGrid(text) {
  const grids = findTextGrids(text);
  expect(grids).toHaveLength(1);
  return grids[0].read();
}
const readCells = (text) => readSingleGrid(text).rows.map(({ cells }) => cells);

describe("a text grid parses to the same cells", () => {
  test.each([
    ["commas", joinLines(CSV)],
    ["commas and spaces", joinLines(formatRows(", "))],
    ["semicolons, announced as Excel does", joinLines("sep=;", formatRows(";"))],
    ["tabs", joinLines(formatRows("\t"))],
    ["aligned columns", joinLines(formatRows("   ").map((line) => `  ${line} `))],
    ["one digit to a cell", joinLines(ROWS)],
    ["a Markdown table", joinLines(formatRows(" | ").map((line) => `| ${line} |`))],
    ["a comma after every row", joinLines(CSV.map((line) => `${line},`))],
    ["a comma after every row but the last, as LDtk writes", CSV.join(",\n")],
    ["CRLF", joinLines(CSV).replaceAll("\n", "\r\n")],
    ["CR", joinLines(ROWS).replaceAll("\n", "\r")],
    [
      "quotes",
      joinLines(
        formatRows(
          ",",
          mapCells((cell) => `"${cell}"`),
        ),
      ),
    ],
    ["double spacing", CSV.join("\n\n")],
    ["a title", joinLines('The "long road, 2nd draft', "", CSV)],
    ["a title as long as a row", joinLines("Meadow, take 2", ROWS)],
    [
      "a spreadsheet's title and blank rows",
      joinLines(padRow("Level,1"), padRow(""), CSV, padRow(""), padRow("")),
    ],
    ["a blank row among the others", joinLines(CSV.toSpliced(3, 0, padRow("")))],
    ["blank columns at both sides", joinLines(CSV.map((line) => `,,${line},,,`))],
    [
      "a legend at the side",
      joinLines(CSV.map((line, index) => `${line},,${["0,grass", "1,road"][index] ?? ","}`)),
    ],
    ["lettered columns", joinLines(letters.join(), CSV)],
    ["named columns", joinLines(createLabels((index) => `column ${index + 1}`).join(), CSV)],
    [
      "numbered rows and columns",
      joinLines(
        ["", ...createLabels(String)].join(),
        CSV.map((line, index) => `${index},${line}`),
      ),
    ],
    [
      "labels as R writes them",
      joinLines(
        createLabels((index) => `"V${index + 1}"`).join(" "),
        formatRows(" ").map((line, index) => `"${index + 1}" ${line}`),
      ),
    ],
    ["named rows", joinLines(CSV.map((line, index) => `Row ${index + 1},${line}`))],
    ["a size line", joinLines("14 6", formatRows(" "))],
    ["a size line over digits", joinLines("14 6", ROWS)],
    ["the size on two lines", joinLines("14", "6", ROWS)],
    ["a size line in a spreadsheet", joinLines(padRow("14,6"), CSV)],
    ["settings above and below", joinLines("width=14", "height: 6", "200,20,5", CSV, "300,15")],
    [
      "comments and other sections",
      joinLines("# 0 is grass, and 1 is road", "#MAP", CSV, "", "#ENEMY", "0/8", "1/8"),
    ],
    ["JSON", JSON.stringify(mapCells(Number))],
    [
      "JSON with a line to a number",
      JSON.stringify(
        {
          name: "a [b]",
          map: mapCells(Number),
          path: [
            [0, 1],
            [4, 1],
            [4, 3],
          ],
        },
        null,
        2,
      ),
    ],
    [
      "JSON with one flat list",
      JSON.stringify({ tileWidth: 4, width: WIDTH, data: mapCells(Number).flat() }),
    ],
    ["JSON strings", JSON.stringify({ rows: ROWS })],
    [
      "JavaScript",
      joinLines(
        "// [1, 2, 3]",
        "export const map = [",
        CSV.map((line) => `  [${line},], // row`),
        "];",
      ),
    ],
    [
      "C",
      joinLines(
        "int map[6][14] = { /* y, x */",
        formatRows(", ").map((line) => `{${line}},`),
        "};",
      ),
    ],
    ["a flat array in C", `int map[] = {${CSV.join(",\n")}};`],
    [
      "C#",
      joinLines(
        "var map = new int[][] {",
        CSV.map((line) => `new int[] {${line}},`),
        "};",
      ),
    ],
    [
      "Python",
      joinLines(
        "MAP = [  # it's a map",
        ROWS.map((row) => `    '${row}',`),
        "]",
      ),
    ],
    ["a long string", joinLines('LEVEL = """', ROWS, '"""')],
  ])("with %s", (_, text) => expect(readCells(text)).toEqual(CELLS));
});

describe("a text grid preserves the text of its cells", () => {
  test.each([
    ["Tiled's -1 for no tile", ",", { 0: "-1", 1: "23" }],
    ["words", ",", { 0: "grass", 1: "dirt road" }],
    ["decimal commas", ";", { 0: "0,5", 1: "1,25" }],
    ["marks", "", { 0: ".", 1: "#" }],
    ["marks that are separators elsewhere", "", { 0: ".", 1: "|" }],
    ["letters", "", { 0: "G", 1: "P" }],
    ["emoji", "", { 0: "🟩", 1: "🟫" }],
    ["blanks for ground", ",", { 0: "", 1: "1" }],
    ["blanks for ground, between tabs", "\t", { 0: "", 1: "x" }],
    ["blanks for road", ",", { 0: "1", 1: "" }],
  ])("with %s", (_, separator, symbols) => {
    const cells = mapCells((cell) => symbols[cell]);
    expect(readCells(joinLines(formatRows(separator, cells)))).toEqual(cells);
  });

  test("with spaces for road, though an editor has trimmed the lines", () => {
    const text = joinLines(ROWS.map((row) => row.replaceAll("0", "#").replaceAll("1", " ").trimEnd()));
    expect(readCells(text)).toEqual(mapCells((cell) => (cell === "0" ? "#" : "")));
  });
});

test("skipped titles, labels and blank lines are reported", () => {
  const { omittedParts, gapLines } = readSingleGrid(
    joinLines("Meadow", letters.join(), CSV.toSpliced(2, 0, "")),
  );
  expect([omittedParts, gapLines]).toEqual([["line 1", "the column labels on line 2"], [5]]);
});

test("a numeric gradient is not mistaken for row and column labels", () => {
  const slope = CELLS.map((row, y) => row.map((_, x) => String(x + y)));
  expect(readCells(joinLines(formatRows(",", slope)))).toEqual(slope);
});

test("vertically stacked levels parse as separate grids", () => {
  const tallGrid = [...CSV, ...CSV.slice(0, 2)];
  expect(
    findTextGrids(joinLines("Level 1", tallGrid, "", "Level 2", tallGrid)).map(({ firstLine }) => firstLine),
  ).toEqual([2, 12]);
});

test.each([
  ['line 3 has 13 cells, ending in "0", but the other rows have 14', joinLines(CSV.with(2, CSV[2].slice(2)))],
  ['line 3 has 15 cells, ending in "7"', joinLines(CSV.with(2, `${CSV[2]},7`))],
  ["line 2 has 13 cells", joinLines(ROWS.with(1, ROWS[1].slice(1)))],
  ["line 6 has 2 cells", joinLines(CSV).slice(0, -24)],
  ['line 4: "0;0;0;0;1', joinLines(CSV.with(3, CSV[3].replaceAll(",", ";")))],
  ["more than 10000 rows", "1,0,1,1,1\n".repeat(10_001)],
  ["more than 10000 rows", "[1,0,1],".repeat(10_001)],
  ["more than 200000 lines", "\n".repeat(200_001)],
])("a grid with uneven rows or past a limit is rejected: %s", (expectedMessage, text) =>
  expectFormatError(() => readSingleGrid(text), expectedMessage),
);

test.each([
  ["prose", "Dear reader,\nthis is not a map,\nbut it has lines,\nand commas too.\n"],
  ["a table of people", "name,town,trade\nAda,Leeds,smith\nBen,York,baker\nCyd,Hull,clerk\n"],
  ["a list of points", "[[0, 1], [4, 1], [4, 3], [9, 3]]"],
  ["one row", CSV[1]],
])("no grid is found in %s", (_, text) => expect(findTextGrids(text)).toEqual([]));
