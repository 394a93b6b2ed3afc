import { formatValue } from "../core/arguments.ts";
import { Grid } from "../core/geometry/grid.ts";
import { computeDistance } from "../core/geometry/segment.ts";
import type { Budget } from "./budget.ts";
import type { CrowdChange, CrowdOptions } from "./options.ts";

/** A cell of cost 0 gets `MIN_COST`, so that the shorter of two free routes wins. `MAX_COST` fits in a 32-bit float. */
const MIN_COST = 1e-9;
const MAX_COST = 1e38;
const LEG_WORK = 2;
/** Work for each column and row that a leg crosses. */
const CROSSING_WORK = 0.5;

/** A leg that was last tested more than this many changes ago is tested again, wherever the changes were. */
const CHANGE_HISTORY_LENGTH = 8;

/** The bounding box of the cells that one `readCells` has changed. */
interface ChangedBox {
  left: number;
  top: number;
  right: number;
  bottom: number;
  hasWalls: boolean;
}

type TerrainOptions = Pick<CrowdOptions, "width" | "height" | "goal" | "isOpen" | "cost">;

/** The crowd's copy of the user's walls and costs. A route bends only at cells' centres, and ends at the goal. */
export class Terrain extends Grid {
  readonly goalCell: number;
  /** By cell, for each unit of length. */
  readonly costs: Float32Array;
  /** Incremented when a wall or a cost changes. */
  version = 0;
  /** Incremented when a wall changes. */
  wallVersion = 0;
  readonly budget: Budget;
  /** The latest changes, one for each version, newest first. */
  private readonly changes: ChangedBox[] = [];
  private readonly goalX: number;
  private readonly goalY: number;
  private readonly options: TerrainOptions;

  constructor(options: TerrainOptions, budget: Budget) {
    const { width, height, goal } = options;
    super(width, height, new Uint8Array(width * height));
    this.options = options;
    this.budget = budget;
    this.goalX = goal[0];
    this.goalY = goal[1];
    this.goalCell = this.getContainingCell(goal[0], goal[1]);
    this.costs = new Float32Array(width * height).fill(1);
    this.readCells();
  }

  /** The open cell that contains (`x`, `y`), or -1. */
  getOpenCell(x: number, y: number): number {
    return this.isOpen(Math.floor(x), Math.floor(y)) ? this.getContainingCell(x, y) : -1;
  }

  /** The x of a bend in `cell`: its centre, or the goal's own x. */
  getPointX(cell: number): number {
    return cell === this.goalCell ? this.goalX : this.getColumn(cell) + 0.5;
  }

  getPointY(cell: number): number {
    return cell === this.goalCell ? this.goalY : this.getRow(cell) + 0.5;
  }

  /** The cost of one move: half of its length lies in each cell. */
  getMoveCost(cell: number, move: number): number {
    return (this.costs[cell] + this.costs[cell + this.offsets[move]]) * (move & 1 ? Math.SQRT1_2 : 0.5);
  }

  /** The cost of a straight leg from a position to a cell's point, or Infinity if it touches a closed cell. */
  computeLegCost(x: number, y: number, cell: number): number {
    const toX = this.getPointX(cell);
    const toY = this.getPointY(cell);
    this.budget.work += LEG_WORK + Math.floor(CROSSING_WORK * (Math.abs(toX - x) + Math.abs(toY - y)));
    let meanCost = this.computeLineMean(x, y, toX, toY, this.costs);
    if (cell === this.goalCell) {
      // The goal may lie on an edge of its cell. A leg must not run along that edge, past cells that `computeLineMean`
      // never visits. But the last move is legal even if the goal touches a wall.
      if ((x === toX && Number.isInteger(x)) || (y === toY && Number.isInteger(y))) meanCost = Infinity;
      if (meanCost === Infinity && this.isAdjacentToGoal(this.getOpenCell(x, y))) meanCost = this.costs[cell];
    }
    return meanCost === Infinity ? Infinity : meanCost * computeDistance(toX - x, toY - y);
  }

  /** Whether a leg may touch a cell that has changed since `version`. If not, it need not be tested again. */
  mayHaveChanged(version: number, fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { changes } = this;
    if (this.version - version > changes.length) return true;
    for (let age = 0; age < this.version - version; age++) {
      const { left, top, right, bottom } = changes[age];
      const overlapsX = Math.min(fromX, toX) <= right && Math.max(fromX, toX) >= left;
      if (overlapsX && Math.min(fromY, toY) <= bottom && Math.max(fromY, toY) >= top) return true;
    }
    return false;
  }

  /** Calls `isOpen` and `cost` again for the cells within `radius`, plus one on each side. By default, for all cells. */
  readCells({ x, y, radius = 0 }: CrowdChange = { x: 0, y: 0, radius: Infinity }): void {
    const left = Math.max(0, Math.floor(x - radius) - 1);
    const top = Math.max(0, Math.floor(y - radius) - 1);
    const right = Math.min(this.width - 1, Math.floor(x + radius) + 1);
    const bottom = Math.min(this.height - 1, Math.floor(y + radius) + 1);
    const box = { left: Infinity, top: Infinity, right: -1, bottom: -1, hasWalls: false };
    // Defer the first error, so that the remaining cells are current for a caller that catches it and continues.
    const errors: unknown[] = [];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        try {
          this.readCell(column, row, box);
        } catch (error) {
          if (errors.length === 0) errors.push(error);
        }
      }
    }
    if (box.right >= 0) this.recordChange(box);
    if (errors.length > 0) throw errors[0];
  }

  private readCell(x: number, y: number, box: ChangedBox): void {
    const { options, costs } = this;
    const cell = this.getCell(x, y);
    const isOpenResult: unknown = options.isOpen(x, y);
    if (isOpenResult instanceof Promise)
      throw new TypeError(`isOpen(${x}, ${y}) must return true or false, not a promise`);
    const isOpen = Boolean(isOpenResult);
    const cost = isOpen && options.cost ? options.cost(x, y) : costs[cell];
    this.budget.work++;
    if (Number(isOpen && cost !== Infinity) !== this.open[cell]) {
      this.open[cell] ^= 1;
      box.hasWalls = true;
      expandBox(box, x, y);
    }
    if (!(typeof cost === "number" && cost >= 0))
      throw new RangeError(`cost(${x}, ${y}) must be a number, 0 or more, not ${formatValue(cost)}`);
    const clampedCost = Math.fround(Math.max(MIN_COST, Math.min(MAX_COST, cost)));
    if (clampedCost !== costs[cell]) expandBox(box, x, y);
    costs[cell] = clampedCost;
  }

  private recordChange(box: ChangedBox): void {
    const { left, top, right, bottom } = box;
    this.version++;
    if (this.changes.unshift(box) > CHANGE_HISTORY_LENGTH) this.changes.pop();
    if (!box.hasWalls) return;
    this.wallVersion++;
    for (let y = Math.max(0, top - 1); y <= Math.min(this.height - 1, bottom); y++) {
      for (let x = Math.max(0, left - 1); x <= Math.min(this.width - 1, right); x++)
        this.moves[this.getCell(x, y)] = this.computeMoveMask(x, y);
    }
  }

  private getContainingCell(x: number, y: number): number {
    return this.getCell(Math.floor(x), Math.floor(y));
  }

  private isAdjacentToGoal(cell: number): boolean {
    const { goalCell } = this;
    const isMoveToCell = (offset: number, move: number): boolean =>
      goalCell + offset === cell && (this.moves[goalCell] & (1 << move)) !== 0;
    return cell === goalCell || this.offsets.some(isMoveToCell);
  }
}

function expandBox(box: ChangedBox, x: number, y: number): void {
  box.left = Math.min(box.left, x);
  box.top = Math.min(box.top, y);
  box.right = Math.max(box.right, x + 1);
  box.bottom = Math.max(box.bottom, y + 1);
}
