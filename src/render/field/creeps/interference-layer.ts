import type { PlayerSession } from "../../../match/session/player-session.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";
import { TOWERS } from "../../../sim/content/towers.ts";
import { getTowerRange } from "../../../sim/combat/range.ts";
import { isJammed } from "../../../sim/combat/interference.ts";
import { type Creep, findCreepById } from "../../../sim/world/world.ts";
import { HEX } from "../../art/palette.ts";
import { TOWER_ART } from "../../art/tower-art.ts";
import { GraphicsLayer } from "../graphics-layer.ts";
import { interpolatePosition } from "../interpolation.ts";
import type { SpriteFactory } from "../sprite-factory.ts";
import { strokeDashedCircle } from "../strokes.ts";

const PULSE_TICKS = 80;
const SPORE_TICKS = 30;

/**
 * Draws what overrides a creep's own planning: each jammer's range, and each carrier's range and links to infected
 * creeps.
 */
export class InterferenceLayer extends GraphicsLayer {
  constructor(sprites: SpriteFactory, session: PlayerSession) {
    super(sprites, session, "towers");
  }

  draw(): void {
    const { sim } = this.session.match;
    this.graphics.clear();
    for (const tower of sim.world.towers) {
      if (!TOWERS[tower.type].jams || tower.sold) continue;
      const [x, y] = tower.cell.map((index) => (index + 0.5) * this.cellPx);
      this.drawAreaOfEffect(x, y, getTowerRange(sim.level, tower), HEX[TOWER_ART[tower.type].colour]);
    }
    for (const creep of sim.world.creeps) {
      const { infectsWithinCells } = CREEPS[creep.type];
      if (infectsWithinCells && !isJammed(sim, creep.x, creep.y))
        this.drawAreaOfEffect(...this.getCreepPositionPx(creep), infectsWithinCells, HEX.acid);
      const carrier = creep.carrier && findCreepById(sim.world, creep.carrier);
      if (carrier) this.drawInfectionLink(carrier, creep);
    }
  }

  private drawAreaOfEffect(x: number, y: number, radiusCells: number, colour: number): void {
    const { graphics, cellPx } = this;
    const radius = radiusCells * cellPx;
    const width = Math.max(1, cellPx / 22);
    graphics.fillStyle(colour, 0.09).fillCircle(x, y, radius).lineStyle(width, colour, 0.7);
    strokeDashedCircle(graphics, [x, y], radius, 28);
    const age = this.getAnimationPhase(PULSE_TICKS);
    graphics.lineStyle(width, colour, 0.4 * (1 - age)).strokeCircle(x, y, radius * age);
  }

  /** Draws a line from `carrier` to the `creep` that follows its route, with a spore moving along it. */
  private drawInfectionLink(carrier: Creep, creep: Creep): void {
    const { graphics, cellPx } = this;
    const [[x, y], [toX, toY]] = [this.getCreepPositionPx(carrier), this.getCreepPositionPx(creep)];
    const progress = this.getAnimationPhase(SPORE_TICKS);
    graphics.lineStyle(Math.max(1, cellPx / 20), HEX.acid, 0.65).lineBetween(x, y, toX, toY);
    graphics
      .fillStyle(HEX.acid)
      .fillCircle(x + (toX - x) * progress, y + (toY - y) * progress, cellPx * 0.09);
  }

  private getAnimationPhase(periodTicks: number): number {
    return this.session.reducesMotion ? 0.5 : (this.session.match.world.tick / periodTicks) % 1;
  }

  private getCreepPositionPx(creep: Creep): [x: number, y: number] {
    const [x, y] = interpolatePosition(creep, this.session.loop.blend);
    return [x * this.cellPx, y * this.cellPx];
  }
}
