import { CellIndex, doubleCapacity } from "../core/cell-index.ts";

const INITIAL_CAPACITY = 512;
/** A node's cost once it has been expanded. No path is cheaper, so none can open it again. */
const CLOSED = -Infinity;

/**
 * The open and closed lists of one phase. A node is the cheapest path found so far to one cell. Open nodes are taken by
 * `rank` and then by `order`. `clear` takes constant time.
 * A greedy search nearly always continues from a node that it has just opened, and never returns to the others. So new
 * nodes stay unsorted while `bestUnsorted` ranks below `othersMinRank`, and are inserted into the binary heap only when
 * it does not. Nodes come out in the same order either way.
 */
export class SearchLists {
  /** By node. */
  parent = new Int32Array(INITIAL_CAPACITY);
  /** The move that ends the path, or -1. */
  move = new Int32Array(INITIAL_CAPACITY);
  cost = new Float64Array(INITIAL_CAPACITY);
  /** The cost of the path's last step in end-path sampling. */
  sampleCost = new Float64Array(INITIAL_CAPACITY);
  rank = new Float64Array(INITIAL_CAPACITY);
  order = new Int32Array(INITIAL_CAPACITY);

  private place = new Int32Array(INITIAL_CAPACITY);
  private heap = new Int32Array(INITIAL_CAPACITY);
  private readonly index: CellIndex;
  private heapSize = 0;
  /** Nodes are numbered as they are opened. Those from this one on are unsorted, or closed. */
  private firstUnsorted = 0;
  /** The best unsorted node that has been ranked since the previous one was closed, or -1. */
  private bestUnsorted = -1;
  /** No other unsorted node has a lower rank than this. */
  private othersMinRank = Infinity;

  constructor(cellCount: number) {
    this.index = new CellIndex(cellCount);
  }

  /** By node. */
  get cell(): Int32Array {
    return this.index.cells;
  }

  clear(): void {
    this.index.clear();
    this.heapSize = this.firstUnsorted = 0;
    this.bestUnsorted = -1;
    this.othersMinRank = Infinity;
  }

  /** The open node of minimum `rank`. */
  get first(): number {
    const { bestUnsorted, heap } = this;
    if (bestUnsorted >= 0 && this.rank[bestUnsorted] < this.othersMinRank)
      return this.heapSize > 0 && this.isBefore(heap[0], bestUnsorted) ? heap[0] : bestUnsorted;
    this.heapifyUnsorted();
    return heap[0];
  }

  /** Returns the node of `cell`, or -1. */
  find(cell: number): number {
    return this.index.find(cell);
  }

  /** Ensures capacity for `nodeCount` more nodes. This may reallocate the arrays above. */
  reserve(nodeCount: number): void {
    while (this.index.count + nodeCount > this.parent.length) this.grow();
  }

  /** Opens a node for `cell`, in reserved capacity. Fill in its fields, then call `updateRank`. */
  add(cell: number): number {
    return this.index.add(cell);
  }

  /** Call after setting the `rank` and `order` of the open `node`. */
  updateRank(node: number): void {
    const { bestUnsorted } = this;
    if (node < this.firstUnsorted) this.siftNode(node);
    else if (bestUnsorted < 0) this.bestUnsorted = node;
    else {
      const isBetter = this.isBefore(node, bestUnsorted);
      const worseRank = this.rank[isBetter ? bestUnsorted : node];
      if (worseRank < this.othersMinRank) this.othersMinRank = worseRank;
      if (isBetter) this.bestUnsorted = node;
    }
  }

  /** Removes `node`, which `first` has just returned, from the open list, and sets its `cost` to `CLOSED`. */
  close(node: number): void {
    if (node === this.bestUnsorted) this.bestUnsorted = -1;
    else {
      const last = this.heap[--this.heapSize];
      this.setHeapNode(last, 0);
      this.siftNode(last);
    }
    this.cost[node] = CLOSED;
  }

  private heapifyUnsorted(): void {
    // The newest nodes are nearest to the goal, so inserting them first minimises sifting.
    for (let node = this.index.count - 1; node >= this.firstUnsorted; node--) {
      if (this.cost[node] === CLOSED) continue;
      this.setHeapNode(node, this.heapSize++);
      this.siftNode(node);
    }
    this.firstUnsorted = this.index.count;
    this.bestUnsorted = -1;
    this.othersMinRank = Infinity;
  }

  /** Sifts `node` up or down the heap, according to its `rank` and `order`. */
  private siftNode(node: number): void {
    const { heap, heapSize } = this;
    let heapIndex = this.place[node];
    for (
      ;
      heapIndex > 0 && this.isBefore(node, heap[(heapIndex - 1) >> 1]);
      heapIndex = (heapIndex - 1) >> 1
    ) {
      this.setHeapNode(heap[(heapIndex - 1) >> 1], heapIndex);
    }
    for (let child = 2 * heapIndex + 1; child < heapSize; heapIndex = child, child = 2 * heapIndex + 1) {
      if (child + 1 < heapSize && this.isBefore(heap[child + 1], heap[child])) child++;
      if (!this.isBefore(heap[child], node)) break;
      this.setHeapNode(heap[child], heapIndex);
    }
    this.setHeapNode(node, heapIndex);
  }

  private isBefore(a: number, b: number): boolean {
    const { rank } = this;
    return rank[a] < rank[b] || (rank[a] === rank[b] && this.order[a] < this.order[b]);
  }

  private setHeapNode(node: number, heapIndex: number): void {
    this.heap[heapIndex] = node;
    this.place[node] = heapIndex;
  }

  private grow(): void {
    for (const name of ["parent", "move", "order", "place", "heap"] as const) {
      this[name] = doubleCapacity(this[name], Int32Array);
    }
    for (const name of ["cost", "sampleCost", "rank"] as const) {
      this[name] = doubleCapacity(this[name], Float64Array);
    }
  }
}
