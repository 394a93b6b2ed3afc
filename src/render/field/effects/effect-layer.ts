import type { PlayerSession, SessionEvent } from "../../../match/session/player-session.ts";
import { getTowerStats, TOWERS } from "../../../sim/content/towers.ts";
import { getPointDistance } from "../../../sim/navigation/polyline.ts";
import { findCreepById, type Shot, type Tower } from "../../../sim/world/world.ts";
import { HEX } from "../../art/palette.ts";
import { TOWER_ART } from "../../art/tower-art.ts";
import { EFFECT_SHAPES } from "./effect-shapes.ts";
import { type Effect, createEventEffects, createSightingEffect } from "./effects.ts";
import { GraphicsLayer } from "../graphics-layer.ts";
import { interpolatePosition } from "../interpolation.ts";
import type { SpriteFactory } from "../sprite-factory.ts";

type RunningEffect = Effect & { readonly startMs: number };

/** At this count, new effects are dropped, except the shockwave of a queen's death. */
const MAX_EFFECTS = 150;
const MUZZLE_CELLS = 0.5;
const MUZZLE_FLASH_TICKS = 3;

/** Shots, beams, hits and deaths. */
export class EffectLayer extends GraphicsLayer {
  private effects: RunningEffect[] = [];
  /** The mines and decoys whose `isKnown` was true when last checked. */
  private readonly knownTowers: Set<Tower>;

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    super(sprites, session, "marks");
    this.knownTowers = new Set(session.match.world.towers.filter(({ isKnown }) => isKnown));
  }

  onEvent(event: SessionEvent, startMs: number): void {
    const { sim } = this.session.match;
    const isNewlyKnown = event.type === "towerChanged" && this.updateKnownTowers(event.tower);
    for (const effect of isNewlyKnown
      ? [createSightingEffect(event.tower, sim)]
      : createEventEffects(event, sim))
      if (effect.shape === "shockwave" || this.canAddEffect(effect, startMs))
        this.effects.push({ ...effect, startMs });
  }

  /**
   * False at `MAX_EFFECTS`, or if a recent identical effect nearby would hide this one. A crowd produces dozens at one
   * position.
   */
  private canAddEffect({ shape, colour, position, radiusCells, durationMs }: Effect, nowMs: number): boolean {
    const isOccludedBy = (runningEffect: RunningEffect): boolean =>
      runningEffect.shape === shape &&
      runningEffect.colour === colour &&
      runningEffect.radiusCells === radiusCells &&
      nowMs - runningEffect.startMs < durationMs / 2 &&
      getPointDistance(runningEffect.position, position) < Math.min(0.5, radiusCells / 2);
    return this.effects.length < MAX_EFFECTS && !this.effects.some(isOccludedBy);
  }

  draw(nowMs: number): void {
    const { world } = this.session.match;
    this.graphics.clear();
    for (const shot of world.shots) this.drawShot(shot);
    for (const tower of world.towers) if (TOWERS[tower.type].delivery === "beam") this.drawBeam(tower);
    this.effects = this.effects.filter(({ startMs, durationMs }) => nowMs - startMs < durationMs);
    for (const effect of this.effects) this.drawEffect(effect, (nowMs - effect.startMs) / effect.durationMs);
  }

  /** Returns whether `tower.isKnown` has just become true. */
  private updateKnownTowers(tower: Tower): boolean {
    const wasKnown = this.knownTowers.delete(tower);
    if (tower.isKnown) this.knownTowers.add(tower);
    return !wasKnown && tower.isKnown === true;
  }

  private drawShot(shot: Shot): void {
    const { graphics, cellPx } = this;
    const [fromX, fromY] = shot.from.map((index) => index + 0.5);
    const progress = 1 - (shot.ticksLeft - this.session.loop.blend) / TOWERS[shot.type].flightTicks;
    const muzzleFraction = Math.min(1, MUZZLE_CELLS / Math.hypot(shot.x - fromX, shot.y - fromY));
    const getShotPoint = (fraction: number): [number, number] => {
      const lineFraction = muzzleFraction + (1 - muzzleFraction) * Math.max(0, fraction);
      return [
        (fromX + (shot.x - fromX) * lineFraction) * cellPx,
        (fromY + (shot.y - fromY) * lineFraction) * cellPx,
      ];
    };
    const colour = HEX[TOWER_ART[shot.type].colour];
    const { flightTicks, cures, isBuried } = TOWERS[shot.type];
    if (progress * flightTicks < MUZZLE_FLASH_TICKS && !isBuried && !this.session.reducesMotion)
      graphics.fillStyle(colour, 0.7).fillCircle(...getShotPoint(0), cellPx * 0.17);
    if (cures) {
      const [[x, y], armLengthPx] = [getShotPoint(progress), cellPx * 0.13];
      graphics.lineStyle(cellPx * 0.05, HEX.white, 0.6).lineBetween(...getShotPoint(progress - 0.4), x, y);
      graphics.fillStyle(HEX.white).fillCircle(x, y, 1.4 * armLengthPx);
      graphics
        .lineStyle(0.7 * armLengthPx, colour)
        .lineBetween(x - armLengthPx, y, x + armLengthPx, y)
        .lineBetween(x, y - armLengthPx, x, y + armLengthPx);
    } else if (getTowerStats(shot).splashCells > 0) {
      // A shell is drawn larger at the top of its arc.
      const radius = cellPx * (0.1 + 0.07 * Math.sin(Math.PI * progress));
      graphics.fillStyle(colour).fillCircle(...getShotPoint(progress), radius * 1.3);
      graphics.fillStyle(HEX.ink).fillCircle(...getShotPoint(progress), radius);
    } else {
      graphics
        .lineStyle(cellPx * 0.07, colour)
        .lineBetween(...getShotPoint(progress - 0.18), ...getShotPoint(progress));
      graphics.fillStyle(HEX.white).fillCircle(...getShotPoint(progress), cellPx * 0.05);
    }
  }

  private drawBeam({ type, cell, target, heat }: Tower): void {
    const { graphics, cellPx, session } = this;
    const creep = findCreepById(session.match.world, target);
    if (!creep) return;
    const [x, y] = interpolatePosition(creep, session.loop.blend);
    const line = [(cell[0] + 0.5) * cellPx, (cell[1] + 0.5) * cellPx, x * cellPx, y * cellPx] as const;
    graphics.lineStyle(cellPx * (0.08 + 0.16 * heat), HEX[TOWER_ART[type].colour], 0.55).lineBetween(...line);
    graphics.lineStyle(cellPx * (0.025 + 0.06 * heat), HEX.white).lineBetween(...line);
    graphics.fillStyle(HEX.white, 0.9).fillCircle(line[2], line[3], cellPx * (0.06 + 0.1 * heat));
  }

  private drawEffect(
    { shape, position, radiusCells, colour, targets = [], startMs }: RunningEffect,
    age: number,
  ): void {
    const { graphics, cellPx } = this;
    const { loop, reducesMotion } = this.session;
    const remaining = 1 - Math.max(0, age);
    EFFECT_SHAPES[shape](graphics, {
      x: position[0] * cellPx,
      y: position[1] * cellPx,
      radius: radiusCells * cellPx,
      colour: HEX[colour],
      targets: targets
        .map((creep) => interpolatePosition(creep, loop.blend))
        .map(([x, y]) => [x * cellPx, y * cellPx]),
      cellPx,
      seed: startMs,
      spread: reducesMotion ? 1 : 1 - remaining * remaining * remaining,
      remaining,
    });
  }
}
