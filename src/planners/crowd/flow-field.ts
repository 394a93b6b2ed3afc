import FlatQueue from "flatqueue";
import { SteppedPlanner } from "../core/contract.ts";
import type { Terrain } from "./terrain.ts";

/** The value of `firstMoves` for the goal, and for a cell with no known path. */
export const NO_MOVE = 8;
const CELLS_PER_STEP = 16;
const CELL_WORK = 5;
const CELLS_CLEARED_PER_WORK = 32;
const CELLS_CLEARED_PER_STEP = CELLS_PER_STEP * CELL_WORK * CELLS_CLEARED_PER_WORK;

/**
 * The first move of a cheapest path to the goal, from every cell: Dijkstra's search, in slices.
 * It continues when the terrain changes, because a field that restarted at each change would never finish in a busy
 * game. `PathTree` detects the moves that are no longer legal.
 * The sea's `GoalField` is faster, but its buckets need every step to cost about 1 or more. Here a cell may have any
 * cost.
 */
export class FlowField extends SteppedPlanner {
  /** By cell. `PathTree.adopt` swaps it for its own array. */
  firstMoves: Uint8Array;
  /** The terrain's versions when the search began. */
  version = -1;
  wallVersion = -1;
  private readonly terrain: Terrain;
  private readonly costs: Float64Array;
  private readonly queue = new FlatQueue<number>();
  /** The search starts once all cells of `costs` and `firstMoves` have been cleared. */
  private clearedCount = 0;

  constructor(terrain: Terrain) {
    super();
    this.terrain = terrain;
    this.costs = new Float64Array(terrain.open.length);
    this.firstMoves = new Uint8Array(terrain.open.length);
    this.restart();
  }

  restart(): void {
    const { terrain } = this;
    this.clearedCount = 0;
    this.queue.push(terrain.goalCell, 0);
    this.version = terrain.version;
    this.wallVersion = terrain.wallVersion;
    this.status = "searching";
  }

  getMaxStepWork(): number {
    return CELLS_PER_STEP * CELL_WORK;
  }

  step(): number {
    const { queue, costs } = this;
    if (this.clearedCount < costs.length) return this.clearNextCells();
    let poppedCount = 0;
    for (; poppedCount < CELLS_PER_STEP && queue.length > 0; poppedCount++) {
      const cost = queue.peekValue()!;
      const cell = queue.pop()!;
      if (cost === costs[cell]) this.expand(cell);
    }
    if (queue.length === 0) this.status = "settled";
    return poppedCount * CELL_WORK;
  }

  /** Returns the work done. */
  private clearNextCells(): number {
    const { costs, clearedCount: start } = this;
    const end = (this.clearedCount = Math.min(costs.length, start + CELLS_CLEARED_PER_STEP));
    costs.fill(Infinity, start, end);
    this.firstMoves.fill(NO_MOVE, start, end);
    costs[this.terrain.goalCell] = 0;
    return Math.ceil((end - start) / CELLS_CLEARED_PER_WORK);
  }

  private expand(cell: number): void {
    const { terrain, costs } = this;
    const moves = terrain.moves[cell];
    for (let move = 0; move < 8; move++) {
      const next = cell + terrain.offsets[move];
      if (!(moves & (1 << move)) || costs[next] <= costs[cell]) continue;
      const cost = costs[cell] + terrain.getMoveCost(cell, move);
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      this.firstMoves[next] = move ^ 4;
      this.queue.push(next, cost);
    }
  }
}
