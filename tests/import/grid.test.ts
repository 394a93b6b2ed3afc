import { describe, expect, test } from "vitest";
import { findTextGrids } from "../../src/formats/grid/grid.ts";
import { classifyGrid } from "../../src/import/grid/grid-heights.ts";
import { isRoad } from "../fixtures/ldtk-projects.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";
import { importTestFile } from "../fixtures/tiled-maps.ts";

const formatGrid = (getValue, separator = ",", [width, height] = [20, 12]) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => getValue(x, y)).join(separator),
  ).join("\n");
/** The road runs from 0,2 to 19,8. */
const createRoadPainter =
  (ground, road, left = road, right = road) =>
  (x, y) =>
    !isRoad(x, y) ? ground : x === 0 ? left : x === 19 ? right : road;
const getLaneEnds = ({ level }) => level.lanes.map(({ start, goal }) => [start, goal]);
const [LEFT, RIGHT] = [
  [0.5, 2.5],
  [19.5, 8.5],
];

describe("a grid of tiles", () => {
  const { terrain } = importTestFile(formatGrid(createRoadPainter(0, 1))).level;

  test.each([
    ["1 on 0", formatGrid(createRoadPainter(0, 1))],
    ["0 on 1", formatGrid(createRoadPainter(1, 0), "")],
    ["a tile on Tiled's -1", `\uFEFF${formatGrid(createRoadPainter(-1, 37))}`],
    ["1 on blanks", formatGrid(createRoadPainter("", 1), ";")],
    ["floats", formatGrid(createRoadPainter("0.000e+00", "1.000e+00"), " ")],
    ["words", formatGrid(createRoadPainter("grass", "path"))],
    ["a C array", `{{${formatGrid(createRoadPainter(0, 1)).replaceAll("\n", "},\n{")}}}`],
    [
      "a JSON object",
      `{"version": 2, "map": [[${formatGrid(createRoadPainter(0, 1)).replaceAll("\n", "],[")}]]}`,
    ],
    ["a header like Moving AI's", `width 20\nheight 12\n${formatGrid(createRoadPainter(0, 1), " ")}`],
  ])("with %s gives the road", (_, file) => {
    const result = importTestFile(file);
    expect([getLaneEnds(result), result.level.terrain]).toEqual([[[LEFT, RIGHT]], terrain]);
    expect(result.leftOut.join()).not.toContain("tile layer");
  });

  test.each([
    ["S and E", createRoadPainter(".", "#", "E", "S")],
    ["s and g among numbers", createRoadPainter(0, 1, "g", "s")],
    ["E and X", createRoadPainter(".", "#", "X", "E")],
    ["S and E where G is grass", createRoadPainter("G", "P", "E", "S")],
    ["words", createRoadPainter("grass", "road", "exit", "spawn")],
    ["2 and 3", createRoadPainter(0, 1, 3, 2)],
  ])("has its ends marked by %s", (_, getValue) =>
    expect(getLaneEnds(importTestFile(formatGrid(getValue)))).toEqual([[RIGHT, LEFT]]),
  );

  test("accepts its cell values as answers", () => {
    const file = formatGrid((x, y) =>
      x === 15 && y < 6 ? "x" : y === 10 ? -1 : createRoadPainter(0, 1)(x, y),
    );
    expect(getLaneEnds(importTestFile(file, { answers: { road: ["-1"], starts: [[19, 10]] } }))).toEqual([
      [
        [19.5, 10.5],
        [0.5, 10.5],
      ],
    ]);
  });

  test("reports which values became building ground, and accepts a build answer", () => {
    const file = formatGrid((x, y) => (y === 4 && (x === 6 || x === 12) ? 5 : createRoadPainter(0, 1)(x, y)));
    expect(importTestFile(file).guessed).toContainEqual(
      expect.stringContaining('"0" (212 cells), "5" (2 cells)'),
    );
    expect(
      importTestFile(file, { answers: { build: ["5"] } })
        .level.terrain.join("")
        .replace(/[^.]/g, ""),
    ).toBe("..");
  });

  test("warns of non-numeric cells among its numbers", () => {
    const { warnings } = importTestFile(
      formatGrid((x, y) => (x + y === 0 ? "O" : x === 3 && y === 6 ? "" : createRoadPainter(0, 1)(x, y))),
    );
    expect(warnings).toContainEqual(expect.stringContaining('"O" on line 1, a blank cell on line 7'));
  });

  test("is selected by the level answer if the file has several", () => {
    const file = `${formatGrid(createRoadPainter(0, 1))}\n\n${formatGrid((_, y) => Number(y === 5))}`;
    const secondResult = importTestFile(file, { answers: { level: "2" } });
    expect([secondResult.levels.all, secondResult.level.lanes[0].start]).toEqual([
      ["line 1", "line 14"],
      [0.5, 5.5],
    ]);
  });

  test("is rejected past the maximum field size", () => {
    expectFormatError(
      () => importTestFile(formatGrid(createRoadPainter(0, 1), ",", [129, 12])),
      "the grid is 129 × 12 tiles",
    );
  });
});

describe("a grid of heights", () => {
  const getHillHeight = (x, y) => Math.max(0, 1 - Math.hypot(x - 10, y - 6) / 9);
  const getPeakSummary = ({ level }) => [level.lanes[0].kind, level.heights[6][10], level.heights[0][0]];

  test.each([
    ["metres", formatGrid((x, y) => Math.round(200 + 900 * getHillHeight(x, y)))],
    ["decimal commas", formatGrid((x, y) => getHillHeight(x, y).toFixed(3).replace(".", ","), ";")],
    ...["en", "de", "fr"].map((locale) => [
      `the thousands of "${locale}"`,
      formatGrid((x, y) => (0.25 + Math.round(2000 * getHillHeight(x, y))).toLocaleString(locale), ";"),
    ]),
    ["one digit to a cell", formatGrid((x, y) => Math.round(5 * getHillHeight(x, y)), "")],
    [
      "a survey's header and gaps",
      `ncols 20\nnrows 12\nNODATA_value -9999\n${formatGrid((x, y) => (getHillHeight(x, y) ? (50 * getHillHeight(x, y) - 20).toFixed(1) : -9999), " ")}`,
    ],
  ])("in %s becomes a mountain level, and the guess is reported", (_, file) => {
    const result = importTestFile(file);
    expect(getPeakSummary(result)).toEqual(["heights", 1, 0]);
    expect(result.guessed).toContainEqual(expect.stringContaining("the numbers are heights"));
  });

  test("with NaN cells is rejected, and is not mistaken for a road", () => {
    const file = formatGrid((x, y) =>
      getHillHeight(x, y) > 0.4 ? Math.round(900 * getHillHeight(x, y)) : "NaN",
    );
    expectFormatError(() => importTestFile(file), 'line 1, cell 1: "NaN" is not a height');
  });

  const getRandomTile = (x, y, tileCount) =>
    Math.abs(Math.floor(1e4 * Math.sin(x * 12.9 + y * 78.2))) % tileCount;
  test.each([
    ["a road with edge tiles", (x, y) => [41, 49, 57][Math.abs(y - 21) < 2 ? y - 20 : -1] + (x % 3) || 0],
    ["a road of many tiles on strewn grass", (x, y) => (y === 20 ? 40 + (x % 30) : getRandomTile(x, y, 8))],
    ["a road, a start and a goal", createRoadPainter(0, 1, 2, 3)],
  ])("is not detected in %s", (_, getValue) => {
    expect(classifyGrid(findTextGrids(formatGrid(getValue, ",", [60, 60]))[0].read())).not.toBe("heights");
  });

  test("that might be tiles gives a warning, and an option selects heights", () => {
    const file = formatGrid((_, y) => Math.max(0, 2 - Math.abs(y - 6)));
    expect(importTestFile(file, { answers: { road: ["2"] } }).warnings).toContainEqual(
      expect.stringContaining("might be heights"),
    );
    expect(getPeakSummary(importTestFile(file, { picture: "heights" }))).toEqual(["heights", 1, 0]);
  });

  test.each([
    ['line 3, cell 5: "#N/A" is not a height', "#N/A"],
    ['line 3, cell 5: "1,250" may be a thousand or a fraction', '"1,250"'],
    ['line 3, cell 5: "1.250" may be a thousand or a fraction', "1.250"],
    ["line 3, cell 5: a blank is not a height", ""],
  ])("is rejected with: %s", (expectedMessage, invalidCell) => {
    expectFormatError(
      () =>
        importTestFile(
          formatGrid((x, y) => (x === 4 && y === 2 ? invalidCell : Math.round(900 * getHillHeight(x, y)))),
        ),
      expectedMessage,
    );
  });
});
