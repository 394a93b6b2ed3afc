// Tiled's JSON map format, as far as we read it. A TMX file is first put into the same shape, with its numbers as text.
import * as z from "zod";
import { boundedList, quoteText } from "../reading.ts";

/** Limits over the whole map. A single list that exceeds one is rejected before its items are parsed. */
export const MAX_COUNTS = { layers: 256, chunks: 4096, tiles: 1 << 20, objects: 10_000, points: 50_000 };
const MAX_PROPERTIES = 1000;
const MAX_TILESETS = 256;
const MAX_DESCRIBED_TILES = 20_000;

const number = z.preprocess(
  (value) =>
    typeof value === "string" && value.trim() !== "" && !isNaN(Number(value)) ? Number(value) : value,
  z.number("expected a number"),
);
const integer = number.pipe(z.int("expected a whole number"));
const size = integer.pipe(z.number().min(0));
const pixels = number.pipe(z.number().min(-1e9).max(1e9)).default(0);
const text = z.string().default("");
const list = z.array(z.unknown()).default([]);

// A field that affects only the art never fails an import: an invalid value falls back to Tiled's default.
const createLenientNumber = (fallback: number): z.ZodType<number> =>
  number.pipe(z.number().min(-1e9).max(1e9)).catch(fallback);
const lenientString = z.string().catch("");
const createLenientBoolean = (fallback: boolean): z.ZodType<boolean> =>
  z.union([z.boolean(), number.transform(Boolean)]).catch(fallback);
/** `imagedata` is not in Tiled's JSON. It holds, as Base64, an image that is embedded in a TMX file. */
const image = {
  image: lenientString,
  imagedata: lenientString,
  transparentcolor: lenientString,
  imagewidth: createLenientNumber(0),
  imageheight: createLenientNumber(0),
};
const visibilityFields = { visible: createLenientBoolean(true), opacity: createLenientNumber(1) };

export interface Property {
  readonly name: string;
  readonly type: string;
  readonly value?: unknown;
  /** For a member of a class-typed property: that property's name. */
  readonly owner?: string;
}

const property = z.object({ name: z.string(), type: text, value: z.unknown().optional() });

/** Lists the members of class-typed properties, at any depth, after the properties themselves. */
function flattenClassMembers(topLevelProperties: Property[]): Property[] {
  const allProperties = [...topLevelProperties];
  for (const { name: owner, value } of allProperties) {
    if (!(value instanceof Object) || Array.isArray(value)) continue;
    for (const [name, member] of Object.entries(value).slice(0, 2 * MAX_PROPERTIES - allProperties.length))
      allProperties.push({ name, type: "", value: member, owner });
  }
  return allProperties;
}

/** Before Tiled 1.2, properties were one object keyed by name. */
const properties = z
  .preprocess(
    (value) =>
      value instanceof Object && !Array.isArray(value)
        ? Object.entries(value).map(([name, value]) => ({ name, value }))
        : value,
    boundedList(property, MAX_PROPERTIES),
  )
  .transform(flattenClassMembers)
  .default([]);

/** Tiled 1.9 wrote `class` where all other versions write `type`. */
const identityFields = { name: text, type: text, class: text, properties };
const points = boundedList(z.object({ x: pixels, y: pixels }), MAX_COUNTS.points).optional();

export const objectSchema = z.object({
  ...identityFields,
  ...visibilityFields,
  id: integer.optional(),
  ...{ x: pixels, y: pixels, width: pixels, height: pixels, rotation: pixels },
  gid: integer.optional(),
  template: z.string().optional(),
  polyline: points,
  polygon: points,
  ellipse: z.boolean().optional(),
  capsule: z.boolean().optional(),
  text: z.unknown().optional(),
});

export const chunkSchema = z.object({
  x: integer.default(0),
  y: integer.default(0),
  width: size,
  height: size,
  data: z.union([z.string(), z.array(z.unknown())], "expected tiles"),
});

export const layerSchema = z.object({
  ...identityFields,
  ...{ offsetx: pixels, offsety: pixels, width: size.optional(), height: size.optional() },
  ...{ encoding: text, compression: text, data: z.unknown().optional() },
  ...visibilityFields,
  ...image,
  ...{
    tintcolor: lenientString,
    draworder: lenientString,
    repeatx: createLenientBoolean(false),
    repeaty: createLenientBoolean(false),
  },
  // Before Tiled 0.15, an image layer had these in place of an offset.
  ...{ x: createLenientNumber(0), y: createLenientNumber(0) },
  chunks: z.array(z.unknown()).optional(),
  objects: list,
  layers: list,
});

/** Before Tiled 1.2, a tileset's `tiles` was an object keyed by ID. */
const convertIdMapToList = (value: unknown): unknown =>
  value instanceof Object && !Array.isArray(value)
    ? Object.entries(value).map(([id, fields]) => ({ ...fields, id }))
    : value;
/** TMX writes a list of numbers with commas, and leaves a gap for "none". */
const indices = z.array(z.coerce.number().catch(-1)).max(8).catch([]);

const tile = z.object({
  ...identityFields,
  ...image,
  id: integer,
  // The region of its image that a tile of an image collection shows.
  ...{
    x: createLenientNumber(0),
    y: createLenientNumber(0),
    width: createLenientNumber(0),
    height: createLenientNumber(0),
  },
  /** Before Tiled 1.5: the tileset's terrain at each corner, from the top left to the bottom right. */
  terrain: indices,
  animation: boundedList(z.object({ tileid: integer }), MAX_DESCRIBED_TILES).catch([]),
});

const names = boundedList(z.object({ name: text }), MAX_PROPERTIES).catch([]);
const wangSet = z.object({
  colors: names,
  wangtiles: boundedList(z.object({ tileid: integer, wangid: indices }), MAX_DESCRIBED_TILES).catch([]),
});

/** How a map or a template names a tileset. Without a `source`, the same object is the tileset. */
export const tilesetEntrySchema = z.object({ firstgid: integer, source: z.string().optional() });

export const tilesetSchema = z.object({
  ...identityFields,
  ...image,
  ...{
    tilewidth: createLenientNumber(0),
    tileheight: createLenientNumber(0),
    margin: createLenientNumber(0),
    spacing: createLenientNumber(0),
  },
  ...{ objectalignment: text, tilerendersize: lenientString, fillmode: lenientString },
  tileoffset: z.object({ x: createLenientNumber(0), y: createLenientNumber(0) }).catch({ x: 0, y: 0 }),
  tiles: z.preprocess(convertIdMapToList, boundedList(tile, MAX_DESCRIBED_TILES)).default([]),
  /** Before Tiled 1.2: each tile's properties, by its ID. */
  tileproperties: z.record(z.string(), properties).catch({}),
  terrains: names,
  wangsets: boundedList(wangSet, MAX_PROPERTIES).catch([]),
});

export const templateSchema = z.object({
  tileset: tilesetEntrySchema.optional(),
  object: z.record(z.string(), z.unknown()),
});

export const mapSchema = z.object({
  orientation: z.string().default("orthogonal"),
  ...{ width: size, height: size },
  tilewidth: integer.pipe(z.number().min(1)),
  tileheight: integer.pipe(z.number().min(1)),
  infinite: z.literal([true, false, "1", "0"]).default(false),
  ...{ renderorder: lenientString, backgroundcolor: lenientString },
  properties,
  tilesets: z.array(z.unknown()).max(MAX_TILESETS).default([]),
  layers: z.array(z.unknown()),
});

export type MapDocument = z.output<typeof mapSchema>;
export type TilesetDocument = z.output<typeof tilesetSchema>;
export type LayerDocument = z.output<typeof layerSchema>;
export type ObjectDocument = z.output<typeof objectSchema>;
export type ImageDocument = z.output<z.ZodObject<typeof image>>;

/** Formats `field` of the unvalidated `data` for an error message. Undefined unless it is a string or a number. */
export function formatRawIdentifier(data: unknown, field: "name" | "id"): string | undefined {
  const value = (data as Record<string, unknown> | null)?.[field];
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  return field === "id" ? String(Number(value)) : quoteText(String(value));
}
