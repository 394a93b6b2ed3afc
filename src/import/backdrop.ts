// Renders a map's art into the level's backdrop image.
import { encodeJpeg, encodePng } from "../formats/images/encode.ts";
import type { Bitmap, Box, MapArt } from "../formats/images/map-art.ts";
import { countDrawnPixels, rasterise, type Viewport } from "../formats/images/rasterise.ts";
import { BACKDROP_LIMITS, isJpeg, computeBackdropKilobytes } from "../formats/level/backdrop.ts";
import type { Layer, MapObject, TiledMap } from "../formats/tiled/map.ts";
import type { Backdrop, Level } from "../sim/world/level.ts";
import { findRepaintedCells } from "../levels/backdrop-cells.ts";
import type { Report } from "./report.ts";

const MAX_BYTES = BACKDROP_LIMITS.kilobytes * 1024;
/** Takes a few seconds to draw. A map whose layers exceed it is drawn at a smaller scale. */
const MAX_DRAWN_PIXELS = 100e6;
/** JPEG has no alpha channel, so it is used only if at most this share of the image is transparent. */
const MAX_TRANSPARENT_SHARE = 0.005;
const MIN_COVERED_SHARE = 0.25;
/** A map whose ground differs in more of its cells than this is another map. */
const MAX_CHANGED_SHARE = 0.05;

/**
 * Encodes a lossless PNG if it fits `BACKDROP_LIMITS`. Otherwise tries JPEG, then scales down until it fits.
 * @param cells The part of the map that becomes the field.
 * @returns Undefined if nothing is visible in `cells`, as when the map's images are missing.
 */
export function buildBackdrop(art: MapArt | undefined, cells: Box, report: Report): Backdrop | undefined {
  if (!art) return undefined;
  const [, , columns, rows] = cells;
  const createViewport = (scale: number): Viewport => {
    // Each cell gets whole pixels, so that tiles keep their edges.
    const [cellWidth, cellHeight] = art.cellPixels.map((side) =>
      Math.max(1, Math.floor(side * scale + 1e-9)),
    );
    return { cells, width: cellWidth * columns, height: cellHeight * rows };
  };
  const longestSide = Math.max(art.cellPixels[0] * columns, art.cellPixels[1] * rows);
  let scale = Math.min(1, BACKDROP_LIMITS.sidePixels / longestSide);
  const drawnPixelCount = countDrawnPixels(art, createViewport(scale));
  if (drawnPixelCount === 0) return undefined;
  const { width, height } = createViewport(scale);
  // A few markers on the map's plain colour would hide the road and the game's art, and show nothing instead.
  const background = drawnPixelCount >= MIN_COVERED_SHARE * width * height ? art.background : undefined;
  const visibleArt: MapArt = { cellPixels: art.cellPixels, background, getQuads: () => art.getQuads() };
  scale *= Math.min(1, Math.sqrt(MAX_DRAWN_PIXELS / drawnPixelCount));

  for (;;) {
    const bitmap = rasterise(visibleArt, createViewport(scale));
    const png = encodePng(bitmap);
    const jpeg = png.length > MAX_BYTES && isOpaque(bitmap) ? encodeJpeg(bitmap) : png;
    const bytes = jpeg.length < png.length ? jpeg : png;
    if (bytes.length <= MAX_BYTES) {
      const backdrop: Backdrop = { box: [0, 0, columns, rows], picture: bytes.toBase64() };
      report.read.push(describeBackdrop(backdrop, bitmap, bitmap.width / (art.cellPixels[0] * columns)));
      return backdrop;
    }
    // Size goes roughly with area. Aiming a little low usually spares a third try.
    scale *= 0.9 * Math.sqrt(MAX_BYTES / bytes.length);
  }
}

function describeBackdrop(backdrop: Backdrop, { width, height }: Bitmap, scale: number): string {
  const losses = scale < 1 ? [`scaled to ${Math.floor(100 * scale)}%`] : [];
  if (isJpeg(backdrop)) losses.push("saved as a JPEG");
  const fitted = losses.length > 0 ? `, ${losses.join(" and ")} to fit a backdrop's limits` : "";
  return `the map's art, as a backdrop of ${width} × ${height} pixels and ${computeBackdropKilobytes(backdrop)} KB${fitted}`;
}

/** The layers and objects that a backdrop shows, and that the report should therefore not call left out. */
export function listDrawnParts({ layers }: TiledMap): (Layer | MapObject)[] {
  return layers
    .filter(({ isHidden }) => !isHidden)
    .flatMap((layer) => [layer, ...layer.objects.filter(({ gid }) => gid)]);
}

/** Whether `level` appears to be the map of `previousBackdrop`, imported again without its images. */
export function canTakeBackdrop(level: Level, previousBackdrop: Backdrop | undefined): boolean {
  const { width, height, backdrop } = level;
  if (backdrop || !previousBackdrop?.terrain || previousBackdrop.box.join() !== [0, 0, width, height].join())
    return false;
  return findRepaintedCells(level, previousBackdrop).length <= MAX_CHANGED_SHARE * width * height;
}

function isOpaque({ data }: Bitmap): boolean {
  let transparency = 0;
  for (let offset = 3; offset < data.length; offset += 4) transparency += 1 - data[offset] / 255;
  return transparency <= (MAX_TRANSPARENT_SHARE * data.length) / 4;
}
