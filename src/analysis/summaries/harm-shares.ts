// The harms of a tower, and each harm's share of a defence.
import { createHazard, isKnownWeapon, estimateTypicalDps } from "../../ai/agents/hazards.ts";
import { CREEPS, type Harm, HARMS } from "../../sim/content/creeps.ts";
import { getTowerStats, type TowerForm, TOWERS } from "../../sim/content/towers.ts";
import type { Level } from "../../sim/world/level.ts";
import type { Tower } from "../../sim/world/world.ts";

export type HarmShares = Readonly<Record<Harm, number>>;

/** Creeps cluster, so a splash or an arc is assumed to hit this many. */
const AREA_TARGET_COUNT = 2;

const mapHarms = (getValue: (harm: Harm) => number): HarmShares =>
  Object.fromEntries(HARMS.map((harm) => [harm, getValue(harm)])) as HarmShares;

/** Empty for a decoy. */
export function getTowerHarms(form: TowerForm): Harm[] {
  const { pierceDamage, blastDamage, poisonDps, beamDps, arcDamage, chill } = getTowerStats(form);
  const amounts = {
    pierce: pierceDamage,
    blast: blastDamage,
    poison: poisonDps,
    beam: beamDps + arcDamage,
    chill,
  };
  return TOWERS[form.type].isDecoy ? [] : HARMS.filter((harm) => amounts[harm] > 0);
}

/**
 * Each harm's share of the towers' damage per second, as the enemy knows it: including unexposed decoys, excluding
 * undiscovered mines. Tower positions are ignored. All shares are 0 if no tower does damage.
 */
export function computeHarmShares(level: Level, towers: readonly Tower[]): HarmShares {
  const weapons = towers.filter(isKnownWeapon).map((tower) => {
    const { splashCells, arcDamage } = getTowerStats(tower);
    return {
      hazard: createHazard(level, tower),
      targetCount: splashCells > 0 || arcDamage > 0 ? AREA_TARGET_COUNT : 1,
    };
  });
  const dps = mapHarms((harm) => {
    const singleHarmRow = { ...CREEPS.grunt, takes: mapHarms((otherHarm) => Number(otherHarm === harm)) };
    return weapons.reduce(
      (sum, { hazard, targetCount }) => sum + targetCount * estimateTypicalDps(hazard, singleHarmRow),
      0,
    );
  });
  const totalDps = HARMS.reduce((sum, harm) => sum + dps[harm], 0);
  return mapHarms((harm) => dps[harm] / (totalDps || 1));
}
