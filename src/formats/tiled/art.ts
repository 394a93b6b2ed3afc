// A Tiled map as Tiled draws it. Shapes and text are omitted, since they are annotations and not scenery.
import type { Point } from "../../sim/world/level.ts";
import type { Box, Colour, MapArt, ImageQuad } from "../images/map-art.ts";
import { parseColour, createBoxQuad, WHITE } from "../images/map-art.ts";
import type { LayerDocument, MapDocument } from "./document.ts";
import { type TileImage, TileImageCache } from "./tile-images.ts";
import { transformToScreen, screenToCells, computeTileBox } from "./shapes.ts";
import type { ResolvedObject } from "./templates.ts";
import { type FlippedTile, getFlips, GID_MASK } from "./tile-data.ts";
import type { Tilesets } from "./tilesets.ts";

/** A repeating image layer reaches at least this many pixels each way, which is past the edge of any map. */
const REPEAT_PIXELS = 2 ** 20;

/** A layer's offset, tint and visibility, combined with those of its parent groups. */
export interface LayerStyle {
  /** In pixels on the screen. */
  readonly offset: Point;
  /** Its alpha includes the opacity. */
  readonly tint: Colour;
  readonly isHidden: boolean;
}

export const ROOT_LAYER_STYLE: LayerStyle = { offset: [0, 0], tint: WHITE, isHidden: false };

export interface DrawnLayer extends LayerStyle {
  readonly document: LayerDocument;
  readonly tiles: FlippedTile[];
  readonly objects: readonly ResolvedObject[];
}

export function computeLayerStyle(layer: LayerDocument, { offset, tint, isHidden }: LayerStyle): LayerStyle {
  return {
    offset: [offset[0] + layer.offsetx, offset[1] + layer.offsety],
    tint: applyOpacity(multiplyColours(tint, parseColour(layer.tintcolor) ?? WHITE), layer.opacity),
    isHidden: isHidden || !layer.visible,
  };
}

const multiplyColours = (a: Colour, b: Colour): Colour => [
  a[0] * b[0],
  a[1] * b[1],
  a[2] * b[2],
  a[3] * b[3],
];
const applyOpacity = (tint: Colour, opacity: number): Colour =>
  multiplyColours(tint, [1, 1, 1, Math.max(0, Math.min(1, opacity))]);

/** No image is opened until `getQuads` is called, and then only those of visible layers. */
export function createTiledArt(map: MapDocument, layers: DrawnLayer[], tilesets: Tilesets): MapArt {
  const images = new TileImageCache(tilesets.files);
  const isIsometric = map.orientation === "isometric";
  const cellPixels: Point = [map.tilewidth, isIsometric ? map.tilewidth : map.tileheight];
  return { cellPixels, background: parseColour(map.backgroundcolor), getQuads };

  /** An isometric map's art is rotated and scaled so that its cells are square. */
  function* getQuads(): Iterable<ImageQuad> {
    for (const layer of layers.filter(({ isHidden }) => !isHidden)) {
      const toMapPixels = ([x, y]: Point): Point => {
        const [column, row] = screenToCells(map, [x + layer.offset[0], y + layer.offset[1]]);
        return [column * cellPixels[0], row * cellPixels[1]];
      };
      for (const generateQuads of [generateImageQuads, generateTileQuads, generateObjectQuads])
        for (const quad of generateQuads(layer)) yield transformQuad(quad, toMapPixels);
    }
  }

  function* generateImageQuads({ document, tint }: DrawnLayer): Iterable<ImageQuad> {
    const bitmap = images.open(document);
    if (!bitmap) return;
    const computeRepeatMargin = (repeats: boolean, side: number): number =>
      repeats ? side * Math.ceil(REPEAT_PIXELS / side) : 0;
    const [marginX, marginY] = [
      computeRepeatMargin(document.repeatx, bitmap.width),
      computeRepeatMargin(document.repeaty, bitmap.height),
    ];
    const size = [bitmap.width + 2 * marginX, bitmap.height + 2 * marginY] as const;
    // The origin is the corner of the map's bounding box, which is left of an isometric map's first cell.
    const left = document.x - (isIsometric ? (map.height * map.tilewidth) / 2 : 0);
    yield createBoxQuad(bitmap, [0, 0, ...size], [left - marginX, document.y - marginY, ...size], { tint });
  }

  function* generateTileQuads({ tiles, tint }: DrawnLayer): Iterable<ImageQuad> {
    const { tilewidth, tileheight, renderorder } = map;
    const [orderX, orderY] = [renderorder.startsWith("left") ? -1 : 1, renderorder.endsWith("up") ? -1 : 1];
    tiles.sort(([ax, ay], [bx, by]) =>
      isIsometric ? ax + ay - bx - by || ax - bx : orderY * (ay - by) || orderX * (ax - bx),
    );
    for (const [column, row, gid] of tiles) {
      const tileset = tilesets.findByGid(gid & GID_MASK);
      const tileImage = tileset && images.getTileImage(tileset, gid & GID_MASK);
      if (!tileImage) continue;
      const { tilerendersize, tileoffset, fillmode } = tileset.document;
      const [, , nativeWidth, nativeHeight] = tileImage.crop;
      const size = tilerendersize === "grid" ? [tilewidth, tileheight] : [nativeWidth, nativeHeight];
      const [width, height] = getFlips(gid)[2] ? [size[1], size[0]] : size;
      // A tile of any size is anchored at the bottom left of its cell.
      const [left, bottom] = isIsometric
        ? [((column - row - 1) * tilewidth) / 2, ((column + row + 2) * tileheight) / 2]
        : [column * tilewidth, (row + 1) * tileheight];
      const [dx, dy] = [(tileoffset.x * size[0]) / nativeWidth, (tileoffset.y * size[1]) / nativeHeight];
      const box: Box = [left + dx, bottom - height + dy, width, height];
      yield createTileQuad(tileImage, box, gid, fillmode, tint);
    }
  }

  function* generateObjectQuads({ document, objects, tint }: DrawnLayer): Iterable<ImageQuad> {
    const visibleObjects = objects.filter(({ object }) => object.visible);
    if (document.draworder !== "index") visibleObjects.sort((a, b) => a.object.y - b.object.y);
    for (const { object, tileset } of visibleObjects) {
      const tileImage = tileset && images.getTileImage(tileset, object.gid! & GID_MASK);
      if (!tileImage) continue;
      const box = computeTileBox(map, object, tileset);
      const { fillmode } = tileset.document;
      const quad = createTileQuad(tileImage, box, object.gid!, fillmode, applyOpacity(tint, object.opacity));
      yield transformQuad(quad, (corner) => transformToScreen(map, object, [corner])[0]);
    }
  }
}

function createTileQuad(
  { bitmap, crop }: TileImage,
  box: Box,
  gid: number,
  fill: string,
  tint: Colour,
): ImageQuad {
  const [flipX, flipY, isSwapped] = getFlips(gid);
  const shape: Point = isSwapped ? [crop[3], crop[2]] : [crop[2], crop[3]];
  const target = fill === "preserve-aspect-fit" ? fitIntoBox(box, shape) : box;
  const quad = createBoxQuad(bitmap, crop, target, { flipX, flipY, tint });
  const [origin, topRight, bottomLeft] = quad.corners;
  return isSwapped ? { ...quad, corners: [origin, bottomLeft, topRight] } : quad;
}

/** The largest box with the aspect ratio of `shape` that fits, centred, in the given box. */
function fitIntoBox([left, top, width, height]: Box, shape: Point): Box {
  const [fittedWidth, fittedHeight] = shape.map(
    (side) => side * Math.min(width / shape[0], height / shape[1]),
  );
  return [left + (width - fittedWidth) / 2, top + (height - fittedHeight) / 2, fittedWidth, fittedHeight];
}

function transformQuad(quad: ImageQuad, transform: (corner: Point) => Point): ImageQuad {
  const [origin, topRight, bottomLeft] = quad.corners;
  return { ...quad, corners: [transform(origin), transform(topRight), transform(bottomLeft)] };
}
