import { least } from "d3-array";
import { FormatError } from "../../formats/reading.ts";
import type { Point } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { lerpPoint, getPointDistance, toLegs } from "../../sim/navigation/polyline.ts";

/** A polyline that begins or ends this near to another one joins it. */
const JOIN_CELLS = 0.5;

export interface EnemyPath {
  /** Its author's, or "". */
  readonly name: string;
  readonly points: readonly Point[];
  /** It is made of separate waypoints, which need not include its ends or all its bends. */
  readonly isLoose?: boolean;
}

/** A point of the enemy's roads, and where it may go from there. */
export interface PathNode {
  readonly point: Point;
  /** Of the path that it belongs to, or "". */
  readonly name: string;
  next: PathNode[];
}

export function assertLaneCount(laneCount: number): void {
  if (laneCount > LIMITS.lanes)
    throw new FormatError(`its paths make more than ${LIMITS.lanes} lanes, which is the limit`);
}

export function createChain(points: readonly Point[], name: string): PathNode[] {
  const nodes = points.map((point): PathNode => ({ point, name, next: [] }));
  nodes.forEach((node, index) => (node.next = nodes.slice(index + 1, index + 2)));
  return nodes;
}

/**
 * A chain that begins on another is a branch of it, and one that ends on another flows into it.
 * Chains that only share their starts or their goals stay apart. Returns how many joins it made.
 */
export function joinChains(chains: readonly PathNode[][], mayJoinAt: (point: Point) => boolean): number {
  const ends = chains.map((chain) => [chain[0], chain.at(-1)!]);
  let joinCount = 0;
  ends.forEach(([first, last], index) => {
    const findTrunks = (end: PathNode, side: number): PathNode[][] =>
      chains.filter(
        (_, otherIndex) =>
          otherIndex !== index &&
          mayJoinAt(end.point) &&
          getPointDistance(ends[otherIndex][side].point, end.point) > JOIN_CELLS,
      );
    const fork = findOrInsertNode(findTrunks(first, 0), first.point);
    // Where it ends at another's start, that one has joined it already, or will.
    const merge = findOrInsertNode(
      findTrunks(last, 1).filter(([start]) => getPointDistance(start.point, last.point) > JOIN_CELLS),
      last.point,
    );
    fork?.next.push(first);
    if (merge) last.next.push(merge);
    joinCount += Number(!!fork) + Number(!!merge);
  });
  return joinCount;
}

/** The point of `path` that is nearest to `target`. It lies on the leg that starts at `path[legIndex]`. */
export function projectOntoPath(
  path: readonly Point[],
  target: Point,
): { point: Point; distance: number; legIndex: number } {
  const projections = toLegs(path).map(([from, to], legIndex) => {
    const share =
      (getPointDistance(from, target) ** 2 - getPointDistance(to, target) ** 2) /
        (2 * getPointDistance(from, to) ** 2) +
      0.5;
    const point = lerpPoint(from, to, Math.max(0, Math.min(1, share || 0)));
    return { point, distance: getPointDistance(point, target), legIndex };
  });
  return least(projections, ({ distance }) => distance)!;
}

/** The nearest point on any of the chains, if within `JOIN_CELLS`. It is inserted as a node if it is none. */
function findOrInsertNode(chains: readonly PathNode[][], target: Point): PathNode | undefined {
  const paths = chains.map((chain) => chain.map(({ point }) => point));
  const hits = paths.map((path, index) => ({ chain: chains[index], ...projectOntoPath(path, target) }));
  const hit = least(hits, ({ distance }) => distance);
  if (!hit || hit.distance > JOIN_CELLS) return undefined;
  const [from, to] = hit.chain.slice(hit.legIndex);
  const vertex = [to, from].find((node) => getPointDistance(node.point, target) <= JOIN_CELLS);
  if (vertex) return vertex;
  const node: PathNode = { point: hit.point, name: from.name, next: [to] };
  from.next = from.next.map((successor) => (successor === to ? node : successor));
  hit.chain.splice(hit.legIndex + 1, 0, node);
  return node;
}

/**
 * Every route from a start until it has no unvisited successor. A start is a node with no predecessor, or one of
 * `marked`.
 */
export function enumerateRoutes(nodes: readonly PathNode[], marked: readonly PathNode[] = []): PathNode[][] {
  const successors = new Set(nodes.flatMap((node) => node.next));
  const routes: PathNode[][] = [];
  const seen = new Set<PathNode>();
  const walkFrom = (start: PathNode): void => {
    for (const stack = [[start]]; stack.length > 0;) {
      const route = stack.pop()!;
      for (const visited = new Set(route); ;) {
        const [next, ...branches] = new Set(route.at(-1)!.next.filter((node) => !visited.has(node)));
        assertLaneCount(routes.length + stack.length + branches.length + 1);
        stack.push(...branches.reverse().map((branch) => [...route, branch]));
        if (!next) break;
        route.push(next);
        visited.add(next);
      }
      routes.push(route);
      for (const node of route) seen.add(node);
    }
  };
  const linked = nodes.filter((node) => node.next.length > 0);
  linked.filter((node) => !successors.has(node) || marked.includes(node)).forEach(walkFrom);
  // A ring has no start but the first of its nodes in the file.
  for (const node of linked) if (!seen.has(node)) walkFrom(node);
  return routes;
}
