// Every interval and significance test that the product reports. tests/experiments/coverage.test.ts simulates them.
import { extent, max, sum } from "d3-array";

export interface Spread {
  readonly mean: number;
  /** The sample's standard deviation; 0 for a single value. */
  readonly deviation: number;
}

/** Two independent samples that were taken under the same conditions. */
export type Stratum = readonly [a: readonly number[], b: readonly number[]];

/** Below this sample size, the normal approximation is too inaccurate for a test. */
const MIN_SAMPLE = 10;

export function computeSpread(values: readonly number[]): Spread {
  const mean = sum(values) / values.length;
  const squares = sum(values, (value) => (value - mean) ** 2);
  return { mean, deviation: Math.sqrt(squares / Math.max(1, values.length - 1)) };
}

/** Such as "1.50 ± 0.20". A single value has no deviation, so it is shown alone. */
export function formatSpread(
  { mean, deviation }: Spread,
  count: number,
  format: (value: number) => string,
): string {
  return count < 2 ? format(mean) : `${format(mean)} ± ${format(deviation)}`;
}

/** Two-sided, from a standard normal score. Abramowitz and Stegun's 7.1.26, good to 1.5 × 10⁻⁷. */
export function computePValue(z: number): number {
  const x = Math.abs(z) / Math.SQRT2;
  const t = 1 / (1 + 0.3275911 * x);
  const series = [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592];
  return Math.min(1, series.reduce((total, term) => (total + term) * t, 0) * Math.exp(-x * x));
}

/**
 * Van Elteren's test: Wilcoxon's rank sum within each stratum, corrected for ties. With one value
 * a side it is the sign test. It suits run lengths, which are skewed and cut off by the end of a run.
 * `z` is above 0 when `a` tends to be higher, and `share` is how often it is, with a tie as half.
 */
export function computeRankTest(strata: readonly Stratum[]): { z: number; share: number } {
  let [excess, variance, weight] = [0, 0, 0];
  for (const [a, b] of strata) {
    const [pairs, size] = [a.length * b.length, a.length + b.length];
    if (pairs === 0) continue;
    const rankRanges = new Map<number, { first: number; last: number }>();
    [...a, ...b]
      .sort((left, right) => (left < right ? -1 : Number(left > right)))
      .forEach((value, index) =>
        rankRanges.set(value, { first: rankRanges.get(value)?.first ?? index, last: index }),
      );
    const getCentredRank = (value: number): number =>
      (rankRanges.get(value)!.first + rankRanges.get(value)!.last - (size - 1)) / 2;
    const squares = sum([...a, ...b], (value) => getCentredRank(value) ** 2);
    excess += sum(a, getCentredRank) / (size + 1);
    variance += (pairs * squares) / (size * (size - 1) * (size + 1) ** 2);
    weight += pairs / (size + 1);
  }
  const hasEnoughSamples = [0, 1].every(
    (side) => strata.flatMap((stratum) => stratum[side]).length >= MIN_SAMPLE,
  );
  return {
    z: hasEnoughSamples && variance > 0 ? excess / Math.sqrt(variance) : 0,
    share: weight > 0 ? 0.5 + excess / weight : 0.5,
  };
}

/** The normal score of the mean of `a` less the mean of `b`, with Welch's error. `b` may be a fixed bound. */
export function computeMeanZScore(a: readonly number[], b: readonly number[] | number): number {
  const samples = typeof b === "number" ? [a] : [a, b];
  if (samples.some(({ length }) => length < 2 * MIN_SAMPLE)) return 0;
  const meanDifference = computeSpread(a).mean - (typeof b === "number" ? b : computeSpread(b).mean);
  const variance = sum(samples, (sample) => computeSpread(sample).deviation ** 2 / sample.length);
  return meanDifference === 0 ? 0 : meanDifference / Math.sqrt(variance);
}

/** A 95% confidence interval. Both ends are null if the data support none. */
export type Interval =
  { readonly low: number; readonly high: number } | { readonly low: null; readonly high: null };

const NO_INTERVAL: Interval = { low: null, high: null };
/** The probability beyond each end of an interval. */
const TAIL_PROBABILITY = 0.025;
/** The smallest sample from which the spread of an unbounded quantity is estimated. */
const MIN_UNBOUNDED_SAMPLE = 5;
/** An unbounded quantity is assumed to stay below this multiple of its highest observation. */
const ASSUMED_MAX_FACTOR = 3;
const BISECTION_STEPS = 30;

/**
 * Gaffke's interval for the mean of independent values from 0 to `maxValue`. Each end allows for one unobserved
 * value at that extreme, so it holds for any distribution. Student's interval does not: five won games would hide
 * that one game in five is lost. For values that are 0 or 1, it is the Clopper–Pearson interval.
 * @param maxValue Omit it for a quantity that has no upper limit. `MIN_UNBOUNDED_SAMPLE` values must then be above 0.
 */
export function computeMeanInterval(values: readonly number[], maxValue?: number): Interval {
  const sampleSize = maxValue === undefined ? values.filter((value) => value > 0).length : values.length;
  if (sampleSize < (maxValue === undefined ? MIN_UNBOUNDED_SAMPLE : 2)) return NO_INTERVAL;
  const upperLimit = maxValue ?? ASSUMED_MAX_FACTOR * max(values)!;
  return {
    low: findWeightedMeanQuantile([...values, 0], TAIL_PROBABILITY),
    high: findWeightedMeanQuantile([...values, upperLimit], 1 - TAIL_PROBABILITY),
  };
}

function findWeightedMeanQuantile(values: readonly number[], probability: number): number {
  let [low, high] = extent(values) as [number, number];
  for (let step = 0; step < BISECTION_STEPS; step++) {
    const middle = (low + high) / 2;
    if (computeWeightedMeanCdf(values, middle) < probability) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The probability that the mean of `values`, under uniform Dirichlet weights, is below `threshold`. Varsi's recurrence. */
function computeWeightedMeanCdf(values: readonly number[], threshold: number): number {
  const excesses = values.filter((value) => value >= threshold).map((value) => value - threshold);
  const probabilities = new Float64Array(excesses.length + 1);
  probabilities[0] = 1;
  for (const value of values) {
    const deficit = threshold - value;
    if (deficit <= 0) continue;
    for (let index = 0; index < excesses.length; index++) {
      const excess = excesses[index];
      probabilities[index + 1] =
        (excess * probabilities[index + 1] + deficit * probabilities[index]) / (excess + deficit);
    }
  }
  return probabilities[excesses.length];
}

/** The counts of one independent unit, such as a game, under the two conditions that a ratio compares. */
export type CountPair = readonly [numerator: number, denominator: number];

/** Ties say nothing of how far two conditions can differ, so a ratio needs this many pairs that are not tied. */
const MIN_UNTIED_PAIRS = 4;

/**
 * The interval for the ratio of two expected totals: Student's, on the log ratio, with the delta method's variance
 * corrected for leverage (HC3). Skewed counts make that too narrow, so the most influential pair counts three times.
 * Each total gains one count, and some variance, so that a total of 0 is no certainty.
 */
export function computeRatioInterval(pairs: readonly CountPair[]): Interval {
  const untiedCount = pairs.filter(([numerator, denominator]) => numerator !== denominator).length;
  if (pairs.length < MIN_UNBOUNDED_SAMPLE || untiedCount < MIN_UNTIED_PAIRS) return NO_INTERVAL;
  const [numeratorTotal, denominatorTotal] = [0, 1].map((side) => 1 + sum(pairs, (pair) => pair[side]));
  const squares = pairs.map(([numerator, denominator]) => {
    const leverage = (numerator + denominator) / (numeratorTotal + denominatorTotal);
    return ((numerator / numeratorTotal - denominator / denominatorTotal) / (1 - leverage)) ** 2;
  });
  const variance = sum(squares) + 2 * max(squares)! + 2 / numeratorTotal ** 2 + 2 / denominatorTotal ** 2;
  const factor = Math.exp(computeStudentQuantile(untiedCount - 1) * Math.sqrt(variance));
  const ratio = numeratorTotal / denominatorTotal;
  return { low: numeratorTotal === 1 ? 0 : ratio / factor, high: ratio * factor };
}

/** The 97.5% quantile of the normal distribution. */
const Z = 1.959964;
/** The same for Student's t, by degrees of freedom from 1. Beyond these, the series below is good to 0.001. */
const SMALL_SAMPLE_T = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];

/** The 97.5% quantile, by Abramowitz and Stegun's 26.7.5. */
export function computeStudentQuantile(degreesOfFreedom: number): number {
  const terms = [
    (Z ** 3 + Z) / 4,
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
  ];
  return (
    SMALL_SAMPLE_T[degreesOfFreedom - 1] ??
    Z + sum(terms, (term, index) => term / degreesOfFreedom ** (index + 1))
  );
}

/** Such as "1.26 (1.15 to 1.38)", or "1.26" without an interval. */
export function formatEstimate(value: number, interval: Interval, decimals: number): string {
  const text = value.toFixed(decimals);
  return interval.low === null ? text : `${text} (${formatInterval(interval, decimals)})`;
}

/** Such as "1.15 to 1.38". The ends are rounded outwards, so that a narrow interval never reads as a point. */
export function formatInterval({ low, high }: { low: number; high: number }, decimals: number): string {
  const scale = 10 ** decimals;
  return [Math.floor(low * scale), Math.ceil(high * scale)]
    .map((end) => (end / scale).toFixed(decimals))
    .join(" to ");
}
