// A map's appearance, independent of its editor: image regions, and where each is drawn.
import type { Point } from "../../sim/world/level.ts";

/** Red, green, blue and alpha, a byte each, row after row. Colours are not multiplied by alpha. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export type Box = readonly [left: number, top: number, width: number, height: number];
/** Each from 0 to 1. */
export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

/** One image region, drawn once. Its three `corners` are in map pixels, and encode any flip, rotation or scale. */
export interface ImageQuad {
  readonly bitmap: Bitmap;
  /** The source region. The image repeats where it extends past the edges of `bitmap`. */
  readonly crop: Box;
  /** Where the crop's top left, top right and bottom left corners land. */
  readonly corners: readonly [Point, Point, Point];
  /** Multiplies every pixel. Its alpha is the opacity. */
  readonly tint: Colour;
}

export interface MapArt {
  /** The width and height of a cell, in the map's pixels. Pixel 0,0 is the top left of cell 0,0. */
  readonly cellPixels: Point;
  readonly background?: Colour;
  /** Bottom first. */
  getQuads(): Iterable<ImageQuad>;
}

export const WHITE: Colour = [1, 1, 1, 1];

/** A quad that fills an axis-aligned box. */
export function createBoxQuad(
  bitmap: Bitmap,
  crop: Box,
  [left, top, width, height]: Box,
  { flipX = false, flipY = false, tint = WHITE } = {},
): ImageQuad {
  const [fromX, toX] = flipX ? [left + width, left] : [left, left + width];
  const [fromY, toY] = flipY ? [top + height, top] : [top, top + height];
  const corners: ImageQuad["corners"] = [
    [fromX, fromY],
    [toX, fromY],
    [fromX, toY],
  ];
  return { bitmap, crop, corners, tint };
}

/** Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`. */
export function parseColour(text: string): Colour | undefined {
  const [, alpha = "ff", red, green, blue] =
    /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text) ?? [];
  const parseChannel = (hex: string): number => parseInt(hex, 16) / 255;
  return red ? [parseChannel(red), parseChannel(green), parseChannel(blue), parseChannel(alpha)] : undefined;
}
