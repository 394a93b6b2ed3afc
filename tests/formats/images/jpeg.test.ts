import jpeg from "jpeg-js";
import { expect, test, vi } from "vitest";
import { REFERENCED_FILE_LIMITS } from "../../../src/formats/referenced-files.ts";
import { decodeBitmap } from "../../../src/formats/images/bitmap.ts";

const toUint16 = (value) => [value >> 8, value & 255];
const createSegment = (marker, data) => [0xff, marker, ...toUint16(data.length + 2), ...data];

/** A mid-grey JPEG without subsampling. Each block is two 1-bit codes: a DC difference of 0, and the end of block. */
function createJpeg(width, height, { componentCount = 3, frameMarker = 0xc0, bitsPerSample = 8 } = {}) {
  const ids = [1, 2, 3, 4].slice(0, componentCount);
  const huffmanTable = [1, ...Array(15).fill(0), 0];
  const header = [
    ...[0xff, 0xd8],
    ...(componentCount === 4 ? createSegment(0xee, [...Buffer.from("Adobe"), 0, 100, 0, 0, 0, 0, 0]) : []),
    ...createSegment(0xdb, [0, ...Array(64).fill(1)]),
    ...createSegment(frameMarker, [
      bitsPerSample,
      ...toUint16(height),
      ...toUint16(width),
      componentCount,
      ...ids.flatMap((id) => [id, 0x11, 0]),
    ]),
    ...createSegment(0xc4, [0x00, ...huffmanTable, 0x10, ...huffmanTable]),
    ...createSegment(0xda, [componentCount, ...ids.flatMap((id) => [id, 0]), 0, 63, 0]),
  ];
  const blockCount = Math.ceil(width / 8) * Math.ceil(height / 8) * componentCount;
  return Buffer.concat([Buffer.from(header), Buffer.alloc(Math.ceil(blockCount / 4)), Buffer.of(0xff, 0xd9)]);
}

const createBudget = () => ({ pixelsLeft: REFERENCED_FILE_LIMITS.megapixels * 1e6 });

test.each([
  [64, 48, 3],
  // The most memory for each pixel: four components, with little padding and with much.
  [700, 700, 4],
  [1, 20_000, 4],
  [9, 9, 1],
])("a %i × %i JPEG of %i components decodes", (width, height, componentCount) => {
  const bitmap = decodeBitmap(createJpeg(width, height, { componentCount }), createBudget());
  const grey = componentCount === 4 ? expect.closeTo(64, -0.5) : 128;
  expect([bitmap.width, bitmap.height, ...bitmap.data.subarray(-4)]).toEqual([
    width,
    height,
    grey,
    grey,
    grey,
    255,
  ]);
});

// A real decode of this size takes many seconds. The test above checks the bytes for each pixel.
test("a JPEG at the pixel limit gets enough memory for four components", () => {
  const decode = vi.spyOn(jpeg, "decode").mockReturnValueOnce(null);
  decodeBitmap(createJpeg(10_000, 5000, { componentCount: 4 }), createBudget());
  const { maxMemoryUsageInMB, maxResolutionInMP } = decode.mock.lastCall[1];
  decode.mockRestore();
  expect(maxMemoryUsageInMB * 2 ** 20).toBeGreaterThan(28 * 50e6);
  expect(maxResolutionInMP).toBeGreaterThan(50);
});

test("a JPEG past the pixel limit is rejected from its header, and the error states the limit", () => {
  expect(() => decodeBitmap(createJpeg(7072, 7072).subarray(0, 200), createBudget())).toThrow(
    /7072 × 7072.* 50 million pixels/,
  );
});

test.each([
  ["arithmetic coding", { frameMarker: 0xc9 }],
  ["lossless or hierarchical coding", { frameMarker: 0xc3 }],
  ["12-bit samples", { frameMarker: 0xc1, bitsPerSample: 12 }],
])("a JPEG with %s is reported as unsupported, not damaged", (feature, options) => {
  expect(() => decodeBitmap(createJpeg(8, 8, options))).toThrow(`the JPEG uses ${feature}`);
});

test("a truncated JPEG is reported as damaged", () => {
  expect(() => decodeBitmap(createJpeg(64, 64).subarray(0, 130))).toThrow("damaged or cut short");
});
