import type { Replay } from "../../formats/saves/replay-file.ts";
import { isForfeit } from "../../match/replay/forfeit.ts";
import { clamp } from "../../planners/core/clamp.ts";
import { MAX_PURSE } from "../../sim/content/traits.ts";
import { type Land, type Level, MAX_SEARCH_EFFORT } from "../../sim/world/level.ts";
import type { World } from "../../sim/world/world.ts";

/** The campaign's chapters, each with the IDs of its levels, in order. */
export const CHAPTERS = [
  {
    name: "The Meadows",
    land: "meadow",
    levels: ["first-light", "open-field", "thick-skin", "winding-road"],
  },
  { name: "The Marsh", land: "marsh", levels: ["slow-poison", "three-gates", "false-front", "two-lanes"] },
  { name: "The Coast", land: "coast", levels: ["headlands", "two-fronts", "high-passes", "the-ravine"] },
  { name: "The Blight", land: "blight", levels: ["shield-wall", "plague-road", "last-stand", "the-hive"] },
] as const satisfies { name: string; land: Land; levels: string[] }[];

export const CAMPAIGN = CHAPTERS.flatMap(({ levels }) => levels);

/** `life` and `searchEffort` multiply creep life and wave planner work. `traitPurse` is added to the level's. */
export const DIFFICULTIES = {
  easy: { life: 0.7, searchEffort: 0.05, traitPurse: -1 },
  normal: { life: 1, searchEffort: 1, traitPurse: 0 },
  hard: { life: 1.3, searchEffort: 2, traitPurse: 1 },
} as const;
export type Difficulty = keyof typeof DIFFICULTIES;

export function applyDifficulty(level: Level, difficulty: Difficulty): Level {
  if (difficulty === "normal") return level;
  const { life, searchEffort, traitPurse } = DIFFICULTIES[difficulty];
  const waves = level.waves.map((wave) => ({
    ...wave,
    groups: wave.groups.map((group) => ({ ...group, toughness: group.toughness * life })),
  }));
  return {
    ...level,
    waves,
    searchEffort: Math.min(MAX_SEARCH_EFFORT, (level.searchEffort ?? 1) * searchEffort),
    // A non-zero `traitPurse` stays at least 1, since the level may exist to teach traits.
    ...(level.traitPurse && { traitPurse: clamp(level.traitPurse + traitPurse, 1, MAX_PURSE) }),
  };
}

/** The shares of its lives that a game must keep for two stars and for three. */
export const STAR_SHARES = [0.5, 0.9] as const;

/** A win earns from 1 to 3 stars, or none if the enemy's budget or planners were changed along the way. */
export function computeStars({ level, commands }: Pick<Replay, "level" | "commands">, world: World): number {
  if (world.outcome !== "won" || isForfeit({ commands })) return 0;
  return 1 + STAR_SHARES.filter((share) => world.lives >= share * level.lives).length;
}
