import { MOVE_X, MOVE_Y } from "../core/geometry/grid.ts";
import { computeDistance } from "../core/geometry/segment.ts";
import type { FieldRoutes } from "./field-routes.ts";
import type { Terrain } from "./terrain.ts";
import { findNearestLeg, Waypoint } from "./waypoint.ts";

/** A unit within this distance of a waypoint has reached it. */
const REACHED_CELLS = 1e-6;
/** The same for a stationary unit, since many games stop a unit slightly short of its target. */
const STOPPED_CELLS = 0.25;
/**
 * A unit within this distance of its leg is on it. It allows only for rounding, because a leg may pass very close to a
 * wall.
 */
const ON_LEG_CELLS = 1e-12;
/** Once `strayDistance` exceeds this, the unit may have a better route from its new position. */
const STRAYED_CELLS = 1;
/** A unit that moves further than this from its route discards the route. */
const TELEPORTED_CELLS = 3;
/** The minimum length that a unit keeps of a blocked route, if the blocked leg is further on. */
const MIN_PREFIX_CELLS = 4;

/** Keeps one unit's route legal as the caller moves the unit and the walls change. It never searches. */
export class RouteFollower {
  /** The next waypoint, or null if the goal is unreachable. */
  route: Waypoint | null = null;
  /** The unit's position at the last `update`. */
  x = NaN;
  y = NaN;
  /** In cells, since the unit was added. */
  walkedDistance = 0;
  /** Whether `route` is a fallback that no planner has evaluated. */
  isProvisional = false;
  /** A planned route that was discarded, and may be worth repairing. */
  lostRoute: Waypoint | null = null;
  /** Whether the unit stands in a closed cell. Its route then only leads out of it. */
  isInWall = false;
  private readonly terrain: Terrain;
  private readonly fieldRoutes: FieldRoutes;
  /**
   * Whether a blocked route is saved as `lostRoute` and its prefix kept. Set with `score`, whose routes the field
   * cannot rebuild.
   */
  private readonly keepsPrefix: boolean;
  /** The terrain's versions when `route` was last known to be legal. */
  private version = -1;
  private wallVersion = -1;
  private lastMoveFrame = -1;
  /** The direction to the next waypoint when the unit last moved. */
  private headingX = 0;
  private headingY = 0;
  private strayDistance = 0;

  constructor(terrain: Terrain, fieldRoutes: FieldRoutes, keepsPrefix: boolean) {
    this.terrain = terrain;
    this.fieldRoutes = fieldRoutes;
    this.keepsPrefix = keepsPrefix;
  }

  /** `route` must be legal from (`x`, `y`). */
  setRoute(route: Waypoint): void {
    this.route = route.next && route.computeDistanceTo(this.x, this.y) <= REACHED_CELLS ? route.next : route;
    this.isProvisional = false;
  }

  /** Whether the unit would have to turn by more than a right angle to walk this route. */
  isBehind(route: Waypoint): boolean {
    return (route.x - this.x) * this.headingX + (route.y - this.y) * this.headingY < 0;
  }

  /** Updates `route` for the position (`x`, `y`) and the current walls. Returns whether it needs replanning. */
  update(x: number, y: number, frame: number): boolean {
    const { route, terrain } = this;
    const movedDistance = computeDistance(x - this.x, y - this.y) || 0;
    if (movedDistance > 0) {
      this.lastMoveFrame = frame;
      this.headingX = route ? route.x - this.x : 0;
      this.headingY = route ? route.y - this.y : 0;
    }
    const arrivalRadius = frame > this.lastMoveFrame ? STOPPED_CELLS : REACHED_CELLS;
    const isOnLeg =
      movedDistance === 0 || (route !== null && !this.isInWall && this.isOnLeg(route, x, y, movedDistance));
    const isAtBend = route !== null && route.next !== null && route.computeDistanceTo(x, y) <= arrivalRadius;
    const nextWaypoint = route && !isOnLeg ? this.findNextWaypoint(route, x, y, movedDistance) : route;
    this.x = x;
    this.y = y;
    this.walkedDistance += movedDistance;
    const isRouteValid =
      isOnLeg && !isAtBend && (this.wallVersion === terrain.wallVersion || this.isUnaffectedByChanges());
    this.version = terrain.version;
    this.wallVersion = terrain.wallVersion;
    if (isRouteValid) return false;

    const wasInWall = this.isInWall;
    const cell = terrain.getOpenCell(x, y);
    this.isInWall = cell < 0;
    if (cell < 0) return this.setProvisionalRoute(this.findExitRoute());
    const target =
      nextWaypoint?.next && nextWaypoint.computeDistanceTo(x, y) <= arrivalRadius
        ? nextWaypoint.next
        : nextWaypoint;
    const validRoute =
      target &&
      (this.connectToWaypoint(target, cell) ??
        this.keepIfAhead(route!, Math.max(movedDistance, arrivalRadius)));
    if (!validRoute)
      return this.setProvisionalRoute(this.buildPrefixRoute(target) ?? this.buildFallbackRoute(cell));
    this.route = validRoute;
    const hasStrayed = this.strayDistance > STRAYED_CELLS;
    if (hasStrayed) this.strayDistance = 0;
    return hasStrayed || wasInWall;
  }

  /** Whether no change since `version` touches the current leg or blocks a later one. */
  private isUnaffectedByChanges(): boolean {
    const { route, terrain, x, y } = this;
    if (!route || this.isInWall) return false;
    return !terrain.mayHaveChanged(this.version, x, y, route.x, route.y) && route.isLegal;
  }

  private isOnLeg(route: Waypoint, x: number, y: number, movedDistance: number): boolean {
    const legX = route.x - this.x;
    const legY = route.y - this.y;
    const length = computeDistance(legX, legY);
    const crossProduct = (x - this.x) * legY - (y - this.y) * legX;
    const dotProduct = (x - this.x) * legX + (y - this.y) * legY;
    return dotProduct > 0 && movedDistance <= length && Math.abs(crossProduct) <= ON_LEG_CELLS * length;
  }

  /** The next waypoint after a move off the leg, or null if the unit is over `TELEPORTED_CELLS` from `route`. */
  private findNextWaypoint(route: Waypoint, x: number, y: number, movedDistance: number): Waypoint | null {
    // Search the legs within range of the move first, so that a loop in the route is not skipped.
    let nearest = findNearestLeg(this, route, x, y, 2 * movedDistance + REACHED_CELLS);
    if (nearest.distance > STRAYED_CELLS) nearest = findNearestLeg(this, route, x, y);
    this.strayDistance += nearest.distance;
    return nearest.distance > TELEPORTED_CELLS ? null : nearest.end;
  }

  /**
   * A legal route through `target`: direct, or via a neighbour of `cell` if a corner blocks the line. Null if there is
   * none.
   */
  private connectToWaypoint(target: Waypoint, cell: number): Waypoint | null {
    const { terrain, x, y } = this;
    if (!target.isLegal) return null;
    if (target.isLegalFrom(x, y)) return target;
    let [bestCell, minCost] = [-1, Infinity];
    for (let move = 0; move < 8; move++) {
      if (!(terrain.moves[cell] & (1 << move))) continue;
      const via = cell + terrain.offsets[move];
      const cost =
        terrain.computeLegCost(x, y, via) +
        terrain.computeLegCost(terrain.getPointX(via), terrain.getPointY(via), target.cell);
      if (cost < minCost) [bestCell, minCost] = [via, cost];
    }
    return bestCell < 0 ? null : target.prepend([bestCell]);
  }

  /**
   * Returns `route` if its first waypoint is further than `minDistance` and legal from the unit's position, or else
   * null.
   */
  private keepIfAhead(route: Waypoint, minDistance: number): Waypoint | null {
    const { x, y } = this;
    return route.computeDistanceTo(x, y) > minDistance && route.isLegalFrom(x, y) ? route : null;
  }

  /**
   * The first few cells of the blocked `route`, then the field's route, so that the unit keeps its course until its
   * next turn.
   */
  private buildPrefixRoute(route: Waypoint | null): Waypoint | null {
    if (!route || !this.keepsPrefix) return null;
    const cells: number[] = [];
    const minLength = route.computeLengthFrom(this.x, this.y) - MIN_PREFIX_CELLS;
    let { x, y } = this;
    for (
      let waypoint: Waypoint | null = route;
      waypoint && this.terrain.computeLegCost(x, y, waypoint.cell) < Infinity;
      waypoint = waypoint.next
    ) {
      cells.push(waypoint.cell);
      if (waypoint.length < minLength) break;
      ({ x, y } = waypoint);
    }
    return cells.length > 0
      ? (this.fieldRoutes.buildRoughRoute(cells.at(-1)!)?.prepend(cells) ?? null)
      : null;
  }

  private buildFallbackRoute(cell: number): Waypoint | null {
    const route = this.fieldRoutes.buildRoughRoute(cell);
    return route?.next && this.terrain.computeLegCost(this.x, this.y, route.next.cell) < Infinity
      ? route.next
      : route;
  }

  /** The route out of a closed cell, via the nearest of its four neighbours from which the goal is reachable. */
  private findExitRoute(): Waypoint | null {
    const { terrain, x, y } = this;
    let bestRoute: Waypoint | null = null;
    for (let move = 0; move < 8; move += 2) {
      const cell = terrain.getOpenCell(Math.floor(x) + MOVE_X[move], Math.floor(y) + MOVE_Y[move]);
      const route = cell < 0 ? null : this.fieldRoutes.buildRoughRoute(cell);
      if (!route) continue;
      const distanceSaved = bestRoute ? bestRoute.computeDistanceTo(x, y) - route.computeDistanceTo(x, y) : 1;
      if (distanceSaved > 0 || (distanceSaved === 0 && route.length < bestRoute!.length)) bestRoute = route;
    }
    return bestRoute;
  }

  private setProvisionalRoute(route: Waypoint | null): boolean {
    if (!this.isProvisional && this.keepsPrefix) this.lostRoute = this.route;
    this.route = route;
    this.isProvisional = true;
    this.strayDistance = 0;
    return route !== null && !this.isInWall;
  }
}
