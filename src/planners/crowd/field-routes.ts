import { MOVE_X } from "../core/geometry/grid.ts";
import { FlowField } from "./flow-field.ts";
import { RouteCache } from "./route-cache.ts";
import { repeatInSlices, runToCompletion, type Steps } from "./slices.ts";
import type { Terrain } from "./terrain.ts";
import { PathTree } from "./path-tree.ts";
import { Waypoint } from "./waypoint.ts";

/** Along a straight run of moves, a `"taut"` route may bend at this interval. */
const BEND_INTERVAL_CELLS = 4;
/** The field checks the time after this much work. */
const SLICE_WORK = 2000;

/**
 * `"rough"` routes move from cell to cell, and are the fastest to build. `"taut"` routes have legs at any angle, and
 * never cost more.
 */
type RouteKind = "rough" | "taut";
type RouteCaches = Readonly<Record<RouteKind, RouteCache> & { wallVersion: number }>;

/**
 * The cheapest route from any cell, by cost alone. Routes are cached by cell and share their tails, so a unit is
 * charged only for the part of its route that is not yet cached.
 */
export class FieldRoutes {
  private readonly terrain: Terrain;
  private readonly field: FlowField;
  private readonly tree: PathTree;
  /** Null after a new field has been adopted. */
  private caches: RouteCaches | null = null;

  /** Builds the first field at once. */
  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.field = new FlowField(terrain);
    this.tree = new PathTree(terrain);
    this.field.advance(Infinity);
    this.tree.adopt(this.field);
  }

  get isCurrent(): boolean {
    return this.field.status === "settled" && this.field.version === this.terrain.version;
  }

  /** Spends up to `work` on a field for the changed terrain. Returns whether this call completed it. */
  refresh(work: number): boolean {
    const { field } = this;
    const { budget } = this.terrain;
    if (this.isCurrent || work <= 0) return false;
    if (field.status === "settled") field.restart();
    // The first slice is always run, so that repairs which use up every frame's time cannot starve the field.
    do {
      const grant = Math.min(work, SLICE_WORK);
      const spent = field.advance(grant);
      budget.work += field.status === "searching" ? grant : Math.min(grant, spent);
      work -= grant;
    } while (work > 0 && field.status === "searching" && budget.hasTime);
    if (field.status === "searching") return false;
    this.tree.adopt(field);
    this.caches = null;
    return true;
  }

  /** Whether the goal is reachable from the open cell `cell`. */
  checkReachability(cell: number): Steps<boolean> {
    return this.tree.checkInSlices(cell);
  }

  /**
   * The `"rough"` route from the open cell `cell`, built without yielding, for a repair. Null if the goal is
   * unreachable.
   */
  buildRoughRoute(cell: number): Waypoint | null {
    return this.tree.canReachGoal(cell) ? runToCompletion(this.buildRoute(cell, "rough")) : null;
  }

  /**
   * Returns null if the goal is unreachable from `start`, or if `tree` changes while its moves are being read. A later
   * change does not abort it, or frequent changes would starve it. So a wall may block the returned route.
   */
  *buildRoute(start: number, kind: RouteKind): Steps<Waypoint | null> {
    const { terrain, tree } = this;
    if (!(yield* tree.checkInSlices(start))) return null;
    const caches = this.getCaches();
    const bends: number[] = [];
    let route: Waypoint | undefined;
    let cell = start;
    let lastMove = -1;
    yield* repeatInSlices(terrain.budget, () => {
      if (caches !== this.getCaches()) return false;
      const move = tree.firstMoves[cell];
      const next = cell === terrain.goalCell ? cell : cell + terrain.offsets[move];
      // The goal may be off its cell's centre, and then only the move from the cell before is sure to be legal.
      if (move !== lastMove || next === terrain.goalCell || (kind === "taut" && this.mayBend(cell, move))) {
        if ((route = caches[kind].get(cell))) return false;
        bends.push(cell);
      }
      lastMove = move;
      cell = next;
      terrain.budget.work++;
      return true;
    });
    if (!route) return null;
    do {
      yield* route.refreshCost();
      const { version } = terrain;
      yield* repeatInSlices(terrain.budget, () => {
        if (bends.length === 0 || terrain.version !== version) return false;
        const bend = bends.pop()!;
        route = kind === "taut" ? route!.prependSmoothed(bend) : new Waypoint(terrain, bend, route!);
        caches[kind].add(route);
        // Caching `cost` leg by leg spares the route's first user from computing all legs in one step.
        void route.cost;
        return true;
      });
    } while (bends.length > 0);
    return route;
  }

  private mayBend(cell: number, move: number): boolean {
    return (
      (MOVE_X[move] === 0 ? this.terrain.getRow(cell) : this.terrain.getColumn(cell)) %
        BEND_INTERVAL_CELLS ===
      0
    );
  }

  private getCaches(): RouteCaches {
    const { terrain } = this;
    const { wallVersion } = terrain;
    if (this.caches?.wallVersion === wallVersion) return this.caches;
    const goal = new Waypoint(terrain, terrain.goalCell, null);
    return (this.caches = { rough: new RouteCache(goal), taut: new RouteCache(goal), wallVersion });
  }
}
