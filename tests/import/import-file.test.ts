import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { parseLevel } from "../../src/formats/level/file.ts";
import { formatLevel } from "../../src/formats/level/writer.ts";
import { importFile } from "../../src/import/import-file.ts";
import { hasData, readData } from "../fixtures/public-data.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";
import { formatMovingAiMap, createSeaPng } from "../fixtures/sea-maps.ts";
import { SHIPPED_LEVELS } from "../fixtures/shipped-levels.ts";
import { importTestFile } from "../fixtures/tiled-maps.ts";
import { playToOutcome } from "./tiled/playable.ts";

const createRows = (width, height, getValue) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => getValue(x, y)));
const createGreyPng = (width, height, getShade) =>
  encode({
    width,
    height,
    channels: 1,
    depth: 16,
    data: Uint16Array.from(createRows(width, height, getShade).flat()),
  });
const createChartRows = (...shape) => createRows(...shape).map((row) => row.join(""));
const STRAIT = createChartRows(20, 10, (_, y) => (y >= 3 && y < 6 ? "." : "#"));
const addEndMarkers = (rows, y) => rows.with(y, `.S${rows[y].slice(2, -2)}G.`);

describe("a heightmap", () => {
  test("becomes a mountain level, with its heights stretched to the full range", () => {
    const { level, read } = importTestFile(createGreyPng(3, 2, (x, y) => 20_000 + 1000 * (x + 2 * y)));
    expect(level.heights).toEqual([
      [0, 0.25, 0.5],
      [0.5, 0.75, 1],
    ]);
    expect(level.lanes).toMatchObject([{ kind: "heights" }]);
    expect(read).toContainEqual(expect.stringContaining("stretched"));
  });

  test("that is large is scaled down, and the scaling is reported", () => {
    const { level, read, leftOut } = importTestFile(createGreyPng(1028, 200, (x) => 10_000 + 40 * x));
    expect([level.heights[0].length, level.heights.length, level.heights[9][128]]).toEqual([257, 50, 0.5]);
    expect(read[0]).toContain("1028 × 200 pixels, scaled to a field of 50 × 10");
    expect(leftOut).toEqual([expect.stringContaining("scaled down to 257 × 50")]);
  });

  test("may be in colour, with a warning, but is rejected if it is one pixel or truncated", () => {
    const photo = createSeaPng(["ab", "ba"], { a: [200, 120, 40], b: [30, 90, 160] });
    expect(importTestFile(photo).warnings).toContainEqual(expect.stringContaining("in colour"));
    expectFormatError(() => importTestFile(createGreyPng(1, 1, () => 30_000)), "at least 2 × 2");
    expectFormatError(() => importTestFile(photo.subarray(0, 50)), /PNG/);
  });
});

describe("a sea map", () => {
  test("keeps its coast and its marked ends, beats an idle player and can be won", () => {
    const { level } = importTestFile(createSeaPng(addEndMarkers(STRAIT, 4)));
    expect(level.water).toEqual(STRAIT.map((row) => row.replaceAll(".", "~").replaceAll("#", ".")));
    expect(level.lanes).toMatchObject([
      { kind: "sea", start: [expect.closeTo(1.5, -0.1), expect.closeTo(4.5, -0.1)] },
    ]);
    expect([playToOutcome(level, "idle"), playToOutcome(level, "herder")]).toEqual(["lost", "won"]);
  });

  test("is the same from a PNG and from a Moving AI map with a byte-order mark and CRLF", () => {
    const { level } = importTestFile(createSeaPng(STRAIT));
    expect(importTestFile(`\uFEFF${formatMovingAiMap(STRAIT).replaceAll("\n", "\r\n")}`).level).toEqual(
      level,
    );
    expect(importTestFile(createSeaPng(STRAIT), { picture: "heights" }).level.lanes[0].kind).toBe("heights");
  });

  test("that is large is scaled down, and the scaling is reported", () => {
    const { level, read } = importTestFile(
      formatMovingAiMap(createChartRows(560, 200, (_, y) => (y >= 60 && y < 140 ? "." : "#"))),
    );
    expect([level.width, level.height]).toEqual([28, 10]);
    expect(read[0]).toContain("560 × 200, scaled to 28 × 10 cells");
  });

  test("of open water gets islets to build on", () => {
    const { level, warnings } = importTestFile(
      createSeaPng(
        addEndMarkers(
          createChartRows(20, 10, () => "."),
          4,
        ),
      ),
    );
    expect(level.water.join("")).toContain("~.~");
    expect(warnings).toEqual([expect.stringContaining("islets were added")]);
  });

  test.each([
    [formatMovingAiMap(createChartRows(9, 9, () => "#")), "it has no water"],
    [formatMovingAiMap(["..."]), "too small or too narrow"],
    [createSeaPng(["..S.#.G.."]), "no water joins the green start to the red goal"],
    [formatMovingAiMap(["..", ".x"]), 'line 6: unknown ground "x" in column 2'],
  ])("that cannot be sailed is rejected (%#)", (file, expectedMessage) =>
    expectFormatError(() => importTestFile(file, { picture: "sea" }), expectedMessage),
  );
});

test("a level file imports unchanged", () => {
  const level = SHIPPED_LEVELS.get("first-light");
  expect(importTestFile(formatLevel(level)).level).toEqual(level);
});

describe.skipIf(!hasData("heightmaps") || !hasData("movingai"))("third-party files", () => {
  const importLevel = (path) => parseLevel(JSON.parse(formatLevel(importFile("a", readData(path)).level)));

  test("a 16-bit heightmap keeps every height, and a nearly grey one imports without warnings", () => {
    expect(new Set(importLevel("heightmaps/unreal-grey16-253.png").heights.flat()).size).toBe(3143);
    expect(importFile("a", readData("heightmaps/bowl-rgb8-129.png")).warnings).toEqual([]);
  });

  test("a city map becomes a sea level that ships must cross", () => {
    const { width, lanes } = importLevel("movingai/Berlin_0_256.map");
    expect(Math.abs(lanes[0].start[0] - lanes[0].goal[0])).toBeGreaterThan(width / 2);
  });
});
