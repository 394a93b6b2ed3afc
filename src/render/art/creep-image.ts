import type { Creep } from "../../sim/world/world.ts";
import { CREEP_ART } from "./creep-art.ts";
import { PALETTE } from "./palette.ts";
import type { SpriteImages } from "./sprites.ts";

/** The fields that determine a creep's image, apart from its heading and pose. */
export type SpriteVariant = Pick<Creep, "type" | "trait" | "isCured">;

/**
 * These are multiples of the creep's size. The image has room for armour, a shadow, and the sprite's corners when
 * rotated.
 */
export const CREEP_IMAGE_SCALE = 1.2;
const ARMOUR_SCALE = 1.02;
/** A boss's armour is drawn behind it, since plates of that size would hide the sprite. */
const BOSS_ARMOUR_SCALE = 1.12;
const PLASTER_SCALE = 0.46;
const STRIPE_PITCH = 0.17;
const BACK_OFFSET = -0.05;
/** Stripes and plaster are scaled for a creep of at most this size, so that they do not hide a large one. */
const MAX_MARKED_CELLS = 0.95;

/**
 * Returns three canvases of a creep facing +x: at rest, and at each end of its stride. `trait` is drawn as a rim of
 * armour, which leaves the body recognisable, and one stripe per rank. If `isCured`, a sticking plaster is drawn
 * instead.
 */
export function paintPoses(
  variant: SpriteVariant,
  sidePx: number,
  images: SpriteImages,
): HTMLCanvasElement[] {
  const { sprite, sizeCells, isBoss } = CREEP_ART[variant.type];
  const { trait, isCured } = variant;
  const [leftStride, rightStride] = images.strides[sprite] ?? [images[sprite], images[sprite]];
  const markScale = Math.min(1, MAX_MARKED_CELLS / sizeCells);
  return [images[sprite], leftStride, rightStride].map((body) => {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = sidePx;
    const context = canvas.getContext("2d")!;
    const drawCentredImage = (image: HTMLImageElement, size: number): void =>
      context.drawImage(image, -size / 2, -size / 2, size, size);
    context.setTransform(
      sidePx / CREEP_IMAGE_SCALE,
      0,
      0,
      sidePx / CREEP_IMAGE_SCALE,
      sidePx / 2,
      sidePx / 2,
    );
    drawCentredImage(body, 1);
    if (!trait) return canvas;
    context.translate(BACK_OFFSET, 0);
    if (isBoss) context.globalCompositeOperation = "destination-over";
    if (!isCured) drawCentredImage(images[`armour-${trait.harm}`], isBoss ? BOSS_ARMOUR_SCALE : ARMOUR_SCALE);
    context.globalCompositeOperation = "source-over";
    context.scale(markScale, markScale);
    if (isCured) drawCentredImage(images.plaster, PLASTER_SCALE);
    else paintStripes(context, trait.rank);
    return canvas;
  });
}

function paintStripes(context: CanvasRenderingContext2D, rank: number): void {
  const stripes = new Path2D();
  for (let stripe = 0; stripe < rank; stripe++)
    stripes.addPath(new Path2D(`M${(stripe - (rank - 1) / 2) * STRIPE_PITCH - 0.01} -.07l.05 .07l-.05 .07`));
  context.lineCap = context.lineJoin = "round";
  [context.strokeStyle, context.lineWidth] = [PALETTE.ink, STRIPE_PITCH];
  context.stroke(stripes);
  [context.strokeStyle, context.lineWidth] = [PALETTE.white, 0.48 * STRIPE_PITCH];
  context.stroke(stripes);
}
