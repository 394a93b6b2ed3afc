import type { Creep } from "../../../sim/world/world.ts";
import { PALETTE } from "../../art/palette.ts";
import type { Frame, SpriteFactory } from "../sprite-factory.ts";

const SIZE_CELLS = 0.5;
const FRAME_COUNT = 6;
const TICKS_PER_FRAME = 5;
/** For each bubble: its x as a fraction of the image's width, and its phase offset. */
const BUBBLES = [
  [0.2, 0],
  [0.8, 0.5],
];

/** The bubbles over a poisoned creep. */
export class PoisonBubbles {
  private readonly frames: Frame[];

  constructor(sprites: SpriteFactory) {
    const sidePx = Math.ceil(SIZE_CELLS * sprites.cellPx);
    this.frames = sprites.bakeFrames("bubbles", FRAME_COUNT, [sidePx, sidePx], (context, frameIndex) => {
      [context.fillStyle, context.strokeStyle] = [PALETTE.acid, PALETTE.ink];
      for (const [xFraction, phaseOffset] of BUBBLES) {
        const depth = (frameIndex / FRAME_COUNT + phaseOffset) % 1;
        context.beginPath();
        context.arc(
          xFraction * sidePx,
          (0.2 + 0.6 * depth) * sidePx,
          (0.15 - 0.06 * depth) * sidePx,
          0,
          2 * Math.PI,
        );
        context.stroke();
        context.fill();
      }
    });
  }

  /** The bubbles rise as `poisonTicks` falls, unless `isStill`. */
  getFrame({ poisonTicks }: Creep, isStill: boolean): Frame {
    return this.frames[isStill ? 1 : Math.floor(poisonTicks / TICKS_PER_FRAME) % FRAME_COUNT];
  }
}
