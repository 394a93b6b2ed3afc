export interface Percentiles {
  readonly median: number;
  readonly p95: number;
  readonly p99: number;
}

export function computePercentiles(values: readonly number[]): Percentiles {
  const sorted = Float64Array.from(values).sort();
  const getQuantile = (fraction: number): number => sorted[Math.ceil(fraction * sorted.length) - 1] ?? 0;
  return { median: getQuantile(0.5), p95: getQuantile(0.95), p99: getQuantile(0.99) };
}
