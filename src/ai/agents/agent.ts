import type { Task } from "../../planners/core/scheduler.ts";
import type { Level } from "../../sim/world/level.ts";
import type { PlanningPhase } from "../probe.ts";
import type { LaneNavigator } from "../../sim/navigation/lane-navigator.ts";
import type { Creep } from "../../sim/world/world.ts";
import type { KnownHazards } from "./hazards.ts";
import type { PlannerDebug } from "./planner-debug.ts";
import type { Tuning } from "../../sim/world/tuning.ts";

/** Connects one creep to its planner: notifies the planner of changes, and commits better routes. */
export interface Agent extends Task {
  readonly creep: Creep;
  /** The profiler phase that this agent's work is charged to. */
  readonly phase: PlanningPhase;
  /** True until the planner has produced a route for the latest change. */
  readonly isAwaitingRoute: boolean;
  /** The number of legs at the end of the route that the planner has not refined yet. */
  readonly coarseLegCount?: number;
  /** The part of the latest turn's work that built tables shared by the agent's group. */
  readonly sharedWork?: number;
  /** Makes the next turn replan from the state of the creep and the towers at that time. */
  invalidate(): void;
  /** Whether the creep, which has just reached `waypoint`, should replan. */
  shouldWakeAt?(waypoint: number): boolean;
  /** The planner's current state, or null before its first turn. */
  getDebugInfo(): PlannerDebug | null;
}

/** Creates the agents of one lane kind, and owns their shared tables. */
export interface AgentGroup<Member extends Agent = Agent> {
  /** False while `refresh` has work to do. */
  readonly isCurrent?: boolean;
  createAgent(creep: Creep): Member;
  /** Records that a tower was built, sold or changed. Returns the subset of `agents` that must replan. */
  onTowerChanged(change: TowerChange, agents: readonly Member[]): readonly Member[];
  /** Records that patrol boats have moved. Returns the subset of `agents` that must replan. */
  onBoatsMoved?(agents: readonly Member[]): readonly Member[];
  /** Spends about `work` on tables that must be current before any agent has a turn. Returns the work done. */
  refresh?(work: number): number;
}

/** In cells. */
export interface TowerChange {
  readonly x: number;
  readonly y: number;
  /** The disc in which creeps on foot are affected: the tower's range, or at least its own cell. */
  readonly radius: number;
  /** The range of its weapon, even if a boat carries that. */
  readonly rangeCells: number;
}

/** Running totals of what all planners have done, for the profiler. */
export interface PlanningTotals {
  generations: number;
  expansions: number;
}

/** The inputs of all agents. It excludes `World`, so that agents cannot read a hidden tower. */
export interface PlanningSetup extends KnownHazards {
  readonly level: Level;
  /** By lane. */
  readonly navigators: readonly LaneNavigator[];
  /** The random seed prefix of the planners' streams. */
  readonly seed: string;
  readonly tuning: Tuning;
  readonly totals: PlanningTotals;
  /** Assigns `route` to `creep`. */
  commit(creep: Creep, route: readonly number[]): void;
}
