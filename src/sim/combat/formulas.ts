// Formulas shared by the rules, the rollout and the damage predictor. Parameters are numbers only, so that V8 inlines
// each function without polymorphic property loads. The order of operations is part of the rules: it sets the rounding.
import { SHIELD_FILL_SECONDS } from "../content/creeps.ts";
import {
  ALREADY_POISONED_RANK,
  BEAM_PEAK,
  BEAM_RAMP_SECONDS,
  BOAT_ARC_COSINE,
  MAX_ARCS,
} from "../content/towers.ts";
import { SECONDS_PER_TICK } from "../world/time.ts";

export const HEAT_PER_TICK = SECONDS_PER_TICK / BEAM_RAMP_SECONDS;

/** Total damage after armour. Each `takes` parameter is the share of that damage type which the creep takes. */
export function computeHitDamage(
  pierce: number,
  takesPierce: number,
  blast: number,
  takesBlast: number,
  beam: number,
  takesBeam: number,
): number {
  return pierce * takesPierce + blast * takesBlast + beam * takesBeam;
}

/** Beam damage to each of the `targetCount` creeps that one pulse hits. */
export function computeArcDamage(arcDamage: number, targetCount: number): number {
  return arcDamage * Math.min(MAX_ARCS, targetCount);
}

/** A beam's heat, from 0 to 1, after `ticks` more on one creep. */
export function advanceBeamHeat(heat: number, ticks: number): number {
  return Math.min(1, heat + HEAT_PER_TICK * ticks);
}

/** A beam's damage over `duration`, in units of its cold rate. `heatIntegral` is its mean heat × `duration`. */
export function integrateBeamRamp(duration: number, heatIntegral: number): number {
  return duration + (BEAM_PEAK - 1) * heatIntegral;
}

/** The shield after it has charged for `stepCount` steps of `stepSeconds`. */
export function rechargeShield(
  shield: number,
  fullShield: number,
  stepCount: number,
  stepSeconds: number,
): number {
  return Math.min(fullShield, shield + (stepCount * fullShield * stepSeconds) / SHIELD_FILL_SECONDS);
}

export function computeChilledSpeed(speed: number, chill: number, takesChill: number): number {
  return speed * (1 - chill * takesChill);
}

/** Added to a target's rank, so that a poison tower prefers creeps with at most half of its dose left. */
export function computePoisonRank(poisonDps: number, lingerTicks: number, poisonTicksLeft: number): number {
  return poisonDps > 0 && poisonTicksLeft > lingerTicks / 2 ? ALREADY_POISONED_RANK : 0;
}

/** Whether the offset (`dx`, `dy`) from a boat is inside the arc of its guns. */
export function isInBoatArc(dx: number, dy: number, headingX: number, headingY: number): boolean {
  return dx * headingX + dy * headingY >= BOAT_ARC_COSINE * Math.sqrt(dx * dx + dy * dy);
}
