import FlatQueue from "flatqueue";
import { CellIndex } from "../core/cell-index.ts";
import { computeDistance, Segment } from "../core/geometry/segment.ts";
import { runToCompletion } from "./slices.ts";
import type { Terrain } from "./terrain.ts";

const EXPANSION_WORK = 7;
const EXPANSIONS_PER_STEP = 64;
/** Overestimating makes the search several times faster, and `smoothPath` recovers most of the loss. */
const HEURISTIC_WEIGHT = 2;
/**
 * A straight leg is taken without a search if its cost is at most this factor times its length times the lower cost of
 * its two end cells.
 */
const STRAIGHT_COST_TOLERANCE = 1.25;
/** A local search may expand this many cells for each cell between its ends, up to a limit that keeps a step short. */
const LOCAL_EXPANSIONS_PER_CELL = 16;
const MIN_LOCAL_EXPANSIONS = 60;
const MAX_LOCAL_EXPANSIONS = 600;
const MAX_LEG_CELLS = 160;

/** A circular region that a search must not enter. */
export interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

export interface LegQuery {
  readonly from: number;
  readonly to: number;
  /** If false, only length counts, which lets `score` find that a high-cost cell is worth crossing. */
  readonly usesCost: boolean;
  readonly excludedDiscs: readonly Disc[];
  readonly maxExpansions: number;
}

/** The cells at which a path bends between its two ends, or null if no path was found. */
export type Bends = readonly number[] | null;

/** Finds paths between two waypoints with no line of sight: weighted A*, then string pulling. One search at a time. */
export class LegSearch {
  private readonly terrain: Terrain;
  private readonly index: CellIndex;
  private readonly queue = new FlatQueue<number>();
  private readonly leg = new Segment();
  /** By node. */
  private readonly parents: number[] = [];
  private readonly costs: number[] = [];
  private readonly isClosed: boolean[] = [];

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.index = new CellIndex(terrain.open.length);
  }

  /**
   * Searches without yielding. Returns null unless the path is direct enough to find within the local expansion limit.
   */
  searchLocal(from: number, to: number, usesCost: boolean): Bends {
    const expansionLimit =
      MIN_LOCAL_EXPANSIONS + LOCAL_EXPANSIONS_PER_CELL * this.computeCellDistance(from, to);
    const maxExpansions = Math.min(MAX_LOCAL_EXPANSIONS, expansionLimit);
    return runToCompletion(this.search({ from, to, usesCost, excludedDiscs: [], maxExpansions }));
  }

  /** Yields between steps. */
  *search(query: LegQuery): Generator<void, Bends> {
    const { terrain, index, queue } = this;
    const { from, to } = query;
    if (!terrain.open[from] || !terrain.open[to]) return null;
    const costPerCell = query.usesCost ? Math.min(terrain.costs[from], terrain.costs[to]) : 1;
    if (
      this.computeLegCost(from, to, query) <=
      STRAIGHT_COST_TOLERANCE * costPerCell * this.computeCellDistance(from, to)
    )
      return [];
    index.clear();
    queue.clear();
    this.openNode(index.add(from), -1, 0, 0);
    for (let expansionCount = 1; queue.length > 0 && expansionCount <= query.maxExpansions;) {
      const node = queue.pop()!;
      if (this.isClosed[node]) continue;
      if (index.cells[node] === to) return yield* this.smoothPath(node, query);
      this.expand(node, query, HEURISTIC_WEIGHT * costPerCell);
      if (expansionCount++ % EXPANSIONS_PER_STEP === 0) yield;
    }
    return null;
  }

  private expand(node: number, { to, usesCost, excludedDiscs }: LegQuery, costPerCell: number): void {
    const { terrain, index } = this;
    const cell = index.cells[node];
    this.isClosed[node] = true;
    terrain.budget.work += EXPANSION_WORK + excludedDiscs.length;
    for (const { x, y, radius } of excludedDiscs)
      if (computeDistance(terrain.getPointX(cell) - x, terrain.getPointY(cell) - y) < radius) return;
    for (let move = 0; move < 8; move++) {
      if (!(terrain.moves[cell] & (1 << move))) continue;
      const next = cell + terrain.offsets[move];
      const existingNode = index.find(next);
      if (existingNode >= 0 && this.isClosed[existingNode]) continue;
      const cost =
        this.costs[node] + (usesCost ? terrain.getMoveCost(cell, move) : move & 1 ? Math.SQRT2 : 1);
      if (existingNode < 0 || cost < this.costs[existingNode])
        this.openNode(
          existingNode < 0 ? index.add(next) : existingNode,
          node,
          cost,
          cost + costPerCell * this.computeCellDistance(next, to),
        );
    }
  }

  private openNode(node: number, parent: number, cost: number, priority: number): void {
    this.parents[node] = parent;
    this.costs[node] = cost;
    this.isClosed[node] = false;
    this.queue.push(node, priority);
  }

  /** Traces back from `end`, and bends only where a straight leg would be blocked or cost more than the grid path. */
  private *smoothPath(end: number, query: LegQuery): Generator<void, Bends> {
    const { parents, costs } = this;
    const { cells } = this.index;
    const bends: number[] = [];
    for (let bend = end, node = parents[end], stepCount = 1; node > 0; node = parents[node], stepCount++) {
      const [from, to] = [cells[parents[node]], cells[bend]];
      const gridPathCost = (costs[bend] - costs[parents[node]]) * (1 + 1e-9);
      if (
        this.computeCellDistance(from, to) > MAX_LEG_CELLS ||
        this.computeLegCost(from, to, query) > gridPathCost
      )
        bends.push(cells[(bend = node)]);
      if (stepCount % EXPANSIONS_PER_STEP === 0) yield;
    }
    return bends.reverse();
  }

  private computeLegCost(from: number, to: number, { usesCost, excludedDiscs }: LegQuery): number {
    const { terrain } = this;
    const leg = this.leg.set(
      terrain.getPointX(from),
      terrain.getPointY(from),
      terrain.getPointX(to),
      terrain.getPointY(to),
    );
    for (const { x, y, radius } of excludedDiscs) if (leg.computeDistanceTo(x, y) < radius) return Infinity;
    const cost = terrain.computeLegCost(leg.x, leg.y, to);
    return usesCost || cost === Infinity ? cost : leg.length;
  }

  private computeCellDistance(a: number, b: number): number {
    const { terrain } = this;
    return computeDistance(
      terrain.getColumn(a) - terrain.getColumn(b),
      terrain.getRow(a) - terrain.getRow(b),
    );
  }
}
