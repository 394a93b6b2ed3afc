import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { paintCells } from "../../src/editor/ground.ts";
import { resizeLevel } from "../../src/editor/resize.ts";
import { decodeBitmap } from "../../src/formats/images/bitmap.ts";
import { encodeJpeg, encodePng } from "../../src/formats/images/encode.ts";
import { createBoxQuad } from "../../src/formats/images/map-art.ts";
import {
  BACKDROP_LIMITS,
  toBackdropDataUrl,
  computeBackdropKilobytes,
} from "../../src/formats/level/backdrop.ts";
import { parseLevel } from "../../src/formats/level/file.ts";
import { encodeLevelFragment, decodeLevelFragment } from "../../src/formats/level/link.ts";
import { formatLevel } from "../../src/formats/level/writer.ts";
import { parseDraft } from "../../src/formats/saves/draft-file.ts";
import { encodeReplay, parseReplay } from "../../src/formats/saves/replay-file.ts";
import { findRepaintedCells, withBackdrop } from "../../src/levels/backdrop-cells.ts";
import { exportTiled } from "../../src/levels/export/to-tiled.ts";
import { buildBackdrop } from "../../src/import/backdrop.ts";
import { importFile } from "../../src/import/import-file.ts";
import { Match } from "../../src/match/loop/match.ts";
import { Random } from "../../src/planners/core/random.ts";
import { toSavedDraft } from "../../src/ui/storage/draft-autosave.ts";
import { createMeadowFiles } from "../fixtures/painted-meadow.ts";
import { toFileBytes, importTestFile, PLAIN_TMX } from "../fixtures/tiled-maps.ts";

const FILES = createMeadowFiles({ hasPath: true });
const importMeadow = (options) => importFile("meadow.tmx", FILES.get("meadow.tmx"), options);
const { level: LEVEL, leftOut } = importMeadow({ companions: FILES });
const decodeBackdrop = ({ picture }) => decodeBitmap(Buffer.from(picture, "base64"));
const getPixel = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];

test("a map's images become its backdrop, and change no other field", () => {
  const sheet = decodeBitmap(FILES.get("meadow.png"));
  // The top left cell has a tree, which is the sheet's fifth tile.
  expect(getPixel(decodeBackdrop(LEVEL.backdrop), 7, 6)).toEqual(getPixel(sheet, 4 * 16 + 7, 6));
  expect(LEVEL.backdrop).toMatchObject({ box: [0, 0, 20, 12], terrain: LEVEL.terrain });
  expect(leftOut).toEqual([]);
  const filesWithoutImage = new Map([...FILES].filter(([name]) => name !== "meadow.png"));
  expect(importMeadow({ companions: filesWithoutImage }).level).toEqual({ ...LEVEL, backdrop: undefined });
});

test("a backdrop changes no hash, and a replay keeps it", () => {
  const [replayWithBackdrop, replayWithoutBackdrop] = [LEVEL, { ...LEVEL, backdrop: undefined }].map(
    (level) => {
      const match = new Match(level, 1);
      match.issue({ type: "startWave" });
      for (let tick = 0; tick < 30; tick++) match.tick();
      return match.toReplay();
    },
  );
  expect(replayWithBackdrop.hash).toBe(replayWithoutBackdrop.hash);
  expect(parseReplay(JSON.parse(encodeReplay(replayWithBackdrop))).level).toEqual(LEVEL);
});

test.each([
  ["a file", (level) => parseLevel(JSON.parse(formatLevel(level)))],
  ["a link", (level) => decodeLevelFragment(encodeLevelFragment(level))],
  ["a draft", (level) => parseDraft(JSON.parse(JSON.stringify(toSavedDraft({ level, source: null })))).level],
  ["a .tmx", (level) => importTestFile(exportTiled(level, "tmx")).level],
  ["a .tmj", (level) => importTestFile(exportTiled(level, "tmj")).level],
])("a backdrop round-trips through %s", (_, roundTrip) => {
  expect(roundTrip(LEVEL)).toEqual(LEVEL);
});

test("the stored backdrop sample parses without loss", () => {
  const text = readFileSync("tests/samples/level-v1-backdrop.json", "utf8");
  const { backdrop } = parseLevel(JSON.parse(text));
  expect(backdrop).toEqual(JSON.parse(text).backdrop);
  expect(decodeBackdrop(backdrop)).toMatchObject({ width: 320, height: 192 });
  expect(toBackdropDataUrl(backdrop)).toMatch(/^data:image\/png;base64,iVBOR/);
});

test.each([
  [{ picture: "https://example.invalid/a.png" }, /backdrop.picture: .*never an address/],
  [{ picture: btoa("<svg/>") }, /backdrop.picture: not a PNG or JPEG/],
  [{ picture: "A".repeat(600_000) }, /the limit is 384 KB/],
  [{ picture: LEVEL.backdrop.picture.slice(0, 400) }, /cut short/],
  [
    { picture: Buffer.from(LEVEL.backdrop.picture, "base64").fill(1, 16, 24).toString("base64") },
    /from 1 to 2048/,
  ],
  [{ terrain: ["."] }, /backdrop.terrain: expected 12 rows of 20/],
])("an invalid backdrop is rejected (%#)", (overrides, message) => {
  expect(() => parseLevel({ ...LEVEL, backdrop: { ...LEVEL.backdrop, ...overrides } })).toThrow(message);
});

describe("art that is too large", () => {
  const random = new Random(1);
  /** Noise is the worst case for compression. */
  const createNoiseBitmap = (side, alpha) => ({
    ...{ width: side, height: side },
    data: new Uint8Array(4 * side * side).map((_, index) => (index % 4 === 3 ? alpha : random.nextInt(256))),
  });
  function fitBackdrop(bitmap, cellPixels) {
    const stamp = createBoxQuad(
      bitmap,
      [0, 0, bitmap.width, bitmap.height],
      [0, 0, 4 * cellPixels[0], 4 * cellPixels[1]],
    );
    const report = { read: [], guessed: [], leftOut: [], warnings: [] };
    const backdrop = buildBackdrop({ cellPixels, getQuads: () => [stamp] }, [0, 0, 4, 4], report);
    expect(computeBackdropKilobytes(backdrop)).toBeLessThanOrEqual(BACKDROP_LIMITS.kilobytes);
    expect(parseLevel({ ...LEVEL, backdrop }).backdrop).toEqual(backdrop);
    return { ...decodeBackdrop(backdrop), reportLine: report.read[0] };
  }

  test("is converted to JPEG in preference to downscaling", () => {
    expect(fitBackdrop(createNoiseBitmap(360, 255), [90, 90])).toMatchObject({
      width: 360,
      reportLine: expect.stringContaining("JPEG"),
    });
  });

  test("is downscaled with its alpha preserved if it is translucent", () => {
    const { width, data, reportLine } = fitBackdrop(createNoiseBitmap(360, 128), [90, 90]);
    expect([width < 360, data[3]]).toEqual([true, 128]);
    expect(reportLine).toMatch(/scaled to \d+% to fit/);
  });

  test("is scaled to the maximum side length", () => {
    expect(fitBackdrop(createNoiseBitmap(2, 255), [1024, 8])).toMatchObject({ width: 2048, height: 16 });
  });
});

test.each([
  [1, 0],
  [3, 255],
])("with art on a square of side %i in a 4 × 4 map, the background colour has alpha %i", (side, alpha) => {
  const stamp = createBoxQuad(decodeBackdrop(LEVEL.backdrop), [0, 0, 1, 1], [0, 0, side, side]);
  const art = { cellPixels: [1, 1], background: [0, 0, 0, 1], getQuads: () => [stamp] };
  expect(getPixel(decodeBackdrop(buildBackdrop(art, [0, 0, 4, 4], { read: [] })), 3, 3)[3]).toBe(alpha);
});

test("a palette keeps each colour's alpha, and a JPEG is read", () => {
  const bitmap = { width: 3, height: 1, data: Uint8Array.of(9, 9, 9, 255, 0, 0, 0, 0, 1, 2, 3, 99) };
  expect(decodeBitmap(encodePng(bitmap))).toEqual(bitmap);
  const grey = { width: 9, height: 5, data: new Uint8Array(180).fill(128) };
  expect(getPixel(decodeBitmap(encodeJpeg(grey)), 8, 4)).toEqual([128, 128, 128, 255]);
});

describe("in the editor", () => {
  const flooded = paintCells(LEVEL, [[1, 5]], "~");

  test("a cell counts as repainted until its terrain is restored or the backdrop is set again", () => {
    expect(findRepaintedCells(flooded)).toEqual([[1, 5]]);
    expect(findRepaintedCells(paintCells(flooded, [[1, 5]], "."))).toEqual([]);
    expect(findRepaintedCells(withBackdrop(flooded, flooded.backdrop))).toEqual([]);
  });

  test("the backdrop moves with the terrain when the field is resized", () => {
    const resized = resizeLevel(flooded, { width: 23, height: 10 }, [1, 1]);
    expect(resized.backdrop).toEqual({ ...LEVEL.backdrop, box: [3, -2, 20, 12] });
    expect(findRepaintedCells(resized)).toEqual([[4, 3]]);
  });
});

describe("importing again", () => {
  test("keeps the backdrop if the same map lacks its image", () => {
    const { level, kept } = importMeadow({
      previous: LEVEL,
      companions: new Map([["meadow.tsx", FILES.get("meadow.tsx")]]),
    });
    expect([level.backdrop, kept.includes("backdrop")]).toEqual([LEVEL.backdrop, true]);
  });

  test("replaces the backdrop if the map has images", () => {
    const previous = { ...LEVEL, backdrop: { ...LEVEL.backdrop, picture: "old" } };
    expect(importMeadow({ previous, companions: FILES }).level.backdrop).toEqual(LEVEL.backdrop);
  });

  test("drops the backdrop for another map of the same size, with a warning", () => {
    const { level, warnings } = importFile("other.tmx", toFileBytes(PLAIN_TMX), { previous: LEVEL });
    expect(level.backdrop).toBeUndefined();
    expect(warnings.join()).toMatch(/not kept from the earlier level: its backdrop/);
  });
});
