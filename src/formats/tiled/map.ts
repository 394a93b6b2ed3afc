import type { Point } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { ReferencedFiles, getFileName } from "../referenced-files.ts";
import type { MapArt } from "../images/map-art.ts";
import { FormatError, withErrorContext, quoteText, validate } from "../reading.ts";
import {
  createTiledArt,
  type DrawnLayer,
  type LayerStyle,
  computeLayerStyle,
  ROOT_LAYER_STYLE,
} from "./art.ts";
import type { LayerDocument, Property } from "./document.ts";
import { layerSchema, mapSchema, MAX_COUNTS, formatRawIdentifier } from "./document.ts";
import { computeOutline, screenToCells, type Shape, classifyShape } from "./shapes.ts";
import { mergeProperties, readObject, type ResolvedObject } from "./templates.ts";
import { GID_MASK, readLayerTiles } from "./tile-data.ts";
import { type TileDetails, Tilesets } from "./tilesets.ts";

export const MAX_TILED_MEGABYTES = 8;
const MAX_NESTING = 32;

/** A Tiled map with its groups flattened, its offsets applied, and everything measured in cells. */
export interface TiledMap {
  /** For messages, the source format if it is not Tiled, such as "an LDtk level". */
  readonly source?: string;
  readonly width: number;
  readonly height: number;
  readonly isInfinite: boolean;
  readonly isIsometric: boolean;
  readonly properties: readonly Property[];
  /** Bottom first. Hidden layers are among them, because authors hide their paths. */
  readonly layers: readonly Layer[];
  /** By tile ID: the tile's type or class. */
  readonly tileTypes: ReadonlyMap<number, string>;
  /** By tile ID: what the designer calls the tile, where that is not its ID. */
  readonly tileNames?: ReadonlyMap<number, string>;
  /** If true, a cell with no tile is ordinary ground, as an IntGrid's 0 is, and never the sea around the map. */
  readonly isEmptyGround?: boolean;
  /** By tile ID, for the tiles that their tileset describes. */
  readonly tileDetails?: ReadonlyMap<number, TileDetails>;
  /** The map's appearance. It has no quad for a tile whose image is missing. */
  readonly art?: MapArt;
}

export interface Layer {
  readonly kind: "tiles" | "objects" | "image";
  readonly name: string;
  /** Its name, its class, and those of its parent groups, most specific first. */
  readonly labels: readonly string[];
  readonly properties: readonly Property[];
  /** Whether the layer or a parent group is invisible. */
  readonly isHidden?: boolean;
  readonly tiles: readonly Tile[];
  readonly objects: readonly MapObject[];
}

export type Tile = readonly [column: number, row: number, gid: number];

export interface MapObject {
  readonly id: number | undefined;
  readonly name: string;
  /** Its type or class, its name, its tile's type, and its template's name. */
  readonly labels: readonly string[];
  /** The object's own properties, then those inherited from its template and tile. */
  readonly properties: readonly Property[];
  /** Its tile's ID, if it is a tile. */
  readonly gid?: number;
  readonly shape: Shape;
  readonly points: readonly Point[];
  /** Its template file, which holds its shape and size, is missing, so it is treated as a point. */
  readonly lacksTemplate?: boolean;
}

export function assertMapSides(messagePrefix: string, width: number, height: number): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.sideCells) return;
  throw new FormatError(
    `${messagePrefix} ${width} × ${height} tiles, and a side must be from 1 to ${LIMITS.sideCells}`,
  );
}

/** A custom property's value as text, whatever the case of its name. */
export function getPropertyText(
  { properties }: { properties: readonly Property[] },
  name: string,
): string | undefined {
  const value = properties.find((property) => property.name.toLowerCase() === name)?.value;
  return typeof value === "object" || value === undefined ? undefined : String(value);
}

export function formatLayerLocation(layer: Pick<Layer, "name">, object?: { id?: number }): string {
  return `layer ${quoteText(layer.name)}${object ? `, object ${object.id ?? "without an ID"}` : ""}`;
}

/** @param data A map in Tiled's JSON format, or what `decodeTmx` gives. */
export function readTiledMap(data: unknown, files = new ReferencedFiles()): TiledMap {
  const map = validate(mapSchema, data);
  const tilesets = new Tilesets(map.tilesets, files);
  const drawnLayers: DrawnLayer[] = [];
  const remainingCounts = { ...MAX_COUNTS };
  const { width, height, orientation, infinite, properties } = map;
  const [isInfinite, isIsometric] = [Number(infinite) === 1, orientation === "isometric"];
  if (!isIsometric && orientation !== "orthogonal")
    throw new FormatError(
      `the map is ${quoteText(orientation)}, and cells are square; only orthogonal and isometric maps can be read`,
    );
  if (!isInfinite) assertMapSides("the map is", width, height);
  const layers = readLayers(map.layers, ROOT_LAYER_STYLE, [], 0);
  const tileDetails = new Map(tilesets.all.flatMap(({ detailsByGid }) => [...detailsByGid]));
  return {
    ...{ width, height, isInfinite, isIsometric, properties, layers, tileDetails },
    tileTypes: new Map([...tileDetails].map(([gid, { type }]) => [gid, type])),
    art: createTiledArt(map, drawnLayers, tilesets),
  };

  /** Counts items against `MAX_COUNTS`. Call it before reading them, so that a small file cannot cause much work. */
  function consumeLimit(limitName: keyof typeof MAX_COUNTS, count: number): void {
    if ((remainingCounts[limitName] -= count) < 0)
      throw new FormatError(`the map has more than ${MAX_COUNTS[limitName]} ${limitName}`);
  }

  function readLayers(
    list: unknown[],
    parentStyle: LayerStyle,
    parentLabels: string[],
    depth: number,
  ): Layer[] {
    if (depth > MAX_NESTING) throw new FormatError(`groups are nested more than ${MAX_NESTING} deep`);
    consumeLimit("layers", list.length);
    return list.flatMap((data, index): Layer[] => {
      const layer = withErrorContext(`layer ${formatRawIdentifier(data, "name") ?? index + 1}`, () =>
        validate(layerSchema, data),
      );
      const style = computeLayerStyle(layer, parentStyle);
      const labels = [layer.name, layer.class, ...parentLabels];
      if (layer.type === "group") return readLayers(layer.layers, style, labels, depth + 1);
      return [readLayer(layer, style, labels)];
    });
  }

  function readLayer(layer: LayerDocument, style: LayerStyle, labels: readonly string[]): Layer {
    const { name, type, properties } = layer;
    const kind = type === "tilelayer" ? "tiles" : type === "objectgroup" ? "objects" : "image";
    const offset = screenToCells(map, style.offset);
    consumeLimit("objects", layer.objects.length);
    const resolvedObjects: ResolvedObject[] = [];
    const objects = layer.objects.map((data, index) =>
      withErrorContext(
        `${formatLayerLocation(layer)}, object ${formatRawIdentifier(data, "id") ?? "without an ID"}`,
        () => {
          resolvedObjects[index] = readObject(data, tilesets);
          return createObject(resolvedObjects[index], offset);
        },
      ),
    );
    const flippedTiles =
      kind === "tiles"
        ? withErrorContext(formatLayerLocation(layer), () => readLayerTiles(map, layer, consumeLimit))
        : [];
    drawnLayers.push({ ...style, document: layer, tiles: flippedTiles, objects: resolvedObjects });
    const [dx, dy] = offset.map(Math.round);
    const tiles = flippedTiles.map(([column, row, gid]): Tile => [column + dx, row + dy, gid & GID_MASK]);
    return { kind, name, labels, properties, tiles, objects, ...(style.isHidden && { isHidden: true }) };
  }

  function createObject({ object, tileset, gid, lacksTemplate }: ResolvedObject, [dx, dy]: Point): MapObject {
    const { id, name, template = "" } = object;
    const points = computeOutline(map, object, tileset).map(([x, y]): Point => [x + dx, y + dy]);
    consumeLimit("points", points.length);
    const tile = tileset?.detailsByGid.get(object.gid! & GID_MASK);
    const labels = [object.type || object.class, name, tile?.type ?? "", getFileName(template).split(".")[0]];
    const properties = mergeProperties(tile?.properties ?? [], object.properties);
    const shape = classifyShape(object);
    const isUnresolved = lacksTemplate && shape === "point";
    return { id, name, labels, properties, shape, points, lacksTemplate: isUnresolved, ...(gid && { gid }) };
  }
}
