import { PlannedSimulation } from "../../../ai/planned-simulation.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { getQueuedCreeps } from "../../../analysis/summaries/shown-plan.ts";
import type { Point } from "../../../sim/world/level.ts";
import { findJammedCreeps } from "../../../sim/combat/interference.ts";
import type { Simulation } from "../../../sim/simulation.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { GraphicsLayer } from "../graphics-layer.ts";
import { collectVisibleLegs, type VisibleLeg } from "./route-legs.ts";
import { getRouteStyle } from "./route-style.ts";
import type { SpriteFactory } from "../sprite-factory.ts";

interface StrokeStyle {
  readonly widthCells: number;
  readonly alpha: number;
  readonly dashed?: "dashes" | "dots";
}

const DEFAULT_STROKE: StrokeStyle = { widthCells: 0.06, alpha: 0.8 };
const FADED_STROKE: StrokeStyle = { widthCells: 0.04, alpha: 0.3 };
const QUEUED_STROKE: StrokeStyle = { widthCells: 0.04, alpha: 0.5 };
/** The route of the squad that the player is pointing at in the side panel. */
const HIGHLIGHTED_STROKE: StrokeStyle = { widthCells: 0.13, alpha: 1 };
/** A jammed creep's route, which it cannot change. */
const JAMMED_STROKE: StrokeStyle = { widthCells: 0.13, alpha: 0.8, dashed: "dots" };
const FORECAST_STROKE: StrokeStyle = { widthCells: 0.08, alpha: 1, dashed: "dashes" };
/** A climber's links that are not yet subdivided are dotted, with a small circle at each end. */
const COARSE_STROKE = { dashed: "dots" } as const;
const NODE_RADIUS_CELLS = 0.1;

const DASH_CELLS = 0.42;
const DASH_MS = 450;

/** Draws every creep's route, faint routes for queued squads, and dashed forecast routes on top. */
export class RouteLayer extends GraphicsLayer {
  private dashPhase = 0;

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    super(sprites, session, "routes");
  }

  draw(nowMs: number): void {
    const { forecaster, preview, match } = this.session;
    const creeps = forecaster.shown?.creeps ?? match.world.creeps;
    const forecast = preview.shown?.refusal === null ? preview.shown : null;
    this.dashPhase = this.session.reducesMotion ? 0 : (nowMs / DASH_MS) % 1;
    this.graphics.clear();
    const sim = forecaster.shown?.sim ?? match.sim;
    const jammedCreeps = findJammedCreeps(sim);
    const isJammed = (creep: Creep): boolean => !creep.carrier && jammedCreeps.has(creep);
    const { plan, highlightedSquad } = this.session;
    const queued = plan && !forecaster.shown ? getQueuedCreeps(plan) : [];
    this.drawRoutes(sim, queued, QUEUED_STROKE);
    if (forecast || this.session.profiler.unit || highlightedSquad !== null)
      this.drawRoutes(sim, creeps, FADED_STROKE);
    else {
      this.drawRoutes(
        sim,
        creeps.filter((creep) => !isJammed(creep)),
        DEFAULT_STROKE,
      );
      this.drawRoutes(sim, creeps.filter(isJammed), JAMMED_STROKE);
    }
    if (forecast) this.drawRoutes(forecast.sim, forecast.creeps, FORECAST_STROKE);
    else if (highlightedSquad !== null)
      this.drawRoutes(
        sim,
        [...creeps, ...queued].filter(({ squad }) => squad === highlightedSquad),
        HIGHLIGHTED_STROKE,
      );
  }

  private drawRoutes(sim: Simulation, creeps: readonly Creep[], stroke: StrokeStyle): void {
    const ai = sim instanceof PlannedSimulation ? sim.ai : this.session.match.ai;
    const creepsByStyle = Map.groupBy(creeps, (creep) => getRouteStyle(sim.world, creep));
    for (const [{ colour, offsetCells }, styleCreeps] of creepsByStyle) {
      this.graphics.lineStyle(
        Math.max(devicePixelRatio, stroke.widthCells * this.cellPx),
        colour,
        stroke.alpha,
      );
      for (const leg of collectVisibleLegs(sim.navigators, styleCreeps, ai?.planning))
        this.drawLeg(leg, offsetCells, stroke);
    }
  }

  /** Each leg is a path of its own: without a GPU, one path that spans the field takes twice as long to stroke. */
  private drawLeg({ from, to, next, isCoarse }: VisibleLeg, offsetCells: number, stroke: StrokeStyle): void {
    this.graphics.beginPath();
    this.traceLeg(from, to, offsetCells, isCoarse && !stroke.dashed ? COARSE_STROKE : stroke);
    if (next && !stroke.dashed && offsetCells !== 0) this.traceCorner(from, to, next, offsetCells);
    if (next && isCoarse) this.traceNode(to);
    this.graphics.strokePath();
  }

  /** Two legs shifted sideways by `offsetCells` do not meet at a bend, so this joins them. */
  private traceCorner([fromX, fromY]: Point, [x, y]: Point, [toX, toY]: Point, offsetCells: number): void {
    const getOffsetPoint = (dx: number, dy: number): [number, number] => {
      const scale = offsetCells / (Math.hypot(dx, dy) || 1);
      return [(x - dy * scale) * this.cellPx, (y + dx * scale) * this.cellPx];
    };
    this.graphics.moveTo(...getOffsetPoint(x - fromX, y - fromY)).lineTo(...getOffsetPoint(toX - x, toY - y));
  }

  private traceNode([x, y]: Point): void {
    const { graphics, cellPx } = this;
    graphics
      .moveTo((x + NODE_RADIUS_CELLS) * cellPx, y * cellPx)
      .arc(x * cellPx, y * cellPx, NODE_RADIUS_CELLS * cellPx, 0, 2 * Math.PI);
  }

  /** Dashes are measured backwards from the leg's end, so they coincide for all creeps on one leg. */
  private traceLeg(
    [fromX, fromY]: Point,
    [toX, toY]: Point,
    offsetCells: number,
    { dashed }: Pick<StrokeStyle, "dashed">,
  ): void {
    const { graphics, cellPx } = this;
    const length = Math.hypot(toX - fromX, toY - fromY);
    if (length === 0) return;
    const headingX = (toX - fromX) / length;
    const headingY = (toY - fromY) / length;
    const computeX = (distanceToEnd: number): number =>
      (toX - headingX * distanceToEnd - headingY * offsetCells) * cellPx;
    const computeY = (distanceToEnd: number): number =>
      (toY - headingY * distanceToEnd + headingX * offsetCells) * cellPx;
    const traceSegment = (near: number, far: number): void =>
      void graphics.moveTo(computeX(far), computeY(far)).lineTo(computeX(near), computeY(near));
    if (!dashed) return traceSegment(0, length);
    const [phase, period, dutyCycle] =
      dashed === "dots" ? [0, DASH_CELLS / 2, 0.3] : [this.dashPhase, DASH_CELLS, 0.6];
    for (let distanceToEnd = -phase * period; distanceToEnd < length; distanceToEnd += period) {
      const far = Math.min(length, distanceToEnd + dutyCycle * period);
      if (far > 0) traceSegment(Math.max(0, distanceToEnd), far);
    }
  }
}
