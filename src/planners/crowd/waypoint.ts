import { computeDistance, Segment } from "../core/geometry/segment.ts";
import type { CrowdPoint } from "./options.ts";
import { repeatInSlices, type Steps, WINDOW_BENDS } from "./slices.ts";
import type { Terrain } from "./terrain.ts";

const WAYPOINT_WORK = 5;
const POINTS_WORK = 5;
/** A point that outlives a step also costs garbage collection. */
const TAIL_POINT_WORK = 4;
/** Elements that `concat` copies per unit of work. */
const ELEMENTS_COPIED_PER_WORK = 32;
const BLOCK_LEGS = 256;
/** `refreshCost` gives up after this many passes have each been interrupted by a change. */
const MAX_REFRESH_PASSES = 2;
const HASH_MULTIPLIER = 0x9e3779b1;
/** A leg is checked in one step, so `prependSmoothed` makes none longer than this. */
const MAX_LEG_CELLS = 160;
/** Lets a straight leg replace two whose total cost is equal except for rounding. */
const ROUNDING_TOLERANCE = 1 + 1e-9;

/** The points of a long route from `start` on, built in slices ahead of one call of `score`. */
export interface TailPoints {
  readonly start: Waypoint;
  readonly points: CrowdPoint[];
}

/** `BLOCK_LEGS` consecutive legs: their bounding box, and the waypoint at which they end. */
interface LegBlock {
  left: number;
  top: number;
  right: number;
  bottom: number;
  end: Waypoint;
}

const scratchLeg = new Segment();
const staleWaypoints: Waypoint[] = [];

/**
 * A bend of a route, and also the route from there on: a linked list that ends at the goal. A route is immutable, so
 * any number of units can share it or its tail.
 */
export class Waypoint {
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  readonly next: Waypoint | null;
  /** From here to the goal, in cells. */
  readonly length: number;
  private readonly terrain: Terrain;
  /** Waypoints from here to the goal, both included. */
  readonly count: number;
  /** A hash of the cells from here to the goal. */
  readonly hash: number;
  private legCost = NaN;
  private cachedCost = NaN;
  /** `terrain.version` when `legCost` and `cachedCost` were computed. */
  private costVersion = -1;
  /** The last result of `isLegal`, and the terrain's versions at that time. */
  private wasLegal = false;
  private checkedVersion = -1;
  private checkedWallVersion = -1;
  /** Only on every `BLOCK_LEGS`th waypoint, counted from the goal. */
  private readonly block: LegBlock | null;

  /** A route ends the first time that it bends in the goal's cell, so there `next` is ignored. */
  constructor(terrain: Terrain, cell: number, next: Waypoint | null) {
    this.terrain = terrain;
    this.cell = cell;
    this.x = terrain.getPointX(cell);
    this.y = terrain.getPointY(cell);
    this.next = cell === terrain.goalCell ? null : next;
    this.length = this.next ? this.next.computeLengthFrom(this.x, this.y) : 0;
    this.count = 1 + (this.next?.count ?? 0);
    this.hash = Math.imul((this.next?.hash ?? 0) ^ cell, HASH_MULTIPLIER) >> 1;
    this.block = this.next && this.next.count % BLOCK_LEGS === 0 ? createLegBlock(this) : null;
    terrain.budget.work += WAYPOINT_WORK;
  }

  /**
   * The cost from here to the goal, or Infinity if a leg is blocked. A leg is recomputed only after a change near it.
   */
  get cost(): number {
    const { terrain } = this;
    if (this.costVersion === terrain.version) return this.cachedCost;
    // Iterative, because a route through a maze has enough bends to overflow the call stack.
    staleWaypoints.push(this);
    for (
      let waypoint = this.next;
      waypoint && waypoint.costVersion !== terrain.version;
      waypoint = waypoint.next
    )
      staleWaypoints.push(waypoint);
    while (staleWaypoints.length > 0) staleWaypoints.pop()!.updateCost();
    return this.cachedCost;
  }

  /**
   * Whether no leg from here to the goal is blocked. Unlike `cost`, it skips each `LegBlock` that no change has
   * touched.
   */
  get isLegal(): boolean {
    const { wallVersion } = this.terrain;
    if (this.checkedWallVersion === wallVersion) return this.wasLegal;
    if (this.count <= BLOCK_LEGS) return this.cost < Infinity;
    const visited: Waypoint[] = [this];
    let waypoint = this.skipClearLegs();
    for (; waypoint?.next && waypoint.checkedWallVersion !== wallVersion; waypoint = waypoint.skipClearLegs())
      visited.push(waypoint);
    const isLegal = waypoint !== null && (waypoint.next === null || waypoint.wasLegal);
    for (const visitedWaypoint of visited) visitedWaypoint.recordLegality(isLegal);
    return isLegal;
  }

  /** Updates `cost` in slices, so that reading it takes constant time until the terrain changes again. */
  *refreshCost(): Steps {
    for (let pass = 0; pass < MAX_REFRESH_PASSES && this.costVersion !== this.terrain.version; pass++)
      yield* this.runCostPass();
  }

  /** Whether a unit can walk straight here from (x, y), and then on to the goal. */
  isLegalFrom(x: number, y: number): boolean {
    return this.isLegal && this.terrain.computeLegCost(x, y, this.cell) < Infinity;
  }

  /** The cost of a straight leg from (`x`, `y`) to this waypoint, plus `cost`. */
  computeCostFrom(x: number, y: number): number {
    return this.cost === Infinity ? Infinity : this.terrain.computeLegCost(x, y, this.cell) + this.cost;
  }

  computeDistanceTo(x: number, y: number): number {
    return computeDistance(this.x - x, this.y - y);
  }

  computeLengthFrom(x: number, y: number): number {
    return this.computeDistanceTo(x, y) + this.length;
  }

  /** Returns the route that bends in `cells`, and then follows this route. */
  prepend(cells: readonly number[]): Waypoint {
    return cells.reduceRight<Waypoint>(
      (next, cell) => (cell === next.cell ? next : new Waypoint(this.terrain, cell, next)),
      this,
    );
  }

  /** `prepend`, for any number of cells. */
  *prependInSlices(cells: readonly number[]): Steps<Waypoint> {
    let route = this.prepend(cells.slice(-WINDOW_BENDS));
    for (let end = cells.length - WINDOW_BENDS; end > 0; end -= WINDOW_BENDS) {
      yield;
      route = route.prepend(cells.slice(Math.max(0, end - WINDOW_BENDS), end));
    }
    return route;
  }

  /**
   * Returns the route from `cell`, which has line of sight to this waypoint, without the leading bends that save no
   * cost.
   */
  prependSmoothed(cell: number): Waypoint {
    const { terrain } = this;
    const first = this.skipRedundantBends(terrain.getPointX(cell), terrain.getPointY(cell));
    return new Waypoint(terrain, cell, first);
  }

  /** The first waypoint that cannot be skipped at no extra cost, from a position with line of sight to this one. */
  skipRedundantBends(x: number, y: number): Waypoint {
    const { next } = this;
    if (!next || next.computeDistanceTo(x, y) > MAX_LEG_CELLS) return this;
    const directCost = next.computeCostFrom(x, y);
    return directCost < Infinity && directCost <= this.computeCostFrom(x, y) * ROUNDING_TOLERANCE
      ? next.skipRedundantBends(x, y)
      : this;
  }

  /** The number of waypoints in `getWindow()`. */
  get windowCount(): number {
    return Math.min(this.count, WINDOW_BENDS);
  }

  /** The first `WINDOW_BENDS` waypoints, or all of a shorter route. */
  getWindow(): Waypoint[] {
    const waypoints: Waypoint[] = [this];
    while (waypoints.length < this.windowCount) waypoints.push(waypoints.at(-1)!.next!);
    this.terrain.budget.work += waypoints.length;
    return waypoints;
  }

  /** Builds the points after `getWindow()` in slices. Returns null if there are none. */
  *buildTailPoints(): Steps<TailPoints | null> {
    if (this.count <= WINDOW_BENDS) return null;
    const { budget } = this.terrain;
    const start = this.getWindow().at(-1)!.next!;
    const points = new Array<CrowdPoint>(start.count);
    let waypoint: Waypoint | null = start;
    yield* repeatInSlices(budget, () => {
      const { x, y, count, next } = waypoint!;
      points[start.count - count] = [x, y];
      budget.work += TAIL_POINT_WORK;
      return (waypoint = next) !== null;
    });
    return { start, points };
  }

  /**
   * The route as the user sees it, preceded by `start` if given. Every array is new, so the user may mutate it.
   * @param tail Used if this route passes through `tail.start`. It must not be passed again.
   */
  toPoints(start?: CrowdPoint, tail?: TailPoints | null): CrowdPoint[] {
    const points: CrowdPoint[] = start ? [start, [this.x, this.y]] : [[this.x, this.y]];
    let waypoint = this.next;
    for (; waypoint && waypoint !== tail?.start; waypoint = waypoint.next)
      points.push([waypoint.x, waypoint.y]);
    this.terrain.budget.work += POINTS_WORK + points.length;
    if (!waypoint) return points;
    this.terrain.budget.work += Math.floor(waypoint.count / ELEMENTS_COPIED_PER_WORK);
    return points.concat(tail!.points);
  }

  /** One pass of `refreshCost`. It stops if the terrain changes, since the costs found so far are then stale. */
  private *runCostPass(): Steps {
    const { terrain } = this;
    const { version } = terrain;
    const pending: Waypoint[] = [this];
    yield* repeatInSlices(terrain.budget, () => {
      const { next } = pending.at(-1)!;
      terrain.budget.work++;
      return next !== null && next.costVersion < version && pending.push(next) > 0;
    });
    yield* repeatInSlices(terrain.budget, () => {
      if (terrain.version !== version) return false;
      pending.pop()!.updateCost();
      return pending.length > 0;
    });
  }

  /** Returns `block.end` if no change has touched `block`, or else `next`. Null if the leg to `next` is blocked. */
  private skipClearLegs(): Waypoint | null {
    const { terrain, block, x, y, wasLegal, checkedVersion } = this;
    const next = this.next!;
    terrain.budget.work++;
    if (
      wasLegal &&
      block &&
      !terrain.mayHaveChanged(checkedVersion, block.left, block.top, block.right, block.bottom)
    )
      return block.end;
    if (wasLegal && !terrain.mayHaveChanged(checkedVersion, x, y, next.x, next.y)) return next;
    return terrain.computeLegCost(x, y, next.cell) < Infinity ? next : null;
  }

  private recordLegality(isLegal: boolean): void {
    this.wasLegal = isLegal;
    this.checkedVersion = this.terrain.version;
    this.checkedWallVersion = this.terrain.wallVersion;
  }

  /** The next waypoint's cost must be up to date. */
  private updateCost(): void {
    const { terrain, next, x, y } = this;
    if (next && terrain.mayHaveChanged(this.costVersion, x, y, next.x, next.y))
      this.legCost = terrain.computeLegCost(x, y, next.cell);
    this.cachedCost = next ? this.legCost + next.cachedCost : 0;
    this.costVersion = terrain.version;
    this.recordLegality(this.cachedCost < Infinity);
    terrain.budget.work++;
  }
}

function createLegBlock(start: Waypoint): LegBlock {
  const block = { left: start.x, top: start.y, right: start.x, bottom: start.y, end: start };
  for (let index = 0; index < BLOCK_LEGS; index++) {
    const { x, y } = (block.end = block.end.next!);
    block.left = Math.min(block.left, x);
    block.top = Math.min(block.top, y);
    block.right = Math.max(block.right, x);
    block.bottom = Math.max(block.bottom, y);
  }
  return block;
}

/** Takes constant time. A collision needs equal `hash`, `count` and `length`, and only leaves one route untried. */
export function isSameRoute(a: Waypoint, b: Waypoint): boolean {
  return a.hash === b.hash && a.count === b.count && a.length === b.length;
}

/** A leg of a route, identified by its `end`, and its `distance` from a query position. */
export interface NearestLeg {
  readonly end: Waypoint;
  readonly distance: number;
}

/**
 * The leg nearest to (`x`, `y`), of `route` when walked from `start`. A tie goes to the later leg. Only legs that begin
 * within `searchDistance` cells along the route, and within `WINDOW_BENDS` bends, count.
 */
export function findNearestLeg(
  start: { readonly x: number; readonly y: number },
  route: Waypoint,
  x: number,
  y: number,
  searchDistance: number = Infinity,
): NearestLeg {
  const minLength = route.computeLengthFrom(start.x, start.y) - searchDistance;
  const minCount = route.count - WINDOW_BENDS;
  let end = route;
  let distance = scratchLeg.set(start.x, start.y, route.x, route.y).computeDistanceTo(x, y);
  for (
    let waypoint = route;
    waypoint.next && waypoint.length >= minLength && waypoint.count > minCount;
    waypoint = waypoint.next
  ) {
    const legDistance = scratchLeg
      .set(waypoint.x, waypoint.y, waypoint.next.x, waypoint.next.y)
      .computeDistanceTo(x, y);
    if (legDistance > distance * ROUNDING_TOLERANCE) continue;
    end = waypoint.next;
    distance = legDistance;
  }
  return { end, distance };
}
