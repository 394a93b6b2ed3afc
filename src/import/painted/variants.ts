// From one tile of a road to all of it: its edge, corner and junction tiles are those that occur only joined to it.
import type { Point } from "../../sim/world/level.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { fillRoadGaps } from "./road-gaps.ts";
import {
  listMaskCells,
  isOnBorder,
  estimateComponentLength,
  type Mask,
  listNeighbours,
  findComponents,
  computeStepCounts,
  measureRoadWidth,
} from "./regions.ts";
import { isTooLargeForRoad, type RoadShape, measureRoadShape } from "./road-shape.ts";
import type { TileIndex, TilePlane } from "./tile-index.ts";

/** At least this share of a variant's uses are joined to the road. */
const JOINED_SHARE = 0.8;
/** A tile that fills an area, with less than this share of its outline on the road, is a river or a field. */
const OUTLINE_SHARE = 0.15;
/** The ground may be a mix of this many common tiles. */
const MAX_GROUND_TILES = 5;
/** Edge tiles that shorten a road to less than this have joined stretches that only lie side by side. */
const LENGTH_SHARE = 0.85;

export interface FoundRoad {
  readonly road: Mask;
  /** Undefined if it does not plainly lead anywhere. */
  readonly shape: RoadShape | undefined;
}

export function expandRoadTiles(tileIndex: TileIndex, initialTiles: Set<number>, marked: Point[]): FoundRoad {
  const { field } = tileIndex;
  const plane = tileIndex.selectPlane(initialTiles);
  const initialMask = plane.createMask(initialTiles);
  if (isTooLargeForRoad(field, initialMask)) return { road: initialMask, shape: undefined };

  // Several tiles, or one that is laid round bends, may need no variants, so what lies in their gaps is a bridge.
  const hasBends = initialTiles.size > 1 || [...initialTiles].some((tile) => plane.countBends(tile) > 0);
  const plain = {
    road: initialMask,
    shape: measureRoadShape(field, hasBends ? fillRoadGaps(field, initialMask) : initialMask, marked),
  };
  if (plain.shape && initialTiles.size > 1) return plain;
  const candidates = plane.tiles.filter(
    (tile) => !initialTiles.has(tile) && tile !== 0 && !tileIndex.isOtherGround(tile),
  );
  let fallback: FoundRoad | undefined;
  // A layer with empty cells may hold no ground at all.
  const minGroundCount = plane.tiles[0] === 0 || tileIndex.isOtherGround(plane.tiles[0]) ? 0 : 1;
  for (
    let groundCount = minGroundCount;
    groundCount <= Math.min(MAX_GROUND_TILES, candidates.length);
    groundCount++
  ) {
    // An edge or a straight is never ground, however common it is.
    if (groundCount > 1 && plane.countBends(candidates[groundCount - 1]) === 0) break;
    const tiles = findJoinedTiles(field, plane, initialTiles, candidates.slice(groundCount));
    const road = plane.createMask(tiles);
    const grown = { road, shape: measureRoadShape(field, road, marked) };
    if (!grown.shape) {
      if (!isTooLargeForRoad(field, grown.road)) fallback ??= grown;
      if (tiles.size === initialTiles.size) break;
      continue;
    }
    if (!plain.shape) return grown;
    // One more tile alone is a strip beside the road, since edges come in pairs.
    const onlyWidens =
      tiles.size > initialTiles.size + 1 &&
      grown.shape.openingCount === plain.shape.openingCount &&
      grown.shape.length >= LENGTH_SHARE * plain.shape.length;
    return onlyWidens ? grown : plain;
  }
  return plain.shape ? plain : (fallback ?? plain);
}

/** Removes failing `candidates` until a fixed point is reached, since variants connect each other to the road. */
function findJoinedTiles(
  field: CellGrid,
  plane: TilePlane,
  initialTiles: Set<number>,
  candidates: number[],
): Set<number> {
  const sources = listMaskCells(plane.createMask(initialTiles));
  for (let remaining = candidates; ;) {
    const tiles = new Set([...initialTiles, ...remaining]);
    const steps = computeStepCounts(field, sources, plane.createMask(tiles));
    const countJoined = (cells: number[]): number => cells.filter((cell) => steps[cell] >= 0).length;
    const isRoadTile = (tile: number): boolean => {
      const cells = plane.getCells(tile);
      const joined = cells.filter((cell) => steps[cell] >= 0);
      if (joined.length < JOINED_SHARE * cells.length) return false;
      const neighbours = joined.flatMap((cell) => listNeighbours(field, cell));
      const outline = neighbours.filter((cell) => plane.tileByCell[cell] !== tile);
      // A road's tile leads on. A tower's pad or a signpost only touches the road.
      const linkCount = countJoined(neighbours) + joined.filter((cell) => isOnBorder(field, cell)).length;
      const isArea = plane.countBends(tile) >= 2 && countJoined(outline) < OUTLINE_SHARE * outline.length;
      return linkCount > 1.5 * joined.length && !isArea;
    };
    const next = remaining.filter(isRoadTile);
    const foreignTile =
      next.length === remaining.length
        ? remaining.find((tile) => isForeignTile(field, plane, tiles, tile))
        : -1;
    if (foreignTile === undefined) return tiles;
    remaining = next.filter((tile) => tile !== foreignTile);
  }
}

/** Whether the road stays connected without `tile`, which crosses it (a stream) or bypasses a bend (tower pads). */
function isForeignTile(field: CellGrid, plane: TilePlane, tiles: ReadonlySet<number>, tile: number): boolean {
  const [fullMask, reducedMask] = [
    plane.createMask(tiles),
    plane.createMask(tiles.difference(new Set([tile]))),
  ];
  const isCrossing = (cell: number, step: number, side: number): boolean =>
    [cell - step, cell + step].every(
      (arm) => plane.tileByCell[arm] === tile && !fullMask[arm - side] && !fullMask[arm + side],
    );
  const [fullPart, reducedPart] = [fullMask, reducedMask].map((mask) => findComponents(field, mask)[0]);
  if (reducedPart.length < fullPart.filter((cell) => reducedMask[cell]).length) return false;
  if (reducedPart.some((cell) => isCrossing(cell, 1, field.width) || isCrossing(cell, field.width, 1)))
    return true;
  const isShortened =
    estimateComponentLength(field, fullPart) < LENGTH_SHARE * estimateComponentLength(field, reducedPart);
  return isShortened && measureRoadWidth(field, reducedMask) === 1;
}
