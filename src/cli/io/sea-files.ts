import { existsSync } from "node:fs";
import { format, join, parse } from "node:path";
import type { TrainingMap } from "../../experiments/sea/route-scorer.ts";
import { decodeJson } from "../../formats/reading.ts";
import { parseEntities } from "../../formats/sea/entities-file.ts";
import { parseSeaMap, SEA_MAP_MEGABYTES, type SeaMap } from "../../import/sea-map.ts";
import type { Entity } from "../../planners/sea/risk.ts";
import { PACKAGE_ROOT, readFile, UserError } from "./files.ts";

const getShippedMapPath = (name: string): string => join(PACKAGE_ROOT, "assets", "maps", `${name}.png`);

export const TRAINING_MAPS = ["train-astern", "train-between", "train-return"].map(getShippedMapPath);
export const UNSEEN_MAPS = ["unseen-convoy", "unseen-crossing"].map(getShippedMapPath);

/** Where a map's entities are looked for when no file is named: `bay.entities.json` beside `bay.png`. */
export function getDefaultEntitiesPath(path: string): string {
  const { dir, name } = parse(path);
  return format({ dir, name, ext: ".entities.json" });
}

export function readSeaMap(path: string, entitiesPath?: string): SeaMap & { entities: Entity[] } {
  const map = readFile(path, SEA_MAP_MEGABYTES, parseSeaMap);
  const file = entitiesPath ?? getDefaultEntitiesPath(path);
  if (entitiesPath === undefined && !existsSync(file)) return { ...map, entities: [] };
  return {
    ...map,
    entities: readFile(file, SEA_MAP_MEGABYTES, (bytes) => parseEntities(decodeJson(bytes), map.chart)),
  };
}

/** Throws unless the map marks a `start` and a `goal` that are connected by water. */
export function readTrainingMap(path: string, entitiesPath?: string): TrainingMap {
  const { start, goal, ...map } = readSeaMap(path, entitiesPath);
  if (start === undefined) throw new UserError(`${path}: has no green start`);
  if (goal === undefined) throw new UserError(`${path}: has no red goal`);
  if (!map.chart.areConnected(start, goal))
    throw new UserError(`${path}: no water joins the start to the goal`);
  return { ...map, start, goal };
}
