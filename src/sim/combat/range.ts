// A tower's effective range: longer on high ground, shorter in fog.
import { getTowerStats, type TowerForm, TOWERS } from "../content/towers.ts";
import { getGroundHeight } from "../world/elevation.ts";
import type { Cell, Level } from "../world/level.ts";

/** The share of its range that a tower gains at height 1. */
const HIGH_GROUND_GAIN = 0.4;
/** The share of its range that a tower loses in fog. */
const FOG_LOSS = 0.4;

export function getHeightRangeFactor(level: Level, cell: Cell): number {
  return 1 + HIGH_GROUND_GAIN * getGroundHeight(level, cell[0] + 0.5, cell[1] + 0.5);
}

/** The range in cells, adjusted for the terrain of `tower.cell`. Used by the rules, the planners and the page. */
export function getTowerRange(level: Level, tower: TowerForm & { readonly cell: Cell }): number {
  const { rangeCells } = getTowerStats(tower);
  if (TOWERS[tower.type].ignoresGround) return rangeCells;
  const { cell } = tower;
  const clearCells = level.heights ? rangeCells * getHeightRangeFactor(level, cell) : rangeCells;
  return level.terrain[cell[1]][cell[0]] === ":" ? clearCells * (1 - FOG_LOSS) : clearCells;
}
