import { CREEPS } from "../../../sim/content/creeps.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import { HEX } from "../../art/palette.ts";
import type { Graphics, SpriteFactory } from "../sprite-factory.ts";

/** In the order of drawing. */
const COLOURS = ["ink", "sky", "white", "acid", "alarm"] as const;
const LOW_LIFE_SHARE = 0.35;

/**
 * Life and shield bars. They are pixel-aligned and batched by colour, since a colour change costs the Canvas renderer
 * more than a rectangle does.
 */
export class HealthBars {
  private readonly graphics: Graphics;
  private readonly heightPx: number;
  /** By colour: each rectangle's left, top, width and height. */
  private readonly boxes: Record<(typeof COLOURS)[number], number[]> = {
    ink: [],
    sky: [],
    white: [],
    acid: [],
    alarm: [],
  };

  constructor(sprites: SpriteFactory) {
    this.graphics = sprites.createGraphics("marks");
    this.heightPx = Math.max(2, Math.round(0.06 * sprites.cellPx));
  }

  /**
   * The life bar is red when low and acid green while poisoned, and the shield bar is above it. To keep a crowd
   * legible, an unhurt creep has no bar, and a bar that would overlap another is skipped unless the creep is a boss.
   * `x`, `y` and `radius` are in pixels.
   * @returns Whether a bar was added.
   */
  addBar(creep: Creep, x: number, y: number, radius: number): boolean {
    const { boxes, heightPx: height } = this;
    const lifeFraction = creep.life / creep.fullLife;
    const { shieldShare } = CREEPS[creep.type];
    const shieldFraction = shieldShare > 0 ? creep.shield / (creep.fullLife * shieldShare) : 1;
    if (lifeFraction >= 1 && shieldFraction > 0.9999) return false;
    const width = Math.ceil(1.3 * radius);
    const left = Math.round(x - width / 2);
    const top = Math.round(y - 1.1 * radius) - height;
    const shieldOffsetPx = shieldShare > 0 ? height + 1 : 0;
    if (
      !CREEP_ART[creep.type].isBoss &&
      this.overlapsExistingBar(left, top - shieldOffsetPx, width, height + shieldOffsetPx)
    )
      return false;
    const colour = creep.poisonDps > 0 ? "acid" : lifeFraction < LOW_LIFE_SHARE ? "alarm" : "white";
    boxes.ink.push(left - 1, top - shieldOffsetPx - 1, width + 2, height + shieldOffsetPx + 2);
    boxes[colour].push(left, top, Math.ceil(width * lifeFraction), height);
    if (shieldOffsetPx > 0)
      boxes.sky.push(left, top - shieldOffsetPx, Math.ceil(width * shieldFraction), height);
    return true;
  }

  /** Shows the bars that were added since the last call. */
  endFrame(): void {
    const { graphics } = this;
    graphics.clear();
    for (const colour of COLOURS) {
      const boxes = this.boxes[colour];
      if (boxes.length > 0) graphics.fillStyle(HEX[colour]);
      for (let offset = 0; offset < boxes.length; offset += 4)
        graphics.fillRect(boxes[offset], boxes[offset + 1], boxes[offset + 2], boxes[offset + 3]);
      boxes.length = 0;
    }
  }

  private overlapsExistingBar(left: number, top: number, width: number, height: number): boolean {
    const { ink } = this.boxes;
    // Creeps that spawned together are close together, so the latest bars are the most likely to overlap.
    for (let offset = ink.length - 4; offset >= 0; offset -= 4) {
      const overlapsX = left < ink[offset] + ink[offset + 2] && ink[offset] < left + width;
      if (overlapsX && top < ink[offset + 1] + ink[offset + 3] && ink[offset + 1] < top + height) return true;
    }
    return false;
  }
}
