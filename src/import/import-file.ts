// Imports any kind of map file as a level. Both the page and the command line call it.
import { ReferencedFiles, type ReferencedFileSource, getFileStem } from "../formats/referenced-files.ts";
import { MAX_HEIGHTMAP_MEGABYTES } from "../formats/images/heightmap.ts";
import { assertFileSize, FormatError } from "../formats/reading.ts";
import { readTiledMap } from "../formats/tiled/map.ts";
import type { Level, WavePlannerChoice } from "../sim/world/level.ts";
import { canTakeBackdrop } from "./backdrop.ts";
import { type RecognisedFile, recogniseFile } from "./file-kinds.ts";
import { importImage } from "./from-image.ts";
import { buildSeaLevel } from "./from-sea-map.ts";
import { importGrids } from "./grid/from-grid.ts";
import { importLdtk } from "./ldtk/ldtk-map.ts";
import { mergePreviousDetails } from "./keep-details.ts";
import { supplyWaves } from "./keep-waves.ts";
import { withMissingFileContext, reportReferencedFiles } from "./missing-files.ts";
import type { Answers, MapSettings } from "./questions.ts";
import { createEmptyReport, type KeptPart, type Replacement, type Report } from "./report.ts";
import { isExported } from "./tiled/from-export.ts";
import { buildLevelFromTiled } from "./tiled/from-tiled.ts";
import { ROAD_WIDTH } from "./tiled/road.ts";
import { importExport, importLevel } from "./whole-level.ts";

/** The largest file of any kind. Each kind but the heightmap has a lower limit of its own. */
export const IMPORT_MEGABYTES = MAX_HEIGHTMAP_MEGABYTES;

export interface ImportOptions {
  /** In cells, for a tile map that paints no road, or one that is a single cell wide. */
  readonly roadWidth?: number;
  /** The level being replaced. Parts that the file does not specify are kept, except waves that were never edited. */
  readonly previous?: Level;
  /** The digests of the fields that the last import of this file put in `previous`. */
  readonly previousDigests?: Replacement["digests"];
  /** Overrides, per part, whether it is kept from `previous`. */
  readonly keep?: Replacement["keep"];
  /** For a map that brings no waves. By default it is that of `previous`, and otherwise off. */
  readonly wavePlanner?: WavePlannerChoice;
  /** What a PNG (heights or sea) or a grid (heights or tiles) shows. Without it, that is judged from its content. */
  readonly picture?: MapSettings["shows"];
  /** For a tile map. Where one is needed and missing, a `QuestionError` is thrown. */
  readonly answers?: Answers;
  /** Where to find the tilesets, templates and pictures that the map refers to. */
  readonly companions?: ReferencedFileSource;
}

export interface Imported extends Report {
  readonly level: Level;
  readonly kind: RecognisedFile["kind"];
  /** The parts that come from the level that is being replaced. */
  readonly kept: readonly KeptPart[];
}

/**
 * Detects the file's kind from its content. Throws a `FormatError`.
 * @param name The level's name, and the path that referenced files are resolved from.
 */
export function importFile(name: string, bytes: Uint8Array, options: ImportOptions = {}): Imported {
  assertFileSize(bytes.length, IMPORT_MEGABYTES);
  const { roadWidth, previous, picture, wavePlanner = previous?.wavePlanner } = options;
  if (roadWidth !== undefined && !(roadWidth >= ROAD_WIDTH.min && roadWidth <= ROAD_WIDTH.max))
    throw new FormatError(
      `the road width is ${roadWidth}, and must be from ${ROAD_WIDTH.min} to ${ROAD_WIDTH.max}`,
    );
  const report = createEmptyReport();
  const title = getFileStem(name).slice(0, 100) || "Imported";
  const { keep = {}, previousDigests: digests, answers = {} } = options;
  const replacement: Replacement | undefined = previous && { previous, digests, keep, kept: [] };
  const completeLevel = (baseLevel: Level): Level => {
    const level = supplyWaves({ ...baseLevel, ...(wavePlanner && { wavePlanner }) }, replacement, report);
    // A Tiled map may have properties for these two. Otherwise the name is only the file's.
    const isInMap = (part: KeptPart): boolean =>
      (part === "name" && baseLevel.name !== title) ||
      (part === "description" && baseLevel.description !== "") ||
      (part === "backdrop" && !canTakeBackdrop(baseLevel, previous?.backdrop));
    return replacement ? mergePreviousDetails(level, replacement, isInMap, report) : level;
  };
  const files = new ReferencedFiles(name, options.companions);
  const settings: MapSettings = { title, roadWidth, shows: picture, answers };
  const file = recogniseFile(bytes, !!picture);
  const buildLevel = (): Level => {
    if (file.kind === "level") return importLevel(file.data, replacement, report);
    if (file.kind === "ldtk") return completeLevel(importLdtk(file.data, files, settings, report));
    if (file.kind === "grid") return completeLevel(importGrids(file.grids, settings, report));
    if (file.kind === "picture") return completeLevel(importImage(bytes, settings, report));
    if (file.kind === "sea") return completeLevel(buildSeaLevel(bytes, title, report));
    const map = readTiledMap(file.data, files);
    if (isExported(map)) return importExport(map, title, replacement, report);
    return completeLevel(withMissingFileContext(files, () => buildLevelFromTiled(map, settings, report)));
  };
  const level = buildLevel();
  reportReferencedFiles(files, report);
  return { level, kind: file.kind, kept: replacement?.kept ?? [], ...report };
}
