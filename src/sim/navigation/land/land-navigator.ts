import { getBoard } from "../board.ts";
import { distance, Segment } from "../geometry.ts";
import type { Cell, Level, Point } from "../../world/level.ts";
import type { Leg } from "../polyline.ts";
import type { Blockage, Steering, LaneNavigator, WaypointListener } from "../lane-navigator.ts";
import { type Creep, isShip } from "../../world/world.ts";
import { findLandBlockage } from "./blockage.ts";
import { isForwardRoute } from "./genes.ts";
import type { Lattice } from "./lattice.ts";
import { moveWalker } from "./walking.ts";

/**
 * The navigator of a land lane. It tracks the open legs, and the fallback (shortest legal) route from every waypoint.
 * Build checks and rerouting use the fallbacks, so legality never waits for a planner.
 */
export class LandNavigator implements LaneNavigator, Steering {
  readonly start = 0;
  readonly steering: Steering = this;
  readonly lattice: Lattice;
  /** By waypoint: the length of its fallback route, or Infinity if it is sealed in. */
  readonly goalDistances: Float64Array;
  /** By waypoint: the next on its fallback route. A dead end leads back to the line before. */
  private readonly fallbackNext: Uint32Array;
  /** By waypoint: 1 if its fallback route never turns back. */
  private readonly hasForwardRoute: Uint8Array;
  /** By leg: the number of obstacles on it. */
  private readonly blockerCounts: Uint16Array;
  /** By cell: 1 where ground or a tower blocks. */
  private readonly solid: Uint8Array;
  private readonly width: number;
  private readonly segment = new Segment();

  constructor(level: Level, lane: number, towerCells: readonly Cell[]) {
    const board = getBoard(level);
    this.lattice = board.lattices[lane];
    this.width = level.width;
    this.solid = board.impassable.slice();
    this.blockerCounts = new Uint16Array(this.lattice.blockedByGround);
    this.goalDistances = new Float64Array(this.lattice.goal + 1);
    this.fallbackNext = new Uint32Array(this.goalDistances.length);
    this.hasForwardRoute = new Uint8Array(this.goalDistances.length);
    for (const cell of towerCells) this.updateBlockers(cell, 1);
    this.computeFallbacks();
  }

  /** Whether some route takes one waypoint of each line, in order, from start to goal. */
  get isOpen(): boolean {
    return this.hasForwardRoute[0] === 1;
  }

  get graph(): Lattice {
    return this.lattice;
  }

  getWaypointPosition(waypoint: number): Point {
    return this.lattice.getWaypointPosition(waypoint);
  }

  /** To its next waypoint, and by the fallback route from there. */
  getDistanceLeft({ x, y, route }: Creep): number {
    const next = route[0];
    return distance(this.lattice.x[next] - x, this.lattice.y[next] - y) + this.goalDistances[next];
  }

  computeClimbCells(): number {
    return 0;
  }

  move(creep: Creep, strideCells: number, listener: WaypointListener): void {
    moveWalker(this.lattice, creep, strideCells, listener);
  }

  /** Switches to `carrierRoute` at the first open leg that connects to it. */
  joinRoute(creep: Creep, carrierRoute: readonly number[]): readonly number[] | null {
    const { lattice } = this;
    if (!isForwardRoute(lattice, creep.route) || !isForwardRoute(lattice, carrierRoute)) return null;
    const lineOffset = lattice.lineByWaypoint[creep.route[0]] - lattice.lineByWaypoint[carrierRoute[0]];
    if (
      lineOffset >= 0 &&
      this.isClear(
        this.segment.set(creep.x, creep.y, ...lattice.getWaypointPosition(carrierRoute[lineOffset])),
      )
    ) {
      return carrierRoute.slice(lineOffset);
    }
    for (let prefixLength = Math.max(1, -lineOffset); prefixLength < creep.route.length - 1; prefixLength++) {
      if (
        this.isLegOpen(
          lattice.getLegBetween(creep.route[prefixLength - 1], carrierRoute[prefixLength + lineOffset]),
        )
      ) {
        return [...creep.route.slice(0, prefixLength), ...carrierRoute.slice(prefixLength + lineOffset)];
      }
    }
    return null;
  }

  findNextWaypoint(from: number, gene: number): number {
    const { lattice } = this;
    const line = lattice.lineByWaypoint[from] + 1;
    const size = lattice.getLineSize(line);
    // The offsets tried are 0, -1, 1, -2, 2 and so on.
    for (let attempt = 0; attempt < 2 * size; attempt++) {
      const candidateGene = gene + (attempt % 2 === 0 ? attempt / 2 : -(attempt + 1) / 2);
      const to = lattice.firstWaypoint[line] + candidateGene;
      if (
        candidateGene >= 0 &&
        candidateGene < size &&
        this.hasForwardRoute[to] &&
        this.isLegOpen(lattice.getLegBetween(from, to))
      )
        return to;
    }
    return -1;
  }

  findLegsCutBy(cell: Cell): Leg[] {
    const { lattice } = this;
    const legs = lattice.findLegsThrough(cell).filter((leg) => this.isLegOpen(leg));
    return legs.map((leg) => [
      this.getWaypointPosition(lattice.legFrom[leg]),
      this.getWaypointPosition(lattice.legTo[leg]),
    ]);
  }

  isValidCreep(creep: Creep): boolean {
    const { route, line } = creep;
    const { lineByWaypoint, goal, lineCount } = this.lattice;
    const startsNearby = line <= lineCount && [line - 1, line].includes(lineByWaypoint[route[0]]);
    const isJoined = route.every(
      (waypoint, i) => i === 0 || Math.abs(lineByWaypoint[waypoint] - lineByWaypoint[route[i - 1]]) === 1,
    );
    return !isShip(creep) && startsNearby && isJoined && route.at(-1) === goal;
  }

  isRouteOpen(creep: Creep, route: readonly number[]): boolean {
    // The leg that the creep is on is legal, even where rounding would say otherwise.
    const isFirstLegOpen =
      route[0] === creep.route[0] ||
      this.isClear(this.segment.set(creep.x, creep.y, ...this.getWaypointPosition(route[0])));
    return (
      isFirstLegOpen &&
      route.every(
        (waypoint, index) =>
          index === 0 || this.isLegOpen(this.lattice.getLegBetween(route[index - 1], waypoint)),
      )
    );
  }

  findBlockage(): Blockage {
    return findLandBlockage(this.lattice, this);
  }

  block(cell: Cell): void {
    if (this.updateBlockers(cell, 1)) this.computeFallbacks();
  }

  unblock(cell: Cell): void {
    if (this.updateBlockers(cell, -1)) this.computeFallbacks();
  }

  isLegOpen(leg: number): boolean {
    return this.blockerCounts[leg] === 0;
  }

  isClear(segment: Segment): boolean {
    return !segment.touchesSolid(this.solid, this.width);
  }

  /** The fallback route that begins with this waypoint. */
  getFallbackRoute(waypoint: number): number[] {
    const route = [waypoint];
    while (waypoint !== this.lattice.goal) route.push((waypoint = this.fallbackNext[waypoint]));
    return route;
  }

  getRouteFromStart(): number[] {
    return this.getFallbackRoute(this.fallbackNext[0]);
  }

  /** Keeps the longest usable prefix of `creep.route`. Returns the same array if `cell` does not cut it. */
  repairRoute(creep: Creep, cell: Cell): readonly number[] | null {
    const { route } = creep;
    const { lattice } = this;
    const box = lattice.box;
    if (
      cell[0] > box.right + 1 ||
      cell[0] < box.left - 2 ||
      cell[1] > box.bottom + 1 ||
      cell[1] < box.top - 2
    )
      return route;
    const firstLeg = this.segment.set(creep.x, creep.y, lattice.x[route[0]], lattice.y[route[0]]);
    if (firstLeg.touchesCell(cell[0], cell[1])) return this.findEscapeRoute(creep);

    let openLength = 1;
    while (
      openLength < route.length &&
      this.isLegOpen(lattice.getLegBetween(route[openLength - 1], route[openLength]))
    )
      openLength++;
    if (openLength === route.length) return route;
    for (let lastIndex = openLength - 1; lastIndex >= 0; lastIndex--) {
      if (this.hasForwardRoute[route[lastIndex]])
        return [...route.slice(0, lastIndex), ...this.getFallbackRoute(route[lastIndex])];
    }
    // Treat `route[0]` as visible, even if rounding makes `isClear` false.
    return (
      this.findEscapeRoute(creep) ??
      (this.goalDistances[route[0]] < Infinity ? this.getFallbackRoute(route[0]) : null)
    );
  }

  /** The shortest route via the line ahead of `creep` or, failing that, via the line behind it. */
  private findEscapeRoute(creep: Creep): number[] | null {
    const { firstWaypoint } = this.lattice;
    const aheadStart = firstWaypoint[creep.line];
    const behindStart = creep.line === 0 ? 0 : firstWaypoint[creep.line - 1];
    const bestAhead = this.findBestVisibleWaypoint(creep, aheadStart, firstWaypoint[creep.line + 1]);
    if (bestAhead >= 0 && this.hasForwardRoute[bestAhead]) return this.getFallbackRoute(bestAhead);
    const bestOverall = this.findBestVisibleWaypoint(creep, behindStart, firstWaypoint[creep.line + 1]);
    return bestOverall < 0 ? null : this.getFallbackRoute(bestOverall);
  }

  private findBestVisibleWaypoint(creep: Creep, first: number, end: number): number {
    let best = -1;
    let minLength = Infinity;
    for (let waypoint = first; waypoint < end; waypoint++) {
      const segment = this.segment.set(creep.x, creep.y, this.lattice.x[waypoint], this.lattice.y[waypoint]);
      const length = segment.length + this.goalDistances[waypoint];
      if (length < minLength && this.isClear(segment)) {
        minLength = length;
        best = waypoint;
      }
    }
    return best;
  }

  /** Returns whether any leg runs through the cell. */
  private updateBlockers(cell: Cell, delta: 1 | -1): boolean {
    this.solid[cell[1] * this.width + cell[0]] += delta;
    const legs = this.lattice.findLegsThrough(cell);
    for (const leg of legs) this.blockerCounts[leg] += delta;
    return legs.length > 0;
  }

  /**
   * One backward sweep from the goal finds every forward route. Dead ends are then relaxed in both directions until
   * none improves.
   */
  private computeFallbacks(): void {
    const { legCount, legFrom, legTo, goal } = this.lattice;
    const { goalDistances, hasForwardRoute } = this;
    goalDistances.fill(Infinity);
    goalDistances[goal] = 0;
    for (let leg = legCount - 1; leg >= 0; leg--) this.relaxLeg(leg, legFrom[leg], legTo[leg]);
    for (let waypoint = 0; waypoint <= goal; waypoint++)
      hasForwardRoute[waypoint] = Number(goalDistances[waypoint] < Infinity);

    for (let improved = hasForwardRoute.includes(0); improved;) {
      improved = false;
      for (let leg = 0; leg < legCount; leg++) {
        if (!hasForwardRoute[legTo[leg]] && this.relaxLeg(leg, legTo[leg], legFrom[leg])) improved = true;
        if (!hasForwardRoute[legFrom[leg]] && this.relaxLeg(leg, legFrom[leg], legTo[leg])) improved = true;
      }
    }
  }

  private relaxLeg(leg: number, waypoint: number, via: number): boolean {
    const length = this.lattice.legLength[leg] + this.goalDistances[via];
    if (this.blockerCounts[leg] !== 0 || length >= this.goalDistances[waypoint]) return false;
    this.goalDistances[waypoint] = length;
    this.fallbackNext[waypoint] = via;
    return true;
  }
}
