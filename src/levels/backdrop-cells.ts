// Finds where a level's terrain differs from `backdrop.terrain`. Those cells are drawn with the built-in art.
import { type Backdrop, type Cell, getGroundAt, GROUNDS, isOnField, type Level } from "../sim/world/level.ts";

export function findRepaintedCells(level: Level, backdrop = level.backdrop): Cell[] {
  if (!backdrop?.terrain) return [];
  const [left, top] = backdrop.box;
  return backdrop.terrain.flatMap((marks, y) =>
    [...marks].flatMap((mark, x): Cell[] => {
      const cell: Cell = [left + x, top + y];
      return isOnField(level, cell) && getTerrainMark(level, cell) !== mark ? [cell] : [];
    }),
  );
}

/**
 * Returns `level` with `backdrop`, whose `terrain` is set to the level's current terrain, so that no cell counts as
 * repainted.
 */
export function withBackdrop(level: Level, backdrop: Backdrop | undefined): Level {
  if (!backdrop) return level;
  const { box, picture } = backdrop;
  const terrain = Array.from({ length: box[3] }, (_, y) =>
    Array.from({ length: box[2] }, (_, x) => {
      const cell: Cell = [box[0] + x, box[1] + y];
      return isOnField(level, cell) ? getTerrainMark(level, cell) : (backdrop.terrain?.[y][x] ?? ".");
    }).join(""),
  );
  return { ...level, backdrop: { box, terrain, picture } };
}

function getTerrainMark(level: Level, cell: Cell): string {
  return getGroundAt(level, cell) === GROUNDS["~"] ? "~" : level.terrain[cell[1]][cell[0]];
}
