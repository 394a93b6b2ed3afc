import { generateFractalTerrain } from "../../levels/endless/fractal-terrain.ts";
import { interpolateHeight } from "../../planners/core/geometry/heightfield.ts";
import { getGroundHeight } from "../../sim/world/elevation.ts";
import type { Level } from "../../sim/world/level.ts";
import type { Brush } from "./brush.ts";
import { createContourTracer } from "./contours.ts";
import { HEX, PALETTE } from "./palette.ts";

const MAX_SHADE_PIXELS = 560;
/** The depth of decorative gullies, which is scaled by the ground's height. They do not affect the rules. */
const GULLY_DEPTH = 0.2;
const GULLY_TILE_PIXELS = 96;
/** Slopes are shaded as if height 1 were this many cells tall, lit from the top left. */
const EXAGGERATION = 3.2;
const SLOPE_SPAN_CELLS = 0.18;
const CONTOUR_COUNT = 12;

/** Shaded relief, with contour lines of which every third is bolder. */
export function paintRelief({ level, context, land }: Brush): void {
  context.imageSmoothingQuality = "high";
  context.drawImage(
    renderShading(
      level,
      land.slopes.map((colour) => HEX[colour]),
      Math.min(context.canvas.width, MAX_SHADE_PIXELS) / Math.max(level.width, level.height),
    ),
    0,
    0,
    level.width,
    level.height,
  );
  const traceContour = createContourTracer(level, (x, y) => getGroundHeight(level, x, y), 0.12);
  context.save();
  context.strokeStyle = PALETTE.ink;
  context.lineJoin = "round";
  for (let contourIndex = 1; contourIndex < CONTOUR_COUNT; contourIndex++) {
    [context.globalAlpha, context.lineWidth] = contourIndex % 3 === 0 ? [0.4, 0.04] : [0.24, 0.025];
    context.stroke(traceContour(contourIndex / CONTOUR_COUNT));
  }
  context.restore();
}

function renderShading(level: Level, tints: number[], pixelsPerCell: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const [width, height] = [level.width, level.height].map((side) => Math.round(side * pixelsPerCell));
  const image = new ImageData((canvas.width = width), (canvas.height = height));
  const sampleHeight = (x: number, y: number): number =>
    getGroundHeight(level, Math.max(0, Math.min(level.width, x)), Math.max(0, Math.min(level.height, y)));
  const gullies = generateFractalTerrain(GULLY_TILE_PIXELS, GULLY_TILE_PIXELS, level.name);
  // The tile is mirrored at its edges, and folded at half height into sharp creases.
  const toTileCoordinate = (cells: number): number =>
    Math.abs(((cells * 10) % (2 * GULLY_TILE_PIXELS - 2)) - GULLY_TILE_PIXELS + 1);
  const sampleGully = (x: number, y: number): number =>
    Math.abs(2 * interpolateHeight(gullies, toTileCoordinate(x), toTileCoordinate(y)) - 1);
  for (let pixelIndex = 0; pixelIndex < width * height; pixelIndex++) {
    const [x, y] = [pixelIndex % width, Math.floor(pixelIndex / width)].map(
      (index) => (index + 0.5) / pixelsPerCell,
    );
    const span = SLOPE_SPAN_CELLS;
    const gully =
      GULLY_DEPTH *
      (0.15 + sampleHeight(x, y)) *
      (sampleGully(x + span / 3, y + span / 3) - sampleGully(x, y));
    const rise =
      sampleHeight(x + span, y + span) - sampleHeight(x - span, y - span) + 3 * gully * sampleHeight(x, y);
    const light = 1 + 0.5 * Math.tanh((EXAGGERATION * rise) / (2 * SLOPE_SPAN_CELLS));
    const tintPosition = Math.min(tints.length - 1.001, sampleHeight(x, y) * (tints.length - 1));
    const [lowTint, highTint] = tints.slice(Math.floor(tintPosition));
    const computeChannel = (shift: number): number =>
      light *
      (((lowTint >> shift) & 255) * (1 - (tintPosition % 1)) +
        ((highTint >> shift) & 255) * (tintPosition % 1));
    image.data.set([computeChannel(16), computeChannel(8), computeChannel(0), 255], 4 * pixelIndex);
  }
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return canvas;
}
