import {
  type HeightPlannerName,
  type LanePlannerName,
  MAX_EXHAUSTIVE_ROUTES,
  type SeaPlannerName,
} from "../../planners/core/planner-names.ts";
import type { Level, WavePlannerChoice } from "./level.ts";

/** Which planners the enemy uses. An omitted field takes its default. */
export interface Tuning {
  /** Overrides `level.wavePlanner`. */
  readonly waves?: WavePlannerChoice;
  readonly lanes?: LanePlannerName;
  readonly crossoverRate?: number;
  readonly mutationRate?: number;
  readonly sea?: SeaPlannerName;
  readonly heights?: HeightPlannerName;
  /** Enemies avoid obstacles, but ignore tower damage. */
  readonly heedless?: boolean;
}

export function getSeaPlannerName(level: Level, tuning: Tuning): SeaPlannerName {
  return tuning.sea ?? level.genome?.planner ?? "gamma";
}

export function isTuningValidFor(tuning: Tuning, { lanes }: Level): boolean {
  const isSmall = lanes.every(
    ({ lines }) => lines.reduce((routeCount, line) => routeCount * line.length, 1) <= MAX_EXHAUSTIVE_ROUTES,
  );
  return isSmall || tuning.lanes !== "exhaustive";
}
