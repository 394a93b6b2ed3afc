import { type Chart, DIAGONAL_COST, STRAIGHT_COST } from "./chart.ts";

const CELLS_PER_STEP = 32;
const CELL_WORK = 2;
/** The maximum work of one `step` of a `GoalField` or of `Landmarks`. */
export const FIELD_STEP_WORK = CELLS_PER_STEP * CELL_WORK;

/**
 * The minimum cost from every cell to `goal`, shared by all ships with that goal. It is built in slices.
 * This is Dijkstra's search with a bucket queue. A bucket is `STRAIGHT_COST` wide, so no cell can improve another in
 * the same bucket, and they may be expanded in any order.
 */
export class GoalField {
  readonly goal: number;
  /** By cell. Infinity where the goal cannot be reached. */
  readonly costs: Float64Array;
  /** By cell: static risk, which is included in `costs`. */
  readonly risk: Float32Array | undefined;
  expansionCount = 0;
  private readonly chart: Chart;
  private readonly isExpanded: Uint8Array;
  private readonly buckets = new Map<number, number[]>();
  private currentBucketIndex = 0;
  /** The three buckets from `currentBucketIndex` on. Without `risk`, no move reaches a later bucket. */
  private readonly nearBuckets: number[][] = [[], [], []];

  constructor(chart: Chart, goal: number, risk?: Float32Array) {
    this.chart = chart;
    this.goal = goal;
    this.risk = risk;
    this.costs = new Float64Array(chart.water.length).fill(Infinity);
    this.isExpanded = new Uint8Array(chart.water.length);
    this.costs[goal] = 0;
    this.nearBuckets[0].push(goal);
  }

  get isDone(): boolean {
    return this.nearBuckets[0].length === 0;
  }

  /** Pops up to `CELLS_PER_STEP` cells, and returns the work done. */
  step(): number {
    let poppedCount = 0;
    for (; poppedCount < CELLS_PER_STEP && !this.isDone; poppedCount++) {
      const cell = this.nearBuckets[0].pop()!;
      if (!this.isExpanded[cell]) this.expand(cell);
      if (this.isDone) this.advanceBucket();
    }
    return poppedCount * CELL_WORK;
  }

  /** Runs all remaining steps. */
  finish(): this {
    while (!this.isDone) this.step();
    return this;
  }

  /** The cells of a cheapest route from `cell`, which must be able to reach the goal. */
  tracePath(cell: number): number[] {
    const { moves, offsets } = this.chart;
    if (!(this.costs[cell] < Infinity)) throw new RangeError(`cell ${cell} has no route to the goal`);
    const cells = [cell];
    while (cell !== this.goal) {
      let bestCell = cell;
      for (let move = 0, minCost = Infinity; move < 8; move++) {
        if (!(moves[cell] & (1 << move))) continue;
        const next = cell + offsets[move];
        const cost = this.costs[next] + (this.risk?.[next] ?? 0) + (move & 1 ? DIAGONAL_COST : STRAIGHT_COST);
        if (cost >= minCost) continue;
        minCost = cost;
        bestCell = next;
      }
      cells.push((cell = bestCell));
    }
    return cells;
  }

  private expand(cell: number): void {
    const { costs, chart } = this;
    const moves = chart.moves[cell];
    const baseCost = costs[cell] + (this.risk ? this.risk[cell] : 0);
    this.isExpanded[cell] = 1;
    this.expansionCount++;
    for (let move = 0; move < 8; move++) {
      if (!(moves & (1 << move))) continue;
      const next = cell + chart.offsets[move];
      const cost = baseCost + (move & 1 ? DIAGONAL_COST : STRAIGHT_COST);
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      this.getBucket(Math.floor(cost / STRAIGHT_COST)).push(next);
    }
  }

  private getBucket(index: number): number[] {
    const { nearBuckets, buckets } = this;
    if (index - this.currentBucketIndex < nearBuckets.length)
      return nearBuckets[index - this.currentBucketIndex];
    return buckets.getOrInsertComputed(index, () => []);
  }

  /** Advances to the next non-empty bucket, if there is one. */
  private advanceBucket(): void {
    const { nearBuckets, buckets } = this;
    while (this.isDone && nearBuckets[1].length + nearBuckets[2].length + buckets.size > 0) {
      const emptyBucket = nearBuckets.shift()!;
      const index = ++this.currentBucketIndex + nearBuckets.length;
      nearBuckets.push(buckets.get(index) ?? emptyBucket);
      buckets.delete(index);
    }
  }
}
