import { computeMeanInterval, type Interval, computeSpread } from "../statistics.ts";
import type { GameResult, SweepGame, Variant } from "./sweep.ts";

/** A mean, and its 95% interval. */
export type MeanEstimate = { readonly mean: number } & Interval;

/** What a game's level and settings allow. */
export interface GameLimits {
  readonly lives: number;
  readonly ticks: number;
}

interface Measure {
  /** As an axis is labelled. */
  readonly label: string;
  read(result: GameResult): number;
  computeInterval(values: readonly number[], limits: GameLimits): Interval;
}

export const MEASURES = {
  lives: {
    label: "Lives left",
    read: ({ lives }) => lives,
    computeInterval: (values, { lives }) => computeMeanInterval(values, lives),
  },
  won: {
    label: "Share of games won",
    read: ({ outcome }) => Number(outcome === "won"),
    computeInterval: (values) => computeMeanInterval(values, 1),
  },
  gold: {
    label: "Gold left",
    read: ({ gold }) => gold,
    computeInterval: (values) => computeMeanInterval(values),
  },
  ticks: { label: "Ticks played", read: ({ ticks }) => ticks, computeInterval: computeTicksInterval },
  rollouts: {
    label: "Rollouts finished",
    read: ({ rollouts }) => rollouts,
    computeInterval: (values) => computeMeanInterval(values),
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

export interface VariantSummary {
  readonly variant: Variant;
  readonly results: readonly GameResult[];
  readonly estimates: Readonly<Record<MeasureName, MeanEstimate>>;
}

/** One for each variant that has a finished game. */
export function summariseSweep(
  games: readonly SweepGame[],
  getLimits: (game: SweepGame) => GameLimits,
): VariantSummary[] {
  const finished = games.filter(({ result }) => result);
  return Array.from(
    Map.groupBy(finished, ({ variant }) => variant),
    ([variant, variantGames]) => {
      const results = variantGames.map(({ result }) => result!);
      const estimates = MEASURE_NAMES.map((name) => {
        const { read, computeInterval }: Measure = MEASURES[name];
        const values = results.map(read);
        const interval = computeInterval(values, getLimits(variantGames[0]));
        return [name, { mean: computeSpread(values).mean, ...interval }];
      });
      return { variant, results, estimates: Object.fromEntries(estimates) };
    },
  );
}

/** The default `limits.ticks` is far above any game's length, so it only clips the interval. */
function computeTicksInterval(values: readonly number[], limits: GameLimits): Interval {
  const interval = computeMeanInterval(values);
  return interval.low === null
    ? interval
    : { low: interval.low, high: Math.min(interval.high, limits.ticks) };
}
