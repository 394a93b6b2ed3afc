/** By cell: its node in the `CellIndex` that last wrote the entry. Grows to the largest grid searched. */
let nodeByCell = new Int32Array(0);
let lastIndexId = 0;
let indexCount = 0;

const INITIAL_CAPACITY = 512;

/**
 * Numbers the cells that one search has reached, as nodes 0, 1, 2 and so on.
 * Thousands of searches can run at once, so none may hold a grid-sized array. They share `nodeByCell`, and an index
 * rewrites its entries when `lastIndexId` is not its `id`. An entry is valid only if `cells[node] === cell`, so entries
 * never need clearing.
 */
export class CellIndex {
  /** The cell of each node. Reallocated when full. */
  cells = new Int32Array(INITIAL_CAPACITY);
  count = 0;
  private readonly id = ++indexCount;

  constructor(cellCount: number) {
    if (nodeByCell.length >= cellCount) return;
    nodeByCell = new Int32Array(cellCount);
    lastIndexId = 0;
  }

  clear(): void {
    this.count = 0;
  }

  /** Returns the node of `cell`, or -1. */
  find(cell: number): number {
    if (lastIndexId !== this.id) this.restoreEntries();
    const node = nodeByCell[cell];
    return node < this.count && this.cells[node] === cell ? node : -1;
  }

  /** Returns a new node for `cell`, which must not have one. */
  add(cell: number): number {
    if (lastIndexId !== this.id) this.restoreEntries();
    if (this.count === this.cells.length) this.cells = doubleCapacity(this.cells, Int32Array);
    this.cells[this.count] = cell;
    return (nodeByCell[cell] = this.count++);
  }

  private restoreEntries(): void {
    for (let node = 0; node < this.count; node++) nodeByCell[this.cells[node]] = node;
    lastIndexId = this.id;
  }
}

export function doubleCapacity<TypedArray extends Int32Array | Float64Array>(
  array: TypedArray,
  ArrayType: new (size: number) => TypedArray,
): TypedArray {
  const grownArray = new ArrayType(2 * array.length);
  grownArray.set(array);
  return grownArray;
}
