import type { LaneProblem } from "./problem.ts";

// Weights that make one unit of work take about the same time whatever it is spent on.
// `npm run bench` prints the time that a unit takes in each planner.

export const DEFAULT_LEG_WORK = 4;
/** Reading one leg's estimate inside a dynamic program. */
export const ESTIMATE_WORK = 1;
/** Ranking one simulated state against the others at its waypoint. */
export const OUTLOOK_WORK = 2;
/** The fixed overhead of any step. */
export const STEP_WORK = 2;

/** Copying, crossing, mutating and ranking one individual of `geneCount` genes. */
export function computeBreedingWork(geneCount: number): number {
  return 4 + geneCount;
}

/** One call of the fitness function. */
export function computeFitnessWork(problem: LaneProblem): number {
  const legCount = problem.lineSizes.length - (problem.firstLine ?? 0) + 1;
  return legCount * (problem.legWork ?? DEFAULT_LEG_WORK);
}

/** The work to breed and score one individual. Use it to convert between work and evaluations. */
export function evaluationWork(problem: LaneProblem): number {
  return (
    computeFitnessWork(problem) + computeBreedingWork(problem.lineSizes.length - (problem.firstLine ?? 0))
  );
}
