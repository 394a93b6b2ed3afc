// LDtk's JSON format (https://ldtk.io/json), from version 0.6 on, as far as we read it.
import * as z from "zod";
import { boundedList } from "../reading.ts";
import { MAX_COUNTS } from "../tiled/document.ts";

export const MAX_LEVELS = 2000;
const MAX_FIELDS = 200;
const MAX_DEFINITIONS = 2000;
const MAX_TAGGED_TILES = 20_000;

const pixels = z.number().min(-1e9).max(1e9);
const gridSize = z.int().min(1).max(1e6);
const id = z.int().min(0).max(1e8);
const pair = z.tuple([pixels, pixels]);
/** LDtk writes null for an unset field, and older versions omit the field. */
const withFallback = <Value>(schema: z.ZodType<Value>, fallback: Value): z.ZodType<Value> =>
  schema.nullish().transform((value) => value ?? fallback);
const text = withFallback(z.string(), "");
const optionalList = <Item>(item: z.ZodType<Item>, maxLength: number): z.ZodType<Item[]> =>
  withFallback(boundedList(item, maxLength), []);

const field = z.object({ __identifier: z.string(), __type: text, __value: z.unknown().optional() });

export const gridPointsSchema = boundedList(
  z.object({ cx: pixels, cy: pixels }).nullable(),
  MAX_COUNTS.points,
);
export const referencesSchema = boundedList(
  z.object({ entityIid: z.string() }).nullable(),
  MAX_COUNTS.objects,
);

const entity = z.object({
  __identifier: z.string(),
  __tags: optionalList(z.string(), MAX_FIELDS),
  __pivot: pair.nullish(),
  /** Before version 1.0 its rectangle was `srcRect`. */
  __tile: z
    .object({ tilesetUid: id, x: pixels, y: pixels, w: gridSize, h: gridSize })
    .nullish()
    .catch(undefined),
  iid: text,
  px: pair,
  width: pixels.nullish(),
  height: pixels.nullish(),
  fieldInstances: optionalList(field, MAX_FIELDS),
});

const tile = z.object({
  px: pair,
  src: pair,
  t: id,
  f: withFallback(z.int(), 0),
  a: withFallback(z.number().min(0).max(1), 1),
});

export const layerSchema = z.object({
  __identifier: z.string(),
  __type: z.enum(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  __cWid: id,
  __cHei: id,
  __gridSize: gridSize,
  __opacity: withFallback(z.number().min(0).max(1), 1),
  __pxTotalOffsetX: withFallback(pixels, 0),
  __pxTotalOffsetY: withFallback(pixels, 0),
  __tilesetDefUid: id.nullish(),
  __tilesetRelPath: text,
  visible: withFallback(z.boolean(), true),
  intGridCsv: boundedList(id, MAX_COUNTS.tiles).nullish(),
  /** The only form before version 0.8. It lists only the painted cells, with values from 0. */
  intGrid: optionalList(z.object({ coordId: id, v: id }), MAX_COUNTS.tiles),
  gridTiles: optionalList(tile, MAX_COUNTS.tiles),
  autoLayerTiles: optionalList(tile, MAX_COUNTS.tiles),
  entityInstances: optionalList(entity, MAX_COUNTS.objects),
});

export const levelSchema = z.object({
  identifier: z.string(),
  pxWid: gridSize,
  pxHei: gridSize,
  __bgColor: text,
  bgRelPath: text,
  __bgPos: z
    .object({ topLeftPx: pair, scale: pair, cropRect: z.tuple([pixels, pixels, pixels, pixels]) })
    .nullish(),
  externalRelPath: text,
  fieldInstances: optionalList(field, MAX_FIELDS),
  /** Top first. Null where the level is saved in a file of its own. */
  layerInstances: boundedList(z.unknown(), MAX_COUNTS.layers).nullish(),
});

const layerDefinition = z.object({
  identifier: text,
  tilePivotX: withFallback(pixels, 0),
  tilePivotY: withFallback(pixels, 0),
  /** Before version 0.8, a value was its index in this list. */
  intGridValues: optionalList(
    z.object({ value: id.nullish(), identifier: text, groupUid: id.nullish() }),
    MAX_DEFINITIONS,
  ),
  intGridValuesGroups: optionalList(z.object({ uid: id, identifier: text }), MAX_DEFINITIONS),
});

const entityDefinition = z.object({
  identifier: text,
  ...{
    width: withFallback(pixels, 0),
    height: withFallback(pixels, 0),
    pivotX: withFallback(pixels, 0),
    pivotY: withFallback(pixels, 0),
  },
  fieldDefs: optionalList(z.object({ identifier: text, editorDisplayMode: text }), MAX_FIELDS),
});

const tilesetDefinition = z.object({
  uid: id,
  identifier: text,
  relPath: text,
  tileGridSize: gridSize,
  enumTags: optionalList(
    z.object({ enumValueId: text, tileIds: optionalList(id, MAX_TAGGED_TILES) }),
    MAX_FIELDS,
  ),
});

export const definitionsSchema = z.object({
  layers: optionalList(layerDefinition, MAX_COUNTS.layers),
  entities: optionalList(entityDefinition, MAX_DEFINITIONS),
  tilesets: optionalList(tilesetDefinition, MAX_DEFINITIONS),
});

/** The rest of a level is checked only if that level is imported. */
const levels = optionalList(z.looseObject({ identifier: z.string() }), MAX_LEVELS);

export const projectSchema = z.object({
  defs: definitionsSchema,
  levels,
  worlds: optionalList(z.object({ identifier: text, levels }), MAX_LEVELS),
});

export type Definitions = z.output<typeof definitionsSchema>;
export type LevelDocument = z.output<typeof levelSchema>;
export type LayerDocument = z.output<typeof layerSchema>;
export type EntityDocument = z.output<typeof entity>;
export type FieldDocument = z.output<typeof field>;
