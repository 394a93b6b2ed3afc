import type { Level } from "../world/level.ts";
import type { Creep } from "../world/world.ts";

const BLOCK_CELLS = 2;

/** The creeps of one tick, bucketed by square block, so that a range query visits only nearby creeps. */
export class SpatialGrid {
  private readonly columnCount: number;
  private readonly rowCount: number;
  /** By block, in row-major order: the index of its first creep in `sorted`. */
  private readonly starts: Int32Array;
  private blocks = new Int32Array(0);
  private readonly sorted: Creep[] = [];
  private readonly results: Creep[] = [];

  constructor({ width, height }: Level) {
    this.columnCount = Math.floor(width / BLOCK_CELLS) + 1;
    this.rowCount = Math.floor(height / BLOCK_CELLS) + 1;
    this.starts = new Int32Array(this.columnCount * this.rowCount + 1);
  }

  rebuild(creeps: readonly Creep[]): void {
    const { starts, sorted } = this;
    if (this.blocks.length < creeps.length) this.blocks = new Int32Array(2 * creeps.length);
    starts.fill(0);
    for (let index = 0; index < creeps.length; index++) {
      const block =
        toBlockIndex(creeps[index].y, this.rowCount) * this.columnCount +
        toBlockIndex(creeps[index].x, this.columnCount);
      starts[(this.blocks[index] = block)]++;
      sorted[index] = creeps[index];
    }
    sorted.length = creeps.length;
    for (let block = 1; block < starts.length; block++) starts[block] += starts[block - 1];
    for (let index = 0; index < creeps.length; index++) sorted[--starts[this.blocks[index]]] = creeps[index];
  }

  /** The result is unordered, and is overwritten by the next call. */
  findWithin(x: number, y: number, radius: number): readonly Creep[] {
    const { starts, sorted, results, columnCount, rowCount } = this;
    const left = toBlockIndex(x - radius, columnCount);
    const right = toBlockIndex(x + radius, columnCount);
    let count = 0;
    for (let row = toBlockIndex(y - radius, rowCount); row <= toBlockIndex(y + radius, rowCount); row++) {
      for (
        let index = starts[row * columnCount + left];
        index < starts[row * columnCount + right + 1];
        index++
      ) {
        if (isWithin(sorted[index], x, y, radius)) results[count++] = sorted[index];
      }
    }
    results.length = count;
    return results;
  }
}

export function isWithin(creep: Creep, x: number, y: number, radius: number): boolean {
  const dx = creep.x - x;
  const dy = creep.y - y;
  return dx * dx + dy * dy < radius * radius;
}

function toBlockIndex(coordinate: number, blockCount: number): number {
  return Math.max(0, Math.min(blockCount - 1, (coordinate / BLOCK_CELLS) | 0));
}
