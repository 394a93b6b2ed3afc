import type { Random } from "../core/random.ts";
import type { Budget } from "./budget.ts";
import type { LegSearch } from "./leg-search.ts";
import { repeatInSlices, type Steps, WINDOW_BENDS } from "./slices.ts";
import type { Terrain } from "./terrain.ts";
import { type NearestLeg, findNearestLeg, type Waypoint } from "./waypoint.ts";

const MAX_STORED_ROUTES = 48;
/** The maximum number of routes that `findNear` returns. Each costs a call of `score`. */
const MAX_CANDIDATES = 4;
/** A unit tries a route that passes within `NEAR_CELLS`, or within `NEAR_FRACTION` of its remaining length. */
const NEAR_CELLS = 6;
const NEAR_FRACTION = 0.4;
/** Distances are compared in buckets of this size. Within a bucket, the newer route comes first. */
const DISTANCE_BUCKET_CELLS = 4;

/** The latest routes that any unit has evolved, so that one search serves every unit near its route. */
export class SharedRoutes {
  /** How many have ever been published. */
  count = 0;
  /** Oldest first. */
  private readonly routes: Waypoint[] = [];
  private readonly terrain: Terrain;
  private readonly budget: Budget;
  private readonly legSearch: LegSearch;
  private readonly repairs = new WeakMap<Waypoint, { version: number; route: Waypoint | null }>();

  constructor(terrain: Terrain, legSearch: LegSearch) {
    this.terrain = terrain;
    this.budget = terrain.budget;
    this.legSearch = legSearch;
  }

  publish(route: Waypoint): void {
    if (this.routes.push(route) > MAX_STORED_ROUTES) this.routes.shift();
    this.count++;
  }

  /** Requires `count > 0`. */
  pickRandom(random: Random): Waypoint {
    return this.routes[random.nextInt(this.routes.length)];
  }

  /** Of the routes published after the first `seenCount`, returns the tails of those that pass nearest to (`x`, `y`). */
  *findNear(x: number, y: number, remainingLength: number, seenCount: number): Steps<Waypoint[]> {
    const maxDistance = Math.max(NEAR_CELLS, NEAR_FRACTION * remainingLength);
    const unseenRoutes = this.routes
      .slice(Math.max(0, this.routes.length - (this.count - seenCount)))
      .reverse();
    const legs: NearestLeg[] = [];
    yield* repeatInSlices(this.budget, () => {
      const route = unseenRoutes[legs.length];
      if (!route) return false;
      this.budget.work += route.windowCount;
      legs.push(findNearestLeg(route, route, x, y));
      return true;
    });
    const ends = legs
      .filter(({ distance }) => distance <= maxDistance)
      .sort(
        (a, b) =>
          Math.floor(a.distance / DISTANCE_BUCKET_CELLS) - Math.floor(b.distance / DISTANCE_BUCKET_CELLS),
      )
      .map(({ end }) => end);
    return [...new Set(ends)].slice(0, MAX_CANDIDATES);
  }

  /**
   * A legal route from (`x`, `y`), in an open cell, to `target` and on along its route. Null if a local search finds
   * none.
   */
  *join(x: number, y: number, target: Waypoint): Steps<Waypoint | null> {
    yield* target.refreshCost();
    const route = target.isLegal ? target : yield* this.repairRoute(target);
    if (!route) return null;
    yield* route.refreshCost();
    if (route.isLegalFrom(x, y)) return route;
    const cell = this.terrain.getOpenCell(x, y);
    const bends = this.legSearch.searchLocal(cell, route.cell, true);
    return bends && route.prepend([cell, ...bends]).skipRedundantBends(x, y);
  }

  /**
   * Returns `route` with a short detour around each blocked leg, or null if one has none. Units that share a tail share
   * its repair.
   */
  private *repairRoute(route: Waypoint): Steps<Waypoint | null> {
    const { terrain, budget, repairs } = this;
    const version = terrain.wallVersion;
    const blockedWaypoints: Waypoint[] = [];
    let remainingRoute = route;
    yield* repeatInSlices(budget, () => {
      if (remainingRoute.isLegal || repairs.get(remainingRoute)?.version === version) return false;
      blockedWaypoints.push(remainingRoute);
      remainingRoute = remainingRoute.next!;
      budget.work++;
      return true;
    });
    let tail = remainingRoute.isLegal ? remainingRoute : repairs.get(remainingRoute)!.route;
    if (tail) yield* tail.refreshCost();
    yield* repeatInSlices(budget, () => {
      const waypoint = blockedWaypoints.pop();
      if (!waypoint) return false;
      const { x, y, cell } = waypoint;
      if (tail && terrain.open[cell]) {
        const bends = tail.isLegalFrom(x, y) ? [] : this.legSearch.searchLocal(cell, tail.cell, true);
        tail = bends && tail.prepend([cell, ...bends]);
      }
      // Only a waypoint near the start is joined again, and a large `WeakMap` is slow to rehash.
      if (blockedWaypoints.length < WINDOW_BENDS) repairs.set(waypoint, { version, route: tail });
      budget.work++;
      return true;
    });
    return tail;
  }
}
