// The middle lines of a painted road, found by thinning it.
import { greatest, least, maxIndex } from "d3-array";
import FlatQueue from "flatqueue";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import { CellGrid } from "../../levels/cell-grid.ts";
import type { EdgeOpening } from "./edge-openings.ts";
import type { Mask, Seams } from "./regions.ts";
import {
  BELOW,
  listMaskCells,
  listNeighbours,
  indexComponents,
  findComponents,
  RIGHT,
  computeStepCounts,
  backtrackPath,
} from "./regions.ts";

const MAX_DEAD_ENDS = 8;

/**
 * One connected road, as the points inside it on a lattice of half cells. Across a road of any width there is
 * an odd number of them, so one lies exactly in its middle. A point is named by its index in `grid`.
 */
export class RoadLattice {
  readonly grid: CellGrid;
  private readonly inside: Mask;
  private readonly points: readonly number[];
  /** Steps to the nearest point off the road. The map's edge does not count at an opening. */
  private readonly clearance: Int32Array;

  constructor(field: CellGrid, road: Mask, openings: readonly EdgeOpening[], seams: Seams) {
    this.grid = new CellGrid(2 * field.width + 1, 2 * field.height + 1);
    const splitAtSeams = this.computeInteriorMask(field, road, seams);
    const isConnected = findComponents(this.grid, splitAtSeams).length === 1;
    this.inside = isConnected
      ? splitAtSeams
      : this.computeInteriorMask(field, road, new Uint8Array(field.size));
    this.points = listMaskCells(this.inside);
    const open = this.inside.slice();
    for (const { cells, outward } of openings) {
      const [first, last] = [cells[0], cells.at(-1)!].map(
        (cell) => this.getGridIndex(field.getCellCentre(cell)) + outward[0] + outward[1] * this.grid.width,
      );
      for (let point = first; point <= last; point += outward[0] ? this.grid.width : 1) open[point] = 1;
    }
    const verge = this.points.flatMap((point) =>
      listNeighbours(this.grid, point, true).filter((next) => !open[next]),
    );
    this.clearance = computeStepCounts(this.grid, verge, open, true);
  }

  /** In cells. */
  getPosition(point: number): Point {
    const [column, row] = this.grid.toCell(point);
    return [column / 2, row / 2];
  }

  findNearestPoint(position: Point): number {
    return least(this.points, (point) => getPointDistance(this.getPosition(point), position))!;
  }

  /** Where the road stops, other than at the given ends. The farthest from them comes first. */
  findDeadEnds(ends: readonly number[], roadWidth: number): number[] {
    let reached = listMaskCells(this.computeSkeleton(ends));
    const isBare = ends.length === 0 && reached.length === 1;
    // With no opening, the first end is the point with the greatest BFS distance from the thinned centre.
    if (isBare) reached = [this.climbToCentre(maxIndex(computeStepCounts(this.grid, reached, this.inside)))];
    const deadEnds = isBare ? [...reached] : [];
    while (deadEnds.length < MAX_DEAD_ENDS) {
      const steps = computeStepCounts(this.grid, reached, this.inside);
      const tip = maxIndex(steps);
      if (steps[tip] / 2 <= 1.5 * roadWidth + 1) break;
      deadEnds.push(this.climbToCentre(tip));
      reached = reached.concat(backtrackPath(this.grid, steps, tip));
    }
    return deadEnds;
  }

  /**
   * Lines one point wide that join the anchors and go round every island. Points are removed from the verge
   * inwards, unless that would cut the road, so a branch that leads to no anchor disappears.
   */
  computeSkeleton(anchors: readonly number[]): Mask {
    const skeleton = this.inside.slice();
    const anchorSet = new Set(anchors);
    const { width } = this.grid;
    const ring = [1, 1 - width, -width, -1 - width, -1, width - 1, width, width + 1, 1];
    const queue = new FlatQueue<number>();
    const isQueued = skeleton.slice();
    for (const point of this.points) queue.push(point, this.clearance[point]);
    while (queue.length > 0) {
      const point = queue.pop()!;
      isQueued[point] = 0;
      // Yokoi's connectivity number: how many separate arms meet at the point.
      let armCount = 0;
      for (let side = 0; side < 8; side += 2)
        armCount +=
          skeleton[point + ring[side]] *
          (1 - skeleton[point + ring[side + 1]] * skeleton[point + ring[side + 2]]);
      if (armCount !== 1 || anchorSet.has(point)) continue;
      skeleton[point] = 0;
      for (const step of ring) {
        if (!skeleton[point + step] || isQueued[point + step]) continue;
        isQueued[point + step] = 1;
        queue.push(point + step, this.clearance[point + step]);
      }
    }
    return skeleton;
  }

  private getGridIndex([x, y]: Point): number {
    return 2 * y * this.grid.width + 2 * x;
  }

  /** Climbs from a point to the middle of the road. */
  private climbToCentre(start: number): number {
    for (let point = start; ;) {
      const neighbours = listNeighbours(this.grid, point, true).filter((next) => this.inside[next]);
      const next = greatest(neighbours, (neighbour) => this.clearance[neighbour]) ?? point;
      if (this.clearance[next] <= this.clearance[point]) return point;
      point = next;
    }
  }

  private computeInteriorMask(field: CellGrid, road: Mask, seams: Seams): Mask {
    const inside = new Uint8Array(this.grid.size);
    const partIndexByCell = indexComponents(field, findComponents(field, road));
    const row = this.grid.width;
    for (const cell of listMaskCells(road)) {
      const [x, y] = field.toCell(cell);
      const getPartIndex = (dx: number, dy: number): number =>
        partIndexByCell[field.toIndex([x + dx, y + dy])] ?? -1;
      const hasRoad = (dx: number, dy: number): boolean => getPartIndex(dx, dy) >= 0;
      const centre = this.getGridIndex(field.getCellCentre(cell));
      inside[centre] = 1;
      if (hasRoad(1, 0) && !(seams[cell] & RIGHT)) inside[centre + 1] = 1;
      if (hasRoad(0, 1) && !(seams[cell] & BELOW)) inside[centre + row] = 1;
      const isAtSeam = seams[cell] || seams[cell + 1] & BELOW || seams[cell + field.width] & RIGHT;
      if (hasRoad(1, 0) && hasRoad(0, 1) && hasRoad(1, 1) && !isAtSeam) inside[centre + row + 1] = 1;
      // Cells that meet only at a corner are a diagonal road, unless they are joined some other way.
      for (const dx of [-1, 1]) {
        if (!hasRoad(dx, 1) || getPartIndex(dx, 1) === partIndexByCell[cell]) continue;
        for (const step of [dx, dx + row, 2 * dx + row]) inside[centre + step] = 1;
      }
    }
    return inside;
  }
}
