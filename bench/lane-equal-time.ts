import { createLanePlanner } from "../src/planners/lanes/create.ts";
import { MAX_EXHAUSTIVE_ROUTES } from "../src/planners/core/planner-names.ts";
import { DEFAULT_AND_CONTROLS, BASELINES_ALONE } from "./lane-controls.ts";
import { atMost, mean, quantile, round, type Section } from "./report.ts";
import { findBestKnownFitness, createLaneTrials } from "./lane-trials.ts";

const TIMES_MS = [0.1, 0.5, 6];
const SLICE_WORK = 300;
const WARM_UP_PASSES = 2;
const PASS_COUNT = 7;
const LAYOUT_COUNT = 45;
const SIZES = [
  { lines: 12, waypoints: 8, towers: 30 },
  { lines: 24, waypoints: 12, towers: 90 },
];

const PLANNERS = {
  ...Object.fromEntries(Object.entries(DEFAULT_AND_CONTROLS).map(([name, create]) => [name, { create }])),
  paper: { planner: "paper" },
  additive: { planner: "additive" },
  "beam, width 4": { planner: "beam" },
  exhaustive: { planner: "exhaustive" },
};

/** A planner's best fitness at each of `TIMES_MS`. Creating the planner is not timed, since in a game it exists before the drop. */
function measureFitnessOverTime(problem, { create = createLanePlanner, ...options }, seed) {
  // Brings the layout into the cache, as a game's other creeps would have.
  createLanePlanner(problem, { planner: "additive" }).advance(Infinity);
  const planner = create(problem, { ...options, seed, patience: Infinity });
  const startMs = performance.now();
  let fitness = -Infinity;
  return TIMES_MS.map((ms) => {
    for (; performance.now() - startMs < ms; planner.advance(SLICE_WORK)) {
      fitness = planner.bestFitness;
      if (planner.status === "settled") break;
    }
    return fitness;
  });
}

export function measureEqualTime(seed: number): Section[] {
  return SIZES.map((size) => {
    const problems = createLaneTrials(size, LAYOUT_COUNT, seed).map((trial) => trial.problem);
    const bestFitnesses = problems.map(findBestKnownFitness);
    const planners = Object.entries(PLANNERS).filter(
      ([name]) => name !== "exhaustive" || size.waypoints ** size.lines <= MAX_EXHAUSTIVE_ROUTES,
    );
    // The planners take turns, so that changes in the machine's load affect all alike. The first passes only warm the code up.
    // A turn covers every layout, or one planner would train the branch predictor for the next on the same legs.
    const passes = Array.from({ length: WARM_UP_PASSES + PASS_COUNT }, () =>
      planners.map(([, options]) =>
        problems.map((problem, layout) => measureFitnessOverTime(problem, options, layout)),
      ),
    ).slice(WARM_UP_PASSES);
    const rows = planners.map(([planner], index) => {
      const computeMedianFitness = (layout, timeIndex) =>
        quantile(
          passes.map((pass) => pass[index][layout][timeIndex]),
          0.5,
        );
      const computeMeanShare = (timeIndex) =>
        round(
          mean(
            bestFitnesses.map((best, layout) => Math.max(0, computeMedianFitness(layout, timeIndex)) / best),
          ),
          4,
        );
      return {
        planner,
        ...Object.fromEntries(TIMES_MS.map((ms, timeIndex) => [`${ms} ms`, computeMeanShare(timeIndex)])),
      };
    });
    // The baseline searches are the default planner's first step, so they are a control and not a competitor.
    const competitors = rows.filter((row) => row.planner !== BASELINES_ALONE);
    const lags = TIMES_MS.map(
      (ms) => 1 - rows[0][`${ms} ms`] / Math.max(...competitors.map((row) => row[`${ms} ms`])),
    );
    return {
      title: `${size.lines} × ${size.waypoints}, ${size.towers} towers, at equal time: mean share of the best known, over ${LAYOUT_COUNT} layouts`,
      rows,
      targets: [atMost("the default's greatest lag behind the leader", 100 * Math.max(...lags), 1, "%")],
    };
  });
}
