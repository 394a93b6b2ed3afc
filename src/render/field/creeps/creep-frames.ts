import { CREEP_ART } from "../../art/creep-art.ts";
import { type SpriteVariant, paintPoses, CREEP_IMAGE_SCALE } from "../../art/creep-image.ts";
import { PALETTE } from "../../art/palette.ts";
import { toHeadingIndex } from "../interpolation.ts";
import type { Frame, SpriteFactory } from "../sprite-factory.ts";

const HEADING_COUNT = 32;
/** Poses 0 to 2 come from `paintPoses`. This pose is the creep at rest, flashing white. */
export const HIT_POSE = 3;
const POSE_COUNT = 4;
/** Poses are painted at double size, up to this many pixels, so that rotation does not blur them. */
const MAX_SUPERSAMPLED_PX = 160;

/**
 * The frames of one `SpriteVariant`. Without a GPU, rotating an image costs several times as much as copying it, so
 * each frame is baked on first use. Baking also keeps the light and shadow direction fixed.
 */
export class CreepFrames {
  /** When a frame was last drawn. */
  lastUsedMs = 0;
  private readonly sprites: SpriteFactory;
  private readonly key: string;
  private readonly sizePx: number;
  private readonly poses: HTMLCanvasElement[];
  /** Indexed by `isChilled`, heading and pose. */
  private readonly frames: (Frame | undefined)[] = Array.from({ length: 2 * HEADING_COUNT * POSE_COUNT });

  constructor(sprites: SpriteFactory, variant: SpriteVariant) {
    this.sprites = sprites;
    this.key = getSpriteVariantKey(variant);
    this.sizePx = CREEP_ART[variant.type].sizeCells * sprites.cellPx;
    const paintedPx = Math.max(this.sizePx, Math.min(2 * this.sizePx, MAX_SUPERSAMPLED_PX));
    this.poses = paintPoses(variant, Math.ceil(CREEP_IMAGE_SCALE * paintedPx), sprites.images);
  }

  getFrame(radians: number, pose: number, isChilled: boolean): Frame {
    const headingIndex = toHeadingIndex(radians, HEADING_COUNT);
    const frameIndex = (Number(isChilled) * HEADING_COUNT + headingIndex) * POSE_COUNT + pose;
    return (this.frames[frameIndex] ??= this.bakeFrame(headingIndex, pose, isChilled));
  }

  destroy(): void {
    for (const frame of this.frames) if (frame) this.sprites.removeTexture(frame.texture.key);
  }

  private bakeFrame(headingIndex: number, pose: number, isChilled: boolean): Frame {
    const { sizePx } = this;
    const sidePx = Math.ceil(CREEP_IMAGE_SCALE * sizePx);
    const key = this.sprites.bakeTexture(
      `${this.key} ${headingIndex} ${pose} ${isChilled}`,
      [sidePx, sidePx],
      (context) => {
        context.translate(sidePx / 2, sidePx / 2);
        context.save();
        context.rotate((2 * Math.PI * headingIndex) / HEADING_COUNT);
        if (pose === HIT_POSE) context.scale(0.92, 1.08);
        context.drawImage(this.poses[pose % HIT_POSE], -sidePx / 2, -sidePx / 2, sidePx, sidePx);
        context.restore();

        const light = context.createLinearGradient(-0.2 * sizePx, -0.3 * sizePx, 0.2 * sizePx, 0.3 * sizePx);
        light.addColorStop(0, `${PALETTE.white}20`);
        light.addColorStop(0.5, `${PALETTE.ink}00`);
        light.addColorStop(1, `${PALETTE.ink}38`);
        context.globalCompositeOperation = "source-atop";
        context.fillStyle = pose === HIT_POSE ? `${PALETTE.white}a0` : isChilled ? `${PALETTE.ice}40` : light;
        context.fillRect(-sidePx / 2, -sidePx / 2, sidePx, sidePx);

        // A chilled creep has a disc of frost instead of a shadow.
        context.globalCompositeOperation = "destination-over";
        context.fillStyle = isChilled ? `${PALETTE.ice}80` : `${PALETTE.ink}48`;
        if (isChilled) context.arc(0, 0, sizePx / 2, 0, 2 * Math.PI);
        else context.arc(0.05 * sizePx, 0.12 * sizePx, 0.34 * sizePx, 0, 2 * Math.PI);
        context.fill();
      },
    );
    return this.sprites.getFrame(key);
  }
}

/** A key that is equal for any two creeps that look the same. */
export function getSpriteVariantKey({ type, trait, isCured }: SpriteVariant): string {
  if (!trait) return type;
  return isCured ? `${type} cured` : `${type} ${trait.harm} ${trait.rank}`;
}
