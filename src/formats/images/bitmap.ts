// Opens and decodes the images that a map is drawn with.
import jpeg from "jpeg-js";
import { REFERENCED_FILE_LIMITS, type ReferencedFiles } from "../referenced-files.ts";
import { FormatError } from "../reading.ts";
import type { Bitmap, Colour } from "./map-art.ts";
import { readImageHeader } from "./image-header.ts";
import { decodePng } from "./png.ts";

/** What jpeg-js allocates for each pixel: 6 bytes for each of up to 4 components, and 4 for the RGBA result. */
const JPEG_BYTES_PER_PIXEL = 28;
/** It pads each side to whole MCUs, which are at most this wide and high. */
const MAX_MCU_PIXELS = 32;

/**
 * Opens a PNG or JPEG that a map refers to. Returns undefined if it is missing or invalid, which `files` records.
 * @param from The file that holds `reference`, if it is not the map.
 */
export function openImage(files: ReferencedFiles, reference: string, from?: string): Bitmap | undefined {
  return files.open("picture", reference, (bytes) => decodeBitmap(bytes, files), from);
}

/** @param budget The pixels that one map may still decode. */
export function decodeBitmap(bytes: Uint8Array, budget = { pixelsLeft: Infinity }): Bitmap {
  const { format, width, height, unsupportedFeature } = readImageHeader(bytes);
  if (width * height > budget.pixelsLeft)
    throw new FormatError(
      `it is ${width} × ${height}, and a map's pictures may have ${REFERENCED_FILE_LIMITS.megapixels} million pixels in all`,
    );
  if (unsupportedFeature)
    throw new FormatError(
      `the JPEG uses ${unsupportedFeature}, which is not supported; save it as a baseline JPEG or a PNG`,
    );
  budget.pixelsLeft -= width * height;
  if (format === "png") return { width, height, data: decodePng(bytes, Infinity).toRgbaBytes() };
  // The default memory limit of 512 MB is reached at 24 megapixels. The extra 1 MB is for the tables.
  const paddedPixelCount = (width + MAX_MCU_PIXELS) * (height + MAX_MCU_PIXELS);
  const maxMemoryUsageInMB = (JPEG_BYTES_PER_PIXEL * paddedPixelCount) / 2 ** 20 + 1;
  try {
    return jpeg.decode(bytes, {
      useTArray: true,
      maxResolutionInMP: (width * height + 1) / 1e6,
      maxMemoryUsageInMB,
    });
  } catch {
    throw new FormatError("the JPEG is damaged or cut short");
  }
}

/** A copy of `bitmap` in which every pixel of `colour` is transparent, for old tilesets that use a colour key. */
export function applyColourKey(bitmap: Bitmap, colour: Colour): Bitmap {
  const [red, green, blue] = colour.map((channel) => Math.round(255 * channel));
  const data = bitmap.data.slice();
  for (let offset = 0; offset < data.length; offset += 4)
    if (data[offset] === red && data[offset + 1] === green && data[offset + 2] === blue) data[offset + 3] = 0;
  return { ...bitmap, data };
}
