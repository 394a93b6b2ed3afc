import type { Watchable } from "../core/watcher.ts";

/** In cells. The centre of cell (3, 7) is [3.5, 7.5]. */
export type CrowdPoint = [x: number, y: number];

/** Any object with a position, in cells. The caller moves it. */
export interface CrowdUnit {
  readonly x: number;
  readonly y: number;
}

/** Where walls, costs or what `score` reads have changed, in cells. */
export interface CrowdChange {
  readonly x: number;
  readonly y: number;
  /** 0 if absent, which is enough for one cell. */
  readonly radius?: number;
}

export interface CrowdOptions<Unit extends CrowdUnit = CrowdUnit> {
  readonly width: number;
  readonly height: number;
  /** [x, y]. It is not typed as a pair, so that a plain array variable needs no cast. */
  readonly goal: readonly number[];
  /** Whether cell (`x`, `y`) is open. No route enters a closed cell or cuts its corner. */
  isOpen(x: number, y: number): boolean;
  /** The cost per unit of length in the open cell (`x`, `y`): 0 or more, where Infinity closes it. 1 if absent. */
  cost?(x: number, y: number): number;
  /** Any function of a whole route, from the unit's position to the goal. Higher is better. */
  score?(points: CrowdPoint[], unit: Unit): number;
  /** The time that one `update` may take. 2 if absent. */
  readonly budgetMs?: number;
  /** The work that one `update` is granted. It overrides `budgetMs`, and makes results deterministic. */
  readonly quota?: number;
  /** The random seed; 0 if absent. */
  readonly seed?: string | number;
}

/** Routes for many units to one goal, on a grid that may change. */
export interface Crowd<Unit extends CrowdUnit = CrowdUnit> extends Watchable {
  /** Gives `unit` a legal route at once. Adding a unit again makes it replan. */
  add(unit: Unit): void;
  remove(unit: Unit): void;
  /** Call once a frame. Improves routes until the budget is spent. */
  update(): void;
  /** The points still ahead of `unit`, ending at the goal, or null if the goal is unreachable. */
  routeOf(unit: Unit): CrowdPoint[] | null;
  /** The first point of `routeOf(unit)`, which is all that movement needs. Its time does not grow with the route. */
  nextPointOf(unit: Unit): CrowdPoint | null;
  /** Reports a change in the area `change`, or anywhere if `change` is absent. */
  notify(change?: CrowdChange): void;
}
