import { GoalField } from "../../../planners/core/geometry/goal-field.ts";
import { smoothRoute } from "../../../planners/core/geometry/smoothing.ts";
import { CREEPS } from "../../content/creeps.ts";
import { computeRouteLength } from "../geometry.ts";
import { findGridBlockage } from "../grid-blockage.ts";
import type { Lane, Level, Point } from "../../world/level.ts";
import type { Blockage, Closure, GridGraph, LaneNavigator } from "../lane-navigator.ts";
import { type Creep, isShip, type Ship } from "../../world/world.ts";
import { computeHeading, isAfloat, moveVessel } from "./sailing.ts";
import { HULL_CELLS, type Sea, getSea } from "./sea.ts";

/** A sea lane's start and goal may be on land: ships use the nearest open water within this distance. */
export const SHORE_REACH_CELLS = 1;

/** The navigator of a sea lane. Its waypoints are chart cells. No tower stands on water, so it is immutable. */
export class SeaNavigator implements LaneNavigator {
  readonly sea: Sea;
  /** Chart cells, or -1 for an end with no water near it. */
  readonly start: number;
  readonly goal: number;
  readonly isOpen: boolean;
  private readonly lane: Lane;
  /** The shortest route, worked out before the level starts. */
  private readonly fallback: readonly number[] = [];

  constructor(level: Level, lane: Lane) {
    const sea = (this.sea = getSea(level));
    const { chart, shallows } = sea;
    this.lane = lane;
    this.start = sea.findNearestWater(lane.start, SHORE_REACH_CELLS);
    this.goal = sea.findNearestWater(lane.goal, SHORE_REACH_CELLS);
    this.isOpen = this.start !== this.goal && chart.areConnected(this.start, this.goal);
    if (!this.isOpen) return;
    const cells = new GoalField(chart, this.goal, shallows).finish().tracePath(this.start);
    this.fallback = smoothRoute(chart, cells, shallows).slice(1);
  }

  get graph(): GridGraph {
    const { sea, start, goal } = this;
    return { chart: sea.chart, scale: sea.scale, start, goal };
  }

  getWaypointPosition(cell: number): Point {
    return this.sea.getCellCentre(cell);
  }

  getRouteFromStart(): readonly number[] {
    return this.fallback;
  }

  getDistanceLeft(ship: Creep): number {
    return computeRouteLength(ship, (cell) => this.getWaypointPosition(cell));
  }

  computeClimbCells(): number {
    return 0;
  }

  /** A ship enters at full speed, facing its first waypoint. */
  initCreep(ship: Creep): void {
    Object.assign(ship, computeHeading([ship.x, ship.y], this.getWaypointPosition(ship.route[0])), {
      pace: 1,
    });
  }

  move(ship: Creep, strideCells: number): void {
    ship.walked += moveVessel(this.sea, ship as Ship, strideCells, CREEPS[ship.type].radiansPerSecond!);
  }

  isValidCreep(creep: Creep): boolean {
    return isShip(creep) && isAfloat(this.sea, creep) && creep.route.at(-1) === this.goal;
  }

  findClosure(): Closure {
    const end = (["start", "goal"] as const).find((key) => this[key] < 0);
    if (end) return { cause: `is on land, with no open water within ${SHORE_REACH_CELLS} cell`, end };
    if (this.start === this.goal) return { cause: "is too near to the start", end: "goal" };
    return { cause: `no water joins start to goal; a ship keeps ${HULL_CELLS} of a cell from land` };
  }

  findBlockage(): Blockage {
    return findGridBlockage(this.graph, this.lane);
  }

  block(): void {}

  unblock(): void {}

  repairRoute(ship: Creep): readonly number[] {
    return ship.route;
  }
}

const seaNavigators = new WeakMap<Lane, SeaNavigator>();

export function getSeaNavigator(level: Level, lane: Lane): SeaNavigator {
  return seaNavigators.getOrInsertComputed(lane, () => new SeaNavigator(level, lane));
}
