import { encode } from "fast-png";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodePng } from "../../src/formats/images/png.ts";
import { classifyImage } from "../../src/import/from-image.ts";
import { importTestFile } from "../fixtures/tiled-maps.ts";

const classify = (bytes) => classifyImage(decodePng(bytes, 2048));
const SIZE_PX = 64;
const clampToUnit = (value) => Math.max(0, Math.min(1, value));
const createGrey = (shade, alpha = 1) => [shade, shade, shade, alpha];
const createPng = (getColour) =>
  encode({
    width: SIZE_PX,
    height: SIZE_PX,
    data: Uint8Array.from(
      Array.from({ length: SIZE_PX * SIZE_PX }, (_, index) =>
        getColour(index % SIZE_PX, Math.floor(index / SIZE_PX)),
      ).flat(),
      (channel) => 255 * clampToUnit(channel),
    ),
  });
/** 1 at the centre of the image, and 0 at `radius`. */
const getConeHeight = (x, y, radius) => 1 - Math.hypot(x - 32, y - 32) / radius;
const paintOnTransparentSea = (seaShade, getLandColour) => (x, y) =>
  getConeHeight(x, y, 10) > 0 ? getLandColour(getConeHeight(x, y, 10)) : createGrey(seaShade, 0);
const getRiverDistance = (x, y) => Math.abs(y - 32 - 9 * Math.sin(x / 9));

test.each([
  ["on a black sea", (x, y) => createGrey(getConeHeight(x, y, 11))],
  ["that is tiny", (x, y) => createGrey(getConeHeight(x, y, 6))],
  ["with a flat white summit", (x, y) => createGrey(1.4 * getConeHeight(x, y, 12))],
  ["in terraces", (x, y) => createGrey(Math.floor(3.9 * getConeHeight(x, y, 13)) / 3)],
  ["on a transparent sea", paintOnTransparentSea(0, (height) => createGrey(0.8 * height))],
  [
    "on a transparent sea that is white underneath",
    paintOnTransparentSea(1, (height) => createGrey(0.8 * height)),
  ],
  ["in colours", paintOnTransparentSea(0, (height) => [height, 0.3 + 0.7 * height, height, 1])],
])("the heightmap of an island %s is a mountain level, highest at its peak", (_, getColour) => {
  const { lanes, heights, water } = importTestFile(createPng(getColour)).level;
  expect([lanes[0].kind, heights[32][32], heights[0][0], water]).toEqual(["heights", 1, 0, undefined]);
});

test.each([
  ["a thin, anti-aliased river", (x, y) => createGrey(1.5 - getRiverDistance(x, y))],
  ["a river from a soft brush", (x, y) => createGrey((5 - getRiverDistance(x, y)) / 2.5)],
  ["an anti-aliased lake", (x, y) => createGrey(8 * getConeHeight(x, y, 8))],
  ["an island from a soft brush on a white sea", (x, y) => createGrey(1 - 2 * getConeHeight(x, y, 11))],
  ["black land on a transparent sea", paintOnTransparentSea(0, (inland) => createGrey(0, 5 * inland))],
  ["grey land on a transparent sea", paintOnTransparentSea(0, () => createGrey(0.3))],
  [
    "land with a grey fringe on a transparent sea",
    paintOnTransparentSea(1, (inland) => createGrey(0.8 - 6 * inland)),
  ],
])("%s is classified as a sea map", (_, getColour) => {
  expect(classify(createPng(getColour))).toBe("sea");
});

test("every shipped sea map is classified as a sea map", () => {
  const names = readdirSync("assets/maps").filter((name) => name.endsWith(".png"));
  const kinds = names.map((name) => classify(readFileSync(`assets/maps/${name}`)));
  expect(new Set(kinds)).toEqual(new Set(["sea"]));
});
