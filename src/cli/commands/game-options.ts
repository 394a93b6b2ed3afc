// The flags that decide how a level plays out. `simulate` takes each of them, and `sweep` can vary each.
import { type Command, Option } from "commander";
import { BOTS } from "../../bots/bots.ts";
import { DIFFICULTIES, type Difficulty } from "../../levels/campaign/campaign.ts";
import {
  isSandbox,
  type Level,
  WAVE_PLANNER_CHOICES,
  type WavePlannerChoice,
} from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { MAX_QUOTA, PINNED_BUDGET_MS, PINNED_QUOTA, TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { createIntegerParser } from "./arguments.ts";
import { type FlagUsers, warnOfIgnoredFlags } from "./ignored-flags.ts";

export const SANDBOX_TICKS = 60 * TICKS_PER_SECOND;

export interface GameOptions {
  seed?: number;
  bot?: string;
  ticks?: number;
  wavePlanner?: WavePlannerChoice;
  quota?: number;
  difficulty?: Difficulty;
  heedless?: boolean;
}

/** One for each field of `GameOptions`. */
export function createGameOptions(): Option[] {
  return [
    new Option("--seed <S>", "the game's seed (default: 1)").argParser(createIntegerParser(0)),
    new Option(
      "--bot <NAME|FILE>",
      `who plays: your own module, or a shipped bot (choices: ${Object.keys(BOTS).join(", ")}, default: idle)`,
    ),
    new Option(
      "--ticks <N>",
      `stop after this many ticks (default: at the end, or ${SANDBOX_TICKS} in a sandbox)`,
    ).argParser(createIntegerParser(0, LIMITS.ticks)),
    new Option("--wave-planner <NAME>", "what plans each wave (default: the level's choice)").choices(
      WAVE_PLANNER_CHOICES,
    ),
    new Option(
      "--quota <N>",
      `the planning work of a tick (default: ${PINNED_QUOTA}, about ${PINNED_BUDGET_MS} ms)`,
    ).argParser(createIntegerParser(0, MAX_QUOTA)),
    new Option("--difficulty <NAME>", "the enemy's life, and how well it plans (default: normal)").choices(
      Object.keys(DIFFICULTIES),
    ),
    new Option("--heedless", "enemies take no notice of towers' fire"),
  ];
}

export function addGameOptions(command: Command): Command {
  for (const option of createGameOptions()) command.addOption(option);
  return command;
}

export function isUserBot(bot: string | undefined): bot is string {
  return bot !== undefined && !Object.hasOwn(BOTS, bot);
}

/** Warns on standard error of each flag that has no effect on `level`. */
export function warnOfIgnoredGameFlags(command: Command, level: Level, { bot, heedless }: GameOptions): void {
  const waves = ["a level with waves"];
  // A user's own bot does play in a sandbox.
  const shippedBot: FlagUsers<string> = isUserBot(bot) ? {} : { bot: waves };
  if (isSandbox(level))
    warnOfIgnoredFlags(command, "a sandbox", { ...shippedBot, wavePlanner: waves, difficulty: waves });
  else if (heedless) warnOfIgnoredFlags(command, "--heedless", { wavePlanner: ["enemies that heed towers"] });
}
