import { Chart } from "../../../planners/core/geometry/chart.ts";
import { distance } from "../geometry.ts";
import { isWaterAt, type Level, type Point, getWaterDetail } from "../../world/level.ts";

/** Chart cells per building cell, unless `level.water` is finer. */
const DEFAULT_SCALE = 4;
/** A ship's centre stays this far from land, which is more than half its width. */
export const HULL_CELLS = 0.25;
/** Water within this distance of land has a risk, so that ships leave room to turn without slowing. */
const SHALLOWS_CELLS = 0.75;
const SHALLOWS_RISK = 3;

/** A level's navigable water: a chart finer than the building grid, without the cells within `HULL_CELLS` of land. */
export class Sea {
  readonly chart: Chart;
  /** Chart cells to a building cell. */
  readonly scale: number;
  /** By chart cell: a slight risk near land. */
  readonly shallows: Float32Array;

  constructor(level: Level) {
    const detail = getWaterDetail(level);
    const scale = (this.scale = detail < 3 ? DEFAULT_SCALE : detail);
    const [width, height] = [level.width * scale, level.height * scale];
    const [hull, shallow] = [HULL_CELLS, SHALLOWS_CELLS].map((cells) => Math.ceil(cells * scale));
    const cellsFromLand = new Uint8Array(width * height).map((_, cell) =>
      isWaterAt(level, ((cell % width) + 0.5) / scale, (Math.floor(cell / width) + 0.5) / scale)
        ? shallow + 1
        : 0,
    );
    computeLandDistances(cellsFromLand, width);
    this.chart = new Chart(
      width,
      height,
      cellsFromLand.map((cells) => Number(cells > hull)),
    );
    this.shallows = Float32Array.from(cellsFromLand, (cells) => (shallow + 1 - cells) * SHALLOWS_RISK);
  }

  getCellCentre(cell: number): Point {
    return [(this.chart.getColumn(cell) + 0.5) / this.scale, (this.chart.getRow(cell) + 0.5) / this.scale];
  }

  /** The nearest navigable chart cell, or -1 if there is none within `reachCells`. */
  findNearestWater([x, y]: Point, reachCells: number): number {
    const { chart, scale } = this;
    let bestCell = -1;
    let minDistance = reachCells;
    for (let row = Math.floor((y - reachCells) * scale); row <= (y + reachCells) * scale; row++) {
      for (let column = Math.floor((x - reachCells) * scale); column <= (x + reachCells) * scale; column++) {
        const cellDistance = distance((column + 0.5) / scale - x, (row + 0.5) / scale - y);
        if (cellDistance >= minDistance || !chart.isWater(column, row)) continue;
        minDistance = cellDistance;
        bestCell = chart.getCell(column, row);
      }
    }
    return bestCell;
  }

  /** The cost of sailing straight between two points; Infinity if a ship cannot. */
  computeLineCost(fromX: number, fromY: number, [toX, toY]: Point, risk?: Float32Array): number {
    const { scale } = this;
    return this.chart.computeLineCost(fromX * scale, fromY * scale, toX * scale, toY * scale, risk);
  }

  isClear(fromX: number, fromY: number, to: Point): boolean {
    return this.computeLineCost(fromX, fromY, to) < Infinity;
  }
}

/** A two-pass distance transform: lowers each value to its Chebyshev distance from a 0. */
function computeLandDistances(cellsFromLand: Uint8Array, width: number): void {
  for (const direction of [1, -1]) {
    for (
      let cell = direction > 0 ? 0 : cellsFromLand.length - 1;
      cell >= 0 && cell < cellsFromLand.length;
      cell += direction
    ) {
      const x = cell % width;
      const relaxFrom = (dx: number, dy: number): void => {
        const neighbourDistance =
          x + dx >= 0 && x + dx < width ? cellsFromLand[cell + dy * width + dx] : undefined;
        if (neighbourDistance !== undefined && neighbourDistance + 1 < cellsFromLand[cell])
          cellsFromLand[cell] = neighbourDistance + 1;
      };
      relaxFrom(-direction, 0);
      for (let dx = -1; dx <= 1; dx++) relaxFrom(dx, -direction);
    }
  }
}

const seas = new WeakMap<Level, Sea>();

export function getSea(level: Level): Sea {
  return seas.getOrInsertComputed(level, () => new Sea(level));
}
