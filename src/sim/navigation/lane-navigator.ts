import type { Chart } from "../../planners/core/geometry/chart.ts";
import type { Lattice } from "./land/lattice.ts";
import type { Cell, Point } from "../world/level.ts";
import type { Leg } from "./polyline.ts";
import type { Creep } from "../world/world.ts";

/**
 * One lane with its current obstacles: where a creep may go, and how it moves. Each lane kind has its own waypoint
 * numbering, and a creep's `route` is a list of those numbers.
 */
export interface LaneNavigator {
  /** Whether any route leads from the start to the goal. */
  readonly isOpen: boolean;
  /** The waypoint at which creeps enter. */
  readonly start: number;
  /** The lane's graph without towers, for tools that run their own search. */
  readonly graph: Lattice | GridGraph;
  /** Present on a lane with lines, where orders can choose a route. */
  readonly steering?: Steering;
  getWaypointPosition(waypoint: number): Point;
  /** The fallback route: the shortest legal one, known at once, so that no creep waits for a planner. */
  getRouteFromStart(): readonly number[];
  /** In cells. The default targeting picks the creep with the minimum. */
  getDistanceLeft(creep: Creep): number;
  /** The cost that slopes add to a straight walk, in cells of level walking. */
  computeClimbCells(from: Point, to: Point): number;

  /** Adds the state that a newly spawned creep needs on this lane kind. */
  initCreep?(creep: Creep): void;
  /** Moves a creep along its route for one tick. At the goal, its route is left empty. */
  move(creep: Creep, strideCells: number, listener: WaypointListener): void;
  /** A route that takes `creep` onto `carrierRoute`, or null if there is none. */
  joinRoute?(creep: Creep, carrierRoute: readonly number[]): readonly number[] | null;

  block(cell: Cell): void;
  unblock(cell: Cell): void;
  /** A legal route for a creep now that `cell` is blocked, or null if the creep is sealed in. */
  repairRoute(creep: Creep, cell: Cell): readonly number[] | null;
  /** The open legs that a tower on this cell would cut, on a lane whose legs are fixed. */
  findLegsCutBy?(cell: Cell): Leg[];

  /** Whether a creep that was read from a file stands on this lane, with a legal route to the goal. */
  isValidCreep(creep: Creep): boolean;
  /** Whether no tower or ground blocks `route` for `creep`. Absent where `isValidCreep` checks that too. */
  isRouteOpen?(creep: Creep, route: readonly number[]): boolean;
  /** Why the lane is closed, if the cause is other than ground or towers blocking every route. */
  findClosure?(): Closure | null;
  /** Where a closed lane stops its creeps. */
  findBlockage(): Blockage;
}

/** Turns genes into legal routes, whatever blocks the lane. A gene is the index of a waypoint on its line. */
export interface Steering {
  readonly lattice: Lattice;
  /** By waypoint: the length of its fallback route. */
  readonly goalDistances: ArrayLike<number>;
  /**
   * The waypoint of the next line that is nearest to `gene`, among those reachable from `from` that have a forward
   * route. -1 if there is none.
   */
  findNextWaypoint(from: number, gene: number): number;
}

/** A grid whose open cells are the chart's water. */
export interface GridGraph {
  readonly chart: Chart;
  /** Chart cells along the side of one of the level's cells. */
  readonly scale: number;
  readonly start: number;
  readonly goal: number;
}

export interface WaypointListener {
  /** Returns whether the creep halts at `waypoint`, which discards the rest of its stride. */
  onWaypointReached(creep: Creep, waypoint: number): boolean;
}

export interface Closure {
  /** Text for the level's designer. */
  readonly cause: string;
  /** The end of the lane that causes the closure, if one does. */
  readonly end?: "start" | "goal";
}

export interface Blockage {
  readonly position: Point;
  /** The legs that lead forward from `position`, all of which are blocked. */
  readonly legs: readonly Leg[];
}

/** The polyline from the creep's position through each remaining waypoint of its `route`. */
export function getRemainingPath(
  navigator: LaneNavigator,
  { x, y, route }: Pick<Creep, "x" | "y" | "route">,
): Point[] {
  return [[x, y], ...route.map((waypoint) => navigator.getWaypointPosition(waypoint))];
}
