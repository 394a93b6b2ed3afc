import { createLanePlanner, type LanePlannerOptions } from "../../planners/lanes/create.ts";
import type { Route } from "../../planners/lanes/problem.ts";
import { evaluationWork } from "../../planners/lanes/work.ts";
import { listKnownHazards } from "../../ai/agents/hazards.ts";
import { getBoard } from "../../sim/navigation/board.ts";
import type { CreepType } from "../../sim/content/creeps.ts";
import { createWorld } from "../../sim/world/create-world.ts";
import { BLOCKED_PENALTY, CreepProblem } from "../../ai/agents/land/creep-problem.ts";
import { genesToWaypoints, writeGenes } from "../../sim/navigation/land/genes.ts";
import type { LandNavigator } from "../../sim/navigation/land/land-navigator.ts";
import { LaneTable } from "../../ai/agents/land/lane-table.ts";
import type { Lattice } from "../../sim/navigation/land/lattice.ts";
import { LANE_MODULES } from "../../sim/navigation/lanes.ts";
import type { Level, Point } from "../../sim/world/level.ts";
import { PlannedSimulation } from "../../ai/planned-simulation.ts";
import { spawnCreep } from "../../sim/waves/waves.ts";
import type { Creep } from "../../sim/world/world.ts";

/** Builds the problem of `creep` on a new `LaneTable`, so the game's planners are unaffected. */
export function createIsolatedProblem(sim: PlannedSimulation, creep: Creep): CreepProblem {
  const table = new LaneTable(
    sim.navigators[creep.lane] as LandNavigator,
    listKnownHazards(sim.level, sim.world.towers),
  );
  table.refresh(Infinity);
  const problem = new CreepProblem(table, creep);
  problem.takeSnapshot();
  return problem;
}

export interface LoneCreep {
  readonly sim: PlannedSimulation;
  readonly lattice: Lattice;
  readonly creep: Creep;
  readonly problem: CreepProblem;
}

/** One creep at the start of a level's first land lane, among the level's own towers. */
export function createLoneCreep(level: Level, type: CreepType, life: number, seed: number = 0): LoneCreep {
  const sim = new PlannedSimulation(level, { ...createWorld(level, seed), crowd: 0 });
  const lane = level.lanes.findIndex(({ kind }) => LANE_MODULES[kind].hasLines);
  const creep = spawnCreep(sim, { type, lane, life });
  return { sim, lattice: getBoard(level).lattices[lane], creep, problem: createIsolatedProblem(sim, creep) };
}

export interface LanePlan {
  /** The waypoint taken on each line. */
  readonly route: number[];
  /** From start to goal. */
  readonly points: Point[];
  readonly fitness: number;
  /** The creep's life on reaching the goal. */
  readonly life: number;
  /** Damage beyond what kills the creep. */
  readonly overkill: number;
  readonly distance: number;
  /** All the work done, in evaluations, rounded up. */
  readonly evaluations: number;
  /** Whether the planner found no open route in time, so that this is the rules' fallback, as in the game. */
  readonly fallback: boolean;
}

/** Plans from scratch until the planner has finished or has done the work of this many evaluations. */
export function planLane(
  { lattice, creep, problem }: LoneCreep,
  evaluations: number,
  options: LanePlannerOptions,
): LanePlan {
  const planner = createLanePlanner(problem, { ...options, patience: Infinity });
  const workDone = planner.advance(evaluations * evaluationWork(problem));
  const fallback = planner.bestFitness <= -BLOCKED_PENALTY;
  const route: Route = fallback ? writeGenes(lattice, creep.route, planner.best.slice()) : planner.best;
  const fitness = problem.fitness(route);
  return {
    route: [...route],
    points: [0, ...genesToWaypoints(lattice, route, 0)].map((waypoint) =>
      lattice.getWaypointPosition(waypoint),
    ),
    fitness,
    life: Math.max(0, problem.lifeAtGoal),
    overkill: Math.max(0, -problem.lifeAtGoal),
    distance: problem.distanceAtGoal,
    evaluations: Math.ceil(workDone / evaluationWork(problem)),
    fallback,
  };
}
