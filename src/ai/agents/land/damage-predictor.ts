import { CREEPS, SHIELD_DELAY_SECONDS, SHIELD_FILL_SECONDS } from "../../../sim/content/creeps.ts";
import { ALL_STATS, BEAM_RAMP_SECONDS } from "../../../sim/content/towers.ts";
import { SECONDS_PER_TICK } from "../../../sim/world/time.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { STRETCH, type Stretches } from "./stretches.ts";
import {
  computeChilledSpeed,
  computeHitDamage,
  integrateBeamRamp,
  rechargeShield,
} from "../../../sim/combat/formulas.ts";

const { LENGTH, PIERCE_DPS, BLAST_DPS, OPENING_PIERCE, OPENING_BLAST, BEAM_DPS } = STRETCH;
const { CHILL, CHILL_SECONDS, POISON_DPS, POISON_SECONDS, SIZE: STRETCH_SIZE } = STRETCH;

// The fields of a predicted creep's state.
const LIFE = 0;
const WALKED = 1;
const SHIELD = 2;
const CALM_SECONDS = 3;
const ACTIVE_CHILL = 4;
const CHILL_LEFT = 5;
const ACTIVE_POISON_DPS = 6;
const POISON_LEFT = 7;
const ACTIVE_BEAM_DPS = 8;
const BEAM_HEAT = 9;
export const STATE = { LIFE, WALKED, SHIELD, SIZE: 10 } as const;

const MAX_CHILL = Math.max(...ALL_STATS.map(({ chill }) => chill));

/**
 * Predicts what a leg does to one creep. It is damage.ts in closed form: each stretch takes one step,
 * however many ticks the creep would spend on it. Life goes on falling below 0, to measure overkill.
 */
export class DamagePredictor {
  private readonly speed: number;
  private readonly takesPierce: number;
  private readonly takesBlast: number;
  private readonly takesPoison: number;
  private readonly takesBeam: number;
  private readonly takesChill: number;
  private readonly fullShield: number;

  constructor(creep: Creep) {
    const { cellsPerSecond, takes, shieldShare } = CREEPS[creep.type];
    this.speed = cellsPerSecond;
    this.takesPierce = takes.pierce;
    this.takesBlast = takes.blast;
    this.takesPoison = takes.poison;
    this.takesBeam = takes.beam;
    this.takesChill = takes.chill;
    this.fullShield = creep.fullLife * shieldShare;
  }

  static captureState(creep: Creep, state: Float64Array): void {
    state[LIFE] = creep.life;
    state[WALKED] = creep.walked;
    state[SHIELD] = creep.shield;
    state[CALM_SECONDS] = creep.calmSeconds;
    state[ACTIVE_CHILL] = creep.chill;
    state[CHILL_LEFT] = creep.chillTicks * SECONDS_PER_TICK;
    state[ACTIVE_POISON_DPS] = creep.poisonDps;
    state[POISON_LEFT] = creep.poisonTicks * SECONDS_PER_TICK;
    state[ACTIVE_BEAM_DPS] = creep.beamDps;
    state[BEAM_HEAT] = creep.beamHeat;
  }

  /**
   * Advances the state at offset `source` of `states` along the open `leg`, and writes the result at offset `target`.
   */
  simulateLeg(states: Float64Array, source: number, target: number, stretches: Stretches, leg: number): void {
    const { speed, fullShield } = this;
    const { pool } = stretches;
    let life = states[source + LIFE];
    let shield = states[source + SHIELD];
    let calmSeconds = states[source + CALM_SECONDS];
    let chill = states[source + ACTIVE_CHILL];
    let chillLeft = states[source + CHILL_LEFT];
    let poisonDps = states[source + ACTIVE_POISON_DPS];
    let poisonLeft = states[source + POISON_LEFT];
    let beamDps = states[source + ACTIVE_BEAM_DPS];
    let heat = states[source + BEAM_HEAT];

    for (let offset = stretches.begin[leg], end = stretches.end[leg]; offset < end; offset += STRETCH_SIZE) {
      // The time spent on the stretch. An earlier chill may expire partway.
      const length = pool[offset + LENGTH];
      const stretchChill = pool[offset + CHILL];
      if (stretchChill > chill) chill = stretchChill;
      let seconds = length / computeChilledSpeed(speed, chill, this.takesChill);
      if (stretchChill > 0) chillLeft = Math.max(chillLeft - seconds, pool[offset + CHILL_SECONDS]);
      else if (seconds < chillLeft) chillLeft -= seconds;
      else if (chill > 0) {
        seconds = length / speed + chillLeft * (chill * this.takesChill);
        chill = chillLeft = 0;
      }

      // Poison bypasses the shield.
      const stretchPoisonDps = pool[offset + POISON_DPS];
      if (stretchPoisonDps > 0) {
        if (stretchPoisonDps > poisonDps) poisonDps = stretchPoisonDps;
        life -= poisonDps * this.takesPoison * seconds;
        poisonLeft = pool[offset + POISON_SECONDS];
      } else if (poisonLeft > seconds) {
        life -= poisonDps * this.takesPoison * seconds;
        poisonLeft -= seconds;
      } else if (poisonDps > 0) {
        life -= poisonDps * this.takesPoison * poisonLeft;
        poisonDps = poisonLeft = 0;
      }

      let damage =
        (pool[offset + PIERCE_DPS] * seconds + pool[offset + OPENING_PIERCE]) * this.takesPierce +
        (pool[offset + BLAST_DPS] * seconds + pool[offset + OPENING_BLAST]) * this.takesBlast;

      // All beams share one mean heat, which a newly entered, cold beam dilutes.
      const stretchBeamDps = pool[offset + BEAM_DPS];
      if (stretchBeamDps > 0) {
        if (stretchBeamDps > beamDps) heat *= beamDps / stretchBeamDps;
        const rampSeconds = Math.min(seconds, (1 - heat) * BEAM_RAMP_SECONDS);
        const heatGain = rampSeconds / BEAM_RAMP_SECONDS;
        const heatSeconds = rampSeconds * (heat + heatGain / 2) + (seconds - rampSeconds);
        damage += stretchBeamDps * this.takesBeam * integrateBeamRamp(seconds, heatSeconds);
        heat += heatGain;
      }
      beamDps = stretchBeamDps;

      if (fullShield === 0) life -= damage;
      else if (damage > 0) {
        const absorbed = Math.min(shield, damage);
        shield -= absorbed;
        life -= damage - absorbed;
        calmSeconds = 0;
      } else {
        const chargeSeconds = Math.max(0, calmSeconds + seconds - SHIELD_DELAY_SECONDS);
        shield = rechargeShield(shield, fullShield, 1, chargeSeconds);
        calmSeconds += seconds - chargeSeconds;
      }
    }

    states[target + WALKED] = states[source + WALKED] + stretches.lengths[leg];
    states[target + LIFE] = life;
    states[target + SHIELD] = shield;
    states[target + CALM_SECONDS] = calmSeconds;
    states[target + ACTIVE_CHILL] = chill;
    states[target + CHILL_LEFT] = chillLeft;
    states[target + ACTIVE_POISON_DPS] = poisonDps;
    states[target + POISON_LEFT] = poisonLeft;
    states[target + ACTIVE_BEAM_DPS] = beamDps;
    states[target + BEAM_HEAT] = heat;
  }

  /**
   * A lower bound on the loss of life plus shield on `leg`, for any initial state: no effect lingers, beams stay at
   * heat 0, and the shield charges for the maximum time. Charging can make the result negative.
   */
  computeMinDamage(stretches: Stretches, leg: number): number {
    const { pool } = stretches;
    const maxChargePerCell =
      this.fullShield / SHIELD_FILL_SECONDS / computeChilledSpeed(this.speed, MAX_CHILL, this.takesChill);
    let minDamage = 0;
    for (let offset = stretches.begin[leg]; offset < stretches.end[leg]; offset += STRETCH_SIZE) {
      const length = pool[offset + LENGTH];
      const seconds = length / computeChilledSpeed(this.speed, pool[offset + CHILL], this.takesChill);
      const pierceDps = pool[offset + PIERCE_DPS];
      const blastDps = pool[offset + BLAST_DPS];
      const dps = computeHitDamage(
        pierceDps,
        this.takesPierce,
        blastDps,
        this.takesBlast,
        pool[offset + BEAM_DPS],
        this.takesBeam,
      );
      minDamage += (dps + pool[offset + POISON_DPS] * this.takesPoison) * seconds;
      minDamage +=
        pool[offset + OPENING_PIERCE] * this.takesPierce + pool[offset + OPENING_BLAST] * this.takesBlast;
      if (dps === 0) minDamage -= Math.min(this.fullShield, length * maxChargePerCell);
    }
    return minDamage;
  }
}
