import type { ReferencedFiles } from "../referenced-files.ts";
import { validate } from "../reading.ts";
import { type ObjectDocument, objectSchema, type Property, templateSchema } from "./document.ts";
import { GID_MASK } from "./tile-data.ts";
import { decodeTiledFile, Tileset, type Tilesets } from "./tilesets.ts";

/** An object merged with its template. */
export interface ResolvedObject {
  readonly object: ObjectDocument;
  /** The tileset that `object.gid` refers to. A template has its own tile numbering, so this may not be the map's. */
  readonly tileset?: Tileset;
  /** Its tile's ID in the map, without flips. 0 if it is no tile, or the map does not list that tileset. */
  readonly gid: number;
  readonly lacksTemplate: boolean;
}

interface Template {
  readonly object: ObjectDocument;
  readonly tileset?: Tileset;
}

export function readObject(data: unknown, tilesets: Tilesets): ResolvedObject {
  const { files } = tilesets;
  const instance = validate(objectSchema, data);
  const template = instance.template
    ? files.open("template", instance.template, (bytes, path) => parseTemplate(bytes, path, files))
    : undefined;
  const object = template ? applyTemplate(instance, data as object, template.object) : instance;
  const lacksTemplate = !!instance.template && !template;
  const gid = (object.gid ?? 0) & GID_MASK;
  if (instance.gid || !gid)
    return { object, tileset: gid ? tilesets.findByGid(gid) : undefined, gid, lacksTemplate };
  const { tileset } = template!;
  const mapTileset = tileset?.path ? tilesets.all.find(({ path }) => path === tileset.path) : undefined;
  return {
    object,
    tileset,
    gid: mapTileset ? gid - tileset!.firstGid + mapTileset.firstGid : 0,
    lacksTemplate,
  };
}

/** An object's own properties, then those of its template or tile that it does not set. */
export function mergeProperties(
  inherited: readonly Property[],
  ownProperties: readonly Property[],
): Property[] {
  const getPropertyKey = ({ owner, name }: Property): string => `${owner}.${name}`;
  const ownKeys = new Set(ownProperties.map(getPropertyKey));
  return [...ownProperties, ...inherited.filter((property) => !ownKeys.has(getPropertyKey(property)))];
}

function parseTemplate(bytes: Uint8Array, path: string, files: ReferencedFiles): Template {
  const { object, tileset } = validate(templateSchema, decodeTiledFile(bytes, "template"));
  return { object: validate(objectSchema, object), tileset: tileset && new Tileset(tileset, files, path) };
}

/** An instance stores only its overrides, so only the fields present in `rawInstance` replace those of `template`. */
function applyTemplate(
  instance: ObjectDocument,
  rawInstance: object,
  template: ObjectDocument,
): ObjectDocument {
  const overrides = Object.entries(instance).filter(
    ([field]) => Reflect.get(rawInstance, field) !== undefined,
  );
  return {
    ...template,
    ...Object.fromEntries(overrides),
    ...{ id: instance.id, x: instance.x, y: instance.y },
    type: instance.type || instance.class || template.type,
    properties: mergeProperties(template.properties, instance.properties),
  };
}
