import { LANE_PLANNERS, type LanePlannerName } from "../core/planner-names.ts";
import { assertKnownKeys, assertOptionalType, assertSeed, formatValue } from "../core/arguments.ts";
import { AdditivePlanner, ShortestPlanner } from "./additive.ts";
import { type BeamOptions, BeamPlanner } from "./beam.ts";
import { ExhaustivePlanner } from "./exhaustive.ts";
import { type PaperOptions, PaperPlanner } from "./paper.ts";
import type { LaneProblem } from "./problem.ts";
import type { LanePlanner } from "./search.ts";
import { ViralPlanner } from "./viral.ts";

/** Each planner reads the options that concern it. */
export interface LanePlannerOptions extends PaperOptions, BeamOptions {
  readonly planner?: LanePlannerName;
}

const PROBLEM_KEYS = ["lineSizes", "fitness", "firstLine", "legWork", "estimate", "walk"];
const OPTION_KEYS = [
  "planner",
  "seed",
  "crossoverRate",
  "mutationRate",
  "patience",
  "virus",
  "customMutation",
  "width",
];

export function createLanePlanner(problem: LaneProblem, options: LanePlannerOptions = {}): LanePlanner {
  assertKnownKeys("createLanePlanner: problem", problem, PROBLEM_KEYS);
  assertKnownKeys("createLanePlanner: options", options, OPTION_KEYS);
  if (problem.lineSizes?.length === undefined)
    throw new TypeError(`lineSizes must be an array of integers, not ${formatValue(problem.lineSizes)}`);
  if (typeof problem.fitness !== "function")
    throw new TypeError(`fitness must be a function, not ${formatValue(problem.fitness)}`);
  assertSeed(options.seed);
  for (const name of ["virus", "customMutation"] as const) assertOptionalType(name, options[name], "boolean");
  for (const name of ["crossoverRate", "mutationRate"] as const) {
    const rate = options[name] ?? 0;
    if (!(rate >= 0 && rate <= 1)) throw new RangeError(`${name} must be from 0 to 1, not ${rate}`);
  }
  if (!((options.patience ?? 0) >= 0))
    throw new RangeError(`patience must be 0 or more, not ${options.patience}`);
  switch (options.planner ?? "viral") {
    case "viral":
      return new ViralPlanner(problem, options);
    case "paper":
      return new PaperPlanner(problem, options);
    case "additive":
      return new AdditivePlanner(problem);
    case "beam":
      return new BeamPlanner(problem, options);
    case "shortest":
      return new ShortestPlanner(problem);
    case "exhaustive":
      return new ExhaustivePlanner(problem);
    default:
      throw new RangeError(`planner must be one of ${LANE_PLANNERS.join(", ")}, not "${options.planner}"`);
  }
}
