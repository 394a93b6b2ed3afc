import { getTowerStats, type TowerForm, TOWERS } from "../../sim/content/towers.ts";

/**
 * A copy of a tower's stats. The stat rows are built by spreading, which gives them many hidden classes, and
 * monomorphic property access is faster.
 */
export class Weapon {
  readonly cooldownTicks: number;
  readonly pierceDamage: number;
  readonly blastDamage: number;
  readonly splashSquared: number;
  readonly chill: number;
  readonly poisonDps: number;
  readonly lingerTicks: number;
  readonly beamDps: number;
  readonly arcDamage: number;
  readonly cures: boolean;

  constructor(form: TowerForm) {
    const stats = getTowerStats(form);
    this.cooldownTicks = stats.cooldownTicks | 0;
    this.pierceDamage = stats.pierceDamage;
    this.blastDamage = stats.blastDamage;
    this.splashSquared = stats.splashCells * stats.splashCells;
    this.chill = stats.chill;
    this.poisonDps = stats.poisonDps;
    this.lingerTicks = stats.lingerTicks | 0;
    this.beamDps = stats.beamDps;
    this.arcDamage = stats.arcDamage;
    this.cures = TOWERS[form.type].cures === true;
  }
}
