// A thinned road as a graph: segments between its ends, forks and crossings.
import { least } from "d3-array";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import { listMaskCells, listNeighbours } from "./regions.ts";
import type { RoadLattice } from "./skeleton.ts";

/** Two arms of a crossing are in line if the cosine of the angle between them is below this. */
const IN_LINE_COSINE = -0.7;

/** A directed edge of the road graph. `from` and `to` are lattice indices. */
export interface RoadSegment {
  from: number;
  to: number;
  /** Half a cell apart. */
  readonly points: readonly Point[];
  /** The same segment in the opposite direction. */
  reverse: RoadSegment;
  successors: readonly RoadSegment[];
  /** If it ends at a crossing, the one that goes straight on. */
  straightSuccessor?: RoadSegment;
}

export function buildRoadNetwork(
  lattice: RoadLattice,
  anchors: readonly number[],
  roadWidth: number,
): RoadSegment[] {
  const allSegments = traceSegments(lattice, anchors);
  // Thinning can split a crossing into two forks, a little apart.
  const isInJunction = ({ from, to, points }: RoadSegment): boolean =>
    (points.length - 1) / 2 <= roadWidth && !anchors.includes(from) && !anchors.includes(to);
  const mergedInto = new Map<number, number>();
  const findMergedNode = (point: number): number => {
    while (mergedInto.has(point)) point = mergedInto.get(point)!;
    return point;
  };
  for (const { from, to } of allSegments.filter(isInJunction))
    if (findMergedNode(from) !== findMergedNode(to)) mergedInto.set(findMergedNode(to), findMergedNode(from));
  const segments = allSegments.filter((segment) => !isInJunction(segment));
  for (const segment of segments)
    [segment.from, segment.to] = [findMergedNode(segment.from), findMergedNode(segment.to)];

  const outgoing = Map.groupBy(segments, ({ from }) => from);
  for (const segment of segments) {
    segment.successors = outgoing.get(segment.to)!.filter((next) => next !== segment.reverse);
    if (segment.successors.length !== 3) continue;
    const computeCosineTo = (next: RoadSegment): number =>
      computeCosine(segment.reverse, next, roadWidth + 1);
    const straightest = least(segment.successors, computeCosineTo)!;
    if (computeCosineTo(straightest) < IN_LINE_COSINE) segment.straightSuccessor = straightest;
  }
  return segments;
}

function traceSegments(lattice: RoadLattice, anchors: readonly number[]): RoadSegment[] {
  const lines = lattice.computeSkeleton(anchors);
  const getNeighbours = (point: number): number[] =>
    listNeighbours(lattice.grid, point).filter((next) => lines[next]);
  const nodes = new Set([
    ...anchors,
    ...listMaskCells(lines).filter((point) => getNeighbours(point).length !== 2),
  ]);
  const visited = new Set<string>();
  const segments: RoadSegment[] = [];
  for (const from of nodes) {
    for (const second of getNeighbours(from)) {
      if (visited.has(`${from} ${second}`)) continue;
      const path = [from, second];
      while (!nodes.has(path.at(-1)!))
        path.push(getNeighbours(path.at(-1)!).find((next) => next !== path.at(-2))!);
      const to = path.at(-1)!;
      visited.add(`${to} ${path.at(-2)}`);
      const points = path.map((point) => lattice.getPosition(point));
      const forward = { from, to, points } as Partial<RoadSegment> as RoadSegment;
      forward.reverse = { from: to, to: from, points: points.toReversed(), reverse: forward, successors: [] };
      segments.push(forward, forward.reverse);
    }
  }
  return segments;
}

/** The cosine of the angle between `a` and `b`, measured over their first `cells` cells. */
function computeCosine(a: RoadSegment, b: RoadSegment, cells: number): number {
  const [[ax, ay], [bx, by]] = [a, b].map(({ points }): Point => {
    const [from, to] = [points[0], points[Math.min(points.length - 1, Math.round(2 * cells))]];
    return [(to[0] - from[0]) / getPointDistance(from, to), (to[1] - from[1]) / getPointDistance(from, to)];
  });
  return ax * bx + ay * by;
}
