import { type Progress, PROGRESS_FORMAT } from "../../formats/saves/progress-file.ts";
import { CAMPAIGN } from "./campaign.ts";

export type LevelId = (typeof CAMPAIGN)[number];

/**
 * These pairs were adjacent in the first release. Winning the value also unlocks the key, so old saves keep their
 * unlocked levels.
 */
const SHORTCUTS_FROM: Partial<Record<LevelId, LevelId>> = {
  "winding-road": "open-field",
  "two-lanes": "three-gates",
  "plague-road": "the-ravine",
};

/** Winning any of the returned levels unlocks `id`. The first is its predecessor in `CAMPAIGN`. */
export function getUnlockingLevels(id: LevelId): LevelId[] {
  return [CAMPAIGN[CAMPAIGN.indexOf(id) - 1], SHORTCUTS_FROM[id]].filter((levelId) => levelId !== undefined);
}

export function isUnlocked({ wins }: Progress, id: LevelId): boolean {
  const unlockingLevels = getUnlockingLevels(id);
  return (
    unlockingLevels.length === 0 ||
    wins.some((win) => [id, ...unlockingLevels].some((levelId) => levelId === win.id))
  );
}

export type Results = Partial<Pick<Progress, "wins" | "endless">>;

/**
 * Keeps the best result for each level or endless seed at each difficulty. Order and repetition change
 * nothing, so browser tabs may merge at any time.
 */
export function mergeProgress(...resultSets: readonly Results[]): Progress {
  const wins = resultSets.flatMap((results) => results.wins ?? []);
  const endless = resultSets.flatMap((results) => results.endless ?? []);
  return {
    format: PROGRESS_FORMAT,
    version: 1,
    wins: keepBestPerKey(wins, (win) => [`${win.difficulty} ${win.id}`, win.stars]),
    endless: keepBestPerKey(endless, (run) => [`${run.difficulty} ${run.seed}`, run.waves]),
  };
}

function keepBestPerKey<Result>(
  results: readonly Result[],
  getKeyAndScore: (result: Result) => [key: string, score: number],
): Result[] {
  const ascending = results.toSorted((a, b) => getKeyAndScore(a)[1] - getKeyAndScore(b)[1]);
  const best = new Map(ascending.map((result) => [getKeyAndScore(result)[0], result]));
  return [...best.keys()].sort().map((key) => best.get(key)!);
}
