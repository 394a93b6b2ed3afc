import type { RerunResult } from "../../../analysis/compare/rerun.ts";
import { getStageKind, getStageWave, type WaveTime } from "../../../analysis/compare/wave-clock.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { isSandbox, type Level } from "../../../sim/world/level.ts";
import { formatClock, formatInteger } from "../format.ts";

export const SIDES = [
  { name: "A", colour: PALETTE.gold },
  { name: "B", colour: PALETTE.ice },
] as const;

export type Side = (typeof SIDES)[number];

/** A side whose game has been played. */
export type PlayedSide = Side & { readonly game: RerunResult };

/** The two measures of a tick's planning cost. Time depends on the machine, and work does not. */
export const COSTS = {
  planningMs: { name: "Time", unit: "ms" },
  work: { name: "Work", unit: "work" },
} as const;
export type Cost = keyof typeof COSTS;

const SHORT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const formatCost = (value: number, cost: Cost): string =>
  cost === "work" ? SHORT_NUMBER.format(value) : value < 100 ? value.toFixed(2) : formatInteger(value);

/** The cost of each tick with `work > 0`. Idle ticks would dominate the statistics. */
export function collectBusyTickCosts({ series }: RerunResult, cost: Cost): number[] {
  return Array.from(series[cost].filter((_, tick) => series.work[tick] > 0));
}

/** Formats a time such as "Wave 3, 0:12", counted from the end of the wave's muster. */
export function describeTime(level: Level, { stage, ticks }: WaveTime): string {
  if (isSandbox(level)) return formatClock(ticks);
  const wave = getStageWave(stage);
  return {
    break: `Before wave ${wave}`,
    muster: `Wave ${wave}, muster`,
    attack: `Wave ${wave}, ${formatClock(ticks)}`,
  }[getStageKind(stage)];
}
