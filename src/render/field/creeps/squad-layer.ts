import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { Point } from "../../../sim/world/level.ts";
import { MAX_HALT_TICKS } from "../../../sim/waves/orders.ts";
import { type Creep, isWaiting } from "../../../sim/world/world.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import { HEX } from "../../art/palette.ts";
import { GraphicsLayer } from "../graphics-layer.ts";
import { interpolatePosition } from "../interpolation.ts";
import { getRouteStyle } from "../routes/route-style.ts";
import type { Frame, SpriteFactory } from "../sprite-factory.ts";
import { computeBakedSizeCells, bakePauseBadge, bakeStrainBadges } from "./squad-textures.ts";
import { BlitBatch } from "../blit-batch.ts";

const BADGE_CELLS = 0.38;
/** Creeps smaller than this come in crowds, and a full-size badge would hide them. */
const SMALL_CREEP_CELLS = 0.7;
const SMALL_BADGE_CELLS = 0.3;
/** The minimum distance between one strain's badges, in badge widths, so that they do not hide its creeps. */
const MIN_SPACING_BADGES = 2.4;
const TIMER_CELLS = 0.34;

/** Draws each squad's strain badge, and a timer over each waiting squad. */
export class SquadLayer extends GraphicsLayer {
  private readonly stamps: BlitBatch;
  private readonly badges: Frame[];
  private readonly smallBadges: Frame[];
  private readonly badgeCells: number;
  private readonly pauseBadge: Frame;

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    super(sprites, session, "marks");
    this.stamps = new BlitBatch(sprites, "marks");
    this.badges = bakeStrainBadges(sprites, BADGE_CELLS);
    this.smallBadges = bakeStrainBadges(sprites, SMALL_BADGE_CELLS);
    this.badgeCells = computeBakedSizeCells(sprites, BADGE_CELLS);
    this.pauseBadge = bakePauseBadge(sprites, BADGE_CELLS, "white");
  }

  draw(): void {
    const { match, loop, highlightedSquad } = this.session;
    const { world } = match;
    const { graphics, cellPx, badgeCells } = this;
    const firstWaitingBySquad = new Map<number, Creep>();
    /** Indexed by `look`. */
    const badgePositions: Point[][] = [];
    graphics.clear();
    for (const creep of world.creeps) {
      if (creep.squad === undefined) continue;
      const { look, colour } = getRouteStyle(world, creep);
      const { sizeCells } = CREEP_ART[creep.type];
      const [x, y] = interpolatePosition(creep, loop.blend);
      if (
        look !== undefined &&
        isFarFromAll((badgePositions[look] ??= []), x, y, MIN_SPACING_BADGES * badgeCells)
      ) {
        badgePositions[look].push([x, y]);
        const badges = sizeCells < SMALL_CREEP_CELLS ? this.smallBadges : this.badges;
        const offsetCells = 0.24 * sizeCells + 0.3 * badgeCells;
        this.stamps.drawFrame(badges[look], (x - offsetCells) * cellPx, (y + offsetCells) * cellPx);
      }
      if (creep.squad === highlightedSquad)
        graphics
          .lineStyle(0.07 * cellPx, colour)
          .strokeCircle(x * cellPx, y * cellPx, 0.7 * sizeCells * cellPx);
      if (!firstWaitingBySquad.has(creep.squad) && isWaiting(creep, world.tick))
        firstWaitingBySquad.set(creep.squad, creep);
    }
    for (const creep of firstWaitingBySquad.values()) this.drawTimer(creep);
    this.stamps.endFrame();
  }

  /** Draws a pause sign in a ring that shows the remaining wait. A full ring is `MAX_HALT_TICKS`. */
  private drawTimer(creep: Creep): void {
    const { graphics, cellPx } = this;
    const { world } = this.session.match;
    const radius = Math.max(TIMER_CELLS * cellPx, 8 * devicePixelRatio);
    const x = creep.x * cellPx;
    const y = Math.max(radius, (creep.y - 0.25 - CREEP_ART[creep.type].sizeCells / 2) * cellPx - radius);
    const remainingFraction = Math.min(1, (creep.waitEndTick! - world.tick) / MAX_HALT_TICKS);
    graphics.fillStyle(HEX.ink, 0.85).fillCircle(x, y, radius * 1.15);
    graphics.lineStyle(0.3 * radius, getRouteStyle(world, creep).colour).beginPath();
    graphics.arc(x, y, radius * 0.9, -Math.PI / 2, (2 * remainingFraction - 0.5) * Math.PI).strokePath();
    this.stamps.drawFrame(this.pauseBadge, x, y);
  }
}

function isFarFromAll(points: readonly Point[], x: number, y: number, minDistanceCells: number): boolean {
  return points.every(
    (point) => (point[0] - x) ** 2 + (point[1] - y) ** 2 >= minDistanceCells * minDistanceCells,
  );
}
