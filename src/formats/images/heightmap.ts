import type { Heightfield } from "../../planners/core/geometry/heightfield.ts";
import { decodePng, type PngImage } from "./png.ts";

export const MAX_HEIGHTMAP_MEGABYTES = 64;
/** A power of two plus one, as terrain tools export. */
export const MAX_SIDE_PIXELS = 4097;

export function parseHeightmap(bytes: Uint8Array): Heightfield {
  const image = decodePng(bytes, MAX_SIDE_PIXELS);
  const { width, height } = image;
  const heights = new Float32Array(width * height).map((_, pixelIndex) =>
    computePixelHeight(image, pixelIndex % width, Math.floor(pixelIndex / width)),
  );
  return { width, height, heights };
}

/** A pixel's height is its luminance (Rec. 709 weights) over the format's full range. Alpha and gamma are ignored. */
export function computePixelHeight(image: PngImage, x: number, y: number): number {
  const [red, green, blue] = image.getPixel(x, y);
  return green + 0.2126 * (red - green) + 0.0722 * (blue - green);
}
