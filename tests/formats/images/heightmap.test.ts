import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { parseHeightmap } from "../../../src/formats/images/heightmap.ts";
import { hasData, readData } from "../../fixtures/public-data.ts";

const parseHeights = (image) => [...parseHeightmap(encode({ height: 1, ...image })).heights];

test("parseHeightmap preserves 16-bit precision", () => {
  const heights = parseHeights({ width: 3, channels: 1, depth: 16, data: Uint16Array.of(0, 1, 65534) });
  expect(heights.map((height) => Math.round(height * 65535))).toEqual([0, 1, 65534]);
});

test("a colour's height is its luminance, whatever its alpha", () => {
  const data = Uint8Array.of(255, 0, 0, 0, 0, 255, 0, 9, 0, 0, 255, 255, 255, 255, 255, 0);
  expect(parseHeights({ width: 4, data })).toEqual(
    [0.2126, 0.7152, 0.0722, 1].map((height) => expect.closeTo(height, 5)),
  );
});

describe.skipIf(!hasData("heightmaps"))("real heightmaps", () => {
  test("match the values from an independent decoder", () => {
    const files = Object.entries(JSON.parse(readData("heightmaps/EXPECTED.json")));
    expect(files).toHaveLength(5);
    for (const [name, expected] of files) {
      const { width, height, heights } = parseHeightmap(readData(`heightmaps/${name}`));
      const levels = [...heights].map((value) => Math.round(value * (2 ** expected.bits - 1)));
      expect([width, height], name).toEqual([expected.width, expected.height]);
      const corners = [levels[0], levels[width - 1], levels[(height - 1) * width]];
      [expected.topLeft, expected.topRight, expected.bottomLeft].forEach((level, index) =>
        expect(Math.abs(corners[index] - level), name).toBeLessThanOrEqual(expected.maxChannelSpread),
      );
      const sum = levels.reduce((total, level) => total + level);
      expect(Math.abs(sum - expected.sum), name).toBeLessThanOrEqual(expected.nonGreyPixels);
      if (expected.nonGreyPixels === 0) expect(new Set(heights).size, name).toBe(expected.distinct);
    }
  });

  test("a shuffled palette gives the same heights", () => {
    const [plain, indexed] = ["raylib-rgb8", "derived-raylib-palette8"].map((name) =>
      parseHeightmap(readData(`heightmaps/${name}-128.png`)),
    );
    expect(indexed).toEqual(plain);
  });
});
