// What orders a squad can be given.
import type { Lane } from "../world/level.ts";
import { TICKS_PER_SECOND } from "../world/time.ts";
import type { Orders, Squad } from "./state.ts";

export const FORMATIONS = ["closed", "tight", "listed", "loose"] as const;
export type Formation = (typeof FORMATIONS)[number];

/** Waits are planned in steps of a quarter of a second. */
export const STEP_TICKS = 15;
export const MAX_DELAY_TICKS = 6 * TICKS_PER_SECOND;
export const MAX_HALT_TICKS = 4 * TICKS_PER_SECOND;
export const MAX_PAUSE_TICKS = 3 * TICKS_PER_SECOND;
/** All of a squad's halts and pauses together. */
export const MAX_WAIT_TICKS = 8 * TICKS_PER_SECOND;
const CLOSED_SPACING_TICKS = 9;
const LOOSE_EXTRA_TICKS = 20;

/** How many timing genes a strain stores. The rules never read them: see ai/wave-search/timing-genes.ts. */
export const TIMING_GENE_COUNT = 5;

/** Orders with the level's own timing: no delay, no halt and the listed spacing. */
export function createDefaultOrders(route: readonly number[]): Orders {
  return { route, delayTicks: 0, formation: FORMATIONS.indexOf("listed"), haltLine: 0, haltTicks: 0 };
}

/** When one of a squad's creeps enters, counted from the wave's start. */
export function computeEntryTick(
  { dueTick, spacingTicks }: Squad,
  delayTicks: number,
  formation: number,
  memberIndex: number,
): number {
  return (
    dueTick + delayTicks + Math.round(memberIndex * getFormationSpacing(FORMATIONS[formation], spacingTicks))
  );
}

function getFormationSpacing(formation: Formation, listedTicks: number): number {
  const closedTicks = Math.min(listedTicks, CLOSED_SPACING_TICKS);
  switch (formation) {
    case "closed":
      return closedTicks;
    case "tight":
      return Math.max(closedTicks, listedTicks / 2);
    case "listed":
      return listedTicks;
    case "loose":
      return listedTicks + Math.min(listedTicks, LOOSE_EXTRA_TICKS);
  }
}

/** Whether the orders name one waypoint of each of the lane's lines, and halt at one of those lines. */
export function areOrdersWithinLane({ route, haltLine }: Orders, { lines }: Lane): boolean {
  return (
    route.length === lines.length &&
    route.every((gene, line) => gene < lines[line].length) &&
    haltLine < Math.max(1, lines.length)
  );
}
