// An LDtk level as a tile map, which is then read as any Tiled map is.
import { sort } from "d3-array";
import type { ReferencedFiles } from "../../formats/referenced-files.ts";
import { createLdtkArt } from "../../formats/ldtk/art.ts";
import type { LayerDocument } from "../../formats/ldtk/document.ts";
import { type LdtkLevel, type LdtkProject, readLdtkProject } from "../../formats/ldtk/project.ts";
import { FormatError, quoteText } from "../../formats/reading.ts";
import { assertMapSides, type Layer, type TiledMap } from "../../formats/tiled/map.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { CellGrid } from "../../levels/cell-grid.ts";
import type { Level } from "../../sim/world/level.ts";
import { buildSelectedLevel, type LevelSource } from "../choose-level.ts";
import type { MapSettings } from "../questions.ts";
import { buildLevelFromTiled } from "../tiled/from-tiled.ts";
import { formatTruncatedList, type Report } from "../report.ts";
import { isScenery, convertFieldsToProperties, readEntities } from "./entities.ts";
import { readTiles } from "./tiles.ts";

/** The layer types whose grid may define the cell size, in order of preference. */
const GRID_SOURCES: readonly LayerDocument["__type"][] = ["IntGrid", "Tiles", "AutoLayer", "Entities"];

export function importLdtk(
  data: object,
  files: ReferencedFiles,
  settings: MapSettings,
  report: Report,
): Level {
  const project = readLdtkProject(data, files);
  const sources = project.levels.map(({ name, read }): LevelSource => ({
    name,
    build: (answers, report) =>
      buildLevelFromTiled(convertLdtkToMap(project, read(), files, report), { ...settings, answers }, report),
  }));
  return buildSelectedLevel(sources, settings.answers, report);
}

export function convertLdtkToMap(
  project: LdtkProject,
  level: LdtkLevel,
  files: ReferencedFiles,
  report: Report,
): TiledMap {
  const nonEmptyLayers = level.layers.filter((layer) => countLayerItems(layer) > 0);
  if (nonEmptyLayers.length === 0) throw new FormatError("it is empty");
  const cellPixels = chooseCellPixels(level, nonEmptyLayers);
  const [width, height] = [level.pxWid, level.pxHei].map((pixels) => Math.ceil(pixels / cellPixels));
  assertMapSides("it is", width, height);
  const refitted = nonEmptyLayers.filter(
    (layer) => layer.__type !== "Entities" && layer.__gridSize !== cellPixels,
  );
  if (refitted.length > 0)
    report.guessed.push(
      `a cell is ${cellPixels} pixels, and layers of another grid size are fitted to that: ${formatTruncatedList(refitted.map((layer) => quoteText(layer.__identifier)))}`,
    );
  if (project.isStandaloneLevel)
    report.leftOut.push(
      "the names of IntGrid values and the tags of tiles, which are in the project's .ldtk file",
    );

  const { tilesByLayer, ...tileLabels } = readTiles(
    nonEmptyLayers,
    project.definitions,
    new CellGrid(width, height),
    cellPixels,
  );
  const objectsByLayer = readEntities(nonEmptyLayers, project.definitions, cellPixels, report);
  // An auto-layer is drawn from an IntGrid. It goes underneath, so that pointing at a cell picks the IntGrid's value.
  const ordered = sort(nonEmptyLayers, ({ __type }) => __type !== "AutoLayer");
  const layers = ordered.map((layer): Layer => ({
    kind: layer.__type === "Entities" ? "objects" : "tiles",
    name: layer.__identifier,
    labels: [layer.__identifier],
    properties: [],
    // Authors hide an IntGrid because its colours cover the art, and it still says what the ground is.
    isHidden: !layer.visible && layer.__type !== "IntGrid",
    tiles: tilesByLayer.get(layer)!,
    objects: objectsByLayer.get(layer) ?? [],
  }));
  return {
    ...{ source: "an LDtk level", width, height, isInfinite: false, isIsometric: false, layers },
    properties: convertFieldsToProperties(level.fieldInstances),
    ...tileLabels,
    isEmptyGround: nonEmptyLayers.every(({ __type }) => __type !== "Tiles"),
    art: createLdtkArt(project, level, cellPixels, isScenery, files),
  };
}

function countLayerItems({ intGridCsv, gridTiles, autoLayerTiles, entityInstances }: LayerDocument): number {
  return (
    intGridCsv!.filter(Boolean).length + gridTiles.length + autoLayerTiles.length + entityInstances.length
  );
}

/** The grid size of the layer that says most about the ground, among those that make a field within the limit. */
function chooseCellPixels({ pxWid, pxHei }: LdtkLevel, layers: readonly LayerDocument[]): number {
  const getRank = ({ __type }: LayerDocument): number => GRID_SOURCES.indexOf(__type);
  const ranked = sort(layers, getRank, (layer) => -countLayerItems(layer) * layer.__gridSize ** 2);
  const sizes = ranked.map(({ __gridSize }) => __gridSize);
  return sizes.find((size) => Math.max(pxWid, pxHei) / size <= LIMITS.sideCells) ?? Math.max(...sizes);
}
