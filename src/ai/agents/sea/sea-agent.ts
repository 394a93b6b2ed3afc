import type { PlannerStatus } from "../../../planners/core/contract.ts";
import { MOVE_X, MOVE_Y, STRAIGHT_COST } from "../../../planners/core/geometry/chart.ts";
import { createGammaSearch } from "../../../planners/sea/create.ts";
import type { SeaPlanner, SeaProblem } from "../../../planners/sea/problem.ts";
import { smoothRouteInSlices } from "../../../planners/core/geometry/smoothing.ts";
import type { Agent, PlanningSetup } from "../agent.ts";
import type { SeaDebug } from "../planner-debug.ts";
import { getSeaPlannerName } from "../../../sim/world/tuning.ts";
import { distance } from "../../../sim/navigation/geometry.ts";
import type { Ship } from "../../../sim/world/world.ts";
import type { SeaTable } from "./sea-table.ts";

/** A ship changes route only to save this share of the cost, to prevent oscillation. */
const SWITCH_MARGIN = 0.02;
/** A 180° turn costs as much as sailing this many cells. */
const U_TURN_CELLS = 2;
const SETUP_WORK = 1000;
/** Work to compare a new route with the ship's current route, for each cell of the new route. */
const JOIN_WORK = 11;
const SLICE_WORK = 200;
/** Multiplies a search's work, which is slower in short interleaved turns because the chart leaves the CPU cache. */
const COLD_CACHE_FACTOR = 1.5;

/**
 * Connects one ship to its GAMMA planner: plans from the ship's position, smooths the route, and commits it if it is
 * cheaper by `SWITCH_MARGIN`.
 */
export class SeaAgent implements Agent {
  status: PlannerStatus = "searching";
  /** Created in the first turn, so that its cost is charged to the quota. */
  planner: SeaPlanner | null = null;
  readonly phase = "sea";
  readonly creep: Ship;
  /** The cells that each phase of the last search expanded. */
  phases: number[][] = [];
  sharedWork = 0;
  /** Whether the latest step of `search` built the goal field or the landmarks. */
  private isBuildingHeuristics = false;
  private readonly setup: PlanningSetup;
  private readonly table: SeaTable;
  private readonly goal: number;
  private readonly problem: SeaProblem;
  private search: Generator<number, void> = this.findRoute();

  constructor(ship: Ship, setup: PlanningSetup, table: SeaTable, goal: number) {
    this.creep = ship;
    this.setup = setup;
    this.table = table;
    this.goal = goal;
    this.problem = {
      chart: table.sea.chart,
      start: goal,
      goal,
      risk: table.risk,
      onExpand: (cell, phase) => (this.phases[phase] ??= []).push(cell),
    };
  }

  get isAwaitingRoute(): boolean {
    return this.status === "searching";
  }

  /** A ship can turn anywhere, so its decision is always now. */
  ticksToDecision(): number {
    return 0;
  }

  invalidate(): void {
    this.search = this.findRoute();
    this.status = "searching";
  }

  advance(work: number): number {
    let spentWork = (this.sharedWork = this.table.refresh(work));
    while (spentWork < work && this.status === "searching") {
      this.isBuildingHeuristics = false;
      const { done, value } = this.search.next();
      const stepWork = done ? 0 : Math.ceil(COLD_CACHE_FACTOR * value);
      if (done) this.status = "settled";
      if (this.isBuildingHeuristics) this.sharedWork += stepWork;
      spentWork += stepWork;
    }
    return spentWork;
  }

  getDebugInfo(): SeaDebug | null {
    const { sea } = this.table;
    const phases = this.phases.map((cells) => cells.map((cell) => sea.getCellCentre(cell)));
    return this.planner && { kind: "sea", phases, cellSize: 1 / sea.scale };
  }

  private *findRoute(): Generator<number, void> {
    const { creep: ship, table, goal, problem } = this;
    const { level, tuning, totals } = this.setup;
    const plannerName = getSeaPlannerName(level, tuning);
    if (!this.planner) yield SETUP_WORK;
    const planner = (this.planner ??= createGammaSearch(problem, {
      planner: plannerName,
      // A paper preset uses its shipped genome, unless `level.genome` was trained for that planner.
      genome: plannerName === "gamma" || plannerName === level.genome?.planner ? table.genome : undefined,
    }));
    const start = table.sea.findNearestWater([ship.x, ship.y], 1 / table.sea.scale);
    Object.assign(problem, { start, heading: findNearestMove(ship), ...table.getHeuristicTables(goal) });
    this.phases = [];
    planner.notify();
    while (planner.status === "searching") {
      const { expansions } = planner;
      const spentWork = planner.advance(SLICE_WORK);
      totals.expansions += planner.expansions - expansions;
      this.isBuildingHeuristics = planner.expansions === expansions;
      yield spentWork;
    }
    const route = yield* smoothRouteInSlices(problem.chart, planner.best.cells, table.risk);
    if (!planner.best.reached) return;
    this.commitIfBetter(route);
    yield JOIN_WORK * planner.best.cells.length;
  }

  /** The ship has moved during the search, so it joins `route` at the waypoint that is now cheapest. */
  private commitIfBetter(route: readonly number[]): void {
    const { creep: ship, setup } = this;
    const currentJoin = this.findCheapestJoin(ship.route.slice(0, 1), this.computeRemainingCosts(ship.route));
    const candidateJoin = this.findCheapestJoin(route, this.computeRemainingCosts(route));
    if (candidateJoin.cost < currentJoin.cost * (1 - SWITCH_MARGIN))
      setup.commit(ship, route.slice(candidateJoin.index));
  }

  /** By waypoint: the cost from there to the end. */
  private computeRemainingCosts(route: readonly number[]): number[] {
    const { sea, risk } = this.table;
    const costs = route.map(() => 0);
    for (let index = route.length - 2; index >= 0; index--) {
      costs[index] =
        costs[index + 1] +
        sea.computeLineCost(...sea.getCellCentre(route[index]), sea.getCellCentre(route[index + 1]), risk);
    }
    return costs;
  }

  private findCheapestJoin(
    waypoints: readonly number[],
    remainingCosts: readonly number[],
  ): { index: number; cost: number } {
    const { x, y, headingX, headingY } = this.creep;
    const { sea, risk } = this.table;
    const costs = waypoints.map((cell, index) => {
      const to = sea.getCellCentre(cell);
      const waypointDistance = distance(to[0] - x, to[1] - y);
      const alignment =
        waypointDistance === 0 ? 1 : ((to[0] - x) * headingX + (to[1] - y) * headingY) / waypointDistance;
      const turnCost = ((1 - alignment) / 2) * U_TURN_CELLS * sea.scale * STRAIGHT_COST;
      return turnCost + sea.computeLineCost(x, y, to, risk) + remainingCosts[index];
    });
    const cost = Math.min(...costs);
    return { index: costs.lastIndexOf(cost), cost };
  }
}

function findNearestMove({ headingX, headingY }: Ship): number {
  const alignments = Array.from(
    MOVE_X,
    (dx, move) => (dx * headingX + MOVE_Y[move] * headingY) / distance(dx, MOVE_Y[move]),
  );
  return alignments.indexOf(Math.max(...alignments));
}
