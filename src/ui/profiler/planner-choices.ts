import { HEIGHT_PLANNERS, LANE_PLANNERS, SEA_PLANNERS } from "../../planners/core/planner-names.ts";
import { LANE_KINDS, type LaneKind } from "../../sim/navigation/lane-kind.ts";
import type { Level } from "../../sim/world/level.ts";

interface PlannerChoice {
  readonly field: "lanes" | "sea" | "heights";
  readonly label: string;
  /** The default planner comes first. */
  readonly names: readonly string[];
  /** The planners among `names` that take a crossover rate and a mutation rate. */
  readonly plannersWithRates: readonly string[];
  /** What this planner still does when there is a wave planner. */
  readonly roleInSquads: string;
}

const CHOICES: Record<LaneKind, PlannerChoice> = {
  land: {
    field: "lanes",
    label: "Creeps",
    names: LANE_PLANNERS,
    plannersWithRates: ["viral", "paper"],
    roleInSquads: "Only finds the classical answer that the wave planner starts from.",
  },
  sea: {
    field: "sea",
    label: "Ships",
    names: SEA_PLANNERS,
    plannersWithRates: [],
    roleInSquads: "Makes each ship's route. The wave planner says when it sails.",
  },
  heights: {
    field: "heights",
    label: "Climbers",
    names: HEIGHT_PLANNERS,
    plannersWithRates: [],
    roleInSquads: "Makes each climber's route. The wave planner says when it leaves.",
  },
};

/** A menu of planners for each kind of lane that the level has. */
export function getPlannerChoices({ lanes }: Level): PlannerChoice[] {
  return LANE_KINDS.filter((kind) => lanes.some((lane) => lane.kind === kind)).map((kind) => CHOICES[kind]);
}
