// The two things that `simulate` plays: a level, by a bot, and a replay.
import { Option } from "commander";
import { type BotFactory, type BotName, playBot } from "../../bots/bots.ts";
import type { GameResult } from "../../experiments/sweep/sweep.ts";
import { escapeControlCharacters } from "../../formats/reading.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { applyDifficulty } from "../../levels/campaign/campaign.ts";
import { Match } from "../../match/loop/match.ts";
import { migrateReplay } from "../../match/replay/migrate-replay.ts";
import { ReplayMatch } from "../../match/replay/replay-match.ts";
import { hashWorld } from "../../sim/world/hash.ts";
import { isSandbox, type Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { RULES_VERSION } from "../../sim/world/world.ts";
import { UserError } from "../io/files.ts";
import { createGameOptions, type GameOptions, SANDBOX_TICKS } from "./game-options.ts";
import { DelayedProgress } from "../io/progress.ts";
import { printDiagnostic } from "../io/terminal.ts";
import { loadBot } from "./user-bot.ts";

export interface PlayOptions extends GameOptions {
  record?: string;
}

/** Called after each tick, and before each forecast that a bot requests. */
type ProgressListener = (match: Match, status: string) => void;

/**
 * The one place where options become a game, so that a sweep's row is the game that `simulate` plays.
 * @param onStart Is called with the match before its first tick.
 */
export function playGame(
  level: Level,
  options: GameOptions,
  player: BotName | BotFactory,
  onStart?: (match: Match) => void,
  report?: ProgressListener,
): Match {
  const { seed = 1, bot, heedless, wavePlanner, quota, difficulty = "normal" } = options;
  const match = new Match(
    applyDifficulty({ ...level, ...(wavePlanner && { wavePlanner }) }, difficulty),
    seed,
  );
  onStart?.(match);
  if (quota !== undefined) match.issue({ type: "setQuota", quota });
  if (heedless) match.issue({ type: "setTuning", tuning: { heedless } });
  const { world } = match;
  addTickListener(match, () => report?.(match, `tick ${world.tick}, ${world.creeps.length} on the field`));
  let defenceCount = 0;
  playBot(match, player, getTickLimit(level, options), undefined, () =>
    report?.(match, `${bot} is trying defence ${++defenceCount}`),
  );
  return match;
}

export function getGameResult(match: Match): GameResult {
  const { outcome, tick: ticks, lives, gold } = match.world;
  const { rollouts } = match instanceof ReplayMatch ? match.replay : match.recorder;
  return { outcome, ticks, lives, gold, hash: hashWorld(match.world), rollouts };
}

/** Plays a game with a progress bar. */
export async function playLevel(
  level: Level,
  options: PlayOptions,
  onStart: (match: Match) => void,
): Promise<Match> {
  const player = await loadBot(options.bot);
  const [total, unit] = isSandbox(level)
    ? [getTickLimit(level, options), "ticks"]
    : [level.waves.length, "waves"];
  using progress = new DelayedProgress(total, unit);
  return playGame(level, options, player, onStart, ({ world }, status) =>
    progress.report(isSandbox(level) ? world.tick : world.wave - Number(world.waveRunning), status),
  );
}

/**
 * Plays a replay to its end. One made under other rules starts from its last checkpoint.
 * @param onStart Is called with the match before its first tick.
 */
export async function playReplay(
  file: string,
  storedReplay: Replay,
  options: PlayOptions & { trace?: string },
  onStart: (match: Match) => void,
): Promise<Match> {
  const levelOnlyOption = [...createGameOptions(), new Option("--record")].find(
    (option) => options[option.attributeName() as keyof PlayOptions] !== undefined,
  );
  if (levelOnlyOption)
    throw new UserError(`${file}: this is a replay, and ${levelOnlyOption.long} applies only to a level`);
  const replay = await migrateWithProgress(storedReplay);
  const isUnderOtherRules = replay.rules !== RULES_VERSION;
  const start = isUnderOtherRules ? replay.checkpoints.at(-1) : undefined;
  const match = new ReplayMatch(replay, start, options.trace !== undefined);
  const { world } = match;
  onStart(match);
  {
    using progress = new DelayedProgress(replay.ticks, "ticks");
    for (; !match.isOver; progress.report(world.tick, `${world.creeps.length} on the field`)) match.tick();
  }
  if (match.error) throw new UserError(`${file}: ${match.error.message}`);
  const differenceTick = match.recordedDecisions?.firstDifferenceTick ?? null;
  if (differenceTick !== null)
    printDiagnostic(
      `${file}: from tick ${differenceTick}, today's planners decide otherwise than the recording; the trace times them, and the game follows the recording`,
    );
  if (isUnderOtherRules) {
    const opening = start ? `the start of wave ${start.world.wave + 1}` : "the beginning";
    printDiagnostic(
      `${file}: made under rules ${replay.rules}, and these are rules ${RULES_VERSION}; it opens at ${opening}, and play from there may differ`,
    );
  } else if (hashWorld(world) !== replay.hash) {
    printDiagnostic(
      `${file}: it was recorded with the hash ${escapeControlCharacters(replay.hash)}, so it has played out differently`,
    );
    process.exitCode = 1;
  }
  return match;
}

async function migrateWithProgress(replay: Replay): Promise<Replay> {
  using progress = new DelayedProgress(replay.unmigrated?.ticks ?? 0, "ticks");
  const migration = await migrateReplay(replay, (tickCount) =>
    progress.report(tickCount, "migrating from version 1"),
  );
  return migration.replay;
}

export function getTickLimit(level: Level, { ticks }: GameOptions): number {
  return ticks ?? (isSandbox(level) ? SANDBOX_TICKS : LIMITS.ticks);
}

function addTickListener(match: Match, listener: () => void): void {
  const previousListener = match.afterTick;
  match.afterTick = () => (previousListener?.(), listener());
}
