import type { Point } from "../../sim/world/level.ts";
import { type ReferencedFiles, getFileStem } from "../referenced-files.ts";
import { decodeText, FormatError, withErrorContext, parseJson, validate } from "../reading.ts";
import type { Property, TilesetDocument } from "./document.ts";
import { formatRawIdentifier, tilesetEntrySchema, tilesetSchema } from "./document.ts";
import { decodeTmxPart } from "./tmx.ts";

/** A tileset's metadata for one tile. */
export interface TileDetails {
  /** Its type or class. */
  readonly type: string;
  readonly properties: readonly Property[];
  /** In an image collection, the name of its image file, without the extension. Otherwise empty. */
  readonly imageName: string;
  /**
   * The names of its Wang colours or terrains, clockwise from the top edge: top, top right, right, and so on to the top
   * left. A position that has none is "". The list is empty if the tile is in no set.
   */
  readonly terrains: readonly string[];
}

/** By Wang index, 0 to 7: the corner index of a terrain from before Tiled 1.5, or -1 for an edge. */
const CORNER_BY_WANG_INDEX = [-1, 1, -1, 3, -1, 2, -1, 0];
const EMPTY_TILESET = validate(tilesetSchema, {});

/** A tileset as one map or template numbers it. */
export class Tileset {
  readonly firstGid: number;
  readonly document: TilesetDocument;
  /** Its file, which its image paths are relative to. Undefined if it is embedded in the map, or is missing. */
  readonly path: string | undefined;
  readonly name: string;
  /** By global tile ID. */
  readonly detailsByGid = new Map<number, TileDetails>();
  readonly tiles: ReadonlyMap<number, TilesetDocument["tiles"][number]>;

  /** @param from The template that names it, if the map does not. */
  constructor(entry: unknown, files: ReferencedFiles, from?: string) {
    const { firstgid, source } = validate(tilesetEntrySchema, entry);
    const parseTileset = (bytes: Uint8Array, path: string): { document: TilesetDocument; path: string } => ({
      document: validate(tilesetSchema, decodeTiledFile(bytes, "tileset")),
      path,
    });
    const file = source ? files.open("tileset", source, parseTileset, from) : undefined;
    this.firstGid = firstgid;
    this.document = source ? (file?.document ?? EMPTY_TILESET) : validate(tilesetSchema, entry);
    this.path = file?.path;
    this.name = this.document.name || getFileStem(source ?? "");
    this.tiles = new Map(this.document.tiles.map((tile) => [firstgid + tile.id, tile]));
    this.collectTileDetails();
  }

  /** A tile's size in pixels, if the tileset states it. */
  getTileSize(gid: number): Point | undefined {
    const tile = this.tiles.get(gid);
    const width = tile?.width || tile?.imagewidth || this.document.tilewidth;
    const height = tile?.height || tile?.imageheight || this.document.tileheight;
    return width > 0 && height > 0 ? [width, height] : undefined;
  }

  private collectTileDetails(): void {
    const { tiles, tileproperties, terrains, wangsets } = this.document;
    const mergeDetails = (id: number, details: Partial<TileDetails>): void => {
      const gid = this.firstGid + id;
      const existingDetails = this.detailsByGid.get(gid) ?? {
        type: "",
        properties: [],
        imageName: "",
        terrains: [],
      };
      this.detailsByGid.set(gid, { ...existingDetails, ...details });
    };
    for (const { id, terrain, properties, image, ...tile } of tiles) {
      mergeDetails(id, { type: tile.type || tile.class, properties, imageName: getFileStem(image) });
      if (terrain.length > 0)
        mergeDetails(id, {
          terrains: CORNER_BY_WANG_INDEX.map((corner) => terrains[terrain[corner]]?.name ?? ""),
        });
    }
    for (const [id, properties] of Object.entries(tileproperties)) mergeDetails(Number(id), { properties });
    for (const { colors, wangtiles } of wangsets) {
      for (const { tileid, wangid } of wangtiles) {
        // A tile may be in several sets, such as one for its corners and one for its edges.
        const previousTerrains = this.detailsByGid.get(this.firstGid + tileid)?.terrains ?? [];
        if (wangid.length === CORNER_BY_WANG_INDEX.length)
          mergeDetails(tileid, {
            terrains: wangid.map(
              (colour, index) => colors[colour - 1]?.name || (previousTerrains[index] ?? ""),
            ),
          });
      }
    }
  }
}

/** A map's tilesets, whether inside it or in files of their own. */
export class Tilesets {
  readonly all: readonly Tileset[];
  readonly files: ReferencedFiles;

  constructor(entries: readonly unknown[], files: ReferencedFiles) {
    this.files = files;
    this.all = entries
      .map((entry, index) =>
        withErrorContext(
          `tileset ${formatRawIdentifier(entry, "name") ?? index + 1}`,
          () => new Tileset(entry, files),
        ),
      )
      .sort((a, b) => a.firstGid - b.firstGid);
  }

  findByGid(gid: number): Tileset | undefined {
    return this.all.findLast(({ firstGid }) => firstGid <= gid);
  }
}

/** A tileset's or a template's file, XML or JSON, in the shape of Tiled's JSON. */
export function decodeTiledFile(bytes: Uint8Array, kind: "tileset" | "template"): object {
  const text = decodeText(bytes);
  const parse = /^\s*</.test(text) ? decodeTmxPart : parseJson;
  const data = /^\s*[<{]/.test(text) ? (parse(text) as object) : {};
  // Old JSON tilesets have no `type`.
  const { type = "tilewidth" in data && !("layers" in data) ? "tileset" : "" } = data as { type?: unknown };
  if (type !== kind) throw new FormatError(text ? `it is not a Tiled ${kind}` : "the file is empty");
  return data;
}
