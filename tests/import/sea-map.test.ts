import { describe, expect, test } from "vitest";
import { parseSeaMap } from "../../src/import/sea-map.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";
import { createSeaPng } from "../fixtures/sea-maps.ts";

describe("a colour-coded PNG", () => {
  const parseRows = (rows, colours) => parseSeaMap(createSeaPng(rows, colours));

  test.each([
    ["pure colours", {}],
    ["a paint program's colours", { S: [34, 177, 76], G: [237, 28, 36], "~": [63, 72, 204] }],
    [
      "dark colours",
      { ".": [190, 195, 200], "#": [60, 50, 40], S: [0, 100, 0], G: [128, 0, 0], "~": [0, 0, 128] },
    ],
    [
      "pale colours",
      {
        ".": [250, 245, 230],
        "#": [110, 110, 110],
        S: [144, 238, 144],
        G: [255, 150, 150],
        "~": [100, 149, 237],
      },
    ],
    ["a clear background", { ".": [0, 0, 0, 0], "~": [0, 0, 255, 128] }],
  ])("in %s gives water, land, start, goal and route", (_, colours) => {
    const { chart, ...marks } = parseRows(["S~~#", ".#~G"], colours);
    expect([chart.width, chart.height, chart.water.join("")]).toEqual([4, 2, "11101011"]);
    expect(marks).toEqual({ start: 0, goal: 7, drawn: [1, 2, 6] });
  });

  test("parses without start, goal or route markers", () => {
    expect(parseRows([".#"])).toMatchObject({ start: undefined, goal: undefined, drawn: [] });
  });

  test("uses the centre of a multi-pixel marker, even with the route drawn through it", () => {
    expect(parseRows(["SSS.", "SSS.", "SSS."]).start).toBe(5);
    expect(parseRows(["GG~~~GGG"]).goal).toBe(5);
  });

  test.each([
    ["there are green marks at 0,0 and at 9,0", ["S........S"]],
    ["there are red marks at 0,0 and at 0,7", [..."G......G"]],
    ["the green at 1,0 is 30 cells across, too large for a mark", [`.${"S".repeat(30)}`]],
    ["the image is 2049 × 1, and the limit is 2048 × 2048", [".".repeat(2049)]],
  ])("is rejected with: %s", (expectedMessage, rows) => {
    expectFormatError(() => parseRows(rows), expectedMessage);
  });

  test("allows a larger marker in a larger image", () => {
    expect(parseRows(["S".repeat(31).padEnd(400, ".")]).start).toBe(15);
  });
});
