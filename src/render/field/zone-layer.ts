import type { PlayerSession } from "../../match/session/player-session.ts";
import { listKnownHazards } from "../../ai/agents/hazards.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import { computeWeaponZones } from "../../ai/agents/sea/sea-table.ts";
import type { Boat } from "../../sim/world/world.ts";
import { createFieldContext } from "../art/brush.ts";
import { HEX } from "../art/palette.ts";
import { buildCoastPath } from "../art/water.ts";
import { interpolatePosition } from "./interpolation.ts";
import type { Graphics, Layer, SpriteFactory } from "./sprite-factory.ts";

/** Draws the risk zones that ships avoid: a disc for a shore tower, and sixteen arcs that rotate with a boat. */
export class ZoneLayer implements Layer {
  private readonly session: PlayerSession;
  private readonly cellPx: number;
  private readonly graphics: Graphics;
  /** The radius of each arc, for a weapon whose range is one cell. */
  private readonly zoneRadii: readonly number[];

  constructor(sprites: SpriteFactory, session: PlayerSession, ground: HTMLCanvasElement) {
    const { level } = session.match.sim;
    this.session = session;
    this.cellPx = sprites.cellPx;
    this.graphics = sprites.createGraphics("zones");
    this.zoneRadii = computeWeaponZones(level, 1);
    // The land is drawn again over the zones, so that they are visible only on water.
    const landContext = createFieldContext(level, sprites.cellPx);
    landContext.drawImage(ground, 0, 0, level.width, level.height);
    landContext.globalCompositeOperation = "destination-out";
    landContext.fill(buildCoastPath(level));
    sprites.createFieldImage("land", landContext.canvas);
  }

  draw(): void {
    const { graphics, cellPx, session } = this;
    graphics.clear();
    if (!session.showsZones) return;
    graphics.fillStyle(HEX.alarm, 0.13).lineStyle(Math.max(1, cellPx / 40), HEX.coral, 0.45);
    for (const tower of session.match.world.towers) {
      const rangePx = getTowerRange(session.match.sim.level, tower) * cellPx;
      const isHazard = tower.boat
        ? !tower.sold
        : listKnownHazards(session.match.sim.level, [tower]).length > 0;
      if (!isHazard) continue;
      const [x, y] = tower.cell.map((index) => (index + 0.5) * cellPx);
      graphics.beginPath();
      if (tower.boat) this.traceArcs(tower.boat, rangePx);
      else graphics.arc(x, y, rangePx * Math.max(...this.zoneRadii), 0, 2 * Math.PI);
      graphics.closePath().fillPath().strokePath();
    }
  }

  private traceArcs(boat: Boat, rangePx: number): void {
    const [x, y] = interpolatePosition(boat, this.session.loop.blend).map((cells) => cells * this.cellPx);
    const headingRadians = Math.atan2(boat.headingY, boat.headingX);
    const arcRadians = (2 * Math.PI) / this.zoneRadii.length;
    this.zoneRadii.forEach((zoneRadius, arcIndex) =>
      this.graphics.arc(
        x,
        y,
        zoneRadius * rangePx,
        headingRadians + arcIndex * arcRadians,
        headingRadians + (arcIndex + 1) * arcRadians,
      ),
    );
  }
}
