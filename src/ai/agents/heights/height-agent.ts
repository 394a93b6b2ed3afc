import type { PlannerStatus } from "../../../planners/core/contract.ts";
import { createHeightSearch } from "../../../planners/heights/create.ts";
import { findNearestLegIndex, intersectsPolyline } from "../../../planners/heights/legs.ts";
import type {
  Disc,
  HeightPlanner,
  HeightProblem,
  HeightRoute,
  HeightPoint,
  Threat,
} from "../../../planners/heights/problem.ts";
import type { Agent, PlanningSetup } from "../agent.ts";
import type { HeightDebug } from "../planner-debug.ts";
import { CLIMB_CELLS, getHeightfield, PIXELS_PER_CELL } from "../../../sim/world/elevation.ts";
import { getRemainingPath } from "../../../sim/navigation/lane-navigator.ts";
import type { Creep } from "../../../sim/world/world.ts";
import type { HeightNavigator } from "../../../sim/navigation/heights/height-navigator.ts";
import { toPixelDisc, fromHeightPoint, toHeightPoint } from "./pixels.ts";

/** A link is subdivided when the climber is within this distance of its start. */
const HORIZON_CELLS = 2.5;
/** While its route is valid, a climber can wait about this many ticks for the next subdivision. */
const SUBDIVISION_TICKS = 30;
/** Gives a climber with no planned route scheduling priority for as many turns as a first route takes. */
const OVERDUE_TICKS = -2000;
/** A climber only leaves its route on a fallback path, and then rejoins it. Stored replays depend on this value. */
const MAX_DRIFT_PIXELS = Infinity;
const SETUP_WORK = 200;
const NOTIFY_WORK = 1200;
const POINT_WORK = 12;
/** Multiplies the planner's work, which is slower in short interleaved turns because its tables leave the CPU cache. */
const COLD_CACHE_FACTOR = 2;

/**
 * Connects one climber to its planner: reports the climber's position and the changes, and follows the planner's route.
 */
export class HeightAgent implements Agent {
  status: PlannerStatus = "searching";
  /** Created in the first turn, so that its cost is charged to the quota. */
  planner: HeightPlanner | null = null;
  /** The planner's route that the climber last adopted. */
  followedRoute: HeightRoute | null = null;
  readonly phase = "heights";
  readonly creep: Creep;
  private readonly setup: PlanningSetup;
  private readonly navigator: HeightNavigator;
  private readonly getThreats: () => readonly Threat[];
  private readonly problem: HeightProblem;
  /** Null when the planner is up to date. */
  private pendingChanges: Disc[] | null = [];

  constructor(
    creep: Creep,
    setup: PlanningSetup,
    navigator: HeightNavigator,
    getThreats: () => readonly Threat[],
  ) {
    this.creep = creep;
    this.setup = setup;
    this.navigator = navigator;
    this.getThreats = getThreats;
    this.problem = {
      field: getHeightfield(setup.level),
      start: this.position,
      goal: toHeightPoint(navigator.getWaypointPosition(navigator.goal)),
      weights: { climb: CLIMB_CELLS * PIXELS_PER_CELL },
      enemies: [],
      isClear: (x, y, toX, toY) =>
        navigator.isClear(
          x / PIXELS_PER_CELL,
          y / PIXELS_PER_CELL,
          toX / PIXELS_PER_CELL,
          toY / PIXELS_PER_CELL,
        ),
    };
  }

  get isAwaitingRoute(): boolean {
    return (
      this.status === "searching" &&
      (this.pendingChanges !== null || this.planner!.best !== this.followedRoute)
    );
  }

  get coarseLegCount(): number {
    return this.followedRoute
      ? this.followedRoute.points.length - 1 - this.followedRoute.sharpLegs
      : Infinity;
  }

  ticksToDecision(): number {
    if (!this.followedRoute) return OVERDUE_TICKS;
    return this.planner?.best.reached && !this.pendingChanges?.length ? SUBDIVISION_TICKS : 0;
  }

  invalidate(): void {
    this.pendingChanges ??= [];
    this.status = "searching";
  }

  /**
   * Records `change`, in cells, and returns whether to replan now. A change off the route waits until the next
   * waypoint.
   */
  recordChange(change: Disc): boolean {
    const disc = toPixelDisc(change);
    (this.pendingChanges ??= []).push(disc);
    return this.status === "searching" || intersectsPolyline(disc, this.planner!.best.points);
  }

  /** A planner that is still searching is not restarted, or it would never finish under a small quota. */
  shouldWakeAt(): boolean {
    return this.status === "settled" && (this.coarseLegCount > 0 || this.pendingChanges !== null);
  }

  advance(work: number): number {
    const { creep, setup, problem } = this;
    let spentWork = this.planner ? 0 : SETUP_WORK;
    const planner = (this.planner ??= createHeightSearch(
      problem,
      {
        planner: setup.tuning.heights,
        seed: `${setup.seed} ${creep.id}`,
        // The grid's nodes are then the cells' centres, so it finds every gap that the rules allow.
        stride: PIXELS_PER_CELL,
        neighbours: 8,
        horizon: HORIZON_CELLS * PIXELS_PER_CELL,
      },
      MAX_DRIFT_PIXELS,
    ));
    if (this.pendingChanges) {
      Object.assign(problem, { start: this.position, enemies: this.getThreats() });
      planner.notify({ changes: this.pendingChanges });
      spentWork += NOTIFY_WORK + POINT_WORK * planner.best.points.length * (1 + this.pendingChanges.length);
      this.pendingChanges = null;
    }
    const { generations } = planner;
    spentWork += COLD_CACHE_FACTOR * planner.advance(Math.max(0, work - spentWork) / COLD_CACHE_FACTOR);
    setup.totals.generations += planner.generations - generations;
    this.status = planner.status;
    if (planner.best.reached && planner.best !== this.followedRoute)
      spentWork += this.followRoute(planner.best);
    return spentWork;
  }

  getDebugInfo(): HeightDebug | null {
    if (!this.planner) return null;
    const { points, depths, corridor = [] } = this.planner.best;
    const levels = Array.from({ length: Math.max(...depths) + 1 }, (_, level) =>
      points.filter((_, pointIndex) => depths[pointIndex] <= level).map(fromHeightPoint),
    );
    return {
      kind: "heights",
      levels,
      corridor: corridor.map(fromHeightPoint),
      samples: this.planner.samples,
    };
  }

  private get position(): HeightPoint {
    return toHeightPoint([this.creep.x, this.creep.y]);
  }

  /**
   * The climber has moved during the search, so it joins `heightRoute` at the nearest leg if the path is clear. Returns
   * the work done.
   */
  private followRoute(heightRoute: HeightRoute): number {
    const { creep, position } = this;
    const { navigator, setup } = this;
    const remainingPoints = heightRoute.points.slice(findNearestLegIndex(position, heightRoute.points) + 1);
    const route = remainingPoints.map((point) => navigator.toWaypoint(fromHeightPoint(point)));
    const points = getRemainingPath(navigator, { x: creep.x, y: creep.y, route });
    if (route.every((_, leg) => navigator.isClear(...points[leg], ...points[leg + 1]))) {
      if (route.join() !== creep.route.join()) setup.commit(creep, route);
      this.followedRoute = heightRoute;
    } else if (this.status === "settled") this.invalidate();
    return POINT_WORK * heightRoute.points.length;
  }
}
