import { HEIGHT_PLANNERS, type HeightPlannerName } from "../core/planner-names.ts";
import { assertKnownKeys, assertSeed } from "../core/arguments.ts";
import { assertHeightProblem } from "./checks.ts";
import { chooseDefaultGrid, createGridSettings } from "./coarse-grid.ts";
import { DivideSearch } from "./divide.ts";
import { DIJKSTRA, type GridSelector, GridPlanner } from "./grid-search.ts";
import { PaperSearch } from "./paper.ts";
import type { HeightPlanner, HeightProblem } from "./problem.ts";

export interface HeightPlannerOptions {
  readonly planner?: HeightPlannerName;
  readonly seed?: string | number;
  /** Pixels between the nodes of the coarse grid, as an integer. A larger stride is faster, and less accurate. */
  readonly stride?: number;
  /** The directions that the coarse search tries. 8 takes half the work. */
  readonly neighbours?: 8 | 16;
  /** `divide` subdivides only the links that start within this many pixels of walking. By default, all. */
  readonly horizon?: number;
}

const OPTION_KEYS = ["planner", "seed", "stride", "neighbours", "horizon"];
const MAX_DRIFT_PIXELS = 8;

export function createHeightPlanner(
  problem: HeightProblem,
  options: HeightPlannerOptions = {},
): HeightPlanner {
  return createHeightSearch(problem, options, MAX_DRIFT_PIXELS);
}

/** @param maxDriftPixels See `DivideOptions`. */
export function createHeightSearch(
  problem: HeightProblem,
  options: HeightPlannerOptions,
  maxDriftPixels: number,
): HeightPlanner {
  assertHeightProblem(problem);
  assertKnownKeys("createHeightPlanner: options", options, OPTION_KEYS);
  assertSeed(options.seed);
  const { planner = "divide", seed = 1, stride, neighbours, horizon = Infinity } = options;
  if (stride !== undefined && !(Number.isInteger(stride) && stride >= 1))
    throw new RangeError(`stride must be a whole number from 1, not ${stride}`);
  if (!(horizon >= 0)) throw new RangeError(`horizon must be 0 or more, not ${horizon}`);
  if (![undefined, 8, 16].includes(neighbours))
    throw new RangeError(`neighbours must be 8 or 16, not ${neighbours}`);
  const chooseGrid: GridSelector = (legEvaluator) =>
    stride ? createGridSettings(stride, neighbours) : chooseDefaultGrid(legEvaluator, neighbours);
  switch (planner) {
    case "divide":
      return new DivideSearch(problem, { grid: chooseGrid, horizon, maxDriftPixels, seed });
    case "paper-divide":
      return new PaperSearch(problem, { passes: [4, 4], seed });
    case "paper-single":
      return new PaperSearch(problem, { passes: [16], seed });
    case "dijkstra":
      return new GridPlanner(problem, () => DIJKSTRA);
    case "astar":
      return new GridPlanner(problem, () => ({ ...DIJKSTRA, isGuided: true }));
    case "coarse":
      return new GridPlanner(problem, chooseGrid);
    default:
      throw new RangeError(`planner must be one of ${HEIGHT_PLANNERS.join(", ")}, not "${planner}"`);
  }
}
