import type { PlayerSession, SessionEvent } from "../../../match/session/player-session.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";
import { isSandbox } from "../../../sim/world/level.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import { type Colour, PALETTE } from "../../art/palette.ts";
import { interpolatePosition } from "../interpolation.ts";
import type { Frame, Layer, Sprite, SpriteFactory } from "../sprite-factory.ts";
import { BlitBatch } from "../blit-batch.ts";

interface Popup {
  readonly sprite: Sprite;
  readonly startMs: number;
  readonly durationMs: number;
  /** @param age From 0 to 1. */
  animate(age: number): void;
}

const MAX_POPUPS = 48;
const MAX_STAINS = 14;
const SPLAT_SHAPE_COUNT = 4;
const STAIN_MS = 4000;
const RISE_CELLS = 0.9;

/** Draws a creep's death or leak: a flash of its body, a stain, and its bounty or the lives lost. */
export class DeathLayer implements Layer {
  private readonly sprites: SpriteFactory;
  private readonly session: PlayerSession;
  private readonly stainBatch: BlitBatch;
  private readonly popups = new Set<Popup>();
  private stains: { readonly creep: Creep; readonly splat: Frame; readonly startMs: number }[] = [];

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.sprites = sprites;
    this.session = session;
    this.stainBatch = new BlitBatch(sprites, "guides");
  }

  onEvent(event: SessionEvent, startMs: number): void {
    if (event.type !== "died" && event.type !== "leaked") return;
    const { creep } = event;
    const { bounty, livesTaken } = CREEPS[creep.type];
    const isScored = !isSandbox(this.session.match.sim.level);
    if (event.type === "died" && CREEPS[creep.type].isQueen) this.addCrownPopup(creep, startMs);
    if (this.popups.size >= MAX_POPUPS) return;
    if (event.type === "leaked") {
      if (!isScored) return;
      this.addTextPopup(creep, `−${livesTaken}`, "alarm", startMs);
      if (!this.session.reducesMotion) this.sprites.shakeCamera();
      return;
    }
    this.stains = [
      ...this.stains.slice(1 - MAX_STAINS),
      { creep, splat: this.getSplatFrame(creep), startMs },
    ];
    if (isScored) this.addTextPopup(creep, `+${bounty}`, "gold", startMs);
    if (this.session.reducesMotion) return;
    this.addBurstPopup(creep, startMs);
    if (isScored && livesTaken > 1) this.sprites.shakeCamera();
  }

  draw(nowMs: number): void {
    for (const popup of this.popups) {
      const age = Math.max(0, nowMs - popup.startMs) / popup.durationMs;
      if (age < 1) popup.animate(age);
      else if (this.popups.delete(popup)) popup.sprite.destroy();
    }
    const { cellPx } = this.sprites;
    this.stains = this.stains.filter(({ startMs }) => nowMs - startMs < STAIN_MS);
    for (const { creep, splat, startMs } of this.stains) {
      const [x, y] = interpolatePosition(creep, 1);
      this.stainBatch.drawFrame(splat, x * cellPx, y * cellPx, 0.35 * (1 - (nowMs - startMs) / STAIN_MS));
    }
    this.stainBatch.endFrame();
  }

  private getSplatFrame({ type, id }: Creep): Frame {
    const { sizeCells, colour } = CREEP_ART[type];
    const sidePx = Math.ceil(sizeCells * this.sprites.cellPx);
    return this.sprites.bakeFrames(
      `splat ${type}`,
      SPLAT_SHAPE_COUNT,
      [sidePx, sidePx],
      (context, shapeIndex) => {
        context.translate(sidePx / 2, sidePx / 2);
        context.arc(0, 0, 0.26 * sidePx, 0, 2 * Math.PI);
        for (let drop = 1; drop <= 6; drop++) {
          const distancePx = (0.18 + 0.045 * drop) * sidePx;
          context.rotate(2 + 0.3 * shapeIndex);
          context.moveTo(distancePx, 0);
          context.arc(distancePx, 0, (0.15 - 0.018 * drop) * sidePx, 0, 2 * Math.PI);
        }
        context.fillStyle = PALETTE[colour];
        context.fill();
      },
    )[id % SPLAT_SHAPE_COUNT];
  }

  private addBurstPopup(creep: Creep, startMs: number): void {
    const { sprites } = this;
    const [x, y] = interpolatePosition(creep, 1).map((cells) => cells * sprites.cellPx);
    const art = CREEP_ART[creep.type];
    const sprite = sprites.createSprite(art.sprite, "creeps", art.sizeCells).setPosition(x, y);
    sprite.setTexture(sprites.bakeSpriteTexture(art.sprite, art.sizeCells, 1));
    sprite.setRotation(Math.atan2(creep.y - creep.lastY, creep.x - creep.lastX));
    const animate = (age: number): void => void sprite.setScale(1 + 0.7 * age).setAlpha(1 - age * age);
    this.popups.add({ sprite, startMs, durationMs: 200, animate });
  }

  /** Shows a broken crown that rises from the position where a queen died. */
  private addCrownPopup({ x, y }: Creep, startMs: number): void {
    const { cellPx } = this.sprites;
    const sprite = this.sprites.createSprite("crown", "cursor", 1.6);
    const animate = (age: number): void => {
      const riseFraction = this.session.reducesMotion ? 1 : 1 - (1 - age) ** 4;
      sprite
        .setPosition(x * cellPx, Math.max(0.8, y - 2 * riseFraction) * cellPx)
        .setAlpha(Math.min(1, 4 - 4 * age));
    };
    this.popups.add({ sprite, startMs, durationMs: 2000, animate });
  }

  private addTextPopup({ x, y }: Creep, text: string, colour: Colour, startMs: number): void {
    const { cellPx } = this.sprites;
    const sprite = this.sprites.createLabel(text, colour);
    const xPx = Math.min(x, this.session.match.sim.level.width - 0.6) * cellPx;
    const animate = (age: number): void => {
      const riseFraction = this.session.reducesMotion ? 0.6 : 1 - (1 - age) ** 3;
      sprite
        .setPosition(xPx, (y - 0.2 - RISE_CELLS * riseFraction) * cellPx)
        .setAlpha(Math.min(1, 3 - 3 * age));
    };
    this.popups.add({ sprite, startMs, durationMs: 850, animate });
  }
}
