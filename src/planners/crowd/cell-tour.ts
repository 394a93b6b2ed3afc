/** A stride of this fraction of a cycle leaves the most even gaps after any number of steps. */
const GOLDEN_RATIO_CONJUGATE = 0.618;

/** Enumerates every cell of a grid once per cycle, in a scattered order and in constant memory. */
export class CellTour {
  private readonly cellCount: number;
  private readonly stride: number;
  private cell = 0;

  constructor(cellCount: number) {
    let stride = Math.ceil(GOLDEN_RATIO_CONJUGATE * cellCount);
    while (computeGcd(stride, cellCount) > 1) stride++;
    this.cellCount = cellCount;
    this.stride = stride;
  }

  nextCells(count: number): number[] {
    return Array.from({ length: count }, () => (this.cell = (this.cell + this.stride) % this.cellCount));
  }
}

function computeGcd(a: number, b: number): number {
  return b === 0 ? a : computeGcd(b, a % b);
}
