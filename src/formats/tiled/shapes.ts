import type { Point } from "../../sim/world/level.ts";
import type { Box } from "../images/map-art.ts";
import type { MapDocument, ObjectDocument } from "./document.ts";
import { GID_MASK } from "./tile-data.ts";
import type { Tileset } from "./tilesets.ts";

/** An `area` is a rectangle, an ellipse, a capsule or a tile. */
export type Shape = "point" | "polyline" | "polygon" | "area" | "text";

const ELLIPSE_VERTEX_COUNT = 32;
/** Of the unit square, clockwise from the top left. */
const CORNERS = [0, 1, 1, 0].map((x, index): Point => [x, index >> 1]);

export function classifyShape({ polyline, polygon, text, gid, width, height }: ObjectDocument): Shape {
  if (polyline?.length) return "polyline";
  if (polygon?.length) return "polygon";
  if (text !== undefined) return "text";
  // Old maps have rectangles of no size for points.
  return gid || width || height ? "area" : "point";
}

/** A distance on the screen, in pixels, as cells. */
export function screenToCells({ orientation, tilewidth, tileheight }: MapDocument, [x, y]: Point): Point {
  const [cellsX, cellsY] = [x / tilewidth, y / tileheight];
  return orientation === "isometric" ? [cellsY + cellsX, cellsY - cellsX] : [cellsX, cellsY];
}

/** An isometric map's objects are measured along its two axes, with the tile's height to a cell on both. */
function objectToScreen({ orientation, tilewidth, tileheight }: MapDocument, [x, y]: Point): Point {
  return orientation === "isometric" ? [((x - y) * tilewidth) / (2 * tileheight), (x + y) / 2] : [x, y];
}

/** An object's points or corners, in cells. `tileset` is that of its tile, if it is one. */
export function computeOutline(map: MapDocument, object: ObjectDocument, tileset?: Tileset): Point[] {
  const localPoints = object.gid
    ? computeTileCorners(map, object, tileset)
    : computeLocalPoints(object).map((point) => objectToScreen(map, point));
  return transformToScreen(map, object, localPoints).map((point) => screenToCells(map, point));
}

/** Rotates `localPoints` by `object.rotation` about its origin, and translates them to its screen position. */
export function transformToScreen(
  map: MapDocument,
  object: ObjectDocument,
  localPoints: readonly Point[],
): Point[] {
  const [originX, originY] = objectToScreen(map, [object.x, object.y]);
  const radians = (object.rotation * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return localPoints.map(([x, y]) => [originX + x * cos - y * sin, originY + x * sin + y * cos]);
}

function computeLocalPoints(object: ObjectDocument): Point[] {
  const { polyline, polygon, ellipse, capsule, width, height } = object;
  const points = polyline?.length ? polyline : polygon;
  if (points?.length) return points.map(({ x, y }) => [x, y]);
  if (classifyShape(object) === "point") return [[0, 0]];
  if (!ellipse && !capsule) return CORNERS.map(([x, y]) => [x * width, y * height]);
  // A capsule is a circle whose halves are moved apart along the longer side.
  const [radiusX, radiusY] = [width, height].map((side) => (capsule ? Math.min(width, height) : side) / 2);
  return Array.from({ length: ELLIPSE_VERTEX_COUNT }, (_, corner) => {
    const radians = (2 * Math.PI * (corner + 0.5)) / ELLIPSE_VERTEX_COUNT;
    const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
    const [centreX, centreY] = [cos > 0 ? width - radiusX : radiusX, sin > 0 ? height - radiusY : radiusY];
    return [centreX + radiusX * cos, centreY + radiusY * sin];
  });
}

/**
 * The box of a tile object's image, in pixels from the object's origin. The anchor is its bottom left, or bottom centre
 * on an isometric map, unless the tileset sets `objectalignment`.
 */
export function computeTileBox(map: MapDocument, object: ObjectDocument, tileset?: Tileset): Box {
  const { objectalignment: alignment = "", tileoffset = { x: 0, y: 0 } } = tileset?.document ?? {};
  const defaultAnchor = map.orientation === "isometric" ? "bottom" : "bottomleft";
  const anchor = alignment === "" || alignment === "unspecified" ? defaultAnchor : alignment;
  const getAnchorFraction = (low: string, high: string): number =>
    anchor.includes(low) ? 0 : anchor.includes(high) ? 1 : 0.5;
  const [nativeWidth, nativeHeight] = tileset?.getTileSize(object.gid! & GID_MASK) ?? [
    map.tilewidth,
    map.tileheight,
  ];
  const [width, height] = [object.width || nativeWidth, object.height || nativeHeight];
  // The tileset's offset grows with the object.
  const left = (tileoffset.x / nativeWidth - getAnchorFraction("left", "right")) * width;
  const top = (tileoffset.y / nativeHeight - getAnchorFraction("top", "bottom")) * height;
  return [left, top, width, height];
}

function computeTileCorners(map: MapDocument, object: ObjectDocument, tileset?: Tileset): Point[] {
  const [left, top, width, height] = computeTileBox(map, object, tileset);
  // On an isometric map, a tile object occupies only the cell at the bottom of its image.
  if (map.orientation === "isometric") return [[left + width / 2, top + height - map.tileheight / 2]];
  return CORNERS.map(([x, y]) => [left + x * width, top + y * height]);
}

export function computeMeanPoint(points: readonly Point[]): Point {
  const computeAxisMean = (axis: number): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [computeAxisMean(0), computeAxisMean(1)];
}
