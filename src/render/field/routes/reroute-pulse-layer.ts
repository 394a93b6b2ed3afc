import type { PlayerSession, SessionEvent } from "../../../match/session/player-session.ts";
import type { Point } from "../../../sim/world/level.ts";
import type { Creep, World } from "../../../sim/world/world.ts";
import { HEX } from "../../art/palette.ts";
import { GraphicsLayer } from "../graphics-layer.ts";
import { type RouteStyle, getRouteStyle } from "./route-style.ts";
import type { SpriteFactory } from "../sprite-factory.ts";
import { tracePolylineSection } from "../strokes.ts";
import { getRemainingPath } from "../../../sim/navigation/lane-navigator.ts";

const MAX_PULSES = 20;
const CELLS_PER_MS = 0.024;
const DURATION_MS = 1400;
const TAIL_CELLS = 2.2;

/** A pulse of light that runs down a route when it changes. */
export class ReroutePulseLayer extends GraphicsLayer {
  private readonly pulses = new Map<
    Creep,
    { readonly points: Point[]; readonly style: RouteStyle; readonly startMs: number }
  >();
  /** The routes of the forecast's upcoming creeps as last seen, by lane, type and squad. */
  private readonly upcomingRoutes = new Map<string, string>();

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    super(sprites, session, "routes");
  }

  onEvent(event: SessionEvent, nowMs: number): void {
    if (event.type === "rerouted" && event.creep.walked > 0)
      this.startPulse(this.session.match.world, event.creep, nowMs);
  }

  draw(nowMs: number): void {
    const { graphics, cellPx } = this;
    this.startUpcomingRoutePulses(nowMs);
    graphics.clear();
    for (const [creep, { points, style, startMs }] of this.pulses) {
      const age = (nowMs - startMs) / DURATION_MS;
      if (age >= 1) this.pulses.delete(creep);
      const headCells = (nowMs - startMs) * CELLS_PER_MS;
      const strokePulse = (lengthCells: number, widthCells: number, colour: number, alpha: number): void => {
        graphics.lineStyle(widthCells * cellPx, colour, alpha * Math.max(0, 1 - age * age)).beginPath();
        tracePolylineSection(
          graphics,
          points,
          [headCells - lengthCells, headCells],
          style.offsetCells,
          cellPx,
        );
        graphics.strokePath();
      };
      strokePulse(TAIL_CELLS, 0.22, style.colour, 0.5);
      strokePulse(TAIL_CELLS / 2, 0.09, HEX.white, 1);
    }
  }

  /** Between waves there are no creeps on the field, so pulses run along the forecast's routes. */
  private startUpcomingRoutePulses(nowMs: number): void {
    const { shown } = this.session.forecaster;
    // A plan that is still evolving changes too often to pulse.
    if (!shown?.isNearlySettled || this.session.plan?.isSettled === false) return;
    for (const creep of shown.upcomingCreeps) {
      const [creepKey, routeKey] = [`${creep.lane} ${creep.type} ${creep.squad}`, creep.route.join()];
      if (this.upcomingRoutes.get(creepKey) !== routeKey) this.startPulse(shown.sim.world, creep, nowMs);
      this.upcomingRoutes.set(creepKey, routeKey);
    }
  }

  private startPulse(world: World, creep: Creep, nowMs: number): void {
    if (this.session.reducesMotion) return;
    const runningPulse = this.pulses.get(creep);
    if (!runningPulse && this.pulses.size >= MAX_PULSES) return;
    this.pulses.set(creep, {
      points: getRemainingPath(this.session.match.sim.navigators[creep.lane], creep),
      style: getRouteStyle(world, creep),
      startMs: runningPulse?.startMs ?? nowMs,
    });
  }
}
