// All that the enemy can do to the world. The rules apply a decision without knowing who made it.
import type { SimContext } from "./context.ts";
import { setAssaultStart } from "./waves/assault.ts";
import { applyPlan, type SquadDecision } from "./waves/plan.ts";
import type { BredTrait } from "./waves/state.ts";
import { findCreepById } from "./world/world.ts";

/** Plain data. With the level, the seed and the commands, the list of decisions is the game. */
export type Decision =
  /** Replaces the route of the creep whose id is `creep`. */
  | { readonly type: "route"; readonly creep: number; readonly route: readonly number[] }
  /** Gives squads their orders. It ends the muster, or else counts as one of `assault.replansDue`. */
  | { readonly type: "plan"; readonly squads: readonly SquadDecision[] }
  /** Lets the latest wave, which has yet to enter, do so from `startTick` on. It ends any muster. */
  | { readonly type: "start"; readonly startTick: number }
  /** Sets `assault.replansDue` to 0, when there is no planner or no squad to plan for. */
  | { readonly type: "cancelReplans" }
  /** Ends breeding. Without `traits`, the living traits stay as they are. */
  | { readonly type: "breed"; readonly traits?: readonly BredTrait[] };

/** The two points of a tick at which decisions apply: before creeps spawn, and between spawning and movement. */
export const DECISION_PHASES = ["beforeSpawning", "afterSpawning"] as const;
export type DecisionPhase = (typeof DECISION_PHASES)[number];

export const PHASE_BY_DECISION_TYPE: Readonly<Record<Decision["type"], DecisionPhase>> = {
  plan: "beforeSpawning",
  start: "beforeSpawning",
  cancelReplans: "beforeSpawning",
  route: "afterSpawning",
  breed: "afterSpawning",
};

/** Live planners, or a recording. It changes the world only by passing decisions to `Simulation.applyDecision`. */
export interface DecisionSource {
  /** Called once for each phase of every tick. */
  decide(phase: DecisionPhase): void;
}

/** `decision` must be legal. Check one from outside the program with `findDecisionError`. */
export function applyDecision(sim: SimContext, decision: Decision): void {
  const { world } = sim;
  switch (decision.type) {
    case "route":
      return sim.reroute(findCreepById(world, decision.creep)!, decision.route);
    case "plan":
      return applyPlan(sim, decision.squads);
    case "start":
      return setAssaultStart(world, decision.startTick);
    case "cancelReplans":
      world.assault!.replansDue = 0;
      return;
    case "breed":
      delete world.assault!.isBreedingDue;
      if (decision.traits) world.assault!.bred = decision.traits;
  }
}
