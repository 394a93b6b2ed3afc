import type { PlayerSession } from "../../../match/session/player-session.ts";
import { MIN_SHOWN_HALT_TICKS, getQueuedCreeps } from "../../../analysis/summaries/shown-plan.ts";
import { LIMITS } from "../../../sim/world/limits.ts";
import type { Simulation } from "../../../sim/simulation.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { NO_STRAIN_COLOUR, STRAIN_ART } from "../../art/strain-art.ts";
import { getRouteStyle } from "./route-style.ts";
import type { Frame, Layer, SpriteFactory } from "../sprite-factory.ts";
import { computeBakedSizeCells, bakePauseBadge, bakeStrainMarks } from "../creeps/squad-textures.ts";
import { BlitBatch } from "../blit-batch.ts";

const MARK_CELLS = 0.48;
const HALT_CELLS = 0.46;
/**
 * A strain has at most one mark in each square bucket that is this many marks wide, however many of its routes cross
 * it.
 */
const BUCKET_SIDE_MARKS = 10;

/** Along each squad's route: its strain's mark, and a pause sign where it will halt. */
export class SquadRouteLayer implements Layer {
  private readonly session: PlayerSession;
  private readonly cellPx: number;
  private readonly bucketCells: number;
  private readonly stamps: BlitBatch;
  private readonly marks: Frame[];
  /** Indexed by `look`. The last entry is for a squad without a strain. */
  private readonly haltBadges: Frame[];

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.session = session;
    this.cellPx = sprites.cellPx;
    this.bucketCells = BUCKET_SIDE_MARKS * computeBakedSizeCells(sprites, MARK_CELLS);
    this.stamps = new BlitBatch(sprites, "routes");
    this.marks = bakeStrainMarks(sprites, MARK_CELLS);
    this.haltBadges = [...STRAIN_ART.map(({ colour }) => colour), NO_STRAIN_COLOUR].map((colour) =>
      bakePauseBadge(sprites, HALT_CELLS, colour),
    );
  }

  draw(): void {
    const { forecaster, preview, match, profiler, plan, highlightedSquad } = this.session;
    const forecast = preview.shown ?? forecaster.shown;
    const sim = forecast?.sim ?? match.sim;
    if (sim.world.assault && !profiler.unit) {
      // A squad's newest creep has the most of its route ahead.
      const newestBySquad = new Map<number, Creep>();
      for (const creep of [...sim.world.creeps, ...(plan && !forecast ? getQueuedCreeps(plan) : [])])
        if (creep.squad !== undefined && (highlightedSquad ?? creep.squad) === creep.squad)
          newestBySquad.set(creep.squad, creep);
      const occupiedBuckets = new Set<number>();
      for (const creep of newestBySquad.values()) this.drawMarks(sim, creep, occupiedBuckets);
      for (const creep of newestBySquad.values()) this.drawHalt(sim, creep);
    }
    this.stamps.endFrame();
  }

  private drawMarks({ world, navigators }: Simulation, creep: Creep, occupiedBuckets: Set<number>): void {
    const { look, offsetCells } = getRouteStyle(world, creep);
    if (look === undefined) return;
    const { route } = creep;
    const navigator = navigators[creep.lane];
    // Each `look` has a different position on a leg, and the first looks are furthest apart.
    const legFraction = 0.2 + 0.6 * ((0.5 + look * 0.382) % 1);
    // Iterates from the goal, so that marks do not move as the creep advances.
    for (let legIndex = route.length - 1; legIndex > 0; legIndex--) {
      const [[fromX, fromY], [toX, toY]] = [
        navigator.getWaypointPosition(route[legIndex - 1]),
        navigator.getWaypointPosition(route[legIndex]),
      ];
      const [dx, dy] = [toX - fromX, toY - fromY];
      const offsetScale = offsetCells / (Math.hypot(dx, dy) || 1);
      const [x, y] = [
        fromX + dx * legFraction - dy * offsetScale,
        fromY + dy * legFraction + dx * offsetScale,
      ];
      const bucketKey =
        (look * LIMITS.sideCells + Math.floor(x / this.bucketCells)) * LIMITS.sideCells +
        Math.floor(y / this.bucketCells);
      if (!occupiedBuckets.has(bucketKey))
        this.stamps.drawFrame(this.marks[look], x * this.cellPx, y * this.cellPx);
      occupiedBuckets.add(bucketKey);
    }
  }

  private drawHalt({ world, navigators }: Simulation, creep: Creep): void {
    const { orders, haltEndTick, waitLeftTicks } = world.assault!.squads[creep.squad!];
    if (haltEndTick > 0 || Math.min(orders.haltTicks, waitLeftTicks) < MIN_SHOWN_HALT_TICKS) return;
    const navigator = navigators[creep.lane];
    const waypoint = creep.route.find(
      (candidate) => navigator.steering?.lattice.lineByWaypoint[candidate] === orders.haltLine,
    );
    if (waypoint === undefined) return;
    const [x, y] = navigator.getWaypointPosition(waypoint);
    const { look = STRAIN_ART.length, offsetCells } = getRouteStyle(world, creep);
    // Offsets the badges of strains that halt at the same waypoint.
    this.stamps.drawFrame(this.haltBadges[look], (x + 2 * offsetCells) * this.cellPx, y * this.cellPx);
  }
}
