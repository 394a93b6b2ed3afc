import { extent } from "d3-array";
import { assertMapSides, type TiledMap } from "../../formats/tiled/map.ts";
import type { Point } from "../../sim/world/level.ts";
import { CellGrid } from "../../levels/cell-grid.ts";

/** A path may begin this far off the map, so that its enemies walk into view. */
const OVERHANG_CELLS = 2;
/** Room for towers beside a path that has no tiles round it. */
const MARGIN_CELLS = 4;

/** The part of a map that becomes the level. */
export interface Frame {
  readonly field: CellGrid;
  /** The map's cell that becomes cell [0, 0]. */
  readonly origin: Point;
  /** From the map's cells to the level's. */
  toLevelPoint(point: readonly number[]): Point;
}

/** An infinite map keeps its stated size if everything fits in that, and is otherwise cut to what it holds. */
export function computeFrame(map: TiledMap, pathPoints: readonly Point[]): Frame {
  const tiles = map.layers.flatMap((layer) => layer.tiles);
  const [[left, right], [top, bottom]] = [map.width, map.height].map((side, axis) => {
    if (!map.isInfinite) return [0, side];
    const getSpan = (points: readonly (readonly number[])[], margin: number): number[] => {
      const [low = Infinity, high = -Infinity] = extent(points, (point) => Math.floor(point[axis]));
      return [low - margin, high + 1 + margin];
    };
    const contains = (outer: number[], inner: number[]): boolean =>
      inner[0] >= outer[0] && inner[1] <= outer[1];
    const [tileSpan, pathSpan] = [getSpan(tiles, 0), getSpan(pathPoints, -OVERHANG_CELLS)];
    if (contains([0, side], tileSpan) && contains([0, side], pathSpan) && side > 0) return [0, side];
    const [low, high] = contains(tileSpan, pathSpan) ? tileSpan : getSpan(pathPoints, MARGIN_CELLS);
    return [Math.min(tileSpan[0], low), Math.max(tileSpan[1], high)];
  });
  assertMapSides("what the map holds spans", right - left, bottom - top);
  const field = new CellGrid(right - left, bottom - top);
  return { field, origin: [left, top], toLevelPoint: ([x, y]) => [x - left, y - top] };
}

/** For a map that draws no path. An infinite one is cut to its ground, so that its roads end at the edge. */
export function computePaintedFrame(map: TiledMap): Frame {
  const maxTileCount = Math.max(0, ...map.layers.map((layer) => layer.tiles.length));
  const tight =
    maxTileCount > 0 && map.isInfinite ? computeFrame({ ...map, width: 0, height: 0 }, []) : undefined;
  return tight && maxTileCount > tight.field.size / 2 ? tight : computeFrame(map, []);
}
