import type { PlayerSession } from "../../../match/session/player-session.ts";
import {
  CREEP_TYPES,
  CREEPS,
  type CreepType,
  CREEP_TYPES_BY_LANE_KIND,
} from "../../../sim/content/creeps.ts";
import { LIMITS } from "../../../sim/world/limits.ts";
import type { Simulation } from "../../../sim/simulation.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import { PALETTE } from "../../art/palette.ts";
import { toHeadingIndex } from "../interpolation.ts";
import { getRouteStyle } from "./route-style.ts";
import type { Frame, Layer, SpriteFactory } from "../sprite-factory.ts";
import { BlitBatch } from "../blit-batch.ts";

const MARK_CELLS = 0.15;
/** The maximum distance of a `routeMark` corner from the origin, as a multiple of the mark's size. */
const MAX_MARK_RADIUS = 1.5;
const HEADING_COUNT = 16;
/** A creep type has at most one mark in each square bucket of this side, however many of its routes cross it. */
const BUCKET_CELLS = 5;
/** The maximum number of marked routes per type and lane, which bounds the drawing cost for a large crowd. */
const MAX_ROUTES = 4;

/** Draws each type's `routeMark` along the routes of creeps that are in no squad. */
export class RouteMarkLayer implements Layer {
  private readonly sprites: SpriteFactory;
  private readonly session: PlayerSession;
  private readonly stamps: BlitBatch;
  /** By type, then by heading. */
  private readonly marks: Partial<Record<CreepType, Frame[]>> = {};

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.sprites = sprites;
    this.session = session;
    this.stamps = new BlitBatch(sprites, "routes");
  }

  draw(): void {
    const { forecaster, preview, match, profiler } = this.session;
    const sim = (preview.shown ?? forecaster.shown)?.sim ?? match.sim;
    /** The number of marked routes, indexed by lane and type. */
    const routeCounts = new Uint8Array(sim.navigators.length * CREEP_TYPES.length);
    const occupiedBuckets = new Set<number>();
    // The newest creeps have the longest routes ahead.
    for (const creep of profiler.unit ? [] : sim.world.creeps.toReversed()) {
      const laneTypeIndex = creep.lane * CREEP_TYPES.length + CREEP_TYPES.indexOf(creep.type);
      if (creep.squad !== undefined || routeCounts[laneTypeIndex] === MAX_ROUTES) continue;
      routeCounts[laneTypeIndex]++;
      this.drawRouteMarks(sim, creep, occupiedBuckets);
    }
    this.stamps.endFrame();
  }

  private drawRouteMarks(
    { world, navigators }: Simulation,
    { type, lane, route }: Creep,
    occupiedBuckets: Set<number>,
  ): void {
    const { cellPx } = this.sprites;
    const marks = (this.marks[type] ??= this.bakeMarks(type));
    const { offsetCells } = getRouteStyle(world, { type });
    const laneTypes = CREEP_TYPES_BY_LANE_KIND[CREEPS[type].laneKind];
    const legFraction = (laneTypes.indexOf(type) + 1) / (laneTypes.length + 1);
    // Iterates from the goal, so that marks do not move as the creep advances.
    for (let legIndex = route.length - 1; legIndex > 0; legIndex--) {
      const [[fromX, fromY], [toX, toY]] = [
        navigators[lane].getWaypointPosition(route[legIndex - 1]),
        navigators[lane].getWaypointPosition(route[legIndex]),
      ];
      const [x, y] = [fromX + (toX - fromX) * legFraction, fromY + (toY - fromY) * legFraction];
      const bucketIndex = Math.floor(x / BUCKET_CELLS) * LIMITS.sideCells + Math.floor(y / BUCKET_CELLS);
      const bucketKey = bucketIndex * CREEP_TYPES.length + CREEP_TYPES.indexOf(type);
      if (occupiedBuckets.has(bucketKey)) continue;
      occupiedBuckets.add(bucketKey);
      const radians = Math.atan2(toY - fromY, toX - fromX);
      this.stamps.drawFrame(
        marks[toHeadingIndex(radians, HEADING_COUNT)],
        (x - offsetCells * Math.sin(radians)) * cellPx,
        (y + offsetCells * Math.cos(radians)) * cellPx,
      );
    }
  }

  private bakeMarks(type: CreepType): Frame[] {
    const { routeMark, colour } = CREEP_ART[type];
    const sizePx = Math.max(MARK_CELLS * this.sprites.cellPx, 3 * devicePixelRatio);
    const sidePx = Math.ceil(2 * MAX_MARK_RADIUS * sizePx);
    return this.sprites.bakeFrames(
      `route mark ${type}`,
      HEADING_COUNT,
      [sidePx, sidePx],
      (context, headingIndex) => {
        context.translate(sidePx / 2, sidePx / 2);
        context.rotate((2 * Math.PI * headingIndex) / HEADING_COUNT);
        context.scale(sizePx, sizePx);
        context.fillStyle = PALETTE[colour];
        context.fill(new Path2D(`M${routeMark.join("L")}z`));
      },
    );
  }
}
