// An LDtk project: its inline or external levels, each parsed on demand.
import { type ReferencedFiles, getFileName } from "../referenced-files.ts";
import { decodeJson, FormatError, withErrorContext, quoteText, validate } from "../reading.ts";
import { MAX_COUNTS } from "../tiled/document.ts";
import type { Definitions, LayerDocument, LevelDocument } from "./document.ts";
import { definitionsSchema, layerSchema, levelSchema, MAX_LEVELS, projectSchema } from "./document.ts";

export const MAX_LDTK_MEGABYTES = 32;

export interface LdtkLevel extends Omit<LevelDocument, "layerInstances"> {
  /** Bottom first. Every IntGrid layer has its `intGridCsv`. */
  readonly layers: readonly LayerDocument[];
}

export interface LdtkProject {
  readonly definitions: Definitions;
  /** True for a single level's file, which has no definitions, and whose paths are relative to the parent directory. */
  readonly isStandaloneLevel: boolean;
  /** Where there are several worlds, a name is "World/Level". */
  readonly levels: readonly { readonly name: string; read(): LdtkLevel }[];
}

export function isLdtk(data: object): boolean {
  const hasLevels = "levels" in data || "worlds" in data;
  return ("defs" in data && hasLevels) || "layerInstances" in data || "jsonVersion" in data;
}

export function readLdtkProject(data: object, files: ReferencedFiles): LdtkProject {
  if ("layerInstances" in data) {
    const level = validate(levelSchema, data);
    const levels = [{ name: level.identifier, read: () => parseLevelLayers(level) }];
    return { definitions: validate(definitionsSchema, {}), isStandaloneLevel: true, levels };
  }
  const { defs, worlds, ...project } = validate(projectSchema, data);
  const levels = [{ identifier: "", levels: project.levels }, ...worlds].flatMap((world) =>
    world.levels.map((level) => ({
      name: [worlds.length > 1 && world.identifier, level.identifier].filter(Boolean).join("/"),
      read: () => parseLevelLayers(resolveExternalLevel(validate(levelSchema, level), files)),
    })),
  );
  if (levels.length === 0) throw new FormatError("the LDtk project has no level");
  if (levels.length > MAX_LEVELS)
    throw new FormatError(`it has ${levels.length} levels, and the limit is ${MAX_LEVELS}`);
  return { definitions: defs, isStandaloneLevel: false, levels };
}

function resolveExternalLevel(level: LevelDocument, files: ReferencedFiles): LevelDocument {
  const path = level.externalRelPath;
  if (level.layerInstances || !path) return level;
  const externalLevel = files.open("level", path, (bytes) => validate(levelSchema, decodeJson(bytes)));
  if (externalLevel) return externalLevel;
  const { cause } = files.failedFiles.findLast((file) => getFileName(file.path) === getFileName(path)) ?? {};
  const name = quoteText(getFileName(path));
  if (cause) throw new FormatError(`its file ${name} cannot be used (${cause})`);
  throw new FormatError(`its layers are in ${name}, which must come with the project`);
}

function parseLevelLayers({ layerInstances, ...level }: LevelDocument): LdtkLevel {
  const remainingCounts = { tiles: MAX_COUNTS.tiles, entities: MAX_COUNTS.objects };
  const layers = (layerInstances ?? []).map((data, layerIndex) => {
    const name = (data as Partial<LayerDocument> | null)?.__identifier;
    return withErrorContext(`layer ${typeof name === "string" ? quoteText(name) : layerIndex + 1}`, () => {
      const layer = validate(layerSchema, data);
      const cellCount = layer.__type === "IntGrid" ? layer.__cWid * layer.__cHei : 0;
      if ((remainingCounts.tiles -= cellCount + layer.gridTiles.length + layer.autoLayerTiles.length) < 0)
        throw new FormatError(`the level has more than ${MAX_COUNTS.tiles} tiles`);
      if ((remainingCounts.entities -= layer.entityInstances.length) < 0)
        throw new FormatError(`the level has more than ${MAX_COUNTS.objects} entities`);
      return { ...layer, intGridCsv: cellCount > 0 ? readIntGridValues(layer, cellCount) : [] };
    });
  });
  return { ...level, layers: layers.reverse() };
}

function readIntGridValues(
  { intGridCsv, intGrid, __cWid, __cHei }: LayerDocument,
  cellCount: number,
): number[] {
  if (intGridCsv && intGridCsv.length !== cellCount)
    throw new FormatError(`it has ${intGridCsv.length} values, but is ${__cWid} × ${__cHei} cells`);
  if (intGridCsv) return intGridCsv;
  const values = new Array<number>(cellCount).fill(0);
  for (const { coordId, v } of intGrid) if (coordId < cellCount) values[coordId] = v + 1;
  return values;
}

/** An entity's bounding box, in the level's pixels. Before version 0.8, only its definition had its size. */
export function computeEntityBox(
  entity: LayerDocument["entityInstances"][number],
  layer: LayerDocument,
  { entities }: Definitions,
): { left: number; top: number; width: number; height: number; pivotX: number; pivotY: number } {
  const definition = entities.find(({ identifier }) => identifier === entity.__identifier);
  const width = entity.width || definition?.width || layer.__gridSize;
  const height = entity.height || definition?.height || layer.__gridSize;
  const [pivotX, pivotY] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
  const left = entity.px[0] + layer.__pxTotalOffsetX - pivotX * width;
  const top = entity.px[1] + layer.__pxTotalOffsetY - pivotY * height;
  return { left, top, width, height, pivotX, pivotY };
}
