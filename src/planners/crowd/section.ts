import type { Steps } from "./slices.ts";
import type { Terrain } from "./terrain.ts";
import type { Waypoint } from "./waypoint.ts";

/** A section's end snaps to an existing bend within this distance. */
const SNAP_CELLS = 2;

export interface RoutePoint {
  readonly x: number;
  readonly y: number;
  /** The index of the first bend after it. */
  readonly nextBendIndex: number;
}

/** The part of a route that one round of evolution may change: the bends between the fixed `first` and `last`. */
export class Section {
  /** Both ends included. */
  readonly bends: readonly Waypoint[];
  readonly first: Waypoint;
  readonly last: Waypoint;
  /** In cells. */
  readonly length: number;
  /** Whether it covers the whole window. */
  readonly isWhole: boolean;
  /** The cells of the route's bends up to and including `first`. */
  private readonly prefixCells: readonly number[];

  /** The shortest section of `route`'s window that covers the offsets `from` to `to`, in cells. */
  constructor(route: Waypoint, from: number, to: number) {
    const windowBends = route.getWindow();
    const getOffset = (bend: Waypoint): number => route.length - bend.length;
    const firstIndex = windowBends.findLastIndex(
      (bend, index) => getOffset(bend) <= from && index < windowBends.length - 1,
    );
    const lastIndex = windowBends.findIndex(
      (bend, index) => index > firstIndex && (getOffset(bend) >= to || index === windowBends.length - 1),
    );
    this.bends = windowBends.slice(firstIndex, lastIndex + 1);
    this.first = windowBends[firstIndex];
    this.last = windowBends[lastIndex];
    this.length = this.first.length - this.last.length;
    this.isWhole = this.bends.length === windowBends.length;
    this.prefixCells = windowBends.slice(0, firstIndex + 1).map(({ cell }) => cell);
  }

  /**
   * The section of `route` between the offsets `from` and `to`, in cells. Inserts a bend where an offset is in mid-leg.
   */
  static createSplit(terrain: Terrain, route: Waypoint, from: number, to: number): Section {
    const splitRoute = insertBend(terrain, insertBend(terrain, route, to), from);
    return new Section(splitRoute, from + SNAP_CELLS, to - SNAP_CELLS);
  }

  /** Returns the whole route, with `cells` as the bends between `first` and `last`. */
  replaceBends(cells: readonly number[]): Waypoint {
    return this.last.prepend(cells).prepend(this.prefixCells);
  }

  /** `replaceBends`, for any number of cells. `tail` may replace the route from `last` on. */
  *buildRoute(cells: readonly number[], tail: Waypoint = this.last): Steps<Waypoint> {
    return (yield* tail.prependInSlices(cells)).prepend(this.prefixCells);
  }

  /** The point `offset` cells into the section. */
  getPointAt(offset: number): RoutePoint {
    const { bends, first } = this;
    let nextBendIndex = 1;
    while (nextBendIndex < bends.length - 1 && first.length - bends[nextBendIndex].length <= offset)
      nextBendIndex++;
    const [from, to] = [bends[nextBendIndex - 1], bends[nextBendIndex]];
    const fraction = Math.max(
      0,
      Math.min(1, (offset - first.length + from.length) / (from.length - to.length || 1)),
    );
    return { x: from.x + fraction * (to.x - from.x), y: from.y + fraction * (to.y - from.y), nextBendIndex };
  }
}

/**
 * Returns `route` with a bend at about `offset`, or unchanged if a bend is within `SNAP_CELLS` or a wall blocks the new
 * legs.
 */
function insertBend(terrain: Terrain, route: Waypoint, offset: number): Waypoint {
  const leg = new Section(route, offset, offset);
  const { first, last } = leg;
  const { x, y } = leg.getPointAt(offset - (route.length - first.length));
  const cell = terrain.getOpenCell(x, y);
  if (cell < 0 || Math.min(first.computeDistanceTo(x, y), last.computeDistanceTo(x, y)) < SNAP_CELLS)
    return route;
  const cost =
    terrain.computeLegCost(first.x, first.y, cell) +
    terrain.computeLegCost(terrain.getPointX(cell), terrain.getPointY(cell), last.cell);
  return cost < Infinity ? leg.replaceBends([cell]) : route;
}

/** The open cell at (`targetX`, `targetY`), clamped to the grid, or else an open neighbour; -1 if there is none. */
export function findOpenCellNear(terrain: Terrain, targetX: number, targetY: number): number {
  const x = Math.max(0, Math.min(terrain.width - 1, targetX));
  const y = Math.max(0, Math.min(terrain.height - 1, targetY));
  const cell = terrain.getOpenCell(x, y);
  if (cell >= 0) return cell;
  const verticalNeighbour = Math.max(terrain.getOpenCell(x, y + 1), terrain.getOpenCell(x, y - 1));
  return verticalNeighbour >= 0
    ? verticalNeighbour
    : Math.max(terrain.getOpenCell(x + 1, y), terrain.getOpenCell(x - 1, y));
}
