import type { PlannerStatus } from "../core/contract.ts";
import type { Task } from "../core/scheduler.ts";
import type { FieldRoutes } from "./field-routes.ts";
import { RouteFollower } from "./follower.ts";
import type { CrowdUnit } from "./options.ts";
import type { Scorer } from "./scorer.ts";
import type { SharedRoutes } from "./shared-routes.ts";
import { runToCompletion, type Steps } from "./slices.ts";
import type { Terrain } from "./terrain.ts";
import { isSameRoute, findNearestLeg, type TailPoints, type Waypoint } from "./waypoint.ts";

/** At no loss of score, a unit changes route only to save this fraction of its cost. Less would make it oscillate. */
const COST_MARGIN = 0.003;
/** The minimum distance that a unit walks between two reversals of direction caused by `score`. */
const REVERSAL_INTERVAL_CELLS = 3;
/**
 * After walking twice its first route's length plus this distance, a unit accepts no longer route. This guarantees
 * arrival.
 */
const DETOUR_ALLOWANCE_CELLS = 20;
/** `ticksToDecision()` of a unit that has a planned route, so that units without one go first. */
const PLANNED_DELAY_TICKS = 60;
const TURN_WORK = 10;

/** The state that all agents of one crowd share. */
export interface CrowdContext {
  readonly terrain: Terrain;
  readonly fieldRoutes: FieldRoutes;
  readonly sharedRoutes: SharedRoutes;
  readonly scorer: Scorer | null;
  /**
   * The agents that are part-way through trying a route, with the remaining steps. They resume before any other agent
   * has a turn, so that few agents hold the points of a long route at once.
   */
  readonly suspendedAgents: Map<CrowdAgent, Steps>;
  /** How many times `update` has been called. */
  frame: number;
  /** Schedules `agent` for turns and evolution rounds again, because its route may no longer be the best. */
  wake(agent: CrowdAgent): void;
}

/**
 * The planning task of one unit. In its turns it tries inexpensive candidates: the field's route, `follower.lostRoute`,
 * and the routes that other units have evolved. Only this class decides whether the unit changes route.
 */
export class CrowdAgent implements Task {
  status: PlannerStatus = "settled";
  readonly unit: CrowdUnit;
  readonly follower: RouteFollower;
  private readonly context: CrowdContext;
  private needsFieldRoute = false;
  /** `sharedRoutes.count` when the agent last searched the shared routes. */
  private seenRouteCount = 0;
  /** The untried waypoints at which to join other routes, the most promising last. */
  private joinCandidates: Waypoint[] = [];
  /** The score of `follower.route`. Valid for one turn, because the unit and its world change between turns. */
  private currentScore: number | undefined;
  // Values of `follower.walkedDistance`.
  private lastReversalDistance = -Infinity;
  private maxDetourDistance = Infinity;

  constructor(unit: CrowdUnit, context: CrowdContext) {
    this.unit = unit;
    this.context = context;
    this.follower = new RouteFollower(context.terrain, context.fieldRoutes, context.scorer !== null);
  }

  /** Whether it has a route that a planner could change. */
  get canPlan(): boolean {
    const { route, isInWall, x, y } = this.follower;
    return (
      route !== null && !isInWall && this.context.terrain.getOpenCell(x, y) !== this.context.terrain.goalCell
    );
  }

  ticksToDecision(): number {
    return this.follower.isProvisional ? 0 : PLANNED_DELAY_TICKS;
  }

  /**
   * Updates `follower` from the unit's position and the walls. A non-finite position is left for `routeOf` to report.
   */
  syncPosition(): void {
    const { unit, context } = this;
    if (Number.isFinite(unit.x + unit.y) && this.follower.update(unit.x, unit.y, context.frame))
      context.wake(this);
  }

  /** Makes its next turns try every route again, because their scores or costs may have changed. */
  invalidate(): void {
    this.needsFieldRoute = true;
    this.seenRouteCount = 0;
    this.status = "searching";
  }

  advance(work: number): number {
    const { budget } = this.context.terrain;
    const startWork = budget.work;
    budget.work += TURN_WORK;
    const canPlan = this.beginTurn();
    // If `score` throws, the agent stays settled, so one failing unit cannot take every frame's first turn.
    this.status = "settled";
    if (!canPlan) {
      this.context.suspendedAgents.delete(this);
      return budget.work - startWork;
    }
    let hasMore = this.stepCandidate();
    while (hasMore && budget.work - startWork < work && budget.allowsStep) hasMore = this.stepCandidate();
    if (hasMore) this.status = "searching";
    return budget.work - startWork;
  }

  /**
   * Adopts `route`, which was evolved from the unit's position a few frames ago, if it is also better from the current
   * position. Returns whether it was adopted.
   * @param startDistance `follower.walkedDistance` when the unit was at the start of `route`.
   */
  *tryEvolvedRoute(route: Waypoint, startDistance: number): Steps<boolean> {
    if (!this.beginTurn()) return false;
    const { x, y, walkedDistance } = this.follower;
    const searchDistance = Math.max(2 * route.computeDistanceTo(x, y), walkedDistance - startDistance) + 1;
    return yield* this.tryRoute(
      this.context.sharedRoutes.join(x, y, findNearestLeg(route, route, x, y, searchDistance).end),
    );
  }

  private beginTurn(): boolean {
    this.currentScore = undefined;
    this.syncPosition();
    return this.canPlan;
  }

  /** Runs one step of trying a candidate route. Returns whether more steps may remain. */
  private stepCandidate(): boolean {
    const { suspendedAgents, sharedRoutes } = this.context;
    const steps = suspendedAgents.get(this) ?? this.tryNextCandidate();
    suspendedAgents.delete(this);
    if (steps.next().done)
      return (
        this.joinCandidates.length > 0 || this.needsFieldRoute || this.seenRouteCount < sharedRoutes.count
      );
    suspendedAgents.set(this, steps);
    return true;
  }

  private *tryNextCandidate(): Steps {
    const { follower, joinCandidates } = this;
    const { sharedRoutes } = this.context;
    const { x, y } = follower;
    if (joinCandidates.length > 0) yield* this.tryRoute(sharedRoutes.join(x, y, joinCandidates.pop()!));
    else if (this.needsFieldRoute) {
      const { lostRoute } = follower;
      this.needsFieldRoute = false;
      yield* this.tryRoute(this.buildFieldRoute());
      // If the terrain changed between two slices, a provisional route stays until the next attempt.
      if (this.needsFieldRoute && follower.isProvisional) return;
      if (lostRoute) joinCandidates.push(findNearestLeg({ x, y }, lostRoute, follower.x, follower.y).end);
      follower.lostRoute = null;
      follower.isProvisional = false;
    } else if (this.seenRouteCount < sharedRoutes.count) {
      const { seenRouteCount } = this;
      this.seenRouteCount = sharedRoutes.count;
      this.joinCandidates = (yield* sharedRoutes.findNear(
        x,
        y,
        follower.route!.computeLengthFrom(x, y),
        seenRouteCount,
      )).reverse();
    }
  }

  private *buildFieldRoute(): Steps<Waypoint | null> {
    const { follower } = this;
    const { terrain, fieldRoutes } = this.context;
    const { x, y, walkedDistance, isProvisional } = follower;
    const route = (yield* fieldRoutes.buildRoute(terrain.getOpenCell(x, y), "taut"))?.skipRedundantBends(
      x,
      y,
    );
    if (!route) this.needsFieldRoute = true;
    else if (isProvisional)
      this.maxDetourDistance = walkedDistance + 2 * route.computeLengthFrom(x, y) + DETOUR_ALLOWANCE_CELLS;
    return route ?? null;
  }

  /**
   * Builds a route from the unit's current position, and passes it to `adoptIfBetter`. A long route takes several
   * frames, during which the unit moves. Returns whether the route was adopted.
   */
  private *tryRoute(routeSteps: Steps<Waypoint | null>): Steps<boolean> {
    const { follower, context } = this;
    const { x, y, walkedDistance } = follower;
    const { frame } = context;
    let route = yield* routeSteps;
    const currentRoute = follower.route;
    if (!route || !currentRoute || isSameRoute(route, currentRoute)) return false;
    const tail = context.scorer && (yield* route.buildTailPoints());
    const currentTail = context.scorer && (yield* currentRoute.buildTailPoints());
    // `route` is refreshed twice, in case the terrain changed during the refresh of `currentRoute`.
    for (const waypoint of [route, currentRoute, route]) yield* waypoint.refreshCost();
    if (context.frame !== frame && !this.beginTurn()) return false;
    if (follower.walkedDistance !== walkedDistance) {
      const { end } = findNearestLeg(
        { x, y },
        route,
        follower.x,
        follower.y,
        follower.walkedDistance - walkedDistance + 1,
      );
      route = runToCompletion(context.sharedRoutes.join(follower.x, follower.y, end));
    }
    const previousRoute = follower.route;
    if (route) this.adoptIfBetter(route, tail, currentTail);
    return follower.route !== previousRoute;
  }

  /**
   * Adopts `route` if it is legal from the unit's position and beats the current route by the margin in score or cost.
   */
  private adoptIfBetter(route: Waypoint, tail: TailPoints | null, currentTail: TailPoints | null): void {
    const { follower, unit } = this;
    const { x, y, walkedDistance } = follower;
    const { scorer } = this.context;
    const currentRoute = follower.route!;
    const cost = isSameRoute(route, currentRoute) ? Infinity : route.computeCostFrom(x, y);
    if (cost === Infinity) return;
    const isCheaper =
      cost < currentRoute.computeCostFrom(x, y) * (follower.isProvisional ? 1 + 1e-9 : 1 - COST_MARGIN);
    if (!scorer) return void (isCheaper && follower.setRoute(route));

    const isReversal = follower.isBehind(route) && !follower.isBehind(currentRoute);
    if (
      isReversal &&
      walkedDistance < this.lastReversalDistance + REVERSAL_INTERVAL_CELLS &&
      !follower.isProvisional
    )
      return;
    if (
      walkedDistance > this.maxDetourDistance &&
      route.computeLengthFrom(x, y) > currentRoute.computeLengthFrom(x, y)
    )
      return;
    const currentScore = (this.currentScore ??= scorer.scoreRoute(currentRoute, x, y, unit, currentTail));
    const score = scorer.scoreRoute(route, x, y, unit, tail);
    if (!(
      score > currentScore + scorer.computeSwitchMargin(currentScore) ||
      (score >= currentScore && isCheaper)
    ))
      return;
    follower.setRoute(route);
    this.currentScore = score;
    if (isReversal) this.lastReversalDistance = walkedDistance;
  }
}
