// Selects the routes through a road network that become lanes.
import { least, max, sum } from "d3-array";
import FlatQueue from "flatqueue";
import type { RoadSegment } from "./network.ts";

/** Exceeds any detour, so routes go straight over a crossing unless the goal is then unreachable. */
const TURN_COST = 1e6;
/** Beyond one for each start and goal, lanes are added for a road's other ways up to this many in all. */
const MAX_ROUTES = 8;
/** A way this much shorter than another between the same ends is the gap between a circuit's start and finish. */
const SHORT_CUT_SHARE = 0.2;

export type Route = readonly RoadSegment[];

/** A route from every start, one to every goal, and one over each segment that offers an alternative. */
export function findNetworkRoutes(
  network: readonly RoadSegment[],
  starts: number[],
  goals: number[],
): Route[] {
  const routes: Route[] = [];
  const usedSegments = new Set<RoadSegment>();
  const addRoute = (route: Route | undefined): void => {
    if (!route) return;
    routes.push(route);
    for (const segment of route) usedSegments.add(segment);
  };
  const buildTrees = (ends: readonly number[]): RouteTree[] =>
    [TURN_COST, 0].map((turnCost) => new RouteTree(network, ends, turnCost));
  const [fromStarts, fromGoals] = [buildTrees(starts), buildTrees(goals)];
  const findBestRoute = (trees: readonly RouteTree[], node: number): Route | undefined =>
    trees.map((tree) => tree.findRouteToNode(node)).find((route) => route && isSimple(route));
  for (const start of starts) addRoute(reverseRoute(findBestRoute(fromGoals, start)));
  for (const goal of goals)
    if (!routes.some((route) => route.at(-1)!.to === goal)) addRoute(findBestRoute(fromStarts, goal));

  const [[startTree], [goalTree]] = [fromStarts, fromGoals];
  const computeCostVia = (segment: RoadSegment): number =>
    startTree.getCost(segment) + goalTree.getCost(segment.reverse);
  const reachable = network.filter((segment) => computeCostVia(segment) < Infinity);
  for (const segment of reachable.sort((a, b) => computeCostVia(a) - computeCostVia(b))) {
    if (routes.length >= MAX_ROUTES) break;
    if (usedSegments.has(segment) || usedSegments.has(segment.reverse)) continue;
    const route = [
      ...startTree.getRouteThrough(segment),
      ...reverseRoute(goalTree.getRouteThrough(segment.reverse))!.slice(1),
    ];
    const passesGoal = route.slice(1).some(({ from }) => goals.includes(from));
    if (isSimple(route) && !passesGoal && !route.some(({ reverse }) => usedSegments.has(reverse)))
      addRoute(route);
  }
  const groups = Map.groupBy(routes, (route) => `${route[0].from} ${route.at(-1)!.to}`).values();
  const isShortCut = (route: Route, _: number, group: Route[]): boolean =>
    route.length === 1 && measureRouteCells(route) < SHORT_CUT_SHARE * max(group, measureRouteCells)!;
  const shortCuts = new Set(groups.flatMap((group) => group.filter(isShortCut)));
  return routes.filter((route) => !shortCuts.has(route));
}

export function measureRouteCells(route: Route): number {
  return sum(route, ({ points }) => (points.length - 1) / 2);
}

function reverseRoute(route: Route | undefined): Route | undefined {
  return route?.map(({ reverse }) => reverse).reverse();
}

/** Whether `route` repeats no segment, and no node except a crossing. */
function isSimple(route: Route): boolean {
  const nodes = [
    route[0].from,
    ...route.filter(({ straightSuccessor }) => !straightSuccessor).map(({ to }) => to),
  ];
  const segments = new Set(route.flatMap((segment) => [segment, segment.reverse]));
  return new Set(nodes).size === nodes.length && segments.size === 2 * route.length;
}

/** Shortest routes from `sources`. Dijkstra's search runs over segments, not nodes, since turns have a cost. */
class RouteTree {
  private readonly reached = new Map<RoadSegment, { cost: number; previous: RoadSegment | undefined }>();

  constructor(network: readonly RoadSegment[], sources: readonly number[], turnCost: number) {
    const queue = new FlatQueue<[RoadSegment, RoadSegment | undefined]>();
    for (const first of network)
      if (sources.includes(first.from)) queue.push([first, undefined], measureRouteCells([first]));
    while (queue.length > 0) {
      const cost = queue.peekValue()!;
      const [segment, previous] = queue.pop()!;
      if (this.reached.has(segment)) continue;
      this.reached.set(segment, { cost, previous });
      for (const next of segment.successors) {
        const isTurn = segment.straightSuccessor !== undefined && next !== segment.straightSuccessor;
        queue.push([next, segment], cost + measureRouteCells([next]) + (isTurn ? turnCost : 0));
      }
    }
  }

  getCost(segment: RoadSegment): number {
    return this.reached.get(segment)?.cost ?? Infinity;
  }

  getRouteThrough(last: RoadSegment): Route {
    const route: RoadSegment[] = [];
    for (let segment: RoadSegment | undefined = last; segment; segment = this.reached.get(segment)!.previous)
      route.push(segment);
    return route.reverse();
  }

  findRouteToNode(node: number): Route | undefined {
    const arriving = [...this.reached.keys()].filter(({ to }) => to === node);
    const last = least(arriving, (segment) => this.getCost(segment));
    return last && this.getRouteThrough(last);
  }
}
