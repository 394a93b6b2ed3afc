// Draws a level's backdrop image in place of the game's art.
import { type Signal, signal } from "@preact/signals-core";
import { toBackdropDataUrl, isJpeg } from "../../formats/level/backdrop.ts";
import { findRepaintedCells } from "../../levels/backdrop-cells.ts";
import type { Backdrop, Level } from "../../sim/world/level.ts";
import type { Brush } from "./brush.ts";

/** Null if the level has no backdrop, or the browser cannot decode it. */
export type BackdropImage = HTMLImageElement | "loading" | null;

const MAX_UPSCALED_PX = 4096;
const imageCache = new WeakMap<Backdrop, Signal<BackdropImage>>();

/**
 * The first call starts decoding the image asynchronously. It reads a signal, so a calling component re-renders when
 * decoding ends.
 */
export function getBackdropImage({ backdrop }: Level): BackdropImage {
  if (!backdrop) return null;
  return imageCache.getOrInsertComputed(backdrop, () => {
    const [image, state] = [new Image(), signal<BackdropImage>("loading")];
    image.onload = () => (state.value = image);
    image.onerror = () => (state.value = null);
    image.src = toBackdropDataUrl(backdrop);
    return state;
  }).value;
}

/** Draws `image` over every cell except those repainted since the backdrop was made. */
export function paintBackdrop({ level, context }: Brush, image: HTMLImageElement): void {
  const { box } = level.backdrop!;
  const clipPath = new Path2D();
  clipPath.rect(...box);
  for (const [column, row] of findRepaintedCells(level)) clipPath.rect(column, row, 1, 1);
  const zoom = (box[2] * context.canvas.width) / level.width / image.width;
  context.save();
  context.clip(clipPath, "evenodd");
  context.imageSmoothingQuality = "high";
  context.drawImage(isJpeg(level.backdrop!) ? image : upscaleImage(image, Math.round(zoom)), ...box);
  context.restore();
}

/**
 * Upscales by an integer `factor` without smoothing. Pixel art stays sharp and even if only the remaining fractional
 * scale is smoothed.
 */
function upscaleImage(image: HTMLImageElement, factor: number): CanvasImageSource {
  // A cropped field shows only part of `image`, and the full upscaled image may be too large for a canvas.
  const scale = Math.min(factor, Math.floor(MAX_UPSCALED_PX / Math.max(image.width, image.height)));
  if (scale < 2) return image;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
  const context = canvas.getContext("2d")!;
  context.imageSmoothingEnabled = false;
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
