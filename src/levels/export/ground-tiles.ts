// The tileset of an exported map: one plain tile for each kind of ground.
import { encode } from "fast-png";
import { GROUNDS } from "../../sim/world/level.ts";

export const TILE_PIXELS = 32;
/** In the order of their tiles. */
export const GROUND_MARKS = Object.keys(GROUNDS) as (keyof typeof GROUNDS)[];
/** Tiled's JSON format cannot embed an image, so a .tmj references this file in its own directory. */
export const SHEET_FILE = "siegestrain-ground.png";

const COLOURS: Record<keyof typeof GROUNDS, readonly number[]> = {
  ".": [96, 150, 92],
  "=": [176, 166, 144],
  "+": [168, 120, 64],
  "#": [84, 90, 108],
  "^": [30, 78, 56],
  "~": [56, 120, 172],
  ":": [176, 196, 192],
};

/** A PNG of these grounds' tiles, side by side. */
export function encodeGroundSheet(marks: readonly (keyof typeof GROUNDS)[] = GROUND_MARKS): Uint8Array {
  const width = marks.length * TILE_PIXELS;
  const data = new Uint8Array(width * TILE_PIXELS * 3).map(
    (_, byteIndex) => COLOURS[marks[Math.floor(((byteIndex / 3) % width) / TILE_PIXELS)]][byteIndex % 3],
  );
  return encode({ width, height: TILE_PIXELS, channels: 3, data });
}
