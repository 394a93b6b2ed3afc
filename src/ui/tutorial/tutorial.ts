import { getListPrice } from "../../sim/building/building.ts";
import type { Cell } from "../../sim/world/level.ts";
import type { RouteForecast } from "../../ai/forecast/forecast.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { RouteGuard } from "./route-guard.ts";
import { backWithSignals } from "../../match/loop/signal-fields.ts";

export const OPENING_STEPS = ["take", "point", "build", "guard", "start"] as const;
export type TutorialStep = (typeof OPENING_STEPS)[number] | "undo" | "watch" | "upgrade";

/** Picks the first level's tutorial step from the state of the game, so a player may do the steps in any order, or undo them. */
export class Tutorial {
  step: TutorialStep | null = "take";
  /** Where a gun would do well, while the step is to place one. */
  suggestedCell: Cell | null = null;
  private readonly session: PlayerSession;
  private readonly guard: RouteGuard;

  constructor(session: PlayerSession) {
    this.session = session;
    this.guard = new RouteGuard(session.match.sim, "gun");
    backWithSignals<Tutorial>(this, "step", "suggestedCell");
  }

  update(): void {
    const { forecaster, match } = this.session;
    const { wave, waveRunning } = match.world;
    if (wave > 0) this.step = wave > 1 ? null : waveRunning ? "watch" : "upgrade";
    // Keep the current step until the forecast settles, or the hint would flicker with the routes.
    else if (forecaster.shown?.isSettled) this.step = this.computeStepBeforeWave(forecaster.shown);
    else return;
    const isPlacing = this.step === "point" || this.step === "guard";
    this.suggestedCell = isPlacing ? this.guard.findBestCell(forecaster.shown!) : null;
  }

  private computeStepBeforeWave(forecast: RouteForecast): TutorialStep {
    const { tool, preview, match } = this.session;
    const { level, world } = match.sim;
    if (world.towers.length > 0) {
      if (this.guard.isGuarded(forecast)) return "start";
      return world.gold < getListPrice(level, "gun", 1) ? "undo" : "guard";
    }
    if (!tool) return "take";
    const getRouteKey = ({ upcomingCreeps }: RouteForecast): string => upcomingCreeps[0].route.join();
    if (preview.shown && !preview.shown.isSettled) return this.step === "build" ? "build" : "point";
    return preview.shown && getRouteKey(preview.shown) !== getRouteKey(forecast) ? "build" : "point";
  }
}
