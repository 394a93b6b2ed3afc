import type { Creep } from "../sim/world/world.ts";

/** The parts of a tick that planning is timed in: one for each family of planners, and one for breeding traits. */
export const PLANNING_PHASES = ["lanes", "sea", "heights", "waves", "breeding"] as const;
export type PlanningPhase = (typeof PLANNING_PHASES)[number];

/** Timing hooks. The planners have no clock, so a profiler passes a `Probe` to `EnemyAi`. */
export interface Probe {
  /** Attributes the time since the previous call to `phase`. */
  recordLap(phase: PlanningPhase | "rules"): void;
  /** Like `recordLap`, for one turn of a creep's planner. `sharedWork` is part of `usedWork`. */
  recordTurn(
    phase: PlanningPhase,
    creep: Creep,
    grantedWork: number,
    usedWork: number,
    sharedWork: number,
  ): void;
  /** Like `recordLap`, for refreshing the land lanes' shared tables. */
  recordTableRefresh(grantedWork: number, usedWork: number): void;
  /** Like `recordLap`, for breeding the next wave's traits, which finished `rolloutCount` rollouts. */
  recordBreeding(grantedWork: number, usedWork: number, rolloutCount: number): void;
  /** Records that `work` was deducted from the tick's quota to pay for an earlier overrun. */
  recordDebtPayment(work: number): void;
}
