// Draws a map's art without a canvas, so that the page's worker and the command line produce the same image.
import type { Point } from "../../sim/world/level.ts";
import type { Bitmap, Box, MapArt, ImageQuad } from "./map-art.ts";

/** A minified quad averages up to this many samples per axis for each pixel. */
const MAX_SAMPLES = 4;
/** About a second of drawing. Above this total, pixels get fewer samples. */
const SAMPLE_BUDGET = 60e6;
/** Breaks the tie for a sample exactly between two pixels, independently of rounding. */
const SAMPLE_EPSILON = 1e-7;

/** The part of a map to draw, in cells, and the size of the output image, in pixels. */
export interface Viewport {
  readonly cells: Box;
  readonly width: number;
  readonly height: number;
}

export function rasterise(art: MapArt, viewport: Viewport): Bitmap {
  const { width, height } = viewport;
  const target = { width, height, data: new Uint8Array(4 * width * height) };
  if (art.background) {
    const pixel = Uint8Array.from(art.background, (channel) => Math.round(255 * channel));
    new Uint32Array(target.data.buffer).fill(new Uint32Array(pixel.buffer)[0]);
  }
  const samplesWithinBudget = Math.floor(Math.sqrt(SAMPLE_BUDGET / countDrawnPixels(art, viewport)));
  const maxSamples = Math.max(1, Math.min(MAX_SAMPLES, samplesWithinBudget));
  for (const quad of art.getQuads()) drawQuad(target, quad, projectCorners(viewport, art, quad), maxSamples);
  return target;
}

/** The cost of `rasterise`: each pixel counts once for every quad that covers it. */
export function countDrawnPixels(art: MapArt, viewport: Viewport): number {
  let pixelCount = 0;
  for (const quad of art.getQuads()) {
    const [left, top, right, bottom] = computePixelBounds(projectCorners(viewport, art, quad), viewport);
    pixelCount += (right - left) * (bottom - top);
  }
  return pixelCount;
}

function projectCorners(
  { cells, width, height }: Viewport,
  { cellPixels }: MapArt,
  quad: ImageQuad,
): Point[] {
  return quad.corners.map(([x, y]) => [
    ((x / cellPixels[0] - cells[0]) * width) / cells[2],
    ((y / cellPixels[1] - cells[1]) * height) / cells[3],
  ]);
}

/** The left, top, right and bottom of the pixels whose centres a quad may cover. */
function computePixelBounds(
  [origin, topRight, bottomLeft]: Point[],
  size: { width: number; height: number },
): number[] {
  return [Math.min, Math.max].flatMap((selectExtreme) =>
    [size.width, size.height].map((imageSide, axis) => {
      const edge = selectExtreme(
        origin[axis],
        topRight[axis],
        bottomLeft[axis],
        topRight[axis] + bottomLeft[axis] - origin[axis],
      );
      return Math.max(0, Math.min(imageSide, Math.round(edge - 2 * SAMPLE_EPSILON) || 0));
    }),
  );
}

/** Inverse-maps each pixel of `target` into `crop`, and alpha-composites the sampled colour over it. */
function drawQuad(
  target: Bitmap,
  { bitmap, crop, tint }: ImageQuad,
  corners: Point[],
  maxSamples: number,
): void {
  const [[originX, originY], topRight, bottomLeft] = corners;
  const [cropLeft, cropTop, cropWidth, cropHeight] = crop;
  const [uAxisX, uAxisY] = [(topRight[0] - originX) / cropWidth, (topRight[1] - originY) / cropWidth];
  const [vAxisX, vAxisY] = [(bottomLeft[0] - originX) / cropHeight, (bottomLeft[1] - originY) / cropHeight];
  const determinant = uAxisX * vAxisY - uAxisY * vAxisX;
  if (!determinant || !Number.isFinite(determinant)) return;
  // How far a step of one target pixel moves in the crop, whose axes are u and v.
  const [uPerX, uPerY, vPerX, vPerY] = [
    vAxisY / determinant,
    -vAxisX / determinant,
    -uAxisY / determinant,
    uAxisX / determinant,
  ];
  const minification = Math.max(Math.hypot(uPerX, vPerX), Math.hypot(uPerY, vPerY));
  const samplesPerAxis = Math.max(1, Math.min(maxSamples, Math.ceil(minification - 0.01)));
  const [left, top, right, bottom] = computePixelBounds(corners, target);
  const [tintRed, tintGreen, tintBlue, opacity] = tint;
  const { data: source, width: sourceWidth, height: sourceHeight } = bitmap;
  const { data } = target;

  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const u = (x + 0.5 + SAMPLE_EPSILON - originX) * uPerX + (y + 0.5 + SAMPLE_EPSILON - originY) * uPerY;
      const v = (x + 0.5 + SAMPLE_EPSILON - originX) * vPerX + (y + 0.5 + SAMPLE_EPSILON - originY) * vPerY;
      if (u < 0 || v < 0 || u >= cropWidth || v >= cropHeight) continue;
      let red = 0;
      let green = 0;
      let blue = 0;
      let weight = 0;
      for (let sampleY = 0; sampleY < samplesPerAxis; sampleY++) {
        for (let sampleX = 0; sampleX < samplesPerAxis; sampleX++) {
          const dx = (sampleX + 0.5) / samplesPerAxis - 0.5;
          const dy = (sampleY + 0.5) / samplesPerAxis - 0.5;
          const column = toSourceIndex(u + dx * uPerX + dy * uPerY, cropLeft, cropWidth, sourceWidth);
          const row = toSourceIndex(v + dx * vPerX + dy * vPerY, cropTop, cropHeight, sourceHeight);
          const sourceOffset = 4 * (row * sourceWidth + column);
          const alpha = source[sourceOffset + 3];
          red += source[sourceOffset] * alpha;
          green += source[sourceOffset + 1] * alpha;
          blue += source[sourceOffset + 2] * alpha;
          weight += alpha;
        }
      }
      const sourceAlpha = (opacity * weight) / (255 * samplesPerAxis * samplesPerAxis);
      if (sourceAlpha === 0) continue;
      const targetOffset = 4 * (y * target.width + x);
      const backgroundAlpha = (data[targetOffset + 3] / 255) * (1 - sourceAlpha);
      const blendFactor = sourceAlpha / (sourceAlpha + backgroundAlpha);
      data[targetOffset] += ((red * tintRed) / weight - data[targetOffset]) * blendFactor + 0.5;
      data[targetOffset + 1] += ((green * tintGreen) / weight - data[targetOffset + 1]) * blendFactor + 0.5;
      data[targetOffset + 2] += ((blue * tintBlue) / weight - data[targetOffset + 2]) * blendFactor + 0.5;
      data[targetOffset + 3] = 255 * (sourceAlpha + backgroundAlpha) + 0.5;
    }
  }
}

/**
 * The source column or row for `cropCoordinate`. It is clamped to the crop, so that no sample reads the next tile, and
 * wraps at `imageSide`.
 */
function toSourceIndex(cropCoordinate: number, start: number, length: number, imageSide: number): number {
  const index = Math.floor(start + Math.max(0, Math.min(length - 1, cropCoordinate)));
  return index >= 0 && index < imageSide ? index : ((index % imageSide) + imageSide) % imageSide;
}
