import { judgeClaims, filterTrials } from "./claims.ts";
import { LAYOUT_NAMES, type LayoutName } from "./layouts.ts";
import { formatSpread, type Spread, computeSpread } from "../statistics.ts";
import { isOptimal, RATES, type Rates, type Trial, type Variant, VARIANT_NAMES } from "./trials.ts";
import type { Claim } from "./verdict.ts";

/** One bar of the paper's Figure 8. */
export interface Summary {
  readonly variant: Variant;
  readonly runs: number;
  readonly fitness: Spread;
  /** The share of runs that found the exact optimum. */
  readonly optimal: number;
  readonly generation: Spread;
  readonly ms: Spread;
}

export interface ViralExperiment {
  readonly table: (Summary & { readonly layout: LayoutName; readonly rates: Rates })[];
  readonly dynamic: (Summary & { readonly kind: "reset" | "restart" })[];
  readonly claims: Claim[];
  readonly trials: readonly Trial[];
}

export function summariseViralExperiment(trials: readonly Trial[]): ViralExperiment {
  const summariseTrials = <Key extends Partial<Trial>>(key: Key, variant: Variant): Key & Summary => {
    const matchingTrials = filterTrials(trials, { kind: "static", ...key, variant });
    const computeMeasureSpread = (measure: "fitness" | "generation" | "ms"): Spread =>
      computeSpread(matchingTrials.map((trial) => trial[measure]));
    return {
      ...key,
      variant,
      runs: matchingTrials.length,
      fitness: computeMeasureSpread("fitness"),
      optimal: matchingTrials.filter(isOptimal).length / matchingTrials.length,
      generation: computeMeasureSpread("generation"),
      ms: computeMeasureSpread("ms"),
    };
  };
  return {
    table: LAYOUT_NAMES.flatMap((layout) =>
      VARIANT_NAMES.flatMap((variant) => RATES.map((rates) => summariseTrials({ layout, rates }, variant))),
    ),
    dynamic: VARIANT_NAMES.flatMap((variant) =>
      (["reset", "restart"] as const).map((kind) => summariseTrials({ kind }, variant)),
    ),
    claims: judgeClaims(trials),
    trials,
  };
}

/** A summary as the cells of a table, by their columns' names. */
export function describeSummary({ runs, fitness, optimal, generation, ms }: Summary): Record<string, string> {
  const formatCell = (spread: Spread, digits: number): string =>
    formatSpread(spread, runs, (value) => value.toFixed(digits));
  return {
    "best fitness": formatCell(fitness, 3),
    optimal: `${Math.round(100 * optimal)}%`,
    generation: formatCell(generation, 0),
    ms: formatCell(ms, 2),
  };
}
