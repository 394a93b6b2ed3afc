import { Grid } from "./grid.ts";

export { MOVE_X, MOVE_Y } from "./grid.ts";

/** Costs are in tenths of a cell, as in section II-B. */
export const STRAIGHT_COST = 10;
export const PAPER_DIAGONAL_COST = 14;
/** 10√2, rounded to 20 binary places so that sums are exact and equal routes tie exactly. */
export const DIAGONAL_COST = Math.round(STRAIGHT_COST * Math.SQRT2 * (1 << 20)) / (1 << 20);

/** An immutable grid of water cells and their connectivity. A cell's index is `y * width + x`. */
export class Chart extends Grid {
  /** By cell: not 0 for water. */
  readonly water: Uint8Array;
  /** By cell: the label of its connected component of water, or 0 for land. */
  private readonly components: Int32Array;

  constructor(width: number, height: number, water: Uint8Array) {
    if (water.length !== width * height) {
      throw new RangeError(`a ${width} × ${height} chart has ${width * height} cells, not ${water.length}`);
    }
    super(width, height, water);
    this.water = water;
    this.components = new Int32Array(water.length);
    for (let cell = 0; cell < water.length; cell++)
      if (water[cell] && !this.components[cell]) this.labelComponent(cell);
  }

  isWater(x: number, y: number): boolean {
    return this.isOpen(x, y);
  }

  /** Whether a ship can sail from cell `a` to cell `b`. */
  areConnected(a: number, b: number): boolean {
    return this.components[a] > 0 && this.components[a] === this.components[b];
  }

  /**
   * The cost of a straight line between two points, including each cell's `risk` times the length inside that cell.
   * Infinity if the line touches land. A cell's centre is at x + 0.5, y + 0.5.
   */
  computeLineCost(fromX: number, fromY: number, toX: number, toY: number, risk?: Float32Array): number {
    const dx = toX - fromX;
    const dy = toY - fromY;
    const meanRisk = this.computeLineMean(fromX, fromY, toX, toY, risk);
    return meanRisk === Infinity ? Infinity : Math.sqrt(dx * dx + dy * dy) * (STRAIGHT_COST + meanRisk);
  }

  private labelComponent(startCell: number): void {
    const stack = [startCell];
    this.components[startCell] = startCell + 1;
    while (stack.length > 0) {
      const cell = stack.pop()!;
      for (let move = 0; move < 8; move += 2) {
        const next = cell + this.offsets[move];
        if (!(this.moves[cell] & (1 << move)) || this.components[next]) continue;
        this.components[next] = startCell + 1;
        stack.push(next);
      }
    }
  }
}
