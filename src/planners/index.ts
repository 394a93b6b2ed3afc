// The planners' part of the package's public surface. Whatever is exported here must keep working in every later release.
export type { Planner, PlannerStatus } from "./core/contract.ts";
export { Governor } from "./core/governor.ts";
export type { LanePlannerName, WavePlannerName } from "./core/planner-names.ts";
export { Scheduler, type Task } from "./core/scheduler.ts";
export { TraceRecorder } from "./core/trace.ts";
export type { FrameReport, Watchable, Watcher } from "./core/watcher.ts";

export { createCrowd } from "./crowd/crowd.ts";
export type { Crowd, CrowdChange, CrowdOptions, CrowdPoint, CrowdUnit } from "./crowd/options.ts";

export { createLanePlanner, type LanePlannerOptions } from "./lanes/create.ts";
export type { LaneNews, LaneProblem, LegEstimate, LegWalk, Route } from "./lanes/problem.ts";
export type { LanePlanner } from "./lanes/search.ts";
export { evaluationWork } from "./lanes/work.ts";

export { createWavePlanner, type WavePlannerOptions } from "./waves/create.ts";
export type {
  Improvement,
  PlanSource,
  ScoredPlan,
  SquadPlan,
  Strain,
  WaveNews,
  WavePlan,
  WavePlanner,
  WavePlanSeed,
  WaveProblem,
  WaveSquad,
} from "./waves/problem.ts";

export { createSeaChart, createSeaPlanner } from "./sea/query.ts";
export type { SeaCell, SeaChart, SeaQuery, SeaQueryOptions, SeaRoute } from "./sea/query.ts";
export type { Entity } from "./sea/risk.ts";

export { createHeightPlanner, type HeightPlannerOptions } from "./heights/create.ts";
export type { HeightNews, HeightPlanner, HeightProblem, HeightRoute } from "./heights/problem.ts";
export type { Heightfield } from "./core/geometry/heightfield.ts";
