import { encode } from "fast-png";
import jpeg from "jpeg-js";
import type { Bitmap } from "./map-art.ts";

const MAX_PALETTE_SIZE = 256;
const JPEG_QUALITY = 85;

/** Lossless. Uses a palette for up to `MAX_PALETTE_SIZE` colours, which makes pixel art much smaller. */
export function encodePng({ width, height, data }: Bitmap): Uint8Array {
  const pixels = new Uint32Array(data.buffer, data.byteOffset, width * height);
  const colours = new Map<number, number[]>();
  for (let pixelIndex = 0; pixelIndex < pixels.length; pixelIndex++) {
    if (pixels[pixelIndex] === pixels[pixelIndex - 1] || colours.has(pixels[pixelIndex])) continue;
    if (colours.size === MAX_PALETTE_SIZE) return encode({ width, height, data });
    colours.set(pixels[pixelIndex], [...data.subarray(4 * pixelIndex, 4 * pixelIndex + 4)]);
  }
  // fast-png writes a palette's alphas correctly only if its opaque colours come last.
  const sortedColours = [...colours].sort(([, a], [, b]) => a[3] - b[3]);
  const paletteIndexByPixel = new Map(sortedColours.map(([pixel], index) => [pixel, index]));
  const indices = new Uint8Array(pixels.length).map((_, pixelIndex) =>
    paletteIndexByPixel.get(pixels[pixelIndex])!,
  );
  return encode({
    width,
    height,
    data: indices,
    channels: 1,
    palette: sortedColours.map(([, colour]) => colour),
  });
}

/** Drops the alpha. */
export function encodeJpeg(bitmap: Bitmap): Uint8Array {
  if ("Buffer" in globalThis) return jpeg.encode(bitmap, JPEG_QUALITY).data;
  // jpeg-js hands its result to Node's `Buffer.from`, which a browser lacks.
  Reflect.set(globalThis, "Buffer", Uint8Array);
  try {
    return jpeg.encode(bitmap, JPEG_QUALITY).data;
  } finally {
    Reflect.deleteProperty(globalThis, "Buffer");
  }
}
