import type { Placement, PlayerSession, SessionEvent } from "../../match/session/player-session.ts";
import {
  BOAT_ARC_COSINE,
  hasAlternative,
  getTowerStats,
  TOP_LEVEL,
  TOWERS,
  type TowerType,
} from "../../sim/content/towers.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import type { Cell } from "../../sim/world/level.ts";
import { findPatrolBeat } from "../../sim/navigation/sea/patrol.ts";
import { getSea } from "../../sim/navigation/sea/sea.ts";
import { findTowerAt } from "../../sim/world/world.ts";
import { paintBuildOverlay } from "../art/build-overlay.ts";
import { HEX } from "../art/palette.ts";
import { TOWER_ART, getTowerSpriteNames } from "../art/tower-art.ts";
import type { Graphics, Layer, Sprite, SpriteFactory } from "./sprite-factory.ts";
import { strokeDashedCircle } from "./strokes.ts";

/** The guides for placing a tower: waypoints, refused cells, the legs that a tower would cut, and ranges. */
export class PlacementLayer implements Layer {
  private readonly sprites: SpriteFactory;
  private readonly session: PlayerSession;
  private readonly guides: Graphics;
  private readonly outlines: Graphics;
  private overlay: { readonly image: Sprite; readonly tool: TowerType } | null = null;
  private towerPreview: { readonly type: TowerType; readonly sprites: Sprite[] } | null = null;

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.sprites = sprites;
    this.session = session;
    this.guides = sprites.createGraphics("guides");
    this.outlines = sprites.createGraphics("cursor");
  }

  onEvent(event: SessionEvent): void {
    if (event.type === "towerChanged") this.discardOverlay();
  }

  draw(): void {
    const { tool, placement, selected, pointer, hoveredAction, match } = this.session;
    this.guides.clear();
    this.outlines.clear();
    if (tool) this.updateOverlay(tool);
    this.overlay?.image.setVisible(tool !== null);
    this.updateTowerPreview(placement);

    if (placement) {
      const { cell, tower: type, refusal } = placement;
      const isCellBuildable = !refusal || ["gold", "sealsLane", "sealsCreep"].includes(refusal);
      if (isCellBuildable && !TOWERS[type].isBuried) this.drawCutLegs(cell);
      if (refusal) this.drawCross(cell);
      else this.drawBlast(type, cell, 1);
      const rangeCells = getTowerRange(match.sim.level, { type, cell, level: 1 });
      this.drawRange(type, cell, rangeCells, refusal ? HEX.alarm : HEX[TOWER_ART[type].colour]);
    }
    for (const tower of new Set([selected, pointer && findTowerAt(match.world, pointer)])) {
      if (!tower) continue;
      const action = tower === selected && tower.level < TOP_LEVEL ? hoveredAction : null;
      const level = tower.level + Number(action === "upgrade" || action === "alternative");
      const isAlternative =
        tower.isAlternative || (action === "alternative" && hasAlternative({ ...tower, level }));
      const rangeCells = tower.sold ? 0 : getTowerRange(match.sim.level, { ...tower, level, isAlternative });
      this.drawRange(tower.type, tower.cell, rangeCells, HEX[TOWER_ART[tower.type].colour]);
      if (!tower.sold) this.drawBlast(tower.type, tower.cell, level);
    }
  }

  /** A mine's range is only its trigger radius. The dashed circle shows its larger blast radius. */
  private drawBlast(type: TowerType, [column, row]: Cell, level: number): void {
    if (!TOWERS[type].isBuried) return;
    const { cellPx } = this.sprites;
    const centre = [(column + 0.5) * cellPx, (row + 0.5) * cellPx] as const;
    this.guides.lineStyle(Math.max(1, cellPx / 24), HEX[TOWER_ART[type].colour], 0.8);
    strokeDashedCircle(this.guides, centre, getTowerStats({ type, level }).splashCells * cellPx, 18);
  }

  private drawCross(cell: Cell): void {
    const { cellPx } = this.sprites;
    const [left, top] = cell.map((index) => (index + 0.15) * cellPx);
    const sidePx = 0.7 * cellPx;
    this.outlines.lineStyle(cellPx / 10, HEX.white).lineBetween(left, top, left + sidePx, top + sidePx);
    this.outlines.lineBetween(left + sidePx, top, left, top + sidePx);
  }

  private drawRange(type: TowerType, cell: Cell, rangeCells: number, colour: number): void {
    const { cellPx } = this.sprites;
    const [left, top] = cell.map((index) => index * cellPx);
    const lineWidth = Math.max(1, cellPx / 24);
    this.outlines.lineStyle(lineWidth, colour).strokeRect(left, top, cellPx, cellPx);
    this.guides.fillStyle(colour, 0.12).lineStyle(lineWidth, colour, 0.8);
    const circle = [left + cellPx / 2, top + cellPx / 2, rangeCells * cellPx] as const;
    if (TOWERS[type].launchesBoat) this.drawPatrol(cell, rangeCells);
    else this.guides.fillCircle(...circle).strokeCircle(...circle);
  }

  /** A boat's patrol line, and the arc that its guns cover at the far end. */
  private drawPatrol(cell: Cell, rangeCells: number): void {
    const { cellPx } = this.sprites;
    const { level } = this.session.match.sim;
    const patrolEnds = findPatrolBeat(level, cell);
    if (!patrolEnds) return;
    const [[x, y], [farX, farY]] = patrolEnds.map((end) =>
      getSea(level)
        .getCellCentre(end)
        .map((cells) => cells * cellPx),
    );
    const [headingRadians, halfArcRadians] = [Math.atan2(farY - y, farX - x), Math.acos(BOAT_ARC_COSINE)];
    this.guides.lineBetween(x, y, farX, farY);
    this.guides
      .slice(
        farX,
        farY,
        rangeCells * cellPx,
        headingRadians - halfArcRadians,
        headingRadians + halfArcRadians,
      )
      .fillPath()
      .strokePath();
  }

  private drawCutLegs(cell: Cell): void {
    const { cellPx } = this.sprites;
    this.guides.lineStyle(Math.max(1, cellPx / 28), HEX.alarm, 0.7);
    for (const navigator of this.session.match.sim.navigators) {
      for (const [[x, y], [toX, toY]] of navigator.findLegsCutBy?.(cell) ?? [])
        this.guides.lineBetween(x * cellPx, y * cellPx, toX * cellPx, toY * cellPx);
    }
  }

  private updateTowerPreview(placement: Placement | null): void {
    if (this.towerPreview?.type !== placement?.tower) {
      this.towerPreview?.sprites.forEach((sprite) => sprite.destroy());
      this.towerPreview = placement && {
        type: placement.tower,
        sprites: getTowerSpriteNames({ type: placement.tower, level: 1 }).map((name) =>
          this.sprites.createSprite(name, "cursor"),
        ),
      };
    }
    if (!placement) return;
    const [x, y] = placement.cell.map((index) => (index + 0.5) * this.sprites.cellPx);
    for (const sprite of this.towerPreview!.sprites)
      sprite.setPosition(x, y).setAlpha(placement.refusal ? 0.35 : 0.85);
  }

  /** The refused cells and the waypoints change only with the towers or `tool`, so they are cached as an image. */
  private updateOverlay(tool: TowerType): void {
    const { sim } = this.session.match;
    if (this.overlay?.tool === tool) return;
    this.discardOverlay();
    this.overlay = {
      image: this.sprites.createFieldImage("refused", paintBuildOverlay(sim, tool, this.sprites.cellPx)),
      tool,
    };
  }

  private discardOverlay(): void {
    this.overlay?.image.destroy();
    this.overlay = null;
  }
}
