import type { PlayerSession } from "../../../match/session/player-session.ts";
import { findJammedCreeps } from "../../../sim/combat/interference.ts";
import type { Point } from "../../../sim/world/level.ts";
import { getPointDistance } from "../../../sim/navigation/polyline.ts";
import { type Creep, isShip } from "../../../sim/world/world.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import { CreepFrames, getSpriteVariantKey, HIT_POSE } from "./creep-frames.ts";
import { HealthBars } from "./health-bars.ts";
import { interpolatePosition, turnTowards } from "../interpolation.ts";
import { PoisonBubbles } from "./poison-bubbles.ts";
import type { Frame, Graphics, Layer, SpriteFactory } from "../sprite-factory.ts";
import { BlitBatch } from "../blit-batch.ts";
import { drawWake } from "./wake.ts";

const TURN_SHARE = 0.25;
/**
 * The poses of one stride. The cycle advances with `walked`, so a chilled creep steps slowly and a halted one stands
 * still.
 */
const WALK_CYCLE = [0, 1, 0, 2];
const BADGE_CELLS = 0.42;
const FLASH_MS = 90;
/** Limits how often a creep under continuous fire flashes, so that it does not strobe. */
const MIN_FLASH_INTERVAL_MS = 340;
/** A sprite variant's textures are destroyed after it has been unused for this long. */
const VARIANT_TTL_MS = 60_000;
/**
 * Above this many creeps, a creep is skipped if one of the same variant was just drawn within
 * `OCCLUSION_DISTANCE_SHARE` of its size.
 */
const CULLING_CREEP_COUNT = 100;
const OCCLUSION_DISTANCE_SHARE = 0.3;

interface CreepView {
  frames: CreepFrames;
  /** Whether `frames` shows it cured. */
  isCured: boolean | undefined;
  heading: number;
  /** `life + shield` when last drawn. */
  health: number;
  hitAtMs: number;
}

/** Creeps, their health bars, and marks for chill, poison, jamming and infection. */
export class CreepLayer implements Layer {
  private readonly sprites: SpriteFactory;
  private readonly session: PlayerSession;
  private readonly views = new WeakMap<Creep, CreepView>();
  private readonly framesByVariant = new Map<string, CreepFrames>();
  /** Where each sprite variant was last drawn in this frame, in pixels. */
  private readonly lastDrawnPositions = new Map<CreepFrames, Point>();
  private readonly bubbles: PoisonBubbles;
  private readonly badges: Record<"jammed" | "infected", Frame>;
  private readonly wakes: Graphics;
  private readonly bodies: BlitBatch;
  private readonly overlays: BlitBatch;
  private readonly healthBars: HealthBars;
  private jammedCreeps: ReadonlySet<Creep> = new Set();

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.sprites = sprites;
    this.session = session;
    this.badges = {
      jammed: sprites.getFrame(sprites.bakeSpriteTexture("jammed", BADGE_CELLS)),
      infected: sprites.getFrame(sprites.bakeSpriteTexture("infected", BADGE_CELLS)),
    };
    this.wakes = sprites.createGraphics("turrets");
    this.bubbles = new PoisonBubbles(sprites);
    this.bodies = new BlitBatch(sprites, "creeps");
    this.overlays = new BlitBatch(sprites, "marks");
    this.healthBars = new HealthBars(sprites);
  }

  draw(nowMs: number): void {
    const { creeps } = this.session.match.world;
    this.jammedCreeps = findJammedCreeps(this.session.match.sim);
    this.wakes.clear();
    this.lastDrawnPositions.clear();
    // Bosses are drawn last, so that no crowd hides a queen.
    for (const creep of creeps) if (!CREEP_ART[creep.type].isBoss) this.drawCreep(creep, nowMs);
    for (const creep of creeps) if (CREEP_ART[creep.type].isBoss) this.drawCreep(creep, nowMs);
    for (const batch of [this.bodies, this.overlays, this.healthBars]) batch.endFrame();
    for (const [key, frames] of this.framesByVariant)
      if (nowMs - frames.lastUsedMs > VARIANT_TTL_MS && this.framesByVariant.delete(key)) frames.destroy();
  }

  private drawCreep(creep: Creep, nowMs: number): void {
    const { cellPx } = this.sprites;
    const { loop, reducesMotion } = this.session;
    const point = interpolatePosition(creep, loop.blend);
    const x = point[0] * cellPx;
    const y = point[1] * cellPx;
    const view = this.getOrCreateView(creep);
    const { frames } = view;
    const { sizeCells, strideCells, isBoss } = CREEP_ART[creep.type];
    const radius = (sizeCells * cellPx) / 2;
    const hasMoved = creep.x !== creep.lastX || creep.y !== creep.lastY;
    if (isShip(creep)) {
      view.heading = Math.atan2(creep.headingY, creep.headingX);
      drawWake(this.wakes, creep, [x, y], 2 * radius, reducesMotion ? 0 : creep.walked);
    } else if (hasMoved) view.heading = turnTowards(view.heading, computeHeading(creep), TURN_SHARE);

    if (!isBoss && this.isOccluded(frames, [x, y], 2 * radius)) return;

    // Adding `creep.id` offsets the cycle, so that a squad does not march in step.
    const stepIndex = Math.floor((WALK_CYCLE.length * creep.walked) / strideCells) + creep.id;
    const walkPose = hasMoved ? WALK_CYCLE[stepIndex % WALK_CYCLE.length] : 0;
    const pose = reducesMotion ? 0 : updateHitFlash(creep, view, nowMs) ? HIT_POSE : walkPose;
    frames.lastUsedMs = nowMs;
    this.bodies.drawFrame(frames.getFrame(view.heading, pose, creep.chill > 0), x, y);

    const hasBar = this.healthBars.addBar(creep, x, y, radius);
    if (hasBar && creep.poisonDps > 0)
      this.overlays.drawFrame(this.bubbles.getFrame(creep, reducesMotion), x, y - radius / 2);
    if (creep.carrier || this.jammedCreeps.has(creep)) {
      const badge = this.badges[creep.carrier ? "infected" : "jammed"];
      this.overlays.drawFrame(badge, x + 0.8 * radius, y + 0.7 * radius);
    }
  }

  /** Creeps are drawn in spawn order, so overlapping ones are consecutive and only the last position is checked. */
  private isOccluded(frames: CreepFrames, point: Point, sizePx: number): boolean {
    if (this.session.match.world.creeps.length <= CULLING_CREEP_COUNT) return false;
    const occluder = this.lastDrawnPositions.get(frames);
    if (occluder && getPointDistance(occluder, point) < OCCLUSION_DISTANCE_SHARE * sizePx) return true;
    this.lastDrawnPositions.set(frames, point);
    return false;
  }

  private getOrCreateView(creep: Creep): CreepView {
    const { isCured } = creep;
    let view = this.views.get(creep);
    if (!view) {
      const frames = this.getOrCreateFrames(creep);
      view = { frames, isCured, heading: computeHeading(creep), health: 0, hitAtMs: -Infinity };
      this.views.set(creep, view);
    } else if (view.isCured !== isCured)
      Object.assign(view, { isCured, frames: this.getOrCreateFrames(creep) });
    return view;
  }

  private getOrCreateFrames(creep: Creep): CreepFrames {
    return this.framesByVariant.getOrInsertComputed(
      getSpriteVariantKey(creep),
      () => new CreepFrames(this.sprites, creep),
    );
  }
}

function computeHeading({ x, y, lastX, lastY }: Creep): number {
  return Math.atan2(y - lastY, x - lastX);
}

/**
 * Updates `view` and returns whether the creep is flashing white from a hit. A hit resets `calmSeconds` and poison does
 * not, so poison causes no flash.
 */
function updateHitFlash(creep: Creep, view: CreepView, nowMs: number): boolean {
  const health = creep.life + creep.shield;
  const isHit = health < view.health && creep.calmSeconds < 0.2;
  if (isHit && nowMs - view.hitAtMs > MIN_FLASH_INTERVAL_MS) view.hitAtMs = nowMs;
  view.health = health;
  return nowMs - view.hitAtMs < FLASH_MS;
}
