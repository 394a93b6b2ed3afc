import { createLoneCreep } from "../src/experiments/lanes/lone-creep.ts";
import { type LayoutSize, computeTrialLife, createRandomLayout } from "./random-layouts.ts";
import { createLanePlanner } from "../src/planners/lanes/create.ts";
import { MAX_EXHAUSTIVE_ROUTES } from "../src/planners/core/planner-names.ts";

/** Brutes are left out: they take the shortest route, which every planner here finds at once. */
const PLANNING_TYPES = ["grunt", "runner", "shielded"] as const;

/** Fresh layouts, each with one creep at the start. The creep types take turns. */
export function createLaneTrials(size: LayoutSize, count: number, seed: number) {
  const trials = [];
  for (let attempt = 0; trials.length < count; attempt++) {
    const level = createRandomLayout(size, `${seed} ${attempt}`);
    const type = PLANNING_TYPES[trials.length % PLANNING_TYPES.length];
    const life = computeTrialLife(level, type);
    if (life !== null) trials.push({ level, ...createLoneCreep(level, type, life) });
  }
  return trials;
}

/** The best fitness that a wide beam, a long evolution and, where the lattice allows it, an exhaustive search can find. */
export function findBestKnownFitness(problem) {
  const routeCount = problem.lineSizes.reduce((product, size) => product * size, 1);
  const searches = [
    { planner: "beam", width: 128 },
    { patience: 30 },
    ...(routeCount <= MAX_EXHAUSTIVE_ROUTES ? [{ planner: "exhaustive" }] : []),
  ];
  return Math.max(
    ...searches.map((options) => {
      const planner = createLanePlanner(problem, options);
      planner.advance(Infinity);
      return planner.bestFitness;
    }),
  );
}
