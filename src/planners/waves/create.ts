import { WAVE_PLANNERS, type WavePlannerName } from "../core/planner-names.ts";
import { assertKnownKeys, assertSeed } from "../core/arguments.ts";
import { assertWaveProblem, assertInitialPlans, assertStrains } from "./checks.ts";
import type { WavePlanner, WaveProblem } from "./problem.ts";
import { HillClimber, RandomPlanner } from "./baselines.ts";
import { type ViralWaveOptions, ViralWavePlanner } from "./viral.ts";

export interface WavePlannerOptions extends ViralWaveOptions {
  readonly planner?: WavePlannerName;
}

const OPTION_KEYS = ["planner", "seed", "patience", "seeds", "strains"];

export function createWavePlanner(problem: WaveProblem, options: WavePlannerOptions = {}): WavePlanner {
  assertWaveProblem(problem);
  assertKnownKeys("createWavePlanner: options", options, OPTION_KEYS);
  assertSeed(options.seed);
  assertInitialPlans(options.seeds ?? [], problem.squads.length);
  assertStrains(options.strains ?? []);
  if (!((options.patience ?? 1) > 0))
    throw new RangeError(`patience must be above 0, not ${options.patience}`);
  switch (options.planner ?? "viral") {
    case "viral":
      return new ViralWavePlanner(problem, options, true);
    case "genetic":
      return new ViralWavePlanner(problem, options, false);
    case "climb":
      return new HillClimber(problem, options, false);
    case "climb-viral":
      return new HillClimber(problem, options, true);
    case "random":
      return new RandomPlanner(problem, options);
    default:
      throw new RangeError(`planner must be one of ${WAVE_PLANNERS.join(", ")}, not "${options.planner}"`);
  }
}
