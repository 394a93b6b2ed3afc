import { playBot } from "../../bots/bots.ts";
import { Match } from "../../match/loop/match.ts";
import { CREEPS } from "../../sim/content/creeps.ts";
import { toLevelTowers } from "../../sim/world/create-world.ts";
import type { Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { estimateForecastCost, PLANNING_COST, estimateTickCost } from "./work-budget.ts";

export type TrialBot = "herder" | "static";

/** What the herder's rehearsals add to the cost of each tick of its game, with the wave planner off and on. */
const [REHEARSAL_COST, PLANNED_REHEARSAL_COST] = [100, 1200];

export interface TrialGame {
  readonly livesLost: number;
  /** By wave: the lives that its creeps took, and the towers that stood when the last of them was gone. */
  readonly waves: readonly { readonly livesLost: number; readonly towers: Level["towers"] }[];
}

export interface Trial {
  readonly bot: TrialBot;
  readonly seed: number;
  /** The game ends when this many lives are lost. */
  readonly lives: number;
  /** Called as `work` is spent on the zero-based `wave`. It may throw to abort the game. */
  onWork(work: number, wave: number): void;
}

/**
 * Plays the same game as `simulate`, except for `lives`. Neither the bots nor the enemy read `lives`, so one game gives
 * the outcome for any smaller value.
 */
export function playTrial(level: Level, { bot, seed, lives, onWork }: Trial): TrialGame {
  const match = new Match({ ...level, lives }, seed);
  const { world, meter } = match;
  const waves = level.waves.map(() => ({ livesLost: 0, towers: level.towers }));
  // Waves overlap after an early call, but each has fully spawned by then, so creep IDs identify the wave.
  const firstIds: number[] = [];
  match.sim.listener = (event) => {
    if (event.type === "waveStarted") firstIds.push(world.nextId);
    if (event.type !== "leaked" && event.type !== "died") return;
    const wave = waves[firstIds.findLastIndex((id) => id <= event.creep.id)];
    wave.towers = toLevelTowers(world);
    if (event.type === "leaked") wave.livesLost += CREEPS[event.creep.type].livesTaken;
  };
  const reportWork = (work: number): void => onWork(work, world.wave - Number(world.waveRunning));
  const rehearsalCost =
    bot === "static" ? 0 : getWavePlannerName(level, world) ? PLANNED_REHEARSAL_COST : REHEARSAL_COST;
  match.afterTick = () =>
    reportWork(estimateTickCost(world) + rehearsalCost + PLANNING_COST * meter.takeStats().work);
  const workPerForecast = estimateForecastCost(level);
  playBot(match, bot, LIMITS.ticks, undefined, () => reportWork(workPerForecast));
  return { livesLost: lives - world.lives, waves };
}
