// The wave planner's part of the world, as plain data. A world has none of it unless its level or tuning asks for the planner.
import type { CreepType } from "../content/creeps.ts";
import type { Trait } from "../content/traits.ts";

/** What a squad has been told to do. */
export interface Orders {
  /** The waypoint to take on each line, as a gene. Empty on a lane without lines, where each creep plans its own route. */
  readonly route: readonly number[];
  /** The delay of its first creep's entry after `dueTick`. */
  readonly delayTicks: number;
  /** An index into `FORMATIONS`, which sets the time from one creep to the next. */
  readonly formation: number;
  /** Its creeps halt at their waypoint on this line, until `haltTicks` after the first of them got there. */
  readonly haltLine: number;
  readonly haltTicks: number;
}

/** Creeps of one type that follow one set of orders. Each group of a wave is cut into a few squads. */
export interface Squad {
  readonly type: CreepType;
  readonly lane: number;
  readonly count: number;
  /** Each creep's full life, before a trait's cost. */
  readonly life: number;
  /** The level's entry tick for its first creep, relative to the wave's `startTick`, and the interval between creeps. */
  readonly dueTick: number;
  readonly spacingTicks: number;
  /** Replaced, never changed in place. */
  orders: Orders;
  /** The tick at which its halt ends, or 0 if none of its creeps has got there yet. */
  haltEndTick: number;
  /** The remaining ticks for which it may halt or pause. This bound guarantees that every wave ends. */
  waitLeftTicks: number;
  /** The id of the strain that it carries, or 0. The strain may have died since. */
  strain: number;
  /** Its strain's trait, which is fixed once the wave has set out. */
  trait?: Trait;
  /** How many of its creeps a tower has cured, and whether a queen's death has cured them all. */
  curedCount?: number;
  isCured?: boolean;
  livesTaken: number;
  /** What its creeps have scored so far, and what they were expected to score on their own best routes. */
  score: number;
  baselineScore: number;
}

/** The squads of the running wave or, between waves, of the last one. Waves that are called early join it. */
export interface Assault {
  /** Set while the wave waits at its starts for its opening plan. */
  isMustering: boolean;
  /** The tick at which the latest wave's first creeps may enter. */
  startTick: number;
  /** How many more searches are due because of changes to the defence. */
  replansDue: number;
  /** A creep or an arrival names its squad by its index here. */
  squads: Squad[];
  /** Set until the next wave's traits have been bred. */
  isBreedingDue?: boolean;
  /** The next wave's traits, once bred. They replace the living ones when this wave ends or the next is called. */
  bred?: readonly BredTrait[];
  /** The strains that have died since the assault began. Replaced, never changed in place. */
  deaths?: readonly StrainDeath[];
}

/** What a strain writes into its hosts' plans. The rules store these for the planners, and never act on them. */
export interface StrainGenes {
  readonly lane: number;
  /** `route` holds a gene for each line from this one on. */
  readonly line: number;
  readonly route: readonly number[];
  /** Null where the host keeps its own gene. */
  readonly timing: readonly (number | null)[];
}

export interface BredTrait extends StrainGenes {
  readonly trait: Trait;
  /** The id of the strain that had this trait before, at any rank, or 0. */
  readonly parent: number;
}

/**
 * In order: its infectability reached 0, a new strain replaced it, breeding preferred other traits, towers cured half
 * of its hosts, or its queen died.
 */
export const DEATH_CAUSES = ["failed", "displaced", "outbred", "cured", "queen"] as const;

export interface StrainDeath {
  readonly strain: LivingStrain;
  readonly cause: (typeof DEATH_CAUSES)[number];
  /** Counted from 1. */
  readonly wave: number;
}

/** A strain that some squad has carried. It lives on from wave to wave until its infectability is 0. */
export interface LivingStrain extends StrainGenes {
  readonly id: number;
  /** Its chance to infect, in percent. */
  readonly infectability: number;
  /** The index of its appearance, below `MAX_STRAINS`. Unique among living strains. */
  readonly look: number;
  /** The wave in which it first appeared, counted from 1. */
  readonly bornWave: number;
  /** Every host has this trait, and no other squad does. */
  readonly trait?: Trait;
}

export const MAX_STRAINS = 8;
