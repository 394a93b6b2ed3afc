import { DEFAULT_PLANNER, DEFAULT_AND_CONTROLS, GA_ALONE } from "./lane-controls.ts";
import { PEERS, SETTINGS } from "./lane-peers.ts";
import { atLeast, mean, toPercent, quantile, round, type Section } from "./report.ts";
import { findBestKnownFitness, createLaneTrials } from "./lane-trials.ts";

const SIZE = { lines: 12, waypoints: 8, towers: 30 };
const LAYOUT_COUNT = 40;
const TUNING_LAYOUTS = 12;
/** A run that has not reached the goal fitness by then counts as this long, which favours the slower planners. */
const TIMEOUT_MS = 60;

/** Milliseconds until a planner reaches the `goal` fitness, set-up included. */
async function measureMsToGoal(start, problem, goal, seed) {
  const startMs = performance.now();
  const stepToGoal = start(problem, goal, seed);
  for (let ms = 0; ms < TIMEOUT_MS; ms = performance.now() - startMs) {
    const answer = stepToGoal();
    if (answer instanceof Promise ? await answer : answer) return performance.now() - startMs;
  }
  return TIMEOUT_MS;
}

const createPlannerStarter = (create) => (problem, goal, seed) => {
  const planner = create(problem, { seed, patience: Infinity });
  return () => (planner.advance(500), planner.bestFitness >= goal);
};

const createPeerStarter = (name, settings) => (problem, goal, seed) => {
  let hasReachedGoal = false;
  const evaluateRoute = (route) => {
    const score = problem.fitness(route);
    hasReachedGoal ||= score >= goal;
    return score;
  };
  const runGeneration = PEERS[name]({ lineSizes: problem.lineSizes, fitness: evaluateRoute }, settings, seed);
  return () => runGeneration()?.then(() => hasReachedGoal) ?? hasReachedGoal;
};

export async function measureLaneRace(seed: number): Promise<Section> {
  const createLayoutsWithGoals = (count, layoutSeed) =>
    createLaneTrials(SIZE, count, layoutSeed).map(({ problem }) => ({
      problem,
      goal: 0.99 * findBestKnownFitness(problem),
    }));
  const [tuning, racing] = [
    createLayoutsWithGoals(TUNING_LAYOUTS, seed + 1000),
    createLayoutsWithGoals(LAYOUT_COUNT, seed),
  ];
  const measureTimes = async (layouts, start) => {
    const times = [];
    for (const [index, { problem, goal }] of layouts.entries())
      times.push(await measureMsToGoal(start, problem, goal, index));
    return times;
  };

  const planners = Object.fromEntries(
    Object.entries(DEFAULT_AND_CONTROLS).map(([name, create]) => [name, createPlannerStarter(create)]),
  );
  for (const name of Object.keys(PEERS)) {
    const means = [];
    for (const settings of SETTINGS)
      means.push(mean((await measureTimes(tuning, createPeerStarter(name, settings))).map(Math.log)));
    const best = SETTINGS[means.indexOf(Math.min(...means))];
    planners[`${name} (${Object.values(best).join(", ")})`] = createPeerStarter(name, best);
  }
  const rows = [];
  for (const [planner, start] of Object.entries(planners)) {
    for (let warmUp = 0; warmUp < 3; warmUp++) await measureTimes(tuning, start);
    const times = await measureTimes(racing, start);
    const reached = toPercent(mean(times.map((ms) => Number(ms < TIMEOUT_MS))));
    rows.push({
      planner,
      "median ms": round(quantile(times, 0.5), 3),
      "mean ms": round(mean(times)),
      "% got there": reached,
    });
  }
  const peerRows = rows.filter((row) => !(row.planner in DEFAULT_AND_CONTROLS));
  // About half of the libraries' runs reach the cap, so their median swings from run to run. The mean is steadier.
  const computeSpeedup = (planner, column) =>
    Math.min(...peerRows.map((row) => row[column])) / rows.find((row) => row.planner === planner)[column];
  return {
    title: `Time to within 1% of the best known on 12 × 8, over ${LAYOUT_COUNT} layouts, capped at ${TIMEOUT_MS} ms. Only "${GA_ALONE}" is like for like with the libraries`,
    rows: rows.map((row) => ({
      ...row,
      "× the faster peer": round(computeSpeedup(row.planner, "median ms"), 1),
      "× by mean": round(computeSpeedup(row.planner, "mean ms"), 1),
    })),
    targets: [
      atLeast(
        "the default's median, against the faster peer's",
        computeSpeedup(DEFAULT_PLANNER, "median ms"),
        10,
        "×",
      ),
    ],
  };
}
