import type { PlayerSession } from "../../../match/session/player-session.ts";
import { type SquadDebug, buildSquadDebug } from "../../../analysis/profiling/squad-debug.ts";
import type { DebugByKind, HeightDebug, LandDebug, SeaDebug } from "../../../ai/agents/planner-debug.ts";
import type { LaneKind } from "../../../sim/navigation/lane-kind.ts";
import type { Point } from "../../../sim/world/level.ts";
import { HEX, PHASE_SHADES, SUBDIVISION_COLOURS } from "../../art/palette.ts";
import { interpolatePosition } from "../interpolation.ts";
import type { Graphics, Layer, SpriteFactory } from "../sprite-factory.ts";

/** Individuals that share a leg are drawn this far apart, so that all of them are visible. */
const RANK_OFFSET_CELLS = 0.07;

function offsetByRank(points: readonly Point[], rank: number): Point[] {
  const offsetCells = (rank % 2 === 0 ? 1 : -1) * Math.ceil(rank / 2) * RANK_OFFSET_CELLS;
  return points.map(([x, y], pointIndex) => (pointIndex === 0 ? [x, y] : [x + offsetCells, y + offsetCells]));
}

/** Draws the planner's state for the creep that is picked in the profiler. */
export class PlannerDebugLayer implements Layer {
  private readonly session: PlayerSession;
  private readonly cellPx: number;
  private readonly graphics: Graphics;
  private readonly drawers: { [Kind in LaneKind]: (debug: DebugByKind[Kind]) => void } = {
    land: (debug) => this.drawCreep(debug),
    sea: (debug) => this.drawShip(debug),
    heights: (debug) => this.drawClimber(debug),
  };

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.session = session;
    this.cellPx = sprites.cellPx;
    this.graphics = sprites.createGraphics("marks");
  }

  draw(): void {
    const { graphics, cellPx, session } = this;
    const { unit } = session.profiler;
    graphics.clear();
    if (!unit) return;
    const debug = session.match.ai?.planning.getAgent(unit)?.getDebugInfo();
    if (debug) this.drawDebug(debug.kind, debug);
    const squadDebug = buildSquadDebug(session.match, unit, session.profiler.search);
    if (squadDebug) this.drawSquad(squadDebug);
    const [x, y] = interpolatePosition(unit, session.loop.blend);
    graphics.lineStyle(cellPx * 0.08, HEX.white).strokeCircle(x * cellPx, y * cellPx, cellPx * 0.6);
  }

  private drawDebug<Kind extends LaneKind>(kind: Kind, debug: DebugByKind[Kind]): void {
    this.drawers[kind](debug);
  }

  private drawCreep({ population, viruses }: LandDebug): void {
    for (const { points, infectability } of viruses) {
      if (infectability === 0) continue;
      this.drawPolyline(points, 0.34, HEX.acid, 0.5);
      this.drawDots(points, 0.22, HEX.acid);
    }
    for (let rank = population.length - 1; rank >= 0; rank--) {
      const { points, fitness } = population[rank];
      this.drawPolyline(
        offsetByRank(points, rank),
        rank === 0 ? 0.11 : 0.045,
        rank === 0 ? HEX.white : fitness > 0 ? HEX.mint : HEX.alarm,
        0.95,
      );
    }
  }

  private drawSquad({ members, route, halt, population }: SquadDebug): void {
    const { graphics, cellPx } = this;
    // `route` is drawn without an offset, so the population's offsets start at rank 3.
    population.forEach(({ points }, rank) =>
      this.drawPolyline(offsetByRank(points, rank + 3), 0.045, HEX.mint, 0.95),
    );
    this.drawPolyline(route, 0.11, HEX.white, 0.95);
    if (halt) {
      graphics.lineStyle(cellPx * 0.1, HEX.gold);
      graphics.strokeRect((halt[0] - 0.35) * cellPx, (halt[1] - 0.35) * cellPx, 0.7 * cellPx, 0.7 * cellPx);
    }
    graphics.lineStyle(Math.max(1, cellPx * 0.04), HEX.white, 0.8);
    for (const member of members) {
      const [x, y] = interpolatePosition(member, this.session.loop.blend);
      graphics.strokeCircle(x * cellPx, y * cellPx, cellPx * 0.45);
    }
  }

  private drawShip({ phases, cellSize }: SeaDebug): void {
    const { graphics, cellPx } = this;
    const sidePx = cellSize * cellPx;
    phases.forEach((cells, phase) => {
      graphics.fillStyle(
        HEX[PHASE_SHADES[phase % PHASE_SHADES.length]],
        (this.session.profiler.phase ?? phase) === phase ? 0.7 : 0.12,
      );
      for (const [x, y] of cells)
        graphics.fillRect(x * cellPx - sidePx / 2, y * cellPx - sidePx / 2, sidePx - 1, sidePx - 1);
    });
  }

  private drawClimber({ levels, corridor }: HeightDebug): void {
    this.drawDots(corridor, 0.06, HEX.white);
    levels.forEach((points, level) => {
      const colour = HEX[SUBDIVISION_COLOURS[level % SUBDIVISION_COLOURS.length]];
      // Each subdivision level is drawn only as far as it differs from the previous level.
      const endIndex =
        level === 0
          ? Infinity
          : points.findLastIndex(
              (point) => !levels[level - 1].some((previousPoint) => previousPoint.join() === point.join()),
            ) + 2;
      this.drawPolyline(points.slice(0, endIndex), 0.12 / (1 + level / 2), colour, 1);
      this.drawDots(points.slice(0, endIndex), 0.2 / (1 + level), colour);
    });
  }

  private drawPolyline(points: readonly Point[], widthCells: number, colour: number, alpha: number): void {
    const { graphics, cellPx } = this;
    graphics.lineStyle(Math.max(1, widthCells * cellPx), colour, alpha).beginPath();
    points.forEach(([x, y], pointIndex) =>
      graphics[pointIndex === 0 ? "moveTo" : "lineTo"](x * cellPx, y * cellPx),
    );
    graphics.strokePath();
  }

  private drawDots(points: readonly Point[], radiusCells: number, colour: number): void {
    const { graphics, cellPx } = this;
    graphics.fillStyle(colour);
    for (const [x, y] of points) graphics.fillCircle(x * cellPx, y * cellPx, radiusCells * cellPx);
  }
}
