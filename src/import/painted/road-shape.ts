// Whether a set of cells looks like a road.
import { sum } from "d3-array";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { findEdgeOpenings } from "./edge-openings.ts";
import {
  listMaskCells,
  findHoles,
  isOnBorder,
  estimateComponentLength,
  type Mask,
  findComponents,
  measureRoadWidth,
} from "./regions.ts";

/** Of the map, and of its border, that a road covers at most. */
const MAX_AREA_SHARE = 0.7;
const MAX_BORDER_SHARE = 0.4;
const MAX_OPENINGS = 8;
export const MIN_LENGTH_CELLS = 7;
/** Of a road's cells, at least this share lead somewhere. The rest are stray tiles. */
const THROUGH_SHARE = 0.8;
/** Ground that is a mix of tiles has a hole more often than once in this many cells of road. */
const CELLS_PER_HOLE = 15;
const MARKER_REACH_CELLS = 2;

/** Ground, and not a road: it fills the map or much of its border. */
export function isTooLargeForRoad(field: CellGrid, mask: Mask): boolean {
  const cells = listMaskCells(mask);
  const borderCellCount = sum(cells, (cell) => Number(isOnBorder(field, cell)));
  const width = measureRoadWidth(field, mask);
  const isBroad = width > Math.max(4, Math.min(field.width, field.height) / 2);
  const coversBorder = borderCellCount > MAX_BORDER_SHARE * 2 * (field.width + field.height);
  return cells.length > MAX_AREA_SHARE * field.size || isBroad || (coversBorder && width > 2);
}

export function isNearCells(field: CellGrid, cells: readonly number[], point: Point): boolean {
  return cells.some((cell) => getPointDistance(field.getCellCentre(cell), point) <= MARKER_REACH_CELLS);
}

export interface RoadShape {
  readonly openingCount: number;
  /** In cells, of its largest part. */
  readonly length: number;
}

/** Undefined unless the cells are a thin line from edge to edge, or one that passes all the marked ends. */
export function measureRoadShape(
  field: CellGrid,
  mask: Mask,
  marked: readonly Point[],
): RoadShape | undefined {
  const parts = findComponents(field, mask, true);
  const cells = parts.flat();
  const borderCellCount = sum(cells, (cell) => Number(isOnBorder(field, cell)));
  if (cells.length < 6 || borderCellCount > MAX_BORDER_SHARE * 2 * (field.width + field.height))
    return undefined;
  if (isTooLargeForRoad(field, mask)) return undefined;
  const width = measureRoadWidth(field, mask);
  const openings = findEdgeOpenings(field, mask, width);
  if (openings.length > MAX_OPENINGS) return undefined;
  const isThroughRoad = (part: readonly number[]): boolean => {
    const partOpenings = openings.filter((opening) => part.includes(opening.cells[0]));
    const inland = marked.filter(
      (point) =>
        isNearCells(field, part, point) &&
        !partOpenings.some((opening) => getPointDistance(opening.position, point) <= width + 2),
    );
    return partOpenings.length + inland.length >= 2;
  };
  const throughParts = parts.slice(0, MAX_OPENINGS / 2).filter(isThroughRoad);
  if (sum(throughParts, (part) => part.length) < THROUGH_SHARE * cells.length) return undefined;
  if (findHoles(field, mask).length > 1 + cells.length / width / CELLS_PER_HOLE) return undefined;
  const length = estimateComponentLength(field, throughParts[0]);
  const isLong = length >= Math.max(MIN_LENGTH_CELLS, 3 * width, Math.min(field.width, field.height) / 2);
  return isLong ? { openingCount: openings.length, length } : undefined;
}
