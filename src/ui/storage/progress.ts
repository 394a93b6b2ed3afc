// Questions about saved progress and saved games: stars, records and descriptions.
import { formatCount } from "../../formats/plural.ts";
import type { Backup } from "../../formats/saves/backup-file.ts";
import type { SavedGame } from "../../formats/saves/game-file.ts";
import type { Progress } from "../../formats/saves/progress-file.ts";
import type { Difficulty } from "../../levels/campaign/campaign.ts";
import { isSandbox, type Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import type { AddedCounts } from "./save-store.ts";

/** The level ID of endless mode in URLs and saves. The seed determines the map. */
export const ENDLESS_ID = "endless";

export const DIFFICULTY_NAMES: Record<Difficulty, string> = { easy: "Easy", normal: "Normal", hard: "Hard" };

/** A replay stores no `Origin`, so this inspects only the level. */
export function isEndless({ name, waves }: Level): boolean {
  return waves.length === LIMITS.waves && /^Endless \d+$/.test(name);
}

/** The most stars at one difficulty, or at any. Null if the level has not been won. */
export function getBestStars({ wins }: Progress, id: string, difficulty?: Difficulty): number | null {
  const matchingWins = wins.filter(
    (win) => win.id === id && (difficulty ?? win.difficulty) === win.difficulty,
  );
  return matchingWins.length > 0 ? Math.max(...matchingWins.map(({ stars }) => stars)) : null;
}

/** The endless run that held the most waves at a difficulty: on the map of one seed, or on any map. */
export function findBestRun(
  { endless }: Progress,
  difficulty: Difficulty,
  seed?: number,
): Progress["endless"][number] | undefined {
  return endless
    .filter((run) => run.difficulty === difficulty && (seed ?? run.seed) === run.seed)
    .sort((a, b) => b.waves - a.waves)[0];
}

export function getBestWaveCount(progress: Progress, difficulty: Difficulty, seed: number): number {
  return findBestRun(progress, difficulty, seed)?.waves ?? 0;
}

export function describeGame({ replay: { level }, world, origin }: SavedGame): string {
  if (isSandbox(level)) return formatCount(world.towers.length, "tower");
  const wave = `wave ${world.wave + Number(!world.waveRunning)}${isEndless(level) ? "" : ` of ${level.waves.length}`}`;
  const state = { unfinished: wave, won: "won", lost: `fallen in wave ${world.wave}` }[world.outcome];
  return origin ? `${DIFFICULTY_NAMES[origin.difficulty]}, ${state}` : state;
}

/** What discarding a saved game would lose. */
export function describeLoss(game: SavedGame): string {
  return `${game.replay.level.name} (${describeGame(game)}) will be deleted, with its rewind points.`;
}

export function describeImport({ progress, games, drafts = [] }: Backup, added: AddedCounts): string {
  const skippedCount = games.length + drafts.length - added.gameCount - added.draftCount;
  return [
    `Imported the settings, ${formatCount(progress.wins.length, "win")} and ${formatCount(added.gameCount, "saved game")}.`,
    added.draftCount > 0 && `The editor has ${formatCount(added.draftCount, "draft")} from it.`,
    skippedCount > 0 && `${formatCount(skippedCount, "save was", "saves were")} here already.`,
  ]
    .filter(Boolean)
    .join(" ");
}
