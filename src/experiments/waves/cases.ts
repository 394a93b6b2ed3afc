// The waves that the wave planners are measured on: shipped waves, against what the bots had built for them.
import { type BotName, playBot } from "../../bots/bots.ts";
import { Match } from "../../match/loop/match.ts";
import type { Random } from "../../planners/core/random.ts";
import { toLevelTowers } from "../../sim/world/create-world.ts";
import type { Level, WavePlannerChoice } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";

/** The campaign's levels that have only land lanes, but for the first, which is a lesson. */
export const WAVE_LEVELS = [
  "open-field",
  "winding-road",
  "slow-poison",
  "three-gates",
  "two-lanes",
  "plague-road",
] as const;
export const WAVES_PER_GAME = 3;
/** So many that no wave ends the game, and every life taken is counted. */
export const CASE_LIVES = 1_000_000;
/**
 * The maximum extra creep life, as a share of the level's. The bots stop most campaign waves completely, and a wave in
 * which no plan takes a life cannot distinguish planners.
 */
const MAX_EXTRA_LIFE = 1;
/** The first waves are too small to tell planners apart. */
const SKIPPED_WAVES = 2;

/** A level in which only the plan decides what a wave takes: it has no traits, no rush prices, and lives to spare. */
export function createCaseLevel(level: Level): Level {
  return { ...level, lives: CASE_LIVES, traitPurse: undefined, rushMarkup: undefined };
}

export interface WaveCase {
  /** Counted from 1, in the shipped level. */
  readonly wave: number;
  /** A level of that one wave, with the defence standing. */
  readonly level: Level;
}

/**
 * Plays `shipped` with `bot`, and samples up to `WAVES_PER_GAME` waves, each with the towers at its start.
 * @param opponent The wave planner that `bot` builds against, which its defence therefore disadvantages most.
 */
export function sampleWaveCases(
  shipped: Level,
  bot: BotName,
  opponent: WavePlannerChoice,
  random: Random,
): WaveCase[] {
  const match = new Match({ ...createCaseLevel(shipped), wavePlanner: opponent }, random.nextInt(1e9));
  const { level } = match.sim;
  playBot(match, bot, LIMITS.ticks);
  const starts = match.toReplay().checkpoints.slice(Math.min(SKIPPED_WAVES, level.waves.length - 1));
  while (starts.length > WAVES_PER_GAME) starts.splice(random.nextInt(starts.length), 1);
  return starts.map(({ world }) => {
    const lifeFactor = 1 + MAX_EXTRA_LIFE * random.nextFloat();
    const groups = level.waves[world.wave].groups.map((group) => ({
      ...group,
      toughness: group.toughness * lifeFactor,
    }));
    const towers = toLevelTowers(world);
    return {
      wave: world.wave + 1,
      level: {
        ...level,
        wavePlanner: shipped.wavePlanner,
        gold: 1e6,
        towers,
        waves: [{ groups, reward: 0 }],
      },
    };
  });
}
