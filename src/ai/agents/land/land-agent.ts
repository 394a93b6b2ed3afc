import type { PlannerStatus } from "../../../planners/core/contract.ts";
import { createLanePlanner } from "../../../planners/lanes/create.ts";
import { copyRoute, hasSameWaypoints } from "../../../planners/lanes/population.ts";
import type { Route } from "../../../planners/lanes/problem.ts";
import type { LanePlanner } from "../../../planners/lanes/search.ts";
import { computeFitnessWork } from "../../../planners/lanes/work.ts";
import type { Agent, PlanningSetup } from "../agent.ts";
import type { LandDebug } from "../planner-debug.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";
import { distance } from "../../../sim/navigation/geometry.ts";
import { getCellsPerTick, type Creep } from "../../../sim/world/world.ts";
import { CreepProblem } from "./creep-problem.ts";
import { isForwardRoute, genesToWaypoints, writeGenes } from "../../../sim/navigation/land/genes.ts";
import { buildLandDebug } from "./land-debug.ts";
import type { LaneTable } from "./lane-table.ts";

/** A creep changes route only for a gain of this share of its fitness, to prevent oscillation. */
const SWITCH_MARGIN = 0.003;
/** A creep replans when its life at a waypoint differs from the prediction by more than this share of `fullLife`. */
const LIFE_TOLERANCE_SHARE = 0.05;
/** Work to create a creep's planner, and to resume a planner whose data has left the CPU cache. */
const SETUP_WORK = 3000;
const WARM_UP_WORK = 80;

/** By line: the best route last found by a creep of one type and lane that was heading for that line. */
export type SharedRoutes = (Route | undefined)[];

interface PlannerState {
  /** The snapshot of the creep that `planner` works on. It stays fixed while the creep moves. */
  readonly problem: CreepProblem;
  /** A second snapshot, retaken to score the planner's route from the creep's current position. */
  readonly currentProblem: CreepProblem;
  readonly planner: LanePlanner;
  /** The creep's route as genes, and the life that it expects at each line of it. */
  readonly genes: Route;
  readonly expectedLives: Float64Array;
  /** The creep's actual life at each line. Both arrays hold NaN for unknown values. */
  readonly actualLives: Float64Array;
}

/** Connects one creep to its planner: notifies it of changes, and decides when to commit its route. */
export class LandAgent implements Agent {
  status: PlannerStatus = "searching";
  readonly isAwaitingRoute = false;
  readonly phase = "lanes";
  readonly creep: Creep;
  private readonly setup: PlanningSetup;
  private readonly table: LaneTable;
  private readonly sharedRoutes: SharedRoutes;
  /** Created in the first turn, so that its cost is charged to the quota. */
  private plannerState: PlannerState | null = null;
  private needsSnapshot = true;
  /** The line nearest to the tower that last changed. The paper's planner mutates that line's gene. */
  nearestLine: number | undefined;
  /** The planner's route is evaluated only when `planner.bestFitness` exceeds this. */
  private fitnessToBeat = -Infinity;

  constructor(creep: Creep, setup: PlanningSetup, table: LaneTable, sharedRoutes: SharedRoutes) {
    this.creep = creep;
    this.setup = setup;
    this.table = table;
    this.sharedRoutes = sharedRoutes;
  }

  ticksToDecision(): number {
    const { creep } = this;
    const { x, y } = this.table.lattice;
    // A creep decides at each waypoint. One that has only just left the start has yet to choose at all.
    if (!this.plannerState) return 0;
    return distance(x[creep.route[0]] - creep.x, y[creep.route[0]] - creep.y) / getCellsPerTick(creep);
  }

  invalidate(): void {
    this.needsSnapshot = true;
    this.status = "searching";
  }

  /** The creep replans if its life differs from `expectedLives`. */
  shouldWakeAt(waypoint: number): boolean {
    const line = this.table.lattice.lineByWaypoint[waypoint];
    if (this.plannerState) this.plannerState.actualLives[line] = this.creep.life;
    if (!this.plannerState || this.status === "searching") return true;
    const expectedLife = this.plannerState.expectedLives[line];
    const isAsExpected =
      Math.abs(this.creep.life - expectedLife) <= LIFE_TOLERANCE_SHARE * this.creep.fullLife;
    return this.needsSnapshot || !isAsExpected;
  }

  advance(work: number): number {
    const { creep, setup, table } = this;
    // On the last leg there is nothing to choose, and a creep backing out of a dead end has no genes yet.
    if (creep.route.length === 1 || !isForwardRoute(table.lattice, creep.route)) {
      this.status = "settled";
      return 1;
    }
    let spentWork = WARM_UP_WORK;
    // `setupWork` is not deducted from `work`, so that a new creep gets a route in its first turn.
    const setupWork = this.plannerState ? 0 : SETUP_WORK;
    const plannerState = (this.plannerState ??= this.createPlannerState());
    const { planner } = plannerState;
    if (this.needsSnapshot) spentWork += this.notifyPlanner(plannerState);

    const { generations } = planner;
    spentWork += planner.advance(Math.max(0, work - spentWork));
    setup.totals.generations += planner.generations - generations;
    if (planner.bestFitness > this.fitnessToBeat && !planner.isSeeding)
      spentWork += this.commitIfBetter(plannerState);
    this.status = planner.status;
    return spentWork + setupWork;
  }

  getDebugInfo(): LandDebug | null {
    if (!this.plannerState) return null;
    const { planner, expectedLives, actualLives } = this.plannerState;
    return {
      ...buildLandDebug(planner, this.creep, this.table.lattice),
      predicted: [...expectedLives],
      real: [...actualLives],
    };
  }

  private createPlannerState(): PlannerState {
    const { creep, setup, table } = this;
    const { lineCount } = table.lattice;
    const problem = new CreepProblem(table, creep);
    const planner = createLanePlanner(problem, {
      planner: CREEPS[creep.type].caution === 0 ? "shortest" : setup.tuning.lanes,
      crossoverRate: setup.tuning.crossoverRate,
      mutationRate: setup.tuning.mutationRate,
      seed: `${setup.seed} ${creep.id}`,
    });
    return {
      problem,
      currentProblem: new CreepProblem(table, creep),
      planner,
      genes: new Uint8Array(lineCount),
      expectedLives: new Float64Array(lineCount + 1).fill(NaN),
      actualLives: new Float64Array(lineCount + 1).fill(NaN),
    };
  }

  /** Takes a snapshot, and passes the creep's route and `sharedRoutes` to `planner` as hints. Returns the work done. */
  private notifyPlanner({ problem, planner, genes, expectedLives }: PlannerState): number {
    const { sharedRoutes: routes, table } = this;
    const work = problem.takeSnapshot() + computeFitnessWork(problem);
    writeGenes(table.lattice, this.creep.route, genes);
    this.fitnessToBeat = this.addSwitchMargin(problem.fitness(genes, expectedLives));
    // Hints are copied because the planner reads them later, and other agents keep writing.
    const hints = [genes, routes[problem.firstLine], routes[problem.firstLine - 1]]
      .filter((route) => route !== undefined)
      .map((route) => route.slice());
    planner.notify({ hints, nearestLine: this.nearestLine });
    this.nearestLine = undefined;
    this.needsSnapshot = false;
    return work;
  }

  /**
   * Commits `planner.best` if, from the creep's current position, it is open and better by `SWITCH_MARGIN`. Returns the
   * work done.
   */
  private commitIfBetter({ problem, currentProblem, planner, genes, expectedLives }: PlannerState): number {
    const { creep, setup, table } = this;
    const { firstLine } = problem;
    this.fitnessToBeat = planner.bestFitness;
    if (hasSameWaypoints(planner.best, genes, firstLine)) return 0;

    const scoringProblem = problem.isStale ? currentProblem : problem;
    const work =
      (scoringProblem === currentProblem ? currentProblem.takeSnapshot() : 0) +
      3 * computeFitnessWork(problem);
    if (scoringProblem.fitness(planner.best) > this.addSwitchMargin(scoringProblem.fitness(genes))) {
      copyRoute(genes, planner.best);
      scoringProblem.fitness(genes, expectedLives);
      this.fitnessToBeat = this.addSwitchMargin(planner.bestFitness);
      this.sharedRoutes[firstLine] = genes.slice();
      setup.commit(creep, genesToWaypoints(table.lattice, genes, firstLine));
    }
    return work;
  }

  /**
   * A fatal route's `fitness` is its overkill, so its margin is a share of `fullLife`, capped at 0 so that any
   * survivable route wins.
   */
  private addSwitchMargin(fitness: number): number {
    if (fitness > 0) return fitness * (1 + SWITCH_MARGIN);
    return Math.min(0, fitness + SWITCH_MARGIN * this.creep.fullLife);
  }
}
