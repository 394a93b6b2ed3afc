// The effects of towers on a creep. The rollout and the damage predictor in ai/ model the same effects.
import { SHIELD_DELAY_SECONDS } from "../content/creeps.ts";
import type { TowerStats } from "../content/towers.ts";
import { getCreepRow } from "../content/traits.ts";
import { SECONDS_PER_TICK } from "../world/time.ts";
import type { Creep } from "../world/world.ts";
import { computeArcDamage, computeHitDamage, integrateBeamRamp, rechargeShield } from "./formulas.ts";

/**
 * `chill` and `poisonDps` do not stack: a hit keeps the maximum, and renews the duration.
 * @param targetCount How many creeps the same pulse hits.
 */
export function applyHit(creep: Creep, stats: TowerStats, targetCount: number = 1): void {
  const { takes } = getCreepRow(creep);
  const { pierceDamage, blastDamage } = stats;
  const arcDamage = computeArcDamage(stats.arcDamage, targetCount);
  applyDamage(
    creep,
    computeHitDamage(pierceDamage, takes.pierce, blastDamage, takes.blast, arcDamage, takes.beam),
  );
  if (stats.chill > 0) {
    creep.chill = Math.max(creep.chill, stats.chill);
    creep.chillTicks = Math.max(creep.chillTicks, stats.lingerTicks);
  }
  if (stats.poisonDps > 0) {
    creep.poisonDps = Math.max(creep.poisonDps, stats.poisonDps);
    creep.poisonTicks = Math.max(creep.poisonTicks, stats.lingerTicks);
  }
}

/** One tick of one beam. */
export function applyBeam(creep: Creep, beamDps: number, heat: number): void {
  const dps = beamDps * integrateBeamRamp(1, heat);
  applyDamage(creep, dps * getCreepRow(creep).takes.beam * SECONDS_PER_TICK);
  creep.beamHeat = (creep.beamHeat * creep.beamDps + heat * beamDps) / (creep.beamDps + beamDps);
  creep.beamDps += beamDps;
}

/** Advances the chill, poison and shield of `creep` by one tick. Runs before the towers fire. */
export function advanceEffects(creep: Creep): void {
  const row = getCreepRow(creep);
  creep.beamDps = 0;
  creep.beamHeat = 0;
  if (creep.chillTicks > 0 && --creep.chillTicks === 0) creep.chill = 0;
  if (creep.poisonTicks > 0) {
    creep.life -= creep.poisonDps * row.takes.poison * SECONDS_PER_TICK;
    if (--creep.poisonTicks === 0) creep.poisonDps = 0;
  }
  if (creep.calmSeconds < SHIELD_DELAY_SECONDS) {
    creep.calmSeconds = Math.min(SHIELD_DELAY_SECONDS, creep.calmSeconds + SECONDS_PER_TICK);
  } else {
    creep.shield = rechargeShield(creep.shield, creep.fullLife * row.shieldShare, 1, SECONDS_PER_TICK);
  }
}

function applyDamage(creep: Creep, damage: number): void {
  if (damage === 0) return;
  const absorbed = Math.min(creep.shield, damage);
  creep.shield -= absorbed;
  creep.life -= damage - absorbed;
  creep.calmSeconds = 0;
}
