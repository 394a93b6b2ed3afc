import { LATTICE_PIXELS } from "../../../planners/core/geometry/heightfield.ts";
import { Chart } from "../../../planners/core/geometry/chart.ts";
import { GoalField } from "../../../planners/core/geometry/goal-field.ts";
import { smoothRoute } from "../../../planners/core/geometry/smoothing.ts";
import { getBoard } from "../board.ts";
import { CLIMB_CELLS, getGroundHeight, PIXELS_PER_CELL } from "../../world/elevation.ts";
import { computeRouteLength, Segment } from "../geometry.ts";
import { findGridBlockage } from "../grid-blockage.ts";
import type { Cell, Lane, Level, Point } from "../../world/level.ts";
import {
  getRemainingPath,
  type Blockage,
  type Closure,
  type GridGraph,
  type LaneNavigator,
  type WaypointListener,
} from "../lane-navigator.ts";
import { type Creep, isShip } from "../../world/world.ts";
import { moveClimber } from "./climbing.ts";

/** Waypoints lie on a grid of this resolution, which includes every point that the planner can choose. */
const WAYPOINTS_PER_CELL = PIXELS_PER_CELL / LATTICE_PIXELS;

/**
 * The navigator of a `heights` lane: any open ground between the centres of two cells. Its fallback is the shortest
 * route, ignoring slopes.
 */
export class HeightNavigator implements LaneNavigator {
  readonly start: number;
  readonly goal: number;
  private readonly level: Level;
  private readonly lane: Lane;
  /** By cell: not 0 where ground or a tower blocks. */
  private readonly solid: Uint8Array;
  private readonly waypointsPerRow: number;
  private readonly segment = new Segment();
  /** Caches a true `isOpen`, which saves a search for most new towers. */
  private wasOpen = false;
  /** The distance to the goal from every open cell. Made when first needed. */
  private distances: { readonly chart: Chart; readonly field: GoalField } | null = null;
  /**
   * The state before the last `block`. A build check blocks a cell and immediately unblocks it, which restores this
   * state.
   */
  private undoState: {
    readonly cell: Cell;
    readonly distances: HeightNavigator["distances"];
    readonly wasOpen: boolean;
  } | null = null;

  constructor(level: Level, lane: Lane, towerCells: readonly Cell[]) {
    this.level = level;
    this.lane = lane;
    this.solid = getBoard(level).impassable.slice();
    this.waypointsPerRow = level.width * WAYPOINTS_PER_CELL + 1;
    [this.start, this.goal] = [lane.start, lane.goal].map((point) =>
      this.getCentreWaypoint(this.toCellIndex(point)),
    );
    for (const cell of towerCells) this.block(cell);
  }

  get isOpen(): boolean {
    return (this.wasOpen ||=
      this.start !== this.goal && this.canReachGoal(this.getWaypointPosition(this.start)));
  }

  get graph(): GridGraph {
    return this.createGraph(createChart(this.level, getBoard(this.level).impassable));
  }

  getWaypointPosition(waypoint: number): Point {
    return [
      (waypoint % this.waypointsPerRow) / WAYPOINTS_PER_CELL,
      Math.floor(waypoint / this.waypointsPerRow) / WAYPOINTS_PER_CELL,
    ];
  }

  toWaypoint([x, y]: Point): number {
    return Math.round(y * WAYPOINTS_PER_CELL) * this.waypointsPerRow + Math.round(x * WAYPOINTS_PER_CELL);
  }

  /** The field's boundary counts as solid, so every point of a route lies in some cell. */
  isClear(x: number, y: number, toX: number, toY: number): boolean {
    const { width, height } = this.level;
    const isInside = toX > 0 && toY > 0 && toX < width && toY < height;
    return isInside && !this.segment.set(x, y, toX, toY).touchesSolid(this.solid, width);
  }

  getRouteFromStart(): readonly number[] {
    return this.computeRouteFrom(this.getWaypointPosition(this.start));
  }

  getDistanceLeft(creep: Creep): number {
    return computeRouteLength(creep, (waypoint) => this.getWaypointPosition(waypoint));
  }

  computeClimbCells(from: Point, to: Point): number {
    return CLIMB_CELLS * Math.abs(getGroundHeight(this.level, ...to) - getGroundHeight(this.level, ...from));
  }

  move(creep: Creep, strideCells: number, listener: WaypointListener): void {
    moveClimber(this.level, this, creep, strideCells, listener);
  }

  isValidCreep(creep: Creep): boolean {
    const points = getRemainingPath(this, creep);
    const isClear = points.every((point, index) => this.isClear(...(points[index - 1] ?? point), ...point));
    return !isShip(creep) && isClear && creep.route.at(-1) === this.goal;
  }

  findClosure(): Closure | null {
    return this.start === this.goal ? { cause: "is in the same cell as the start", end: "goal" } : null;
  }

  findBlockage(): Blockage {
    return findGridBlockage(this.createGraph(createChart(this.level, this.solid)), this.lane);
  }

  block(cell: Cell): void {
    this.solid[this.toCellIndex(cell)]++;
    this.undoState = { cell, distances: this.distances, wasOpen: this.wasOpen };
    this.wasOpen &&= this.hasOpenNeighbours(cell);
    this.distances = null;
  }

  unblock(cell: Cell): void {
    this.solid[this.toCellIndex(cell)]--;
    const undoState = this.undoState?.cell === cell ? this.undoState : null;
    this.distances = undoState?.distances ?? null;
    this.wasOpen ||= undoState?.wasOpen ?? false;
    this.undoState = null;
  }

  /** Keeps the route up to the leg that is cut. */
  repairRoute({ x, y, route }: Creep, cell: Cell): readonly number[] | null {
    const points = getRemainingPath(this, { x, y, route });
    const cutIndex = route.findIndex((_, legIndex) =>
      this.segment.set(...points[legIndex], ...points[legIndex + 1]).touchesCell(...cell),
    );
    if (cutIndex < 0) return route;
    return this.canReachGoal(points[cutIndex])
      ? [...route.slice(0, cutIndex), ...this.computeRouteFrom(points[cutIndex])]
      : null;
  }

  /** Whether all 8 neighbours of `cell` are free, and it is neither the start nor the goal. */
  private hasOpenNeighbours(cell: Cell): boolean {
    const { width, height } = this.level;
    const [cellIndex, ...ends] = [
      cell,
      this.getWaypointPosition(this.start),
      this.getWaypointPosition(this.goal),
    ].map((point) => this.toCellIndex(point));
    const isInterior = cell[0] > 0 && cell[1] > 0 && cell[0] < width - 1 && cell[1] < height - 1;
    return (
      isInterior &&
      !ends.includes(cellIndex) &&
      [1, width - 1, width, width + 1].every(
        (offset) => !this.solid[cellIndex + offset] && !this.solid[cellIndex - offset],
      )
    );
  }

  private computeRouteFrom(point: Point): number[] {
    const { chart, field } = this.getDistances();
    const route = smoothRoute(chart, field.tracePath(this.toCellIndex(point))).map((cell) =>
      this.getCentreWaypoint(cell),
    );
    return route.length > 1 && this.isClear(...point, ...this.getWaypointPosition(route[1]))
      ? route.slice(1)
      : route;
  }

  private canReachGoal(point: Point): boolean {
    const { chart, field } = this.getDistances();
    return chart.areConnected(this.toCellIndex(point), field.goal);
  }

  private createGraph(chart: Chart): GridGraph {
    return {
      chart,
      scale: 1,
      start: this.toCellIndex(this.lane.start),
      goal: this.toCellIndex(this.lane.goal),
    };
  }

  private getDistances(): NonNullable<HeightNavigator["distances"]> {
    if (!this.distances) {
      const chart = createChart(this.level, this.solid);
      this.distances = {
        chart,
        field: new GoalField(chart, this.toCellIndex(this.getWaypointPosition(this.goal))).finish(),
      };
    }
    return this.distances;
  }

  private toCellIndex([x, y]: Point): number {
    const { width, height } = this.level;
    return Math.min(height - 1, Math.floor(y)) * width + Math.min(width - 1, Math.floor(x));
  }

  private getCentreWaypoint(cell: number): number {
    const { width } = this.level;
    return this.toWaypoint([(cell % width) + 0.5, Math.floor(cell / width) + 0.5]);
  }
}

/** Reuses the sea's grid search by marking open ground as water. */
function createChart({ width, height }: Level, solid: Uint8Array): Chart {
  return new Chart(
    width,
    height,
    solid.map((count) => Number(count === 0)),
  );
}
