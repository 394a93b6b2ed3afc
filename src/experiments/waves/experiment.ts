import { greatest } from "d3-array";
import { computeMeanInterval, computeRatioInterval, type CountPair, type Interval } from "../statistics.ts";
import { WAVE_VARIANTS, type WaveTrial, type WaveVariant } from "./trials.ts";

/** The minimum divisor of a ratio, so that a baseline with 0 lives gives a finite value. */
const MIN_LIVES = 1;

/** A figure, and its 95% interval over games. */
type Estimate = { readonly value: number } & Interval;

export interface WaveComparison {
  readonly measure: string;
  /** Lives taken by the variant, divided by lives taken by its baseline. */
  readonly ratio: Estimate;
  /** Null for a control that has no target. */
  readonly target: { readonly atLeast?: number; readonly atMost?: number } | null;
  /** True if the whole interval meets the target, and false if none of it does. Null if unsure, or without a target. */
  readonly met: boolean | null;
}

export interface WaveExperiment {
  readonly waves: number;
  /** By variant: the lives that it took in all the waves, and the mean rollouts of its opening search. */
  readonly table: readonly {
    readonly variant: WaveVariant;
    readonly label: string;
    readonly lives: Estimate;
    readonly rollouts: number;
  }[];
  readonly comparisons: readonly WaveComparison[];
  /** How well a rollout stands for the real rules, over the opening plans of every wave without drops. */
  readonly rollout: {
    /** Spearman's, between expected and real scores of one wave's plans; the mean over waves. */
    readonly rankCorrelation: number;
    /** The share of plans that took exactly the lives expected. */
    readonly exactShare: number;
    /** The viral GA's time for each rollout, breeding included, over the time to play a wave in the real rules. */
    readonly timeShare: number;
  };
  readonly trials: readonly WaveTrial[];
}

type Totals = Record<WaveVariant, number>;

/** Each ratio is the lives taken by `variant` over the maximum among `baselines`. */
const COMPARISONS: readonly [
  measure: string,
  variant: WaveVariant,
  rivals: WaveVariant[],
  target: WaveComparison["target"],
][] = [
  ["Against the wave planner off", "viral", ["off"], { atLeast: 3 }],
  ["Against the better of the hill climber and random plans", "viral", ["climb", "random"], { atLeast: 1.2 }],
  ["Against itself without viruses", "viral", ["genetic"], { atLeast: 1.1 }],
  ["Against the hill climber with viruses", "viral", ["climb-viral"], null],
  ["At 0.1 ms against 2 ms", "0.1ms", ["viral"], { atMost: 0.75 }],
  ["At 6 ms against 2 ms", "6ms", ["viral"], { atLeast: 1 }],
  ["Replanning after drops, against keeping the opening plan", "replan", ["keep"], { atLeast: 1.25 }],
];

export function summariseWaveExperiment(trials: readonly WaveTrial[]): WaveExperiment {
  const waves = groupTrials(trials, ({ level, run, wave }) => `${level} ${run} ${wave}`);
  // The waves of one game share much of a defence, so the independent unit is a game, and not a wave.
  const games = groupTrials(trials, ({ level, run }) => `${level} ${run}`).map(sumLivesByVariant);
  const totals = sumLivesByVariant(trials);
  const estimateLives = (variant: WaveVariant): Estimate => {
    const value = totals[variant];
    const interval = computeMeanInterval(games.map((game) => game[variant]));
    if (interval.low === null) return { value, ...interval };
    return { value, low: games.length * interval.low, high: games.length * interval.high };
  };
  const filterByVariant = (variant: WaveVariant): WaveTrial[] =>
    trials.filter((trial) => trial.variant === variant);
  const isOpeningPlayed = ({ variant }: WaveTrial): boolean =>
    variant !== "off" && !WAVE_VARIANTS[variant].drops;
  const correlations = waves
    .map((wave) => wave.filter(isOpeningPlayed))
    .map((plans) =>
      computeRankCorrelation(
        plans.map((plan) => plan.expectedScore),
        plans.map((plan) => plan.score),
      ),
    );
  const sumField = (field: "rollouts" | "searchMs" | "playMs"): number =>
    sum(filterByVariant("viral").map((trial) => trial[field]));
  return {
    waves: waves.length,
    table: (Object.keys(WAVE_VARIANTS) as WaveVariant[]).map((variant) => ({
      variant,
      label: WAVE_VARIANTS[variant].label,
      lives: estimateLives(variant),
      rollouts: computeMean(filterByVariant(variant).map((trial) => trial.rollouts)),
    })),
    comparisons: COMPARISONS.map(([measure, variant, baselines, target]) => {
      const baseline = greatest(baselines, (name) => totals[name])!;
      const ratio = {
        value: totals[variant] / Math.max(MIN_LIVES, totals[baseline]),
        ...computeRatioInterval(games.map((game): CountPair => [game[variant], game[baseline]])),
      };
      return { measure, ratio, target, met: target && judgeTarget(ratio, target) };
    }),
    rollout: {
      // The correlation is NaN for a wave whose plans all have the same score.
      rankCorrelation: computeMean(correlations.filter((value) => !Number.isNaN(value))),
      exactShare: computeMean(
        trials.filter(isOpeningPlayed).map((trial) => Number(trial.lives === trial.expectedLives)),
      ),
      timeShare: sumField("searchMs") / sumField("rollouts") / (sumField("playMs") / waves.length),
    },
    trials,
  };
}

function groupTrials(trials: readonly WaveTrial[], getKey: (trial: WaveTrial) => string): WaveTrial[][] {
  return [...Map.groupBy(trials, getKey).values()];
}

function judgeTarget(
  interval: Interval,
  { atLeast = 0, atMost = Infinity }: NonNullable<WaveComparison["target"]>,
): boolean | null {
  if (interval.low === null) return null;
  if (interval.low >= atLeast && interval.high <= atMost) return true;
  return interval.high < atLeast || interval.low > atMost ? false : null;
}

function sumLivesByVariant(trials: readonly WaveTrial[]): Totals {
  const totals = Object.fromEntries(Object.keys(WAVE_VARIANTS).map((variant) => [variant, 0])) as Totals;
  for (const { variant, lives } of trials) totals[variant] += lives;
  return totals;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const computeMean = (values: readonly number[]): number => sum(values) / values.length;

/** Spearman's, with ties sharing their ranks. NaN if either side is all one value. */
export function computeRankCorrelation(a: readonly number[], b: readonly number[]): number {
  const [x, y] = [a, b].map((values) =>
    values.map((value) => sum(values.map((otherValue) => Math.sign(value - otherValue)))),
  );
  const computeDotProduct = (left: number[], right: number[]): number =>
    sum(left.map((value, index) => value * right[index]));
  return computeDotProduct(x, y) / Math.sqrt(computeDotProduct(x, x) * computeDotProduct(y, y));
}
