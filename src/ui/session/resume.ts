// Creates a `PlayerSession` from a saved game or a checkpoint.
import type { SavedGame } from "../../formats/saves/game-file.ts";
import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import { Match } from "../../match/loop/match.ts";
import { PlayerSession } from "../../match/session/player-session.ts";
import { MAX_BUDGET_MS, MIN_BUDGET_MS } from "../../sim/world/time.ts";

/** Restores the budget of `match`. The governor is reset, since this may be another machine. */
function createSession(match: Match): PlayerSession {
  const budgetMs = match.isPinned ? null : Math.max(MIN_BUDGET_MS, Math.min(MAX_BUDGET_MS, match.budgetMs));
  // Saves from the first release record no `budgetMs`, so they get the level's initial budget.
  const isRecorded = match.toReplay().commands.some((command) => "budgetMs" in command);
  if (!isRecorded) match.setBudget(null);
  const session = new PlayerSession(match.sim.level, match);
  if (isRecorded) match.setBudget(budgetMs);
  return session;
}

/** An unfinished game resumes paused, so that the player can review the field first. */
export function resumeSession({ replay, world, fatalCreepId }: SavedGame): PlayerSession {
  const session = createSession(Match.resume(replay, world));
  session.match.fatalCreepId = fatalCreepId;
  session.loop.paused = world.outcome === "unfinished";
  return session;
}

export function rewindSession(previous: PlayerSession, { world, command }: Checkpoint): PlayerSession {
  const session = createSession(Match.resume(previous.match.toReplay(), world, command));
  session.copyViewFrom(previous);
  // `waveRunning` is true only at the checkpoint of an early call. Creeps are then on the field, so pause.
  session.loop.paused = world.waveRunning;
  return session;
}
