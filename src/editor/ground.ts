// Ground painting. A point is water if either `terrain` or `water` marks it, so the two are kept consistent. `water`
// divides each cell into `detail` × `detail` subcells.
import {
  type Cell,
  getGroundAt,
  type GROUNDS,
  isOnField,
  type Level,
  type Point,
  getWaterDetail,
} from "../sim/world/level.ts";
import { findCellsUnderBrush, findConnectedRegion } from "./field-geometry.ts";

/** The character that represents a ground type in a level's `terrain`. */
export type GroundSymbol = keyof typeof GROUNDS;

/** Subcells per cell side, for a level that has no `water` grid yet. Ships navigate at the same resolution. */
const COAST_DETAIL = 4;

/**
 * Writes `symbol` into `rows` at `cells`. Returns the same array if nothing changes, so callers can compare by
 * identity.
 */
function writeSymbol(rows: readonly string[], cells: readonly Cell[], symbol: string): readonly string[] {
  const changedRows = new Map<number, string[]>();
  for (const [column, row] of cells) {
    if (rows[row][column] === symbol) continue;
    changedRows.getOrInsertComputed(row, () => [...rows[row]])[column] = symbol;
  }
  return changedRows.size === 0 ? rows : rows.map((text, row) => changedRows.get(row)?.join("") ?? text);
}

function listSubcells([column, row]: Cell, detail: number): Cell[] {
  return Array.from({ length: detail * detail }, (_, index) => [
    column * detail + (index % detail),
    row * detail + Math.floor(index / detail),
  ]);
}

/** Sets `cells`, and all their subcells, to the ground type `symbol`. */
export function paintCells(level: Level, cells: readonly Cell[], symbol: GroundSymbol): Level {
  const terrain = writeSymbol(level.terrain, cells, symbol);
  if (!level.water) return terrain === level.terrain ? level : { ...level, terrain };
  const subcells = cells.flatMap((cell) => listSubcells(cell, getWaterDetail(level)));
  const water = writeSymbol(level.water, subcells, symbol === "~" ? "~" : ".");
  return terrain === level.terrain && water === level.water ? level : { ...level, terrain, water };
}

/** Paints the connected region of one ground type that contains `cell`. */
export function floodFill(level: Level, cell: Cell, symbol: GroundSymbol): Level {
  if (!isOnField(level, cell)) return level;
  const ground = getGroundAt(level, cell);
  const region = findConnectedRegion(level, cell, (candidate) => getGroundAt(level, candidate) === ground);
  return paintCells(level, region, symbol);
}

/** Sets the subcells under a brush stroke to water if `isWater`, and otherwise to land. */
export function paintCoast(level: Level, from: Point, to: Point, radius: number, isWater: boolean): Level {
  const hasSubcells = getWaterDetail(level) > 1;
  const detail = hasSubcells ? getWaterDetail(level) : COAST_DETAIL;
  const subcellGridSize = { width: level.width * detail, height: level.height * detail };
  const toSubcellSpace = ([x, y]: Point): Point => [x * detail, y * detail];
  const subcells = findCellsUnderBrush(
    subcellGridSize,
    toSubcellSpace(from),
    toSubcellSpace(to),
    radius * detail,
  );
  if (subcells.length === 0) return level;
  const cells = findCellsUnderBrush(level, from, to, radius + 1);

  const dryRows = Array<string>(subcellGridSize.height).fill(".".repeat(subcellGridSize.width));
  const previousWater = hasSubcells ? level.water! : (upsampleRows(level.water, detail) ?? dryRows);
  // Water in `terrain` is moved to `water` before the brush is applied. Cells whose subcells are then all water are
  // marked in `terrain` again.
  const waterCells = cells.filter(([column, row]) => level.terrain[row][column] === "~");
  const mergedWater = writeSymbol(
    previousWater,
    waterCells.flatMap((cell) => listSubcells(cell, detail)),
    "~",
  );
  const water = writeSymbol(mergedWater, subcells, isWater ? "~" : ".");
  if (water === mergedWater) return level;
  const floodedCells = cells.filter((cell) =>
    listSubcells(cell, detail).every(([x, y]) => water[y][x] === "~"),
  );
  return {
    ...level,
    water,
    terrain: writeSymbol(writeSymbol(level.terrain, waterCells, "."), floodedCells, "~"),
  };
}

function upsampleRows(rows: readonly string[] | undefined, factor: number): string[] | undefined {
  return rows?.flatMap((row) =>
    Array<string>(factor).fill(row.replace(/./g, (symbol) => symbol.repeat(factor))),
  );
}
