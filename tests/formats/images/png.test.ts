import { crc32 } from "node:zlib";
import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { decodePng } from "../../../src/formats/images/png.ts";
import { createByteSplices } from "../../fixtures/mutations.ts";
import { hasData, readData } from "../../fixtures/public-data.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";
import { createSeaPng } from "../../fixtures/sea-maps.ts";

const SAMPLE = createSeaPng(["S.#", "~.G"]);
const replaceByte = (index, value) => SAMPLE.with(index, value);

/** Rewrites the IHDR height and its CRC, and leaves the pixel data unchanged. */
function replaceHeaderHeight(bytes, height) {
  const changed = Buffer.from(bytes.with(23, height));
  changed.writeUInt32BE(crc32(changed.subarray(12, 29)), 29);
  return changed;
}

function decodePixels(bytes) {
  const { width, height, getPixel } = decodePng(bytes, 64);
  return Array.from({ length: width * height }, (_, index) =>
    getPixel(index % width, Math.floor(index / width)),
  );
}

const [BLACK, WHITE] = [
  [0, 0, 0, 1],
  [1, 1, 1, 1],
];

test.each([
  ["16-bit grey", { channels: 1, depth: 16, data: Uint16Array.of(0, 65535, 65535, 0) }],
  ["grey with alpha", { channels: 2, data: Uint8Array.of(0, 255, 255, 255, 255, 255, 0, 255) }],
  ["1-bit grey", { channels: 1, depth: 1, data: Uint8Array.of(0b0100_0000, 0b1000_0000) }],
  [
    "a palette",
    {
      channels: 1,
      data: Uint8Array.of(1, 0, 0, 1),
      palette: [
        [255, 255, 255],
        [0, 0, 0],
      ],
    },
  ],
])("%s decodes to channel values from 0 to 1", (_, image) => {
  expect(decodePixels(encode({ width: 2, height: 2, ...image }))).toEqual([BLACK, WHITE, WHITE, BLACK]);
});

test.each([
  ["not a PNG image", Buffer.from("GIF89a")],
  ["the PNG is cut short", SAMPLE.subarray(0, 20)],
  ["damaged or cut short", SAMPLE.subarray(0, -20)],
  ["CRC mismatch", replaceByte(19, 2)],
  ["has no pixels", replaceByte(19, 0)],
  ["the image is 65 × 2, and the limit is 64 × 64", replaceByte(19, 65)],
  ["the image is 3 × 16777218", replaceByte(20, 1)],
  [
    "unpacks to more than",
    replaceHeaderHeight(encode({ width: 64, height: 64, data: new Uint8Array(4 * 64 * 64) }), 2),
  ],
  ["pixels are missing", replaceHeaderHeight(SAMPLE, 60)],
  [
    "not in its palette",
    encode({ width: 1, height: 1, channels: 1, data: Uint8Array.of(1), palette: [[0, 0, 0]] }),
  ],
])("an invalid PNG is rejected with: %s", (expectedMessage, bytes) => {
  expectFormatError(() => decodePixels(bytes), expectedMessage);
});

describe("a chunk with a wrong checksum", () => {
  const insertCorruptChunk = (name) =>
    Buffer.concat([SAMPLE.subarray(0, 33), Buffer.from(`\0\0\0\x02${name}hi????`), SAMPLE.subarray(33)]);

  test.each(["tEXt", "iCCP", "pHYs", "prVt"])(
    "is ignored if it is %s, which does not affect pixels",
    (name) => {
      expect(decodePixels(insertCorruptChunk(name))).toEqual(decodePixels(SAMPLE));
    },
  );

  test.each(["IDAT", "PLTE", "tRNS"])("is rejected if it is %s", (name) => {
    expectFormatError(() => decodePixels(insertCorruptChunk(name)), "CRC mismatch");
  });

  test("is rejected if it is a tRNS chunk with a corrupt name", () => {
    const bytes = Buffer.from(
      encode({ width: 1, height: 1, channels: 1, data: Uint8Array.of(0), palette: [[0, 0, 0, 0]] }),
    );
    bytes.write("tRNx", bytes.indexOf("tRNS"));
    expectFormatError(() => decodePixels(bytes), "CRC mismatch");
  });
});

test("a PNG corrupted at any offset decodes to the same pixels or is rejected", async () => {
  await expectValidOrFormatError(createByteSplices(SAMPLE), decodePixels, (pixels) =>
    expect(pixels).toEqual(decodePixels(SAMPLE)),
  );
});

describe.skipIf(!hasData("pngsuite"))("PngSuite", () => {
  const listFiles = () => Object.entries(JSON.parse(readData("pngsuite/EXPECTED.json")));
  const readPixels = (name) => decodePixels(readData(`pngsuite/${name}`));

  test("every file matches the values from an independent decoder", () => {
    expect(listFiles().length).toBeGreaterThan(40);
    for (const [name, { width, height, bits, firstChannelSum, firstChannelMax }] of listFiles()) {
      const maxValue = name[4] === "3" ? 255 : 2 ** bits - 1;
      const reds = readPixels(name).map(([red]) => Math.round(red * maxValue));
      const actual = [reds.length, reds.reduce((sum, red) => sum + red), Math.max(...reds)];
      expect(actual, name).toEqual([width * height, firstChannelSum, firstChannelMax]);
    }
  });

  test("interlacing changes no pixel", () => {
    for (const [name] of listFiles().filter(([fileName]) => fileName.startsWith("basi"))) {
      expect(readPixels(name), name).toEqual(readPixels(name.replace("basi", "basn")));
    }
  });

  test("a transparent background has alpha 0, and the foreground has alpha 1", () => {
    for (const [name] of listFiles().filter(([fileName]) => fileName.startsWith("tb"))) {
      const pixels = readPixels(name);
      expect([pixels[0][3], pixels[16 * 32 + 16][3]], name).toEqual([0, 1]);
    }
  });
});
