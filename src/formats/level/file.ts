import type * as z from "zod";
import { type CreepType, CREEP_TYPES_BY_LANE_KIND } from "../../sim/content/creeps.ts";
import { LANE_MODULES } from "../../sim/navigation/lanes.ts";
import type { Level } from "../../sim/world/level.ts";
import { FormatError, getFileFormat, quoteText, validate } from "../reading.ts";
import { validateLevel } from "./checks.ts";
import { levelFileSchema, type levelSchema } from "./schema.ts";

export const MAX_LEVEL_MEGABYTES = 4;
/** Part of the format: the `crowd` of a sandbox whose file gives none. */
export const DEFAULT_CROWD = 24;

/** Turns a level file's JSON into a level that the rules can trust, or throws a `FormatError`. */
export function parseLevel(data: unknown): Level {
  const cause = findFileKindError(data);
  if (cause) throw new FormatError(`this is not a level: ${cause}`);
  const { $schema, ...file } = validate(levelFileSchema, data);
  return completeLevel(file);
}

/**
 * Returns why `data` is not a level at all, or null. A file of another kind then gets this error, and not one about a
 * level's first field.
 */
function findFileKindError(data: unknown): string | null {
  if (!(data instanceof Object) || Array.isArray(data)) return "it is not a JSON object";
  const format = getFileFormat(data);
  if (format !== undefined) return `its format is ${quoteText(format)}`;
  if ("lanes" in data) return null;
  if ("tilewidth" in data) return "it is a file of Tiled's, and a map must be imported first";
  return "version" in data && typeof data.version === "number" ? null : "it has no lanes";
}

/** Fills in the defaults that depend on other fields, and validates the result. */
export function completeLevel(file: z.output<typeof levelSchema>): Level {
  const lanes = file.lanes.map((lane, index) => {
    if (LANE_MODULES[lane.kind].hasLines && !lane.lines)
      throw new FormatError("missing", ["lanes", index, "lines"]);
    return { ...lane, id: lane.id ?? `lane-${index + 1}`, lines: lane.lines ?? [] };
  });
  const findDefaultLaneId = (type: CreepType): string =>
    (lanes.find(({ kind }) => CREEP_TYPES_BY_LANE_KIND[kind].includes(type)) ?? lanes[0]).id;
  const level: Level = {
    ...file,
    terrain: file.terrain ?? Array<string>(file.height).fill(".".repeat(file.width)),
    lanes,
    waves: file.waves.map((wave) => ({
      ...wave,
      groups: wave.groups.map((group) => ({ ...group, lane: group.lane ?? findDefaultLaneId(group.creep) })),
    })),
    crowd: file.crowd ?? (file.waves.length === 0 ? DEFAULT_CROWD : 0),
  };
  validateLevel(level);
  return level;
}
