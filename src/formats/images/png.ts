import { type DecodedPng, hasPngSignature } from "fast-png";
import { formatErrorDetail, FormatError } from "../reading.ts";
import { decodePasses, PNG_HEADER_OFFSETS, type Pass } from "./png-passes.ts";

export interface PngImage {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha, each from 0 to 1. */
  getPixel(x: number, y: number): [number, number, number, number];
  /** Red, green, blue and alpha of every pixel in row-major order, each from 0 to 255. */
  toRgbaBytes(): Uint8Array;
}

/** Reads a PNG of any colour type and depth. One with a side past `maxSide` is refused before it is decoded. */
export function decodePng(bytes: Uint8Array, maxSide: number): PngImage {
  if (!hasPngSignature(bytes)) throw new FormatError("not a PNG image");
  if (bytes.length < PNG_HEADER_OFFSETS.end) throw new FormatError("the PNG is cut short");
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [width, height] = [
    header.getUint32(PNG_HEADER_OFFSETS.width),
    header.getUint32(PNG_HEADER_OFFSETS.height),
  ];
  if (width === 0 || height === 0)
    throw new FormatError(`the image has no pixels: it is ${width} × ${height}`);
  if (width > maxSide || height > maxSide) {
    throw new FormatError(`the image is ${width} × ${height}, and the limit is ${maxSide} × ${maxSide}`);
  }
  let passes: Pass[];
  try {
    passes = decodePasses(bytes, width, height);
  } catch (error) {
    throw new FormatError(`the PNG is damaged or cut short${formatErrorDetail(error)}`);
  }
  const getPixel: PngImage["getPixel"] = (x, y) => {
    const { image, left, top, across, down } = passes.find(
      (pass) => x % pass.across === pass.left && y % pass.down === pass.top,
    )!;
    return convertSamplesToColour(image, readSamples(image, (x - left) / across, (y - top) / down));
  };
  return { width, height, getPixel, toRgbaBytes: () => convertPassesToRgba(passes, width, height) };
}

function convertPassesToRgba(passes: readonly Pass[], width: number, height: number): Uint8Array {
  const bytes = new Uint8Array(4 * width * height);
  for (const { image, left, top, across, down } of passes) {
    const { data, depth, channels, palette, transparency } = image;
    // Fast paths for 8-bit RGB(A) and 8-bit palettes, which cover nearly all art. `convertSamplesToColour` would take
    // seconds on a large sheet.
    const isDirectColour = depth === 8 && channels >= 3 && !transparency;
    const colours = depth === 8 && channels === 1 ? palette : undefined;
    for (let y = 0; y < image.height; y++) {
      for (let x = 0; x < image.width; x++) {
        const sourceOffset = isDirectColour ? (y * image.width + x) * channels : 0;
        const targetOffset = 4 * ((top + y * down) * width + left + x * across);
        const values = isDirectColour
          ? data
          : (colours?.[data[y * image.width + x]] ??
            convertSamplesToColour(image, readSamples(image, x, y)).map((fraction) =>
              Math.round(255 * fraction),
            ));
        for (let channel = 0; channel < 3; channel++)
          bytes[targetOffset + channel] = values[sourceOffset + channel];
        bytes[targetOffset + 3] = isDirectColour && channels === 3 ? 255 : (values[sourceOffset + 3] ?? 255);
      }
    }
  }
  return bytes;
}

/** Samples of under 8 bits are packed, and each row starts on a fresh byte. */
function readSamples({ data, width, depth, channels }: DecodedPng, x: number, y: number): number[] {
  if (depth >= 8) return [...data.subarray((y * width + x) * channels, (y * width + x + 1) * channels)];
  const byte = data[y * Math.ceil((width * depth) / 8) + ((x * depth) >> 3)];
  return [(byte >> (8 - depth - ((x * depth) & 7))) & ((1 << depth) - 1)];
}

function convertSamplesToColour(
  { palette, depth, transparency }: DecodedPng,
  samples: number[],
): ReturnType<PngImage["getPixel"]> {
  const isIndexed = palette !== undefined && samples.length === 1;
  const maxSample = isIndexed ? 255 : 2 ** depth - 1;
  const values = isIndexed ? palette[samples[0]] : samples;
  if (!values) throw new FormatError(`the PNG is damaged (colour index ${samples[0]} is not in its palette)`);
  const isTransparent = transparency?.every((value, channel) => value === samples[channel]);
  const alpha = values.length % 2 === 0 ? values.at(-1)! / maxSample : isTransparent ? 0 : 1;
  const [red, green, blue] = values.length < 3 ? [values[0], values[0], values[0]] : values;
  return [red / maxSample, green / maxSample, blue / maxSample, alpha];
}
