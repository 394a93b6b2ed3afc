// How a squad's orders are written as the wave planner's genes.
import { clamp } from "../../planners/core/clamp.ts";
import type { SquadPlan, Strain, WaveSquad } from "../../planners/waves/problem.ts";
import {
  type Formation,
  FORMATIONS,
  MAX_DELAY_TICKS,
  MAX_HALT_TICKS,
  MAX_PAUSE_TICKS,
  TIMING_GENE_COUNT,
  STEP_TICKS,
} from "../../sim/waves/orders.ts";
import type { Orders, Squad } from "../../sim/waves/state.ts";

// The timing genes. A departure is counted from the wave's start, and not from when the squad was due,
// so that squads which share the gene leave together. A pause stops a squad where it stands.
const DEPARTURE = 0;
const FORMATION = 1;
const HALT_LINE = 2;
const HALT = 3;
const PAUSE = 4;
/** In a search with traits, one more gene follows: 0 for none, or else a 1-based index into `SearchSetup.traits`. */
const TRAIT = TIMING_GENE_COUNT;

const getDueStep = (squad: Squad): number => Math.round(squad.dueTick / STEP_TICKS);

/** The timing genes of these orders, with no pause. */
export function encodeTiming(squad: Squad, { delayTicks, formation, haltLine, haltTicks }: Orders): number[] {
  return [getDueStep(squad) + delayTicks / STEP_TICKS, formation, haltLine, haltTicks / STEP_TICKS, 0];
}

/** The same timing, in the closest formation. */
export function withClosedFormation(timing: readonly number[]): number[] {
  return timing.with(FORMATION, FORMATIONS.indexOf("closed"));
}

/** Strain timing genes with the formation of `timing`, and null for every other gene. */
export function extractFormationGenes(timing: Int32Array): (number | null)[] {
  return Array.from({ length: TIMING_GENE_COUNT }, (_, gene) => (gene === FORMATION ? timing[gene] : null));
}

export const stripTraitGene = <Gene>(timing: readonly Gene[]): Gene[] => timing.slice(0, TIMING_GENE_COUNT);
export const withTraitGene = <Gene>(timing: readonly Gene[], trait: Gene): Gene[] => [
  ...stripTraitGene(timing),
  trait,
];

// A rollout reads the genes through these functions, to avoid allocating an `Orders` for every plan.
export const decodeDelayTicks = (squad: Squad, timing: Int32Array): number =>
  (timing[DEPARTURE] - getDueStep(squad)) * STEP_TICKS;
export const decodeFormation = (timing: Int32Array): number => timing[FORMATION];
export const decodeHaltLine = (timing: Int32Array): number => timing[HALT_LINE];
export const decodeHaltTicks = (timing: Int32Array): number => timing[HALT] * STEP_TICKS;
export const getTraitGene = (timing: Int32Array): number => (timing.length > TRAIT ? timing[TRAIT] : 0);
export const decodePauseTicks = (timing: Int32Array): number => timing[PAUSE] * STEP_TICKS;

/** Decodes a strain's timing genes. A value is null where the strain does not override its host's gene. */
export function decodeStrainTiming({ timing }: Pick<Strain, "timing">): {
  departureTicks: number | null;
  formation: Formation | null;
  haltTicks: number | null;
  pauseTicks: number | null;
} {
  const decodeTicks = (gene: number): number | null =>
    typeof timing[gene] === "number" ? timing[gene] * STEP_TICKS : null;
  return {
    departureTicks: decodeTicks(DEPARTURE),
    formation: FORMATIONS[timing[FORMATION] ?? -1] ?? null,
    haltTicks: decodeTicks(HALT),
    pauseTicks: decodeTicks(PAUSE),
  };
}

export function decodeOrders(squad: Squad, { route, timing }: SquadPlan): Orders {
  return {
    route: [...route],
    delayTicks: decodeDelayTicks(squad, timing),
    formation: decodeFormation(timing),
    haltLine: decodeHaltLine(timing),
    haltTicks: decodeHaltTicks(timing),
  };
}

/**
 * The values that each timing gene may take.
 * @param earliestEntry Null if the squad has begun to enter by the time the plan takes effect. Otherwise that time,
 * counted from the wave's start.
 */
export function computeTimingRanges(
  squad: Squad,
  earliestEntry: number | null,
  firstLine: number,
): NonNullable<WaveSquad["timing"]> {
  const ranges = encodeTiming(squad, squad.orders).map((value): [number, number] => [value, value]);
  if (earliestEntry === null)
    ranges[PAUSE][1] = Math.floor(Math.min(MAX_PAUSE_TICKS, squad.waitLeftTicks) / STEP_TICKS);
  else {
    const minDelay = Math.ceil(clamp(earliestEntry - squad.dueTick, 0, MAX_DELAY_TICKS) / STEP_TICKS);
    ranges[DEPARTURE] = [getDueStep(squad) + minDelay, getDueStep(squad) + MAX_DELAY_TICKS / STEP_TICKS];
    if (squad.count > 1) ranges[FORMATION] = [0, FORMATIONS.length - 1];
  }
  const lastLine = squad.orders.route.length - 1;
  if (firstLine <= lastLine && squad.waitLeftTicks > 0) {
    ranges[HALT_LINE] = [Math.min(firstLine, squad.orders.haltLine), lastLine];
    ranges[HALT] = [0, MAX_HALT_TICKS / STEP_TICKS];
  }
  return ranges;
}
