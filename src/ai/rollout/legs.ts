import { distance } from "../../sim/navigation/geometry.ts";
import type { Point } from "../../sim/world/level.ts";
import { lerpPoint, getPointDistance } from "../../sim/navigation/polyline.ts";
import type { Steering, LaneNavigator } from "../../sim/navigation/lane-navigator.ts";

/** A disc, in cells, that a tower's fire may reach. */
export interface Reach {
  readonly centreX: number;
  readonly centreY: number;
  readonly reachCells: number;
}

/** Subtracted from a reach when tracing, so that rounding cannot make a creep enter it and still be out of range. */
const INSET_CELLS = 1e-7;
/** A leg that starts this near to a reach's edge enters it, whichever side rounding puts it on. */
const EDGE_CELLS = 1e-4;
/** On a lane without lines, a leg is cut into pieces of at most this length, because slopes change along it. */
const PIECE_CELLS = 3;
const TRACE_WORK = 30;
const TRACE_WORK_PER_TOWER = 0.5;

/** A straight part of a route. Its length is in cells of level walking, so a slope makes it longer. */
export class Leg {
  readonly x: number;
  readonly y: number;
  /** The step across the field for each unit of length. */
  readonly stepX: number;
  readonly stepY: number;
  readonly length: number;
  /** The distance from the leg's end to the goal, as used for targeting. */
  cellsLeft = 0;
  /** The waypoint at its end, if orders can steer a creep from there. */
  junction: Junction | null = null;
  /** The next leg of a creep that keeps its own route. */
  next: Leg | null = null;
  /** Whether a creep starts on this leg, and so may be inside a reach without crossing its edge. */
  isFirst = false;
  isLast = false;
  /**
   * Set by `trace`: the distances along the leg at which it enters each reach of `towers`, ascending, followed by
   * `length`.
   */
  marks: number[] | null = null;
  readonly towers: number[] = [];

  constructor([x, y]: Point, [toX, toY]: Point, climbCells: number) {
    this.x = x;
    this.y = y;
    this.length = distance(toX - x, toY - y) + climbCells;
    this.stepX = this.length > 0 ? (toX - x) / this.length : 0;
    this.stepY = this.length > 0 ? (toY - y) / this.length : 0;
  }

  /** Computes `marks` and `towers`, and returns the work done. */
  trace(reaches: readonly Reach[]): number {
    const { stepX, stepY, length } = this;
    const stepSquared = stepX * stepX + stepY * stepY;
    const { towers } = this;
    const marks: number[] = (this.marks = []);
    for (let tower = 0; tower < reaches.length; tower++) {
      const dx = reaches[tower].centreX - this.x;
      const dy = reaches[tower].centreY - this.y;
      const radius = reaches[tower].reachCells - INSET_CELLS;
      const squaredDistanceExcess = dx * dx + dy * dy - radius * radius;
      const startsInside = this.isFirst && squaredDistanceExcess < 0;
      const closestApproach = (dx * stepX + dy * stepY) / stepSquared;
      const entryDistance = startsInside
        ? -1
        : closestApproach -
          Math.sqrt(closestApproach * closestApproach - squaredDistanceExcess / stepSquared);
      if (!startsInside && !(entryDistance > -EDGE_CELLS && entryDistance < length)) continue;
      // An insertion sort, since the marks are few and it makes no garbage.
      let index = marks.length;
      for (; index > 0 && marks[index - 1] > entryDistance; index--) {
        marks[index] = marks[index - 1];
        towers[index] = towers[index - 1];
      }
      marks[index] = entryDistance;
      towers[index] = tower;
    }
    marks.push(length);
    return TRACE_WORK + Math.ceil(TRACE_WORK_PER_TOWER * reaches.length);
  }
}

export interface Junction {
  readonly lane: LaneLegs;
  readonly waypoint: number;
  readonly line: number;
  /**
   * By gene of the next line: the leg that the gene selects, or null from a dead end. Filled lazily by `createExitLeg`.
   */
  readonly exits: (Leg | null | undefined)[];
}

/** The legs of one lane. They are created lazily, since a search uses few of a large lane's legs. */
export class LaneLegs {
  private readonly navigator: LaneNavigator;
  private readonly junctions: Junction[] = [];
  /** By route: the leg that follows its first waypoint. */
  private readonly tails = new Map<string, Leg | null>();

  constructor(navigator: LaneNavigator) {
    this.navigator = navigator;
  }

  /** Returns the first leg of `route`, with the others linked by `next`. */
  buildLegChain(from: Point, route: readonly number[]): Leg {
    const { steering } = this.navigator;
    const firstLeg = steering
      ? this.buildSteeredChain(steering, from, route)
      : this.buildUnsteeredChain(from, route);
    firstLeg.isFirst = true;
    return firstLeg;
  }

  /** A leg of no length at the start, from whose end a creep that has just entered is steered. */
  buildEntranceLeg(route: readonly number[]): Leg {
    const { navigator } = this;
    return this.buildLegChain(
      navigator.getWaypointPosition(navigator.start),
      navigator.steering ? [navigator.start, ...route] : route,
    );
  }

  createExitLeg(junction: Junction, gene: number): Leg | null {
    const steering = this.navigator.steering!;
    const to = steering.findNextWaypoint(junction.waypoint, gene);
    return (junction.exits[gene] =
      to < 0 ? null : this.createLeg(steering, this.navigator.getWaypointPosition(junction.waypoint), to));
  }

  /**
   * Most creeps of a squad have the same remaining route, so they share its legs through `tails`, which reduces
   * garbage.
   */
  private buildSteeredChain(steering: Steering, from: Point, route: readonly number[]): Leg {
    const firstLeg = this.createLeg(steering, from, route[0]);
    const key = route.join();
    if (!this.tails.has(key)) {
      let next: Leg | null = null;
      for (let index = route.length - 1; index > 0; index--) {
        const leg = this.createLeg(
          steering,
          this.navigator.getWaypointPosition(route[index - 1]),
          route[index],
        );
        leg.next = next;
        next = leg;
      }
      this.tails.set(key, next);
    }
    firstLeg.next = this.tails.get(key)!;
    return firstLeg;
  }

  private buildUnsteeredChain(from: Point, route: readonly number[]): Leg {
    const { navigator } = this;
    let next: Leg | null = null;
    let cellsLeft = 0;
    for (let index = route.length - 1; index >= 0; index--) {
      const [start, end] = [
        index > 0 ? navigator.getWaypointPosition(route[index - 1]) : from,
        navigator.getWaypointPosition(route[index]),
      ];
      const pieceCount = Math.max(1, Math.ceil(getPointDistance(start, end) / PIECE_CELLS));
      for (let piece = pieceCount; piece > 0; piece--) {
        const pieceStart = lerpPoint(start, end, (piece - 1) / pieceCount);
        const pieceEnd = piece === pieceCount ? end : lerpPoint(start, end, piece / pieceCount);
        const leg = new Leg(pieceStart, pieceEnd, navigator.computeClimbCells(pieceStart, pieceEnd));
        leg.cellsLeft = cellsLeft;
        leg.next = next;
        leg.isLast = next === null;
        cellsLeft += getPointDistance(pieceStart, pieceEnd);
        next = leg;
      }
    }
    return next!;
  }

  private createLeg(steering: Steering, from: Point, waypoint: number): Leg {
    const { lattice } = steering;
    const leg = new Leg(from, lattice.getWaypointPosition(waypoint), 0);
    const line = lattice.lineByWaypoint[waypoint];
    leg.cellsLeft = steering.goalDistances[waypoint];
    leg.isLast = waypoint === lattice.goal;
    if (!leg.isLast)
      leg.junction = this.junctions[waypoint] ??= {
        lane: this,
        waypoint,
        line,
        exits: Array(lattice.getLineSize(line + 1)).fill(undefined),
      };
    return leg;
  }
}
