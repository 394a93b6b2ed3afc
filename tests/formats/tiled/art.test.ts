import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import which from "which";
import { ReferencedFiles } from "../../../src/formats/referenced-files.ts";
import { decodeBitmap } from "../../../src/formats/images/bitmap.ts";
import { rasterise } from "../../../src/formats/images/rasterise.ts";
import { readTiledMap } from "../../../src/formats/tiled/map.ts";
import { decodeDocument } from "../../../src/import/file-kinds.ts";

const [FLIP_H, FLIP_V, FLIP_D] = [2 ** 31, 2 ** 30, 2 ** 29];

/** Every pixel is distinct, so any error in a crop or a flip changes the output. */
const createPatternPng = (width, height, transform = (pixel) => pixel) =>
  encode({
    width,
    height,
    data: Uint8Array.from(
      Array.from({ length: width * height }, (_, index) => {
        const [x, y] = [index % width, Math.floor(index / width)];
        return transform([(x * 37) % 256, (y * 53) % 256, (x * y * 11 + width * 9) % 256, 255], x, y);
      }).flat(),
    ),
  });
const FILES = new Map([
  ["plain.png", createPatternPng(32, 16)],
  ["spaced.png", createPatternPng(25, 25, (pixel, x, y) => ((x + y) % 3 ? pixel : [255, 0, 255, 255]))],
  ["tall.png", createPatternPng(24, 20, (pixel, x) => pixel.with(3, x % 4 ? 255 : 0))],
  ["glass.png", createPatternPng(10, 6, (pixel, x) => pixel.with(3, 25 * x))],
  ["dot.png", createPatternPng(1, 1, () => [200, 100, 50, 255])],
  [
    "tall.tsx",
    Buffer.from(`<tileset name="tall" tilewidth="12" tileheight="20" tilecount="2" columns="2">
      <tileoffset x="-3" y="2"/><image source="tall.png" width="24" height="20"/></tileset>`),
  ],
  [
    "post.tx",
    Buffer.from(
      `<template><tileset firstgid="1" source="tall.tsx"/><object gid="2" width="12" height="20"/></template>`,
    ),
  ],
]);
const TILESETS = `
<tileset firstgid="1" name="plain" tilewidth="8" tileheight="8"><image source="plain.png" width="32" height="16"/>
  <tile id="7"><animation><frame tileid="2" duration="99"/><frame tileid="7" duration="99"/></animation></tile></tileset>
<tileset firstgid="11" name="spaced" tilewidth="8" tileheight="8" margin="3" spacing="2" objectalignment="center">
  <image source="spaced.png" trans="ff00ff" width="25" height="25"/></tileset>
<tileset firstgid="21" source="tall.tsx"/>
<tileset firstgid="31" name="loose" tilewidth="10" tileheight="6" columns="0">
  <tile id="4"><image source="glass.png" width="10" height="6"/></tile>
  <tile id="5"><image format="png" width="10" height="6">
    <data encoding="base64">${Buffer.from(createPatternPng(10, 6)).toString("base64")}</data></image></tile></tileset>`;

/** A layer of 10 × 10 tiles, with `gids` placed from cell [2, 3], four to a row. */
const createLayerXml = (gids, attributes = "") => {
  const getGid = (x, y) => (x >= 2 && x < 6 && gids[(y - 3) * 4 + x - 2]) || 0;
  const data = Array.from({ length: 100 }, (_, cell) => getGid(cell % 10, Math.floor(cell / 10)));
  return `<layer width="10" height="10" ${attributes}><data encoding="csv">${data}</data></layer>`;
};
const GROUND = `<layer width="10" height="10"><data encoding="csv">${Array(100).fill(6)}</data></layer>`;
const listFlippedGids = (gid) =>
  [
    0,
    FLIP_H,
    FLIP_V,
    FLIP_H + FLIP_V,
    FLIP_D,
    FLIP_D + FLIP_H,
    FLIP_D + FLIP_V,
    FLIP_D + FLIP_H + FLIP_V,
  ].map((flips) => gid + flips);
const createObjectGroupXml = (objectAttributes, attributes = "") =>
  `<objectgroup ${attributes}>${objectAttributes.map((fields, id) => `<object id="${id + 1}" ${fields}/>`).join("")}</objectgroup>`;
const OVERLAPPING = [
  'gid="21" x="20" y="44" width="12" height="20"',
  'gid="22" x="24" y="40" width="12" height="20"',
];
const createTmx = (content, attributes = "") =>
  `<map orientation="orthogonal" width="10" height="10" tilewidth="8" tileheight="8" ${attributes}>${TILESETS}${content}</map>`;

const CASES = {
  "every flip": [createLayerXml(listFlippedGids(2))],
  "margins, spacing and a transparent colour": [createLayerXml([11, 12, 13, 14])],
  "oversized tiles with an offset, flipped": [createLayerXml(listFlippedGids(21))],
  "another render order": [createLayerXml([21, 22, 21, 22, 22, 21, 22, 21]), 'renderorder="left-up"'],
  "an image collection, and a picture inside the map": [createLayerXml([35, 36, 35 + FLIP_D, 36 + FLIP_H])],
  "an animated tile": [createLayerXml([8])],
  "offsets, opacity and tint through groups": [
    `<group offsetx="3" opacity="0.8" tintcolor="#ffc080">${createLayerXml([1, 2, 3], 'offsety="5" opacity="0.5" tintcolor="#80ffff"')}</group>`,
  ],
  "hidden layers, groups and objects": [
    `${createLayerXml([1], 'visible="0"')}<group visible="0">${createLayerXml([0, 2])}</group>${createObjectGroupXml(['gid="1" x="8" y="16" width="8" height="8" visible="0"'])}${createLayerXml([0, 0, 3])}`,
  ],
  "image layers": [
    `<imagelayer offsetx="0" offsety="9" repeatx="1" opacity="0.5"><image source="glass.png"/></imagelayer>
     <imagelayer offsetx="20" offsety="30"><image source="spaced.png" trans="ff00ff"/></imagelayer>`,
  ],
  "tile objects": [
    createObjectGroupXml([
      `gid="${2 + FLIP_H}" x="3" y="20" width="8" height="8"`,
      'gid="12" x="30" y="12" width="8" height="8"',
      `gid="${21 + FLIP_V}" x="30" y="70" width="24" height="40"`,
      'gid="3" x="60" y="20" width="16" height="8" rotation="90"',
      'gid="35" x="5" y="60"',
    ]),
  ],
  "objects from the top down": [createObjectGroupXml(OVERLAPPING)],
  "objects in the file's order": [createObjectGroupXml(OVERLAPPING, 'draworder="index"')],
};

function rasteriseTmx(text, sizePx = 80) {
  const files = new ReferencedFiles("map.tmx", FILES);
  const { art } = readTiledMap(decodeDocument(text), files);
  const bitmap = rasterise(art, { cells: [0, 0, 10, 10], width: sizePx, height: sizePx });
  expect(files.failedFiles).toEqual([]);
  return bitmap;
}
const getPixel = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];

describe.skipIf(process.platform !== "linux" || !which.sync("tmxrasterizer", { nothrow: true }))(
  "rasterise matches Tiled's tmxrasterizer",
  () => {
    test.each(Object.entries(CASES))("%s", (_, [content, attributes]) => {
      using directory = mkdtempDisposableSync(join(tmpdir(), "siegestrain-"));
      const text = createTmx(GROUND + content, attributes);
      for (const [name, bytes] of [...FILES, ["map.tmx", text] as const])
        writeFileSync(join(directory.path, name), bytes);
      const env = {
        ...process.env,
        HOME: directory.path,
        XDG_RUNTIME_DIR: directory.path,
        QT_QPA_PLATFORM: "offscreen",
      };
      const result = spawnSync("tmxrasterizer", ["--no-smoothing", "map.tmx", "out.png"], {
        cwd: directory.path,
        env,
        encoding: "utf8",
      });
      expect(result.status, result.stderr).toBe(0);
      // Tiled's image grows to the right and down by the layers' offsets.
      const tiledBitmap = decodeBitmap(readFileSync(join(directory.path, "out.png")));
      // Qt rounds after each step of a blend, and we round once.
      const findMismatchedPixels = (bitmap) =>
        Array.from({ length: 80 * 80 }, (_, index) => [index % 80, Math.floor(index / 80)]).filter(
          ([x, y]) => {
            const expected = getPixel(tiledBitmap, x, y);
            return getPixel(bitmap, x, y).some((value, channel) => Math.abs(value - expected[channel]) > 2);
          },
        );
      expect(findMismatchedPixels(rasteriseTmx(text)).slice(0, 5)).toEqual([]);
      expect(findMismatchedPixels(rasteriseTmx(createTmx(GROUND))).length).toBeGreaterThan(30);
    });
  },
);

test("an object made from a template is drawn as if it were detached", () => {
  const detached = rasteriseTmx(
    createTmx(createObjectGroupXml(['gid="22" x="60" y="70" width="12" height="20"'])),
  );
  expect(rasteriseTmx(createTmx(createObjectGroupXml(['template="post.tx" x="60" y="70"'])))).toEqual(
    detached,
  );
  expect(getPixel(detached, 58, 60)[3]).toBe(255);
});

test("a diagonal flip swaps a tile's axes before the other flips", () => {
  const bitmap = rasteriseTmx(createTmx(createLayerXml([1 + FLIP_D + FLIP_H])));
  const sheet = decodeBitmap(FILES.get("plain.png"));
  // That is a quarter turn clockwise, so the tile's bottom left comes to the top left.
  expect(getPixel(bitmap, 16, 24)).toEqual(getPixel(sheet, 0, 7));
  expect(getPixel(bitmap, 23, 24)).toEqual(getPixel(sheet, 0, 0));
});

test("downscaling averages pixels, without bleeding between adjacent tiles", () => {
  const sheet = decodeBitmap(FILES.get("plain.png"));
  const reds = [12, 13, 14, 15].map((x) => getPixel(sheet, x, 0)[0]);
  expect(getPixel(rasteriseTmx(createTmx(createLayerXml([2])), 20), 5, 6)[0]).toBe(
    Math.round(reds.reduce((a, b) => a + b) / 4),
  );
});

test("the background colour fills uncovered pixels, and a repeating image fills the field", () => {
  expect(getPixel(rasteriseTmx(createTmx("", 'backgroundcolor="#102030"')), 79, 79)).toEqual([
    16, 32, 48, 255,
  ]);
  const repeated = rasteriseTmx(
    createTmx('<imagelayer repeatx="1" repeaty="1"><image source="dot.png"/></imagelayer>'),
  );
  expect(getPixel(repeated, 79, 79)).toEqual([200, 100, 50, 255]);
});

test("a tile may be a sub-rectangle of an image, and may be fitted to the grid (Tiled 1.9)", () => {
  const tileset = `<tileset firstgid="41" tilewidth="16" tileheight="8" tilerendersize="grid" fillmode="preserve-aspect-fit">
    <tile id="0" x="0" y="0" width="2" height="1"><image source="plain.png"/></tile></tileset>`;
  const bitmap = rasteriseTmx(createTmx(tileset + createLayerXml([41])));
  const sheet = decodeBitmap(FILES.get("plain.png"));
  expect([25, 26, 29, 30].map((y) => getPixel(bitmap, 23, y))).toEqual([
    [0, 0, 0, 0],
    getPixel(sheet, 1, 0),
    getPixel(sheet, 1, 0),
    [0, 0, 0, 0],
  ]);
});

test("an isometric tile is drawn on its own cell", () => {
  const tileset = '<tileset firstgid="41" tilewidth="8" tileheight="8"><image source="plain.png"/></tileset>';
  const bitmap = rasteriseTmx(createTmx(tileset + createLayerXml([41])).replace("orthogonal", "isometric"));
  expect([getPixel(bitmap, 20, 28)[3], getPixel(bitmap, 28, 36)[3], getPixel(bitmap, 12, 20)[3]]).toEqual([
    255, 0, 0,
  ]);
});
