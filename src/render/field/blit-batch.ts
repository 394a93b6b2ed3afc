import type Phaser from "phaser";
import type { Depth, Frame, SpriteFactory } from "./sprite-factory.ts";

/**
 * Lets a layer draw hundreds of small images in immediate mode. They are pixel-aligned and never rotated or scaled, so
 * the Canvas renderer only copies them. Later images cover earlier ones.
 */
export class BlitBatch {
  private readonly blitter: Phaser.GameObjects.Blitter;
  private readonly bobs: Phaser.GameObjects.Bob[] = [];
  private usedCount = 0;

  constructor(sprites: SpriteFactory, depth: Depth) {
    this.blitter = sprites.createBlitter(depth);
  }

  /** Draws `frame` centred on (`x`, `y`), in pixels. */
  drawFrame(frame: Frame, x: number, y: number, alpha: number = 1): void {
    const bob = (this.bobs[this.usedCount++] ??= this.blitter.create(0, 0));
    // `setFrame` takes only frames of the blitter's own texture, though both renderers draw any.
    (bob as unknown as { frame: Frame }).frame = frame;
    bob.x = Math.round(x - frame.halfWidth);
    bob.y = Math.round(y - frame.halfHeight);
    if (bob.alpha !== alpha) bob.alpha = alpha;
    if (!bob.visible) bob.visible = true;
  }

  /** Hides the bobs that were not drawn since the last call. */
  endFrame(): void {
    const { bobs } = this;
    for (let bobIndex = this.usedCount; bobIndex < bobs.length && bobs[bobIndex].visible; bobIndex++)
      bobs[bobIndex].visible = false;
    this.usedCount = 0;
  }
}
