// Reads back a map that export/to-tiled.ts wrote, with whatever has been changed in Tiled since.
import { sort } from "d3-array";
import * as z from "zod";
import { parseLevel } from "../../formats/level/file.ts";
import { formatCount } from "../../formats/plural.ts";
import { FormatError, withErrorContext, parseJson, quoteText, validate } from "../../formats/reading.ts";
import {
  type Layer,
  type MapObject,
  formatLayerLocation,
  getPropertyText,
  type TiledMap,
} from "../../formats/tiled/map.ts";
import { computeMeanPoint } from "../../formats/tiled/shapes.ts";
import { GROUNDS, type Level, type Point } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { getPointDistance, roundPoint } from "../../sim/navigation/polyline.ts";
import { GROUND_MARKS } from "../../levels/export/ground-tiles.ts";
import {
  EXPORT_MARK,
  EXPORT_ORIGIN,
  FIELD_DIGESTS,
  PRESERVED_DECIMALS,
  WAVES_DIGEST,
} from "../../levels/export/marks.ts";
import { LEVEL_FIELDS } from "../../levels/level-fields.ts";
import { formatTruncatedList, type Report } from "../report.ts";
import { type Frame, computeFrame } from "./framing.ts";
import { reportUnused } from "./unused.ts";

const UNMOVED_CELLS = 0.001;
const BOOLEANS = new Map([true, false].map((value) => [String(value), value]));

const exactSchema = z.array(z.tuple([z.number(), z.number()])).max(LIMITS.waypointsPerLine);

export function isExported(map: TiledMap): boolean {
  return getPropertyText(map, EXPORT_MARK) !== undefined;
}

export function buildLevelFromExport(map: TiledMap, name: string, report: Report): Level {
  const frame = computeFrame(map, []);
  const used = new Set<Layer | MapObject>();
  const namesRead = new Set([WAVES_DIGEST, EXPORT_ORIGIN, FIELD_DIGESTS]);
  const readProperty = (key: string): string | undefined => (namesRead.add(key), getPropertyText(map, key));
  const readJsonProperty = (field: string): unknown => {
    const text = readProperty(field.toLowerCase());
    return text?.trim() ? withErrorContext(`property "${field}"`, () => parseJson(text)) : undefined;
  };
  const explicitFields = {
    version: readJsonProperty(EXPORT_MARK),
    name: readProperty("name") || name,
    description: readProperty("description"),
    width: frame.field.width,
    height: frame.field.height,
    terrain: readTerrain(map, frame, used, report),
    lanes: map.layers.flatMap((layer) => readLane(layer, frame, used)),
    towers: map.layers.flatMap((layer) =>
      collectObjectsOfType(layer, "tower", used).map((tower) => readTower(tower, frame)),
    ),
    tools: readProperty("tools")?.match(/[^\s,]+/g) ?? undefined,
    wavePlanner: readProperty("waveplanner")?.trim() || undefined,
    land: readProperty("land")?.trim() || undefined,
  };
  const jsonFields = [...LEVEL_FIELDS, "tuned"].filter((field) => !(field in explicitFields));
  const entries = [
    ...Object.entries(explicitFields),
    ...jsonFields.map((field) => [field, readJsonProperty(field)]),
  ];
  const level = parseLevel(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
  report.read.unshift(`a level of ${level.width} × ${level.height} cells that was exported to Tiled`);
  // A misspelt property would otherwise give way to its field's default unnoticed.
  const unread = map.properties.filter((property) => !namesRead.has(property.name.toLowerCase()));
  if (unread.length > 0)
    report.warnings.push(
      `left out ${formatCount(unread.length, "map property", "map properties")} that no level has: ${formatTruncatedList(unread.map((property) => quoteText(property.name)))}`,
    );
  reportUnused(map, used, report);
  return level;
}

/** A later layer covers an earlier one, and a cell with no tile is grass. */
function readTerrain(map: TiledMap, frame: Frame, used: Set<Layer | MapObject>, report: Report): string[] {
  const { field, toLevelPoint } = frame;
  const marks = Array<string>(field.size).fill(".");
  for (const layer of map.layers) {
    let unknownTileCount = 0;
    for (const tile of layer.tiles) {
      const mark = GROUND_MARKS.find((candidate) => GROUNDS[candidate].name === map.tileTypes.get(tile[2]));
      const cell = field.toIndex(toLevelPoint(tile));
      if (mark && cell >= 0) marks[cell] = mark;
      else unknownTileCount++;
    }
    if (layer.kind === "tiles") used.add(layer);
    if (unknownTileCount > 0)
      report.warnings.push(
        `${formatLayerLocation(layer)}: left out ${formatCount(unknownTileCount, "tile")} off the map, or not of the embedded tileset "ground"`,
      );
  }
  return field.formatRows((cell) => marks[cell]);
}

/** A lane is an object layer with a start, a goal, and lines in the order of the numbers in their names. */
function readLane(layer: Layer, frame: Frame, used: Set<Layer | MapObject>): object[] {
  const [starts, goals, lines] = ["start", "goal", "line"].map((type) =>
    collectObjectsOfType(layer, type, used),
  );
  if (starts.length + goals.length + lines.length === 0) return [];
  if (starts.length !== 1 || goals.length !== 1) {
    throw new FormatError(
      `${formatLayerLocation(layer)}: has ${formatCount(starts.length, "start")} and ${formatCount(goals.length, "goal")}, and a lane has one of each`,
    );
  }
  const getLineNumber = (line: MapObject): number => {
    const [digits] = /\d+(\.\d+)?/.exec(line.name) ?? [];
    if (digits) return Number(digits);
    throw new FormatError(
      `${formatLayerLocation(layer, line)}: a line needs its number in its name, such as "line 2.5"`,
    );
  };
  const readPoints = (object: MapObject): Point[] =>
    withErrorContext(formatLayerLocation(layer, object), () => readObjectPoints(object, frame));
  const [[start], [goal], ...rows] = [...starts, ...goals, ...sort(lines, getLineNumber)].map(readPoints);
  return [{ id: layer.name, kind: getPropertyText(layer, "kind"), start, goal, lines: rows }];
}

function readObjectPoints(object: MapObject, { toLevelPoint }: Frame): Point[] {
  const exact = validate(exactSchema, parseJson(getPropertyText(object, "exact") ?? "[]"));
  const points = object.shape === "area" ? [computeMeanPoint(object.points)] : object.points;
  return points
    .map(toLevelPoint)
    .map((point, index) =>
      exact[index] && getPointDistance(exact[index], point) < UNMOVED_CELLS
        ? exact[index]
        : roundPoint(point, PRESERVED_DECIMALS),
    );
}

function readTower(tower: MapObject, { toLevelPoint }: Frame): object {
  const cell = toLevelPoint(computeMeanPoint(tower.points)).map(Math.floor);
  const isAlternative = getPropertyText(tower, "isalternative");
  return {
    type: tower.name.trim().toLowerCase(),
    cell,
    level: Number(getPropertyText(tower, "level") ?? 1),
    // Text that is neither "true" nor "false" is passed on, for the level's schema to refuse.
    ...(isAlternative && { isAlternative: BOOLEANS.get(isAlternative) ?? isAlternative }),
  };
}

/** An object that was given no type may say it with the first word of its name. */
function collectObjectsOfType(layer: Layer, type: string, used: Set<Layer | MapObject>): MapObject[] {
  const objects = layer.objects.filter(
    ({ labels }) => (labels[0] || labels[1]).toLowerCase().split(/[^a-z]/)[0] === type,
  );
  for (const object of objects) used.add(object);
  return objects;
}
