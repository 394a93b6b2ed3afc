// Looks for the road of a map that names none, by the shapes that its tiles make.
import { greatest } from "d3-array";
import type { Point } from "../../sim/world/level.ts";
import { listMaskCells, type Mask } from "./regions.ts";
import { isNearCells, type RoadShape } from "./road-shape.ts";
import type { TileIndex } from "./tile-index.ts";
import { expandRoadTiles } from "./variants.ts";

/** How many of the commonest tiles are tried. It bounds the time. */
const MAX_TRIED_TILES = 12;

export interface GuessedRoad {
  readonly road: Mask;
  readonly shape: RoadShape;
  /** What it is made of, for the report. */
  readonly source: string;
}

/**
 * Undefined unless just one thing on the map looks like a road. A river looks like one too.
 * @param blocked The cells that the map calls water, rock, forest or building ground.
 */
export function guessRoad(census: TileIndex, blocked: Mask, marked: Point[]): GuessedRoad | undefined {
  const { field, visiblePlane } = census;
  const candidates: GuessedRoad[] = [];
  for (const tile of visiblePlane.tiles
    .filter((candidate) => !census.isOtherGround(candidate))
    .slice(0, MAX_TRIED_TILES)) {
    // An edge tile of a road that is found would only lead to that road again.
    const isEdge = ({ road }: GuessedRoad): boolean =>
      visiblePlane.getCells(tile).every((cell) => road[cell]);
    if (visiblePlane.countBends(tile) === 0 && candidates.some(isEdge)) continue;
    const { road, shape } = expandRoadTiles(census, new Set([tile]), marked);
    const source = `tile ${census.getTileName(tile)} and those that join it`;
    if (shape && !hasMajorityOverlap(road, blocked, listMaskCells(road).length))
      candidates.push({ road, shape, source });
  }

  const markerCounts = candidates.map(
    ({ road }) => marked.filter((point) => isNearCells(field, listMaskCells(road), point)).length,
  );
  const likely = candidates.filter((_, index) => markerCounts[index] === Math.max(...markerCounts));
  const best = greatest(likely, ({ shape }) => shape.length);
  return likely.every((a) => likely.every((b) => hasMajorityOverlap(a.road, b.road))) ? best : undefined;
}

/** Whether the two masks share more than half of `cellCount` cells. */
function hasMajorityOverlap(
  a: Mask,
  b: Mask,
  cellCount = Math.min(listMaskCells(a).length, listMaskCells(b).length),
): boolean {
  return listMaskCells(a).filter((cell) => b[cell]).length > cellCount / 2;
}
