import { getHeapStatistics } from "node:v8";
import { createLanePlanner } from "../src/planners/lanes/create.ts";
import { evaluationWork } from "../src/planners/lanes/work.ts";
import { atLeast, mean, quantile, round, type Section } from "./report.ts";
import { createLaneTrials } from "./lane-trials.ts";

const PAPER_FRAME_MS = 6;
const PAPER_GENERATIONS = 400;
const SLICE_WORK = 4000;

/** Runs a planner for `ms` milliseconds, and restarts it whenever it settles. */
function runPlannerForMs(problem, planner: string, ms: number) {
  const search = createLanePlanner(problem, { planner, patience: Infinity });
  const heap = getHeapStatistics().used_heap_size;
  const startMs = performance.now();
  let work = 0;
  let now = startMs;
  for (; now - startMs < ms; now = performance.now()) {
    work += search.advance(SLICE_WORK);
    if (search.status === "settled") search.notify();
  }
  const bytes = getHeapStatistics().used_heap_size - heap;
  const { generations } = search;
  return {
    generations,
    nsPerWork: (1e6 * (now - startMs)) / work,
    evaluations: work / evaluationWork(problem),
    bytes,
  };
}

/** The paper preset's evaluations a second, as a share of those of a bare loop that scores the same routes. */
function measureShareOfBareLoop(problem) {
  const { lineSizes, legWork } = problem;
  const routes = [];
  const work = 1000 * evaluationWork(problem);
  const options = { planner: "paper", patience: Infinity };
  const recordAndEvaluate = (route) => (routes.push(route.slice()), problem.fitness(route));
  createLanePlanner({ lineSizes, legWork, fitness: recordAndEvaluate }, options).advance(work);
  const measureMs = (run) => {
    const startMs = performance.now();
    run();
    return performance.now() - startMs;
  };
  const shares = Array.from({ length: 15 }, () => {
    const planner = createLanePlanner(problem, options);
    const bareLoopMs = measureMs(() => {
      for (const route of routes) problem.fitness(route);
    });
    return bareLoopMs / measureMs(() => planner.advance(work));
  });
  return quantile(shares, 0.5);
}

export function measureLaneSpeed(seed: number): Section {
  const problems = createLaneTrials({ lines: 8, waypoints: 5, towers: 14 }, 30, seed).map(
    (trial) => trial.problem,
  );
  const share = quantile(problems.map(measureShareOfBareLoop), 0.5);
  const rows = ["paper", "viral", "additive", "beam", "exhaustive"].map((planner) => {
    for (const problem of problems) runPlannerForMs(problem, planner, PAPER_FRAME_MS);
    const runs = problems.map((problem) => runPlannerForMs(problem, planner, PAPER_FRAME_MS));
    const computeMedian = (getValue) => quantile(runs.map(getValue), 0.5);
    const generations = computeMedian((run) => run.generations);
    return {
      planner,
      generations: generations || "-",
      evaluations: Math.round(computeMedian((run) => run.evaluations)),
      "ns a unit of work": round(mean(runs.map((run) => run.nsPerWork)), 1),
      "heap bytes a generation": generations
        ? Math.round(computeMedian((run) => run.bytes / run.generations))
        : "-",
    };
  });
  return {
    title: `${PAPER_FRAME_MS} ms on 8 × 5 with 14 towers, median of ${problems.length} layouts (the paper reports ${PAPER_GENERATIONS} generations)`,
    rows,
    targets: [atLeast("the paper preset's evaluations a second, over a bare loop's", share, 0.7)],
  };
}
