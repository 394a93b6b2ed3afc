import { describe, expect, test } from "vitest";
import { decodeText } from "../../../src/formats/reading.ts";
import { parseScenarios } from "../../../src/formats/sea/moving-ai.ts";
import { parseSeaMap } from "../../../src/import/sea-map.ts";
import { createByteSplices } from "../../fixtures/mutations.ts";
import { hasData, loadMovingAiBenchmark } from "../../fixtures/public-data.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";

const MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n";
const SCENARIOS =
  "version 1\n0\tbay.map\t4\t2\t0\t0\t3\t0\t3.00000000\n1\tbay.map\t4\t2\t2\t1\t1\t0\t1.41421\n";
const readMap = (text) => parseSeaMap(Buffer.from(text)).chart;
const chart = readMap(MAP);

describe("a map", () => {
  test("has water wherever the benchmarks' ground is passable", () => {
    expect([chart.width, chart.height, chart.water.join("")]).toEqual([4, 2, "11110000"]);
  });

  test.each([
    ["CRLF", MAP.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\uFEFF${MAP}`],
    ["no last line end", MAP.trimEnd()],
    ["trailing spaces and blank lines", `${MAP.replaceAll("\n", " \n")}\n\n`],
    ["its header in another order and case", MAP.replace("height 2\nwidth 4", "Width  4\nHEIGHT 2")],
  ])("reads the same with %s", (_, text) => {
    expect(readMap(text)).toEqual(chart);
  });

  test.each([
    ['no line says "map"', ""],
    ['line 1: expected a Moving AI map\'s type, height, width or map, not "version 1"', SCENARIOS],
    ["line 3: the map begins, but its width has not been given", MAP.replace("width 4\n", "")],
    ['line 2: height is "2.5", not a whole number', MAP.replace("2", "2.5")],
    ['line 2: height is "0", not a whole number above 0', MAP.replace("2", "0")],
    ["line 3: width is 2049, and the limit is 2048", MAP.replace("4", "2049")],
    ["line 6: has 3 cells, but width is 4", MAP.replace("W", "")],
    ['line 5: unknown ground "?" in column 3', MAP.replace("S", "?")],
    ["has 2 rows, but height is 3", MAP.replace("2", "3")],
    ["has 3 rows, but height is 2", `${MAP}....\n`],
    ["UTF-8", Buffer.from(`\uFEFF${MAP}`, "utf16le")],
  ])("is rejected with: %s", (expectedMessage, text) => {
    expectFormatError(() => readMap(text), expectedMessage);
  });

  test("may be as wide as the limit", () => {
    expect(readMap(`height 1\nwidth 2048\nmap\n${".".repeat(2048)}`).areConnected(0, 2047)).toBe(true);
  });

  test("corrupted at any offset keeps its size or is rejected", async () => {
    await expectValidOrFormatError(createByteSplices(Buffer.from(MAP)), readMap, ({ width, height }) =>
      expect([width, height]).toEqual([4, 2]),
    );
  });
});

describe("a scenario file", () => {
  const readScenarios = (text) => parseScenarios(text, chart);

  test.each([
    ["tabs", SCENARIOS],
    ["spaces and version 1.0", SCENARIOS.replaceAll("\t", " ").replace("version 1", "version 1.0")],
    ["CRLF and blank lines", SCENARIOS.replaceAll("\n", "\r\n\r\n")],
    ["no version", SCENARIOS.replace("version 1\n", "")],
    ["spaces in the map's name", SCENARIOS.replaceAll("bay", "my maps/bay 2")],
  ])("with %s gives its queries in order", (_, text) => {
    expect(readScenarios(text)).toEqual([
      { chart, start: 0, goal: 3, optimalLength: 3 },
      { chart, start: 6, goal: 1, optimalLength: 1.41421 },
    ]);
  });

  test("for another size scales the map to that size", () => {
    const [doubled, secondDoubled, halved] = readScenarios(
      "0 a 8 4 1 1 7 3 9\n0 a 8 4 0 0 1 0 1\n0 a 2 1 0 0 1 0 1",
    );
    expect([doubled.start, doubled.goal, secondDoubled.chart === doubled.chart]).toEqual([9, 31, true]);
    expect([...doubled.chart.water]).toEqual(
      Array.from({ length: 32 }, (_, index) => chart.water[chart.getCell((index % 8) >> 1, index >> 4)]),
    );
    expect([...halved.chart.water]).toEqual([chart.water[0], chart.water[2]]);
  });

  test.each([
    ["holds no scenario", "version 1\n"],
    ["line 1: expected a bucket, a map, map width", "0 bay.map 4 2 0 0 3 0"],
    ['line 1: start x is "-1", not a whole number', "0 bay.map 4 2 -1 0 3 0 3"],
    ['line 3: optimal length is "1,41421", not a number', SCENARIOS.replace("1.4", "1,4")],
    ["line 1: is for a 0 × 4 map, and a side must be from 1 to 2048", "0 bay.map 0 4 0 0 1 0 1"],
    ["line 1: is for a 4 × 2049 map", "0 bay.map 4 2049 0 0 1 0 1"],
    [
      "too many sizes",
      Array.from({ length: 20 }, (_, index) => `0 bay.map 4 ${3 + index} 0 0 1 0 1`).join("\n"),
    ],
    ["line 1: the start 4,0 is off the 4 × 2 map", "0 bay.map 4 2 4 0 3 0 1"],
    ["line 1: the goal 3,2 is off the 4 × 2 map", "0 bay.map 4 2 0 0 3 2 1"],
  ])("is rejected with: %s", (expectedMessage, text) => {
    expectFormatError(() => readScenarios(text), expectedMessage);
  });

  test("corrupted at any offset gives cells on the map or is rejected", async () => {
    await expectValidOrFormatError(
      createByteSplices(Buffer.from(SCENARIOS)),
      (bytes) => readScenarios(decodeText(bytes)),
      (queries) =>
        expect(queries.every(({ chart, start, goal }) => start in chart.water && goal in chart.water)).toBe(
          true,
        ),
    );
  });

  test.skipIf(!hasData("movingai"))("in the older format parses", () => {
    expect(loadMovingAiBenchmark("plunderisle").scenarios.length).toBeGreaterThan(100);
  });
});
