/** Padding around a cell, so that rounding never lets a leg pass between two touching corners. */
const CELL_EPSILON = 1e-9;

/** The length of (`dx`, `dy`). Unlike `Math.hypot`, it is bit-identical in every engine. */
export function computeDistance(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

/** A mutable line segment. Hot paths reuse one instance through `set`, to avoid allocation. */
export class Segment {
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  length = 0;

  set(fromX: number, fromY: number, toX: number, toY: number): this {
    this.x = fromX;
    this.y = fromY;
    this.dx = toX - fromX;
    this.dy = toY - fromY;
    this.length = computeDistance(this.dx, this.dy);
    return this;
  }

  /** Whether the segment intersects a cell, edges and corners included: the separating axis test. */
  touchesCell(column: number, row: number): boolean {
    const halfSize = 0.5 + CELL_EPSILON;
    const extentX = Math.abs(this.dx) / 2;
    const extentY = Math.abs(this.dy) / 2;
    const offsetX = this.x + this.dx / 2 - (column + 0.5);
    const offsetY = this.y + this.dy / 2 - (row + 0.5);
    return (
      Math.abs(offsetX) <= halfSize + extentX &&
      Math.abs(offsetY) <= halfSize + extentY &&
      Math.abs(offsetX * this.dy - offsetY * this.dx) <= 2 * halfSize * (extentX + extentY)
    );
  }

  /** Whether the segment touches a non-zero cell of `solid`, a row-major grid with `width` columns. */
  touchesSolid(solid: Uint8Array, width: number): boolean {
    const { x, y, dx, dy } = this;
    const epsilon = 1e-6;
    const lastRow = solid.length / width - 1;
    const lastColumn = Math.min(width - 1, Math.floor(Math.max(x, x + dx) + epsilon));
    for (
      let column = Math.max(0, Math.floor(Math.min(x, x + dx) - epsilon));
      column <= lastColumn;
      column++
    ) {
      const enterY = dx === 0 ? y : y + dy * clampToUnit((column - epsilon - x) / dx);
      const leaveY = dx === 0 ? y + dy : y + dy * clampToUnit((column + 1 + epsilon - x) / dx);
      const bottom = Math.min(lastRow, Math.floor(Math.max(enterY, leaveY) + epsilon));
      for (let row = Math.max(0, Math.floor(Math.min(enterY, leaveY) - epsilon)); row <= bottom; row++) {
        if (solid[row * width + column] !== 0 && this.touchesCell(column, row)) return true;
      }
    }
    return false;
  }

  computeDistanceTo(x: number, y: number): number {
    const { dx, dy, length } = this;
    const fraction =
      length === 0 ? 0 : clampToUnit(((x - this.x) * dx + (y - this.y) * dy) / (length * length));
    return computeDistance(this.x + fraction * dx - x, this.y + fraction * dy - y);
  }
}

function clampToUnit(value: number): number {
  return Math.max(0, Math.min(1, value));
}
