import type { CreepRow } from "../../sim/content/creeps.ts";
import { getTowerStats, TOWERS } from "../../sim/content/towers.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import type { Level } from "../../sim/world/level.ts";
import { SECONDS_PER_TICK } from "../../sim/world/time.ts";
import type { Boat, Tower } from "../../sim/world/world.ts";

/** A planner's model of a tower: a disc with constant damage rates, assuming that the tower has no other target. */
export interface Hazard {
  readonly x: number;
  readonly y: number;
  readonly rangeCells: number;
  readonly pierceDps: number;
  readonly blastDps: number;
  /** A waiting tower fires the moment a creep enters, which on average is worth half a shot more. */
  readonly openingPierce: number;
  readonly openingBlast: number;
  readonly chill: number;
  readonly poisonDps: number;
  /** How long chill or poison lasts after the creep leaves the disc. On average the last dose came half a cooldown before. */
  readonly lingerSeconds: number;
  readonly beamDps: number;
}

/** Whether the enemy believes that a tower can do harm. */
export function isKnownWeapon(tower: Tower): boolean {
  const { jams, isBuried, isDecoy } = TOWERS[tower.type];
  const appearsArmed = tower.isKnown ? !isDecoy : !isBuried;
  return !tower.sold && getTowerStats(tower).rangeCells > 0 && !jams && appearsArmed;
}

/** The planners' only source of tower data. They never read `World`, so a tower omitted here is hidden from them. */
export function listKnownHazards(level: Level, towers: readonly Tower[]): Hazard[] {
  return towers
    .filter((tower) => isKnownWeapon(tower) && !tower.boat)
    .map((tower) => createHazard(level, tower));
}

/** A harbour's boat at its current position. It damages only ships. */
export interface PatrolHazard extends Hazard, Pick<Boat, "headingX" | "headingY" | "beat"> {}

export function listKnownPatrols(level: Level, towers: readonly Tower[]): PatrolHazard[] {
  return towers.flatMap((tower) => {
    if (tower.sold || !tower.boat) return [];
    const { x, y, headingX, headingY, beat } = tower.boat;
    return { ...createHazard(level, tower), x, y, headingX, headingY, beat };
  });
}

/** Returns the towers and boats known to the enemy at the time of each call. */
export interface KnownHazards {
  getHazards(): readonly Hazard[];
  getPatrols(): readonly PatrolHazard[];
}

/** A beam's mean damage over a typical pass, as a multiple of its damage at heat 0. Only estimates use it. */
export const TYPICAL_BEAM_RAMP = 3;
/** Poison lasts about twice as long as a pass through the range. A chill of 1 is weighted as `CHILL_DPS`. */
const TYPICAL_POISON_FACTOR = 2;
const CHILL_DPS = 15;

/** Combines all effects of `hazard` into one damage rate, for planners that do not simulate. */
export function estimateTypicalDps(hazard: Hazard, { takes }: CreepRow): number {
  return (
    hazard.pierceDps * takes.pierce +
    hazard.blastDps * takes.blast +
    hazard.poisonDps * takes.poison * TYPICAL_POISON_FACTOR +
    hazard.beamDps * takes.beam * TYPICAL_BEAM_RAMP +
    hazard.chill * takes.chill * CHILL_DPS
  );
}

export function createHazard(level: Level, tower: Tower): Hazard {
  const stats = getTowerStats(tower);
  const cooldownSeconds = stats.cooldownTicks * SECONDS_PER_TICK;
  return {
    x: tower.cell[0] + 0.5,
    y: tower.cell[1] + 0.5,
    rangeCells: getTowerRange(level, tower),
    pierceDps: stats.pierceDamage / cooldownSeconds,
    blastDps: stats.blastDamage / cooldownSeconds,
    openingPierce: stats.pierceDamage / 2,
    openingBlast: stats.blastDamage / 2,
    chill: stats.chill,
    poisonDps: stats.poisonDps,
    lingerSeconds: Math.max(0, stats.lingerTicks * SECONDS_PER_TICK - cooldownSeconds / 2),
    // A lone creep takes one arc of each pulse. Modelling that as a beam is about right over a whole pass.
    beamDps: stats.beamDps + stats.arcDamage / cooldownSeconds / TYPICAL_BEAM_RAMP,
  };
}
