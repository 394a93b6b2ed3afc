import FlatQueue from "flatqueue";
import { CellIndex } from "../core/cell-index.ts";
import { type LegEvaluator, STEPS_PER_PIXEL } from "./leg-evaluator.ts";
import type { HeightProblem, HeightPoint } from "./problem.ts";
import { createHeightRoute, HeightSearch, type Steps } from "./search.ts";

/** The king's moves, then the knight's. */
const MOVE_X = [1, 0, -1, 0, 1, -1, -1, 1, 2, 1, -1, -2, -2, -1, 1, 2];
const MOVE_Y = [0, 1, 0, -1, 1, 1, -1, -1, 1, 2, 2, 1, -1, -2, -2, -1];
const EXPANSION_WORK = 40;
/** The work charged to start a search. Released replays depend on this value. */
const CELLS_PER_SET_UP_WORK = 2;

export interface GridSettings {
  /** Pixels between nodes. One node lies on the problem's goal. */
  readonly stride: number;
  readonly neighbours: 8 | 16;
  readonly stepsPerPixel: number;
  /** True for A*, which also skips any edge whose lower bound is no improvement. False for Dijkstra's search. */
  readonly isGuided: boolean;
}

export type GridSelector = (legEvaluator: LegEvaluator) => GridSettings;

/**
 * The search that benchmarks compare with. It is near the optimum, but no bound: a route may pass between
 * pixels.
 */
export const DIJKSTRA: GridSettings = {
  stride: 1,
  neighbours: 16,
  stepsPerPixel: STEPS_PER_PIXEL,
  isGuided: false,
};

/** The cheapest route over `grid` between `from` and `to`, which need not lie on it, or null if there is none. */
export function* searchGrid(
  legEvaluator: LegEvaluator,
  grid: GridSettings,
  from: HeightPoint,
  to: HeightPoint,
): Steps<HeightPoint[] | null> {
  const { stride, stepsPerPixel, isGuided } = grid;
  const { problem, weights } = legEvaluator;
  const [left, top] = problem.goal.map((coordinate) => coordinate % stride);
  const columnCount = Math.floor((problem.field.width - 1 - left) / stride) + 1;
  const rowCount = Math.floor((problem.field.height - 1 - top) / stride) + 1;
  // `from` and `to` are two extra cells, joined to the grid cells around them.
  const cellCount = columnCount * rowCount + 2;
  const index = new CellIndex(cellCount);
  // By node, so that memory grows with the nodes reached and not with the size of the field.
  const [xs, ys, costs, heights, parents]: number[][] = [[], [], [], [], []];
  const isClosed: boolean[] = [];
  const addNode = (cell: number, x: number, y: number): number => {
    xs.push(x);
    ys.push(y);
    costs.push(Infinity);
    heights.push(-1);
    parents.push(0);
    isClosed.push(false);
    return index.add(cell);
  };
  const [startNode, goalNode] = [addNode(cellCount - 2, ...from), addNode(cellCount - 1, ...to)];
  const openQueue = new FlatQueue<number>();
  /** No route between nodes `a` and `b` costs less. */
  const computeLowerBound = (a: number, b: number): number => {
    if (heights[a] < 0) heights[a] = legEvaluator.sampleHeight(xs[a], ys[a]);
    if (heights[b] < 0) heights[b] = legEvaluator.sampleHeight(xs[b], ys[b]);
    const dx = xs[a] - xs[b];
    const dy = ys[a] - ys[b];
    return (
      weights.distance * Math.sqrt(dx * dx + dy * dy) + weights.climb * Math.abs(heights[a] - heights[b])
    );
  };
  const relax = (node: number, next: number): void => {
    if (isClosed[next] || (isGuided && costs[node] + computeLowerBound(node, next) >= costs[next])) return;
    const cost =
      costs[node] + legEvaluator.computeLegCost(xs[node], ys[node], xs[next], ys[next], stepsPerPixel);
    if (cost >= costs[next]) return;
    costs[next] = cost;
    parents[next] = node;
    openQueue.push(next, isGuided ? cost + computeLowerBound(next, goalNode) : cost);
  };
  const relaxCell = (node: number, column: number, row: number): void => {
    if (column < 0 || row < 0 || column >= columnCount || row >= rowCount) return;
    const cell = row * columnCount + column;
    const next = index.find(cell);
    relax(node, next >= 0 ? next : addNode(cell, left + column * stride, top + row * stride));
  };

  costs[startNode] = 0;
  for (const roundX of [Math.floor, Math.ceil]) {
    for (const roundY of [Math.floor, Math.ceil]) {
      relaxCell(startNode, roundX((from[0] - left) / stride), roundY((from[1] - top) / stride));
    }
  }
  yield legEvaluator.takeWork((cellCount - 1) / CELLS_PER_SET_UP_WORK);
  for (let node = openQueue.pop(); node !== goalNode; node = openQueue.pop()) {
    if (node === undefined) return null;
    if (isClosed[node]) continue;
    isClosed[node] = true;
    if (Math.abs(xs[node] - xs[goalNode]) < stride && Math.abs(ys[node] - ys[goalNode]) < stride)
      relax(node, goalNode);
    const column = index.cells[node] % columnCount;
    const row = (index.cells[node] - column) / columnCount;
    for (let move = 0; move < grid.neighbours; move++)
      relaxCell(node, column + MOVE_X[move], row + MOVE_Y[move]);
    yield legEvaluator.takeWork(EXPANSION_WORK + grid.neighbours);
  }

  const reversedPoints = [to];
  for (let node = parents[goalNode]; node !== startNode; node = parents[node]) {
    const point: HeightPoint = [xs[node], ys[node]];
    if (![from, to].some(([x, y]) => x === point[0] && y === point[1])) reversedPoints.push(point);
  }
  return [from, ...reversedPoints.reverse()];
}

/** A baseline: one search of one grid. */
export class GridPlanner extends HeightSearch {
  private readonly chooseGrid: GridSelector;

  constructor(problem: HeightProblem, chooseGrid: GridSelector) {
    super(problem);
    this.chooseGrid = chooseGrid;
  }

  protected *search(): Steps {
    const points = yield* searchGrid(
      this.legEvaluator,
      this.chooseGrid(this.legEvaluator),
      this.start,
      this.goal,
    );
    if (points) this.best = createHeightRoute(points, true);
  }
}
