import type { PlayerSession, SessionEvent } from "../../match/session/player-session.ts";
import { getTowerStats, TOWERS } from "../../sim/content/towers.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { findCreepById, type Boat, type Tower } from "../../sim/world/world.ts";
import { HEX } from "../art/palette.ts";
import { getTowerFormArt } from "../art/tower-art.ts";
import { interpolatePosition, turnTowards } from "./interpolation.ts";
import type { Graphics, Layer, Sprite, SpriteFactory } from "./sprite-factory.ts";
import { strokeDashedCircle } from "./strokes.ts";
import { drawWake } from "./creeps/wake.ts";

/** Sprite sizes at each of a tower's levels. */
const TURRET_CELLS = [1.05, 1.05, 1.15];
const BOAT_CELLS = [0.8, 0.9, 1];
const TURN_SHARE = 0.35;
const RECOIL_CELLS = 0.09;
const RECOIL_MS = 160;
/** A newly built or upgraded tower shrinks to its normal size from a scale of 1 plus this. */
const BUILD_EXTRA_SCALE = 0.45;
const BUILD_ANIMATION_MS = 180;

interface TowerView {
  readonly base: Sprite;
  /** For a tower that launches a boat, this is the boat. */
  readonly turret: Sprite | undefined;
  /** The eye icon on a mine or a decoy whose `isKnown` is true. */
  readonly detectedIcon: Sprite | undefined;
  readonly builtAtMs: number;
  firedAtMs: number;
}

/** Towers, with turrets that follow their targets. */
export class TowerLayer implements Layer {
  private readonly sprites: SpriteFactory;
  private readonly session: PlayerSession;
  private readonly views = new Map<Tower, TowerView>();
  private readonly wakes: Graphics;

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.sprites = sprites;
    this.session = session;
    this.wakes = sprites.createGraphics("towers");
    for (const tower of session.match.world.towers) this.addView(tower, -Infinity);
  }

  onEvent(event: SessionEvent, nowMs: number): void {
    if (event.type === "fired") this.views.get(event.tower)!.firedAtMs = nowMs;
    if (event.type !== "towerChanged") return;
    const oldView = this.views.get(event.tower);
    oldView?.base.destroy();
    oldView?.turret?.destroy();
    oldView?.detectedIcon?.destroy();
    this.views.delete(event.tower);
    if (this.session.match.world.towers.includes(event.tower)) this.addView(event.tower, nowMs);
  }

  draw(nowMs: number): void {
    const { world } = this.session.match;
    this.wakes.clear();
    const computeFade = (startMs: number, durationMs: number): number =>
      this.session.reducesMotion ? 0 : Math.max(0, Math.min(1, 1 - (nowMs - startMs) / durationMs));
    for (const [tower, { base, turret, builtAtMs, firedAtMs }] of this.views) {
      const scale = 1 + BUILD_EXTRA_SCALE * computeFade(builtAtMs, BUILD_ANIMATION_MS) ** 2;
      base.setScale(scale);
      if (TOWERS[tower.type].isBuried && !tower.sold) this.drawMine(tower, base);
      // A detected decoy keeps the fallen pose that `addView` gave it.
      if (!turret || tower.isKnown) continue;
      if (tower.boat) {
        this.drawBoat(tower.boat, turret);
        continue;
      }
      const recoil = computeFade(firedAtMs, RECOIL_MS);
      const isPulsing = TOWERS[tower.type].delivery === "pulse";
      turret.setScale(isPulsing ? scale + 0.15 * recoil : scale);
      if (isPulsing) continue;
      const target = findCreepById(world, tower.target);
      if (target) {
        const aimRadians = Math.atan2(target.y - tower.cell[1] - 0.5, target.x - tower.cell[0] - 0.5);
        turret.rotation = turnTowards(turret.rotation, aimRadians, TURN_SHARE);
      }
      const recoilPx = recoil * RECOIL_CELLS * this.sprites.cellPx;
      turret.setPosition(
        base.x - recoilPx * Math.cos(turret.rotation),
        base.y - recoilPx * Math.sin(turret.rotation),
      );
    }
  }

  private drawBoat(boat: Boat, sprite: Sprite): void {
    const { loop, match, reducesMotion } = this.session;
    const [x, y] = interpolatePosition(boat, loop.blend).map((cells) => cells * this.sprites.cellPx);
    sprite.setPosition(x, y).setRotation(Math.atan2(boat.headingY, boat.headingX));
    drawWake(this.wakes, boat, [x, y], sprite.width, reducesMotion ? 0 : match.world.tick / TICKS_PER_SECOND);
  }

  /** Draws a mine's ring: dashed while it is hidden, solid once it is known, and a progress arc while it rearms. */
  private drawMine(mine: Tower, { x, y }: Sprite): void {
    const { wakes: graphics, sprites, session } = this;
    const radius = 0.46 * sprites.cellPx;
    graphics.lineStyle(Math.max(1, sprites.cellPx / 20), mine.isKnown ? HEX.alarm : HEX.white, 0.8);
    if (mine.cooldownTicks > 0 && session.match.world.waveRunning) {
      const rearmProgress = 1 - mine.cooldownTicks / getTowerStats(mine).cooldownTicks;
      graphics
        .beginPath()
        .arc(x, y, radius, 0, 2 * Math.PI * rearmProgress)
        .strokePath();
    } else if (mine.isKnown) graphics.strokeCircle(x, y, radius);
    else strokeDashedCircle(graphics, [x, y], radius, 10);
  }

  /** A sold tower is drawn faded and without its turret. */
  private addView(tower: Tower, builtAtMs: number): void {
    const { sprites } = this;
    const [x, y] = tower.cell.map((index) => (index + 0.5) * sprites.cellPx);
    const art = getTowerFormArt(tower);
    const isHidden = TOWERS[tower.type].isBuried && !tower.isKnown;
    const base = sprites
      .createSprite(art.base, "towers", isHidden ? 0.8 : 1)
      .setPosition(x, y)
      .setAlpha(tower.sold ? 0.55 : isHidden ? 0.7 : 1);
    const [name, sizes] = tower.boat ? [art.boat, BOAT_CELLS] : [art.turret, TURRET_CELLS];
    const turret =
      name && !tower.sold ? sprites.createSprite(name, "turrets", sizes[tower.level - 1]) : undefined;
    turret?.setPosition(x, y).setRotation(Math.PI);
    if (tower.isKnown)
      turret
        ?.setPosition(x + 0.15 * sprites.cellPx, y + 0.2 * sprites.cellPx)
        .setRotation(2.2)
        .setScale(0.9, 0.55)
        .setAlpha(0.7);
    const detectedIcon = tower.isKnown ? sprites.createSprite("seen", "marks", 0.6) : undefined;
    detectedIcon?.setPosition(x, y - 0.5 * sprites.cellPx);
    this.views.set(tower, { base, turret, detectedIcon, builtAtMs, firedAtMs: -Infinity });
  }
}
