// The towers and enemies that a player meets for the first time in a level.
import type { CreepType } from "../../sim/content/creeps.ts";
import type { TowerType } from "../../sim/content/towers.ts";
import { type Level, getOfferedTowers } from "../../sim/world/level.ts";

export interface NewContent {
  readonly towers: readonly TowerType[];
  /** Each new enemy, with the wave that first brings it, counted from 1. */
  readonly creeps: ReadonlyMap<CreepType, number>;
}

export const NO_NEW_CONTENT: NewContent = { towers: [], creeps: new Map() };

export function findNewContent(level: Level, earlierLevels: readonly Level[]): NewContent {
  const knownTowers = new Set(earlierLevels.flatMap(getOfferedTowers));
  const knownCreeps = new Set(
    earlierLevels.flatMap(({ waves }) => waves.flatMap(({ groups }) => groups.map(({ creep }) => creep))),
  );
  const creeps = new Map<CreepType, number>();
  for (const [waveIndex, { groups }] of level.waves.entries())
    for (const { creep } of groups)
      if (!knownCreeps.has(creep) && !creeps.has(creep)) creeps.set(creep, waveIndex + 1);
  return { towers: getOfferedTowers(level).filter((type) => !knownTowers.has(type)), creeps };
}

export function getNewCreepTypes({ creeps }: NewContent, wave: number): CreepType[] {
  return [...creeps].flatMap(([type, firstWave]) => (firstWave === wave ? type : []));
}
