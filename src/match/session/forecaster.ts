import { TURN_WORK } from "../../ai/agents/planning.ts";
import type { Tuning } from "../../sim/world/tuning.ts";
import type { TowerType } from "../../sim/content/towers.ts";
import { type Cell, isSandbox, type Level, isSameCell } from "../../sim/world/level.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import type { World } from "../../sim/world/world.ts";
import { Forecast, type RouteForecast } from "../../ai/forecast/forecast.ts";
import type { Match } from "../loop/match.ts";
import { WaveForecast } from "../../ai/forecast/wave-forecast.ts";

/** While the game runs, a forecast this old is restarted from the current world. */
const STALE_TICKS = 10;

/** A command that the player is about to give. */
export type Intent =
  | { readonly type: "build"; readonly tower: TowerType; readonly cell: Cell; readonly isAlternative?: never }
  | {
      readonly type: "upgrade" | "sell";
      readonly tower?: never;
      readonly cell: Cell;
      readonly isAlternative?: true;
    };

function isSameIntent(a: Intent | null, b: Intent | null): boolean {
  return a && b
    ? a.type === b.type &&
        a.tower === b.tower &&
        a.isAlternative === b.isAlternative &&
        isSameCell(a.cell, b.cell)
    : a === b;
}

function createForecast(level: Level, world: World, intent: Intent | null): RouteForecast {
  const hasSquads = world.waveRunning
    ? world.arrivals.every(({ squad }) => squad !== undefined) && world.assault
    : getWavePlannerName(level, world);
  const isPlanned = hasSquads && !isSandbox(level) && world.outcome === "unfinished";
  return isPlanned ? new WaveForecast(level, world, intent) : new Forecast(level, world, intent);
}

/** Keeps `shown` up to date as the world changes, with a slice of work in each frame. */
export class Forecaster {
  shown: RouteForecast | null = null;
  private readonly match: Match;
  /** The forecast in progress. It replaces `shown` once `isNearlySettled`, so routes do not flicker. */
  private latest: RouteForecast | null = null;
  /** The intent and the choice of planners that `latest` was started with. */
  private intent: Intent | null = null;
  private tuning: Tuning | undefined;
  private quota = 0;

  constructor(match: Match) {
    this.match = match;
  }

  clear(): void {
    this.shown = this.latest = null;
  }

  /** Makes the next frame start a new forecast. Call it when the towers or the wave change. */
  invalidate(): void {
    this.latest = null;
  }

  /** Advances the forecast until `meter.clock()` reaches `deadline`, and by at least `TURN_WORK`. */
  advanceFrame(intent: Intent | null, deadline: number): void {
    const { sim, world, meter } = this.match;
    if (
      !this.latest ||
      !isSameIntent(intent, this.intent) ||
      world.tuning !== this.tuning ||
      // An opening plan depends on `quota`.
      (this.latest instanceof WaveForecast && !world.waveRunning && world.quota !== this.quota) ||
      world.crowd !== this.latest.sim.world.crowd
    ) {
      this.intent = intent;
      this.tuning = world.tuning;
      this.quota = world.quota;
      this.shown = this.latest = createForecast(sim.level, world, intent);
    } else if (this.shown === this.latest && this.latest.isNearlySettled && this.isStale(this.latest)) {
      this.latest = createForecast(sim.level, world, intent);
    }

    const { latest } = this;
    do latest.advance(TURN_WORK);
    while (!latest.isSettled && meter.clock() < deadline);
    if (latest.isNearlySettled) this.shown = latest;
  }

  private isStale(forecast: RouteForecast): boolean {
    const { world } = this.match;
    const forecastWorld = forecast.sim.world;
    const hasCreeps = world.creeps.length > 0 || forecast.creeps.length > forecast.upcomingCreeps.length;
    return hasCreeps && !world.assault?.isMustering && world.tick - forecastWorld.tick >= STALE_TICKS;
  }
}
