// An LDtk level's appearance: its background image, its tiles and its entities' tiles.
import type { ReferencedFiles } from "../referenced-files.ts";
import { openImage } from "../images/bitmap.ts";
import { type Bitmap, type MapArt, parseColour, type ImageQuad, createBoxQuad } from "../images/map-art.ts";
import type { EntityDocument, LayerDocument } from "./document.ts";
import { computeEntityBox, type LdtkLevel, type LdtkProject } from "./project.ts";

/**
 * Returns undefined if neither the background image nor any tileset image is available.
 * @param isScenery Whether to draw an entity. One that moves in its own game would be misleading.
 */
export function createLdtkArt(
  project: LdtkProject,
  level: LdtkLevel,
  cellPixels: number,
  isScenery: (entity: EntityDocument) => boolean,
  files: ReferencedFiles,
): MapArt | undefined {
  const { definitions, isStandaloneLevel } = project;
  const layers = level.layers.filter(({ visible }) => visible);
  const background = createBackgroundQuads();
  const tiles = layers.map(createTileQuads);
  if (background.length === 0 && tiles.every((quads) => quads.length === 0)) return undefined;
  const allQuads = [
    background,
    ...layers.flatMap((layer, index) => [tiles[index], createEntityQuads(layer)]),
  ].flat();
  return {
    cellPixels: [cellPixels, cellPixels],
    background: parseColour(level.__bgColor),
    getQuads: () => allQuads,
  };

  function openLevelImage(path: string | undefined): Bitmap | undefined {
    return path ? openImage(files, (isStandaloneLevel ? "../" : "") + path) : undefined;
  }

  function createBackgroundQuads(): ImageQuad[] {
    const bitmap = openLevelImage(level.bgRelPath);
    if (!bitmap || !level.__bgPos) return [];
    const { cropRect, scale, topLeftPx } = level.__bgPos;
    return [createBoxQuad(bitmap, cropRect, [...topLeftPx, cropRect[2] * scale[0], cropRect[3] * scale[1]])];
  }

  function createTileQuads(layer: LayerDocument): ImageQuad[] {
    const tiles = layer.autoLayerTiles.concat(layer.gridTiles);
    const tileset = definitions.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
    const bitmap = tiles.length > 0 && openLevelImage(layer.__tilesetRelPath || tileset?.relPath);
    if (!bitmap) return [];
    const size = tileset?.tileGridSize ?? layer.__gridSize;
    // A tile whose size differs from the layer's grid is aligned by the layer's pivot.
    const definition = definitions.layers.find(({ identifier }) => identifier === layer.__identifier);
    const left = layer.__pxTotalOffsetX + (definition?.tilePivotX ?? 0) * (layer.__gridSize - size);
    const top = layer.__pxTotalOffsetY + (definition?.tilePivotY ?? 0) * (layer.__gridSize - size);
    return tiles.map(({ px, src, f, a }) => {
      const style = { flipX: !!(f & 1), flipY: !!(f & 2), tint: [1, 1, 1, a * layer.__opacity] as const };
      return createBoxQuad(bitmap, [...src, size, size], [left + px[0], top + px[1], size, size], style);
    });
  }

  /** Each tile is fitted inside its entity, which is LDtk's default. */
  function createEntityQuads(layer: LayerDocument): ImageQuad[] {
    return layer.entityInstances.flatMap((entity) => {
      const tile = isScenery(entity) && entity.__tile;
      const bitmap =
        tile && openLevelImage(definitions.tilesets.find(({ uid }) => uid === tile.tilesetUid)?.relPath);
      if (!tile || !bitmap) return [];
      const box = computeEntityBox(entity, layer, definitions);
      const scale = Math.min(box.width / tile.w, box.height / tile.h);
      const [width, height] = [scale * tile.w, scale * tile.h];
      const left = box.left + box.pivotX * (box.width - width);
      const top = box.top + box.pivotY * (box.height - height);
      const tint = [1, 1, 1, layer.__opacity] as const;
      return [createBoxQuad(bitmap, [tile.x, tile.y, tile.w, tile.h], [left, top, width, height], { tint })];
    });
  }
}
