// What sections IV to VI of the viral GA paper (Galam, Remedio and Dias) assert, each as comparisons that the trials can decide.
import { formatCount } from "../../formats/plural.ts";
import { computeMeanZScore, computeRankTest, computeSpread, type Stratum } from "../statistics.ts";
import { isOptimal, RATES, RECOMMENDED_RATES, type Trial, type Variant, VARIANT_NAMES } from "./trials.ts";
import { type Claim, type Comparison, judgeClaim } from "./verdict.ts";

const EASY_SHARE = 0.99;
const DYNAMIC_BOUND = 1.5;
const PAPER_WORST_MS = 87.27;
const PAPER_FRAME = { ms: 6, generations: 400 };
/** The paper's winner on the third layout, and the three that it calls tied with it. */
const PAPER_LEADERS = ["complete 60/15", "base 80/15", "virus 80/15", "complete 80/15"];

type Trials = readonly Trial[];
type Factor = "layout" | "variant" | "rates" | "run";

export function filterTrials(trials: Trials, criteria: Partial<Trial>): Trial[] {
  const names = Object.keys(criteria) as (keyof Trial)[];
  return trials.filter((trial) => names.every((name) => trial[name] === criteria[name]));
}

const formatPercent = (share: number, digits = 0): string => `${(100 * share).toFixed(digits)}%`;
const getOptimumShare = ({ fitness, optimum }: Trial): number => fitness / optimum;

/**
 * Higher is better: the fitter run wins, and of two that found the optimum, the sooner. The generation of
 * convergence alone would reward a run for stalling early.
 */
const computeMerit = (trial: Trial): number =>
  isOptimal(trial) ? 1 + 1 / trial.generation : getOptimumShare(trial);

/** Rank-tests trials `a` against trials `b`, comparing each only with those that match it in the factors of `within`. */
function compareTrials(
  names: [string, string],
  a: Trials,
  b: Trials,
  within: Factor[],
  score = computeMerit,
): Comparison {
  const strata = new Map<string, [number[], number[]]>();
  for (const [side, trials] of [a, b].entries()) {
    for (const trial of trials) {
      const key = within.map((factor) => trial[factor]).join();
      strata.getOrInsert(key, [[], []])[side].push(score(trial));
    }
  }
  const { z, share } = computeRankTest([...strata.values()] satisfies Stratum[]);
  return { z, description: `${names[0]} beats ${names[1]} in ${formatPercent(share)} of pairings` };
}

function compareVariants(trials: Trials, a: Variant, b: Variant, within: Factor[]): Comparison {
  return compareTrials(
    [a, b],
    filterTrials(trials, { variant: a }),
    filterTrials(trials, { variant: b }),
    within,
  );
}

function compareWithOtherVariants(trials: Trials, variant: Variant, within: Factor[]): Comparison[] {
  const rest = VARIANT_NAMES.filter((alternative) => alternative !== variant);
  return rest.map((alternative) => compareVariants(trials, variant, alternative, within));
}

function judgeLayoutClaims(staticTrials: Trials): Claim[] {
  const easy = (["clear", "few"] as const).flatMap((layout) =>
    VARIANT_NAMES.map((variant) => {
      const shares = filterTrials(staticTrials, { layout, variant }).map(getOptimumShare);
      const description = `${variant} on “${layout}” averages ${formatPercent(computeSpread(shares).mean, 2)} of the optimum`;
      return { z: computeMeanZScore(shares, EASY_SHARE), description };
    }),
  );
  const many = filterTrials(staticTrials, { layout: "many" });
  const harder = (["clear", "few"] as const).map((layout) =>
    compareTrials([`“${layout}”`, "“many”"], filterTrials(staticTrials, { layout }), many, [
      "variant",
      "rates",
    ]),
  );
  const filterByName = (name: string): Trials =>
    many.filter(({ variant, rates }) => `${variant} ${rates}` === name);
  const [winner] = PAPER_LEADERS;
  const fittest = VARIANT_NAMES.flatMap((variant) => RATES.map((rates) => `${variant} ${rates}`))
    .filter((name) => !PAPER_LEADERS.includes(name))
    .map((name) =>
      compareTrials([winner, name], filterByName(winner), filterByName(name), [], (trial) =>
        Math.min(1, computeMerit(trial)),
      ),
    );
  return [
    judgeClaim("easy", "Every variant solves the two easy layouts (to 99% of the optimum)", easy),
    judgeClaim("hard", "The layout with many hazards is the hardest", harder),
    judgeClaim("fittest", "On that layout, the complete variant at 60/15 finds the fittest routes", fittest),
  ];
}

function judgeOperatorClaims(staticTrials: Trials): Claim[] {
  const within: Factor[] = ["layout", "rates"];
  const comparePairs = (...pairs: [Variant, Variant][]): Comparison[] =>
    pairs.map(([a, b]) => compareVariants(staticTrials, a, b, within));
  const filterByRates = (rates: Trial["rates"]): Trials =>
    filterTrials(staticTrials, { variant: "complete", rates });
  const rates = RATES.filter((alternative) => alternative !== RECOMMENDED_RATES).map((alternative) =>
    compareTrials(
      [RECOMMENDED_RATES, alternative],
      filterByRates(RECOMMENDED_RATES),
      filterByRates(alternative),
      ["layout"],
    ),
  );
  return [
    judgeClaim(
      "mutation",
      "The custom mutation helps",
      comparePairs(["mutation", "base"], ["complete", "virus"]),
    ),
    judgeClaim("virus", "The virus helps", comparePairs(["virus", "base"], ["complete", "mutation"])),
    judgeClaim(
      "complete",
      "The complete variant is the one to use",
      compareWithOtherVariants(staticTrials, "complete", within),
    ),
    judgeClaim("rates", "It does best at 70–80% crossover and 5–10% mutation", rates),
  ];
}

function judgeDynamicClaims(staticTrials: Trials, reset: Trials, restart: Trials): Claim[] {
  const recommendedTrials = filterTrials(staticTrials, { rates: RECOMMENDED_RATES });
  const sumZScores = (variant: Variant): number =>
    compareWithOtherVariants(recommendedTrials, variant, ["layout"]).reduce((sum, { z }) => sum + z, 0);
  const leader = VARIANT_NAMES.reduce((best, variant) =>
    sumZScores(variant) > sumZScores(best) ? variant : best,
  );
  const many = filterTrials(recommendedTrials, { layout: "many" });
  const bounded = (["generation", "ms"] as const).map((measure) => {
    const [before, after] = [many, reset].map((trials) => trials.map((trial) => trial[measure]));
    const ratio = computeSpread(after).mean / computeSpread(before).mean;
    const bound = before.map((value) => DYNAMIC_BOUND * value);
    // The four variants of a case share its hazard, so they count as one observation.
    const cases = [...new Set(reset.map(({ run }) => run))].map(
      (run) => computeSpread(filterTrials(reset, { run }).map((trial) => trial[measure])).mean,
    );
    const description = `it takes ${formatPercent(ratio)} of the ${measure === "ms" ? "time" : "generations"}`;
    return { z: computeMeanZScore(bound, cases), description };
  });
  return [
    judgeClaim(
      "leader",
      "The leading variant still leads after a new hazard",
      compareWithOtherVariants(reset, leader, ["run"]),
    ),
    judgeClaim(
      "bounded",
      "Converging after a new hazard takes under 150% of what the hardest layout takes",
      bounded,
    ),
    judgeClaim("reset", "Resetting one gene does better than starting again", [
      compareTrials(["a reset", "a restart"], reset, restart, ["run", "variant"]),
    ]),
  ];
}

function judgeRealTimeClaim(staticTrials: Trials): Claim {
  const sumMeasure = (measure: "ms" | "generation"): number =>
    staticTrials.reduce((sum, trial) => sum + trial[measure], 0);
  const worstMs = staticTrials.reduce((worst, { ms }) => Math.max(worst, ms), 0);
  const claim = `A ${PAPER_FRAME.ms} ms frame fits ${PAPER_FRAME.generations} generations, and no run needs more than ${PAPER_WORST_MS} ms`;
  if (sumMeasure("ms") === 0)
    return { id: "time", claim, verdict: "open", evidence: "Too brief to time", p: null };
  const perFrame = Math.round((PAPER_FRAME.ms * sumMeasure("generation")) / sumMeasure("ms"));
  const verdict = perFrame >= PAPER_FRAME.generations && worstMs <= PAPER_WORST_MS ? "held" : "failed";
  const evidence = `Here a frame fits ${formatCount(perFrame, "generation")}, and the slowest run took ${worstMs.toFixed(1)} ms`;
  return { id: "time", claim, verdict, evidence, p: null };
}

/** Needs at least one run of every layout, and one dynamic case. */
export function judgeClaims(trials: Trials): Claim[] {
  const [staticTrials, reset, restart] = (["static", "reset", "restart"] as const).map((kind) =>
    filterTrials(trials, { kind }),
  );
  return [
    ...judgeLayoutClaims(staticTrials),
    ...judgeOperatorClaims(staticTrials),
    ...judgeDynamicClaims(staticTrials, reset, restart),
    judgeRealTimeClaim(staticTrials),
  ];
}
