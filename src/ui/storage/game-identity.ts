import stringify from "fast-json-stable-stringify";
import type { SavedGame } from "../../formats/saves/game-file.ts";
import type { Replay, TimedCommand } from "../../formats/saves/replay-file.ts";
import { isForfeit } from "../../match/replay/forfeit.ts";
import { isSandbox } from "../../sim/world/level.ts";

/** Omits the commands that the page issues by itself, when it resumes a game or governs its budget. */
export function getPlayerCommands({ commands }: Replay): TimedCommand[] {
  return commands.filter(({ type }) => type !== "setQuota" && type !== "restartPlanners");
}

/**
 * Equal for two saves of one position. It ignores what changes while a game is only viewed: `savedAtMs`,
 * automatic commands, and the ticks that pass between waves or in a sandbox.
 */
export function getGameIdentity({ origin, replay, world }: SavedGame): string {
  return stringify({
    origin,
    level: replay.level,
    seed: replay.seed,
    commands: getPlayerCommands(replay),
    isForfeit: !isSandbox(replay.level) && isForfeit(replay),
    outcome: world.outcome,
    tick: world.waveRunning ? world.tick : null,
  });
}
