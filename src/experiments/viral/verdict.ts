import { computePValue } from "../statistics.ts";

/** Stricter than the usual 5%, because a dozen claims are tested at once. */
export const SIGNIFICANCE = 0.01;

/** `open` means that the data show neither the claim nor its opposite. */
type Verdict = "held" | "failed" | "open";

/** A necessary condition of a claim. `z` is a normal score, positive if the data favour the claim. */
export interface Comparison {
  readonly z: number;
  readonly description: string;
}

export interface Claim {
  readonly id: string;
  readonly claim: string;
  readonly verdict: Verdict;
  /** The comparison that is least in the claim's favour, since that one decides. */
  readonly evidence: string;
  /** Null for a claim that is measured and not tested. */
  readonly p: number | null;
}

/**
 * `held` if every comparison significantly supports the claim, which needs no correction. `failed` if any significantly
 * contradicts it, with Bonferroni's correction for `comparisons.length`.
 */
export function judgeClaim(id: string, claim: string, comparisons: readonly Comparison[]): Claim {
  const { z, description } = comparisons.reduce((weakest, comparison) =>
    comparison.z < weakest.z ? comparison : weakest,
  );
  const p = Math.min(1, computePValue(z) * (z < 0 ? comparisons.length : 1));
  const verdict = p >= SIGNIFICANCE ? "open" : z > 0 ? "held" : "failed";
  const scope = comparisons.length > 1 ? `Weakest of ${comparisons.length} comparisons: ` : "";
  const evidence = `${scope}${description}`;
  return { id, claim, verdict, evidence: evidence[0].toUpperCase() + evidence.slice(1), p };
}

export function formatEvidence({ evidence, p }: Claim): string {
  if (p === null) return `${evidence}.`;
  return `${evidence} (${p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`}).`;
}
