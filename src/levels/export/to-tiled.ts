// A level as a Tiled map. What Tiled can draw is drawn, and the rest is in the map's properties.
// import/tiled/from-export.ts reads it back.
import { formatJson } from "../../formats/level/writer.ts";
import {
  encodeTmx,
  type MapFile,
  type ObjectFile,
  type PropertyFile,
} from "../../formats/tiled/tmx-writer.ts";
import { computeDigest } from "../../sim/world/hash.ts";
import { GROUNDS, type Lane, type Level, type Point } from "../../sim/world/level.ts";
import { roundPoint } from "../../sim/navigation/polyline.ts";
import { computeFieldDigests } from "../level-fields.ts";
import { GROUND_MARKS, encodeGroundSheet, SHEET_FILE, TILE_PIXELS } from "./ground-tiles.ts";
import { EXPORT_MARK, EXPORT_ORIGIN, FIELD_DIGESTS, PRESERVED_DECIMALS, WAVES_DIGEST } from "./marks.ts";

/** @param origin Identifies the level. With it, the map also records the merge base for importing it back. */
export function exportTiled(level: Level, kind: "tmx" | "tmj", origin?: string): string {
  const map = buildMapFile(level, origin);
  if (kind === "tmx")
    return encodeTmx(map, (id) => ({
      png: encodeGroundSheet([GROUND_MARKS[id]]),
      width: TILE_PIXELS,
      height: TILE_PIXELS,
    }));
  const tileset = {
    ...map.tilesets[0],
    ...{ image: SHEET_FILE, columns: GROUND_MARKS.length },
    ...{ imagewidth: GROUND_MARKS.length * TILE_PIXELS, imageheight: TILE_PIXELS },
  };
  // Tiled treats an object or layer without `visible: true` as hidden.
  const layers = map.layers.map((layer) => ({
    ...{ ...layer, x: 0, y: 0, opacity: 1, visible: true },
    objects: layer.objects?.map((object) => ({ ...object, visible: true })),
  }));
  return `${JSON.stringify({ type: "map", ...map, infinite: false, tilesets: [tileset], layers }, null, 1)}\n`;
}

function buildMapFile(level: Level, origin: string | undefined): MapFile {
  const { width, height } = level;
  const data = [...level.terrain.join("")].map(
    (mark) => 1 + GROUND_MARKS.indexOf(mark as keyof typeof GROUNDS),
  );
  let nextobjectid = 1;
  const objectLayers = [
    ...level.lanes.map((lane) => ({
      name: lane.id,
      properties: toProperties({ kind: lane.kind }),
      objects: buildLaneObjects(lane),
    })),
    { name: "towers", properties: [], objects: level.towers.map(buildTowerObject) },
  ].map(({ objects, ...layer }, index) => ({
    ...{ id: index + 2, type: "objectgroup", ...layer },
    objects: objects.map((object) => ({ id: nextobjectid++, ...object })),
  }));
  const tileSize = { tilewidth: TILE_PIXELS, tileheight: TILE_PIXELS };
  const tiles = GROUND_MARKS.map((mark, id) => ({ id, type: GROUNDS[mark].name }));
  return {
    ...{ version: "1.8", orientation: "orthogonal", renderorder: "right-down", width, height, ...tileSize },
    ...{ nextlayerid: objectLayers.length + 2, nextobjectid },
    properties: buildLevelProperties(level, origin),
    tilesets: [{ firstgid: 1, name: "ground", ...tileSize, tilecount: tiles.length, tiles }],
    layers: [
      { id: 1, type: "tilelayer", name: "terrain", width, height, data, properties: [] },
      ...objectLayers,
    ],
  };
}

function buildLevelProperties(level: Level, origin: string | undefined): PropertyFile[] {
  const { version, name, description, gold, lives, wavePlanner, searchEffort, traitPurse, land, crowd } =
    level;
  const jsonFields = (["waves", "tuned", "genome", "water", "heights", "backdrop"] as const).map((field) => [
    field,
    level[field] && formatJson(level[field], field),
  ]);
  return toProperties({
    ...{
      [EXPORT_MARK]: version,
      name,
      description,
      gold,
      lives,
      wavePlanner,
      // As text, since they may be fractions.
      searchEffort: searchEffort?.toString(),
      rushMarkup: level.rushMarkup?.toString(),
      traitPurse,
      land,
      crowd: level.waves.length > 0 ? undefined : crowd,
    },
    [WAVES_DIGEST]: computeDigest(level.waves),
    [EXPORT_ORIGIN]: origin,
    [FIELD_DIGESTS]: origin && JSON.stringify(computeFieldDigests(level)),
    tools: level.tools?.join(", "),
    ...Object.fromEntries(jsonFields),
  });
}

function buildLaneObjects({ start, goal, lines }: Lane): ObjectFile[] {
  return [
    buildPathObject([start], "start", "start"),
    ...lines.map((line, index) => buildPathObject(line, "line", `line ${index + 1}`)),
    buildPathObject([goal], "goal", "goal"),
  ];
}

function buildPathObject(points: readonly Point[], type: string, name: string): ObjectFile {
  const pixels = points.map(([x, y]) => roundPoint([x * TILE_PIXELS, y * TILE_PIXELS], 6));
  const [[x, y]] = pixels;
  const polyline = pixels
    .map((pixel) => roundPoint([pixel[0] - x, pixel[1] - y], 6))
    .map(([x, y]) => ({ x, y }));
  const isRound = points.every((point) => roundPoint(point, PRESERVED_DECIMALS).join() === point.join());
  const properties = toProperties({ exact: isRound ? undefined : JSON.stringify(points) });
  return { name, type, x, y, properties, ...(points.length > 1 ? { polyline } : { point: true }) };
}

function buildTowerObject({ type, cell, level, isAlternative }: Level["towers"][number]): ObjectFile {
  const [x, y] = cell.map((coordinate) => coordinate * TILE_PIXELS);
  return {
    name: type,
    type: "tower",
    x,
    y,
    width: TILE_PIXELS,
    height: TILE_PIXELS,
    properties: toProperties({ level, isAlternative }),
  };
}

function getPropertyType(value: PropertyFile["value"]): string {
  if (typeof value === "boolean") return "bool";
  return typeof value === "number" ? "int" : "string";
}

function toProperties(values: Record<string, PropertyFile["value"] | undefined>): PropertyFile[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name, type: getPropertyType(value), value }],
  );
}
