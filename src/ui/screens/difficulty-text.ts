import { formatCount } from "../../formats/plural.ts";
import { applyDifficulty, DIFFICULTIES, type Difficulty } from "../../levels/campaign/campaign.ts";
import type { Level } from "../../sim/world/level.ts";

/** Describes the effect of `difficulty` on `level`: creep life, `searchEffort` and `traitPurse`. */
export function describeDifficulty(level: Level, difficulty: Difficulty): string {
  const { life, searchEffort } = DIFFICULTIES[difficulty];
  const { traitPurse } = applyDifficulty(level, difficulty);
  const formatPercent = (fraction: number): string => `${Math.round(100 * fraction)}%`;
  const lifeText =
    life === 1
      ? "their usual life"
      : `${formatPercent(Math.abs(life - 1))} ${life < 1 ? "less" : "more"} life`;
  const effortText =
    searchEffort === 1
      ? "think hard"
      : searchEffort < 1
        ? `think only ${formatPercent(searchEffort)} as hard`
        : `think ${searchEffort === 2 ? "twice" : `${searchEffort} times`} as hard`;
  const traitsText = traitPurse
    ? `Their strains have ${formatCount(traitPurse, "rank")} of armour traits to share.`
    : "They breed no traits here.";
  return `Enemies have ${lifeText}, and ${effortText} about each wave's plan. ${traitsText}`;
}
