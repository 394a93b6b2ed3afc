import { type Box, getCellBox, distance, getDistanceToBox, Segment } from "../geometry.ts";
import type { Cell, Lane, Point } from "../../world/level.ts";

/**
 * A land lane's waypoints, and the legs that join each waypoint to every waypoint of the next line. Immutable.
 * Waypoint 0 is the start, on line -1. The last is the goal, alone on line `lineCount`. The legs that end at one line
 * have consecutive indices, as do those that leave one waypoint.
 */
export class Lattice {
  readonly lineCount: number;
  readonly lineSizes: Uint16Array;
  readonly maxLineSize: number;
  readonly goal: number;
  readonly legCount: number;
  /** By waypoint. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly lineByWaypoint: Int16Array;
  /** By line, including the goal's, plus one end sentinel. */
  readonly firstWaypoint: Uint32Array;
  readonly firstLeg: Uint32Array;
  /** By line: the bounding box of the legs that end at it. */
  readonly bounds: Box[] = [];
  readonly box: Box;
  /** By leg. */
  readonly legFrom: Uint32Array;
  readonly legTo: Uint32Array;
  readonly legLength: Float64Array;
  /** 1 for a leg that impassable ground blocks. */
  readonly blockedByGround: Uint8Array;

  private readonly legsByCell = new Map<string, number[]>();
  private readonly segment = new Segment();

  constructor(lane: Lane, impassable: Uint8Array, width: number) {
    const lines = [...lane.lines, [lane.goal]];
    const points = [lane.start, ...lines.flat()];
    this.lineCount = lane.lines.length;
    this.lineSizes = Uint16Array.from(lane.lines, (line) => line.length);
    this.maxLineSize = Math.max(1, ...this.lineSizes);
    this.box = computeBoundingBox(points);
    this.goal = points.length - 1;
    this.x = Float64Array.from(points, ([x]) => x);
    this.y = Float64Array.from(points, ([, y]) => y);
    this.lineByWaypoint = Int16Array.from([-1, ...lines.flatMap((line, index) => line.map(() => index))]);

    this.firstWaypoint = new Uint32Array(lines.length + 1).fill(1);
    this.firstLeg = new Uint32Array(lines.length + 1);
    lines.forEach((line, index) => {
      const previousLine = index === 0 ? [lane.start] : lines[index - 1];
      this.firstWaypoint[index + 1] = this.firstWaypoint[index] + line.length;
      this.firstLeg[index + 1] = this.firstLeg[index] + previousLine.length * line.length;
      this.bounds.push(computeBoundingBox([...previousLine, ...line]));
    });

    this.legCount = this.firstLeg[lines.length];
    this.legFrom = new Uint32Array(this.legCount);
    this.legTo = new Uint32Array(this.legCount);
    this.legLength = new Float64Array(this.legCount);
    this.blockedByGround = new Uint8Array(this.legCount);
    for (let from = 0, leg = 0; from < this.goal; from++) {
      const line = this.lineByWaypoint[from] + 1;
      for (let to = this.firstWaypoint[line]; to < this.firstWaypoint[line + 1]; to++, leg++) {
        this.legFrom[leg] = from;
        this.legTo[leg] = to;
        this.legLength[leg] = this.setSegmentToLeg(this.segment, leg).length;
        this.blockedByGround[leg] = Number(this.segment.touchesSolid(impassable, width));
      }
    }
  }

  getLineSize(line: number): number {
    return this.firstWaypoint[line + 1] - this.firstWaypoint[line];
  }

  /** A waypoint's index on its own line: its gene. */
  getGene(waypoint: number): number {
    return waypoint === 0 ? 0 : waypoint - this.firstWaypoint[this.lineByWaypoint[waypoint]];
  }

  /** The leg that joins two waypoints of neighbouring lines, in either order. */
  getLegBetween(a: number, b: number): number {
    const to = Math.max(a, b);
    const line = this.lineByWaypoint[to];
    return this.firstLeg[line] + this.getGene(Math.min(a, b)) * this.getLineSize(line) + this.getGene(to);
  }

  findNearestLine(x: number, y: number): number {
    const distances = this.x
      .map((_, waypoint) => distance(this.x[waypoint] - x, this.y[waypoint] - y))
      .subarray(1, -1);
    return this.lineByWaypoint[1 + distances.indexOf(Math.min(...distances))];
  }

  setSegmentToLeg(segment: Segment, leg: number): Segment {
    const from = this.legFrom[leg];
    const to = this.legTo[leg];
    return segment.set(this.x[from], this.y[from], this.x[to], this.y[to]);
  }

  /** The legs that a tower on this cell blocks. */
  findLegsThrough(cell: Cell): readonly number[] {
    return this.legsByCell.getOrInsertComputed(cell.join(), () => {
      const legs: number[] = [];
      const { left, top } = getCellBox(cell);
      for (let line = 0; line <= this.lineCount; line++) {
        if (getDistanceToBox(left + 0.5, top + 0.5, this.bounds[line]) > 1) continue;
        for (let leg = this.firstLeg[line]; leg < this.firstLeg[line + 1]; leg++) {
          if (this.setSegmentToLeg(this.segment, leg).touchesCell(left, top)) legs.push(leg);
        }
      }
      return legs;
    });
  }

  getWaypointPosition(waypoint: number): Point {
    return [this.x[waypoint], this.y[waypoint]];
  }
}

function computeBoundingBox(points: readonly Point[]): Box {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}
