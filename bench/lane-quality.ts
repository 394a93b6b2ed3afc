import { createLanePlanner } from "../src/planners/lanes/create.ts";
import type { LaneProblem } from "../src/planners/lanes/problem.ts";
import type { LanePlanner } from "../src/planners/lanes/search.ts";
import { evaluationWork } from "../src/planners/lanes/work.ts";
import { DEFAULT_PLANNER, DEFAULT_AND_CONTROLS } from "./lane-controls.ts";
import { atLeast, mean, toPercent, round, type Section } from "./report.ts";
import { createLaneTrials } from "./lane-trials.ts";

type PlannerFactory = (problem: LaneProblem, seed: number) => LanePlanner;

const createPlannerFactory =
  (options, create = createLanePlanner): PlannerFactory =>
  (problem, seed) =>
    create(problem, { ...options, seed, patience: Infinity });

const PLANNERS: Record<string, PlannerFactory> = {
  ...Object.fromEntries(
    Object.entries(DEFAULT_AND_CONTROLS).map(([name, create]) => [name, createPlannerFactory({}, create)]),
  ),
  paper: createPlannerFactory({ planner: "paper" }),
  "paper, no virus": createPlannerFactory({ planner: "paper", virus: false }),
  "paper, plain mutation": createPlannerFactory({ planner: "paper", customMutation: false }),
  "paper, neither": createPlannerFactory({ planner: "paper", virus: false, customMutation: false }),
  shortest: createPlannerFactory({ planner: "shortest" }),
  additive: createPlannerFactory({ planner: "additive" }),
  "beam, width 4": createPlannerFactory({ planner: "beam" }),
};

/** The best fitness after each of `budgets`, which are ascending totals of evaluations, and the evaluations used in all. */
function runAtBudgets(create: PlannerFactory, problem: LaneProblem, seed: number, budgets: number[]) {
  const planner = create(problem, seed);
  const workPerEvaluation = evaluationWork(problem);
  let spentWork = 0;
  const fitness = budgets.map((budget, i) => {
    spentWork += planner.advance((budget - (budgets[i - 1] ?? 0)) * workPerEvaluation);
    return planner.bestFitness;
  });
  return { fitness, evaluations: spentWork / workPerEvaluation };
}

export function measureSmallLattice(towers: number, seed: number): Section {
  const budgets = [128, 500, 3200];
  const problems = createLaneTrials({ lines: 8, waypoints: 5, towers }, 300, seed).map(
    (trial) => trial.problem,
  );
  const exhaustive = createPlannerFactory({ planner: "exhaustive" });
  const optima = problems.map((problem) => runAtBudgets(exhaustive, problem, 0, [Infinity]).fitness[0]);

  const rows = Object.entries({ ...PLANNERS, exhaustive }).map(([planner, create]) => {
    const runs = problems.map((problem, i) => runAtBudgets(create, problem, seed + i, budgets));
    const computeNearOptimalPercent = (budgetIndex: number) =>
      toPercent(mean(runs.map((run, i) => Number(run.fitness[budgetIndex] >= 0.99 * optima[i]))));
    return {
      planner,
      ...Object.fromEntries(
        budgets.map((budget, budgetIndex) => [`at ${budget}`, computeNearOptimalPercent(budgetIndex)]),
      ),
      "evaluations used": Math.round(mean(runs.map((run) => run.evaluations))),
    };
  });
  return {
    title: `8 × 5, ${towers} towers, from scratch: % of ${problems.length} layouts within 1% of exhaustive`,
    rows,
    targets: [
      atLeast("default at 500 evaluations", rows[0]["at 500"], 90, "%"),
      atLeast("default at 3,200 evaluations", rows[0]["at 3200"], 98, "%"),
    ],
  };
}

export function measureLargeLattice(seed: number): Section {
  const evaluations = 20_000;
  const problems = createLaneTrials({ lines: 24, waypoints: 12, towers: 90 }, 30, seed).map(
    (trial) => trial.problem,
  );
  const runOnAllProblems = (create: PlannerFactory, budget: number) =>
    problems.map((problem, i) => runAtBudgets(create, problem, seed + i, [budget]));
  const results = {
    ...Object.fromEntries(
      Object.entries(PLANNERS).map(([name, create]) => [name, runOnAllProblems(create, evaluations)]),
    ),
    "beam, width 128, no limit": runOnAllProblems(
      createPlannerFactory({ planner: "beam", width: 128 }),
      Infinity,
    ),
  };
  const bestFitnesses = problems.map((_, i) =>
    Math.max(...Object.values(results).map((runs) => runs[i].fitness[0])),
  );
  // A route that is blocked, or that kills the creep, counts as 0.
  const computeFitnessShares = (runs) =>
    runs.map(({ fitness }, i) => Math.max(0, fitness[0]) / bestFitnesses[i]);
  return {
    title: `24 × 12, 90 towers, ${evaluations} evaluations: share of the best found, over ${problems.length} layouts`,
    rows: Object.entries(results).map(([planner, runs]) => ({
      planner,
      mean: round(mean(computeFitnessShares(runs)), 4),
      worst: round(Math.min(...computeFitnessShares(runs)), 4),
      "evaluations used": Math.round(mean(runs.map((result) => result.evaluations))),
    })),
    targets: [atLeast("default's mean", mean(computeFitnessShares(results[DEFAULT_PLANNER])), 0.99)],
  };
}
