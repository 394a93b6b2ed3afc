// LDtk's IntGrid values and tiles, as the tiles of a tile map with one size of cell.
import { sort } from "d3-array";
import type { Definitions, LayerDocument } from "../../formats/ldtk/document.ts";
import type { Tile, TiledMap } from "../../formats/tiled/map.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { inferRole } from "../tiled/roles.ts";

/** Only this many of the topmost tiles in a cell are read, which bounds memory. */
const MAX_STACK_DEPTH = 8;

/** Gives every IntGrid value and every tile of a level an ID, a type and the name that the designer sees in LDtk. */
export function readTiles(
  layers: readonly LayerDocument[],
  definitions: Definitions,
  field: CellGrid,
  cellPixels: number,
): Pick<TiledMap, "tileTypes" | "tileNames"> & { tilesByLayer: Map<LayerDocument, Tile[]> } {
  const [tileTypes, tileNames] = [new Map<number, string>(), new Map<number, string>()];
  const [usedNames, tilesByLayer] = [new Set<string>(), new Map<LayerDocument, Tile[]>()];
  const isIntGrid = ({ __type }: LayerDocument): boolean => __type === "IntGrid";
  const intGridsFirst = sort(layers, (layer) => !isIntGrid(layer));
  // The tiles that rules draw over an IntGrid say no more than its values do.
  const groups = Map.groupBy(intGridsFirst, (layer) => (isIntGrid(layer) ? layer : layer.__tilesetDefUid));
  for (const group of groups.values()) {
    const [sourceName, labelsById] = readLabels(group[0], definitions);
    const gids = new Map<number, number>();
    for (const id of sort(new Set(group.flatMap(listTiles).map((tile) => tile[2])))) {
      const [gid, labels] = [tileNames.size + 1, labelsById.get(id) ?? []];
      // Many tiles share a tag, so only an IntGrid value is named by its label.
      const name = (isIntGrid(group[0]) && labels[0]) || String(id);
      gids.set(id, gid);
      tileNames.set(gid, usedNames.has(name) ? `${sourceName}:${id}` : name);
      tileTypes.set(gid, labels.find((label) => inferRole([label])) ?? labels.find(Boolean) ?? "");
      usedNames.add(name);
    }
    for (const layer of group) tilesByLayer.set(layer, fitTiles(layer, gids, field, cellPixels));
  }
  return { tileTypes, tileNames, tilesByLayer };
}

/** A tile covers the cells whose centres it holds. A smaller one that holds none still marks the cell that it is in. Stacked tiles are listed bottom first. */
function fitTiles(
  layer: LayerDocument,
  gids: Map<number, number>,
  field: CellGrid,
  cellPixels: number,
): Tile[] {
  const size = layer.__gridSize / cellPixels;
  const [stacks, subcellTiles] = [new Map<number, number[]>(), new Map<number, number[]>()];
  const getSpan = (from: number, side: number): number[] =>
    [from, from + size].map((edge) => Math.max(0, Math.min(side, Math.ceil(edge - 0.5))));
  for (const [x, y, id] of listTiles(layer)) {
    const [left, top] = [
      (x + layer.__pxTotalOffsetX) / cellPixels,
      (y + layer.__pxTotalOffsetY) / cellPixels,
    ];
    const [[fromX, toX], [fromY, toY]] = [getSpan(left, field.width), getSpan(top, field.height)];
    const gid = gids.get(id)!;
    for (let row = fromY; row < toY; row++)
      for (let column = fromX; column < toX; column++) {
        const stack = stacks.getOrInsert(row * field.width + column, []);
        if (stack.at(-1) !== gid && stack.push(gid) > MAX_STACK_DEPTH) stack.shift();
      }
    if (size < 1) subcellTiles.set(field.toIndex([left + size / 2, top + size / 2]), [gid]);
  }
  return [...new Map([...subcellTiles, ...stacks])]
    .filter(([cell]) => cell >= 0)
    .sort(([a], [b]) => a - b)
    .flatMap(([cell, stack]) => stack.map((gid): Tile => [...field.toCell(cell), gid]));
}

/** The name of the layer's IntGrid or tileset, and the labels of its values or tiles, the most specific first. */
function readLabels(layer: LayerDocument, definitions: Definitions): [string, Map<number, string[]>] {
  const labels = new Map<number, string[]>();
  if (layer.__type === "IntGrid") {
    const definition = definitions.layers.find(({ identifier }) => identifier === layer.__identifier);
    definition?.intGridValues.forEach(({ value, identifier, groupUid }, index) => {
      const group = definition.intGridValuesGroups.find(({ uid }) => uid === groupUid);
      labels.set(value ?? index + 1, [identifier, group?.identifier ?? ""]);
    });
    return [layer.__identifier, labels];
  }
  const tileset = definitions.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
  for (const { enumValueId, tileIds } of tileset?.enumTags ?? [])
    for (const id of new Set(tileIds)) labels.getOrInsert(id, []).push(enumValueId);
  return [tileset?.identifier ?? layer.__identifier, labels];
}

/** Each is the pixel of its top left corner in `layer`, and its IntGrid value or its ID in its tileset. */
function listTiles(layer: LayerDocument): Tile[] {
  const { __type, __cWid, __gridSize, intGridCsv, autoLayerTiles, gridTiles } = layer;
  if (__type !== "IntGrid") return autoLayerTiles.concat(gridTiles).map(({ px, t }) => [...px, t]);
  return intGridCsv!.flatMap((value, index): Tile[] =>
    value ? [[(index % __cWid) * __gridSize, Math.floor(index / __cWid) * __gridSize, value]] : [],
  );
}
