import { getListPrice } from "../../sim/building/building.ts";
import type { Cell } from "../../sim/world/level.ts";
import type { Tower } from "../../sim/world/world.ts";
import type { RouteForecast } from "../../ai/forecast/forecast.ts";
import { getTowerHarms } from "../../analysis/summaries/harm-shares.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { RouteGuard } from "./route-guard.ts";
import { backWithSignals } from "../../match/loop/signal-fields.ts";
import { getNextWaveTraits } from "../../analysis/summaries/trait-outlook.ts";

export const TRAIT_STEPS = ["lean", "breed", "switch", "answer", "prove"] as const;
export type TraitStep = (typeof TRAIT_STEPS)[number] | "refund" | "work" | "mix";

const beatsPlating = (tower: Tower): boolean => getTowerHarms(tower).some((harm) => harm !== "pierce");

/**
 * Picks the step of the lesson on traits from the state of the game: the level's guns hold wave 1 and breed plating,
 * and the player answers with cannons for wave 2. It falls silent in a game in which no plating was bred.
 */
export class TraitTutorial {
  step: TraitStep | null = null;
  /** Where a cannon would do well, while the step is to place one. */
  suggestedCell: Cell | null = null;
  private readonly session: PlayerSession;
  private readonly guard: RouteGuard;

  constructor(session: PlayerSession) {
    this.session = session;
    this.guard = new RouteGuard(session.match.sim, "cannon", beatsPlating);
    backWithSignals<TraitTutorial>(this, "step", "suggestedCell");
    this.update();
  }

  update(): void {
    const { shown } = this.session.forecaster;
    this.step = this.computeStep(shown?.isSettled ? shown : null);
    if (this.step !== "answer") this.suggestedCell = null;
    else if (shown?.isSettled) this.suggestedCell = this.guard.findBestCell(shown);
  }

  private computeStep(forecast: RouteForecast | null): TraitStep | null {
    const { world, waveStarts } = this.session.match;
    const { wave, waveRunning } = world;
    if (wave === 0) return "lean";
    if (wave === 1 && waveRunning) return "breed";
    if (wave > 2) return null;
    const beforeWave2 = waveStarts[1]?.world ?? world;
    if (!getNextWaveTraits(beforeWave2).some(({ harm }) => harm === "pierce")) return null;
    if (wave === 2) return waveRunning ? (world.towers.some(beatsPlating) ? "work" : null) : "mix";
    // Keep the current step until the forecast settles, or the hint would flicker with the routes.
    if (!forecast) return this.step === "breed" || this.step === null ? "switch" : this.step;
    return this.computeStepBeforeWave2(forecast);
  }

  private computeStepBeforeWave2(forecast: RouteForecast): TraitStep {
    const { level, world } = this.session.match.sim;
    if (this.guard.isGuarded(forecast)) return "prove";
    if (world.gold < getListPrice(level, "cannon", 1)) return world.purchases?.length ? "refund" : "prove";
    return this.session.tool === "cannon" ? "answer" : "switch";
  }
}
