/** The eight moves, clockwise from +x. The odd ones are diagonal. */
export const MOVE_X = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1);
export const MOVE_Y = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);

/** A line that passes a corner within this fraction of its length touches all four cells there. */
const CORNER_EPSILON = 1e-9;

/** The open cells of a grid, and the moves and lines that stay inside them. A cell's index is `y * width + x`. */
export class Grid {
  readonly width: number;
  readonly height: number;
  /** By cell: not 0 if it is open. */
  readonly open: Uint8Array;
  /** By cell: one bit for each move that stays in open cells and cuts no corner. */
  readonly moves: Uint8Array;
  /** By move: the change in cell index. */
  readonly offsets: Int32Array;

  constructor(width: number, height: number, open: Uint8Array) {
    this.width = width;
    this.height = height;
    this.open = open;
    this.offsets = Int32Array.from(MOVE_X, (dx, move) => MOVE_Y[move] * width + dx);
    this.moves = open.map((_, cell) => this.computeMoveMask(this.getColumn(cell), this.getRow(cell)));
  }

  getCell(x: number, y: number): number {
    return y * this.width + x;
  }

  getColumn(cell: number): number {
    return cell % this.width;
  }

  getRow(cell: number): number {
    return (cell / this.width) | 0;
  }

  isOpen(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height && this.open[y * this.width + x] !== 0;
  }

  /**
   * The mean of the cells' `values` along a straight line, each weighted by the length that lies in it; 0 without
   * `values`. It is Infinity if the line touches a closed cell. A cell's centre is at x + 0.5, y + 0.5.
   */
  computeLineMean(fromX: number, fromY: number, toX: number, toY: number, values?: Float32Array): number {
    const dx = toX - fromX;
    const dy = toY - fromY;
    const stepX = dx > 0 ? 1 : -1;
    const stepY = dy > 0 ? 1 : -1;
    let x = Math.floor(fromX);
    let y = Math.floor(fromY);
    let entryFraction = 0;
    let mean = 0;
    while (this.isOpen(x, y)) {
      // The fractions of the line at which it leaves column `x` and row `y`.
      const exitFractionX = dx === 0 ? Infinity : (x + (dx > 0 ? 1 : 0) - fromX) / dx;
      const exitFractionY = dy === 0 ? Infinity : (y + (dy > 0 ? 1 : 0) - fromY) / dy;
      const exitFraction = Math.min(exitFractionX, exitFractionY);
      if (values) mean += values[y * this.width + x] * (Math.min(1, exitFraction) - entryFraction);
      if (exitFraction > 1) return mean;
      entryFraction = exitFraction;
      const isAtCorner = Math.abs(exitFractionX - exitFractionY) < CORNER_EPSILON;
      if (isAtCorner && !(this.isOpen(x + stepX, y) && this.isOpen(x, y + stepY))) break;
      if (isAtCorner || exitFractionX < exitFractionY) x += stepX;
      if (isAtCorner || exitFractionY < exitFractionX) y += stepY;
    }
    return Infinity;
  }

  protected computeMoveMask(x: number, y: number): number {
    let moves = 0;
    for (let move = 0; move < 8 && this.isOpen(x, y); move++) {
      const toX = x + MOVE_X[move];
      const toY = y + MOVE_Y[move];
      if (this.isOpen(toX, toY) && this.isOpen(toX, y) && this.isOpen(x, toY)) moves |= 1 << move;
    }
    return moves;
  }
}
