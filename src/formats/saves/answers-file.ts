import * as z from "zod";
import type { Cell } from "../../sim/world/level.ts";
import { cellSchema } from "../level/schema.ts";
import { assertFormat, boundedList, validate, createVersionSchema } from "../reading.ts";

export const ANSWERS_FORMAT = "siegestrain-answers";
export const MAX_ANSWERS_MEGABYTES = 1;
/** Appended to a map's full file name to name its answers file, in the same directory. */
export const ANSWERS_SUFFIX = ".answers.json";

/** What a designer told the importer about one map, or one level of a project. */
export interface SavedAnswers {
  /** The checksum of the map file when the answers were given, so that an import can detect a change. */
  readonly checksum: number;
  readonly level?: string;
  readonly road?: readonly string[];
  readonly starts?: readonly Cell[];
  readonly goals?: readonly Cell[];
  readonly build?: readonly string[];
}

export interface AnswersFile {
  readonly format: typeof ANSWERS_FORMAT;
  readonly version: 1;
  /** The map's file name. */
  readonly map: string;
  /** The latest first. */
  readonly answers: readonly SavedAnswers[];
}

const [tiles, cells] = [boundedList(z.string()).optional(), boundedList(cellSchema).optional()];

const answersSchema = z.strictObject({
  format: z.literal(ANSWERS_FORMAT),
  version: createVersionSchema(1),
  map: z.string(),
  answers: boundedList(
    z.strictObject({
      checksum: z.int(),
      level: z.string().optional(),
      road: tiles,
      starts: cells,
      goals: cells,
      build: tiles,
    }),
  ),
});

export function parseAnswers(data: unknown): AnswersFile {
  assertFormat(data, ANSWERS_FORMAT, "a map's answers");
  return validate(answersSchema, data);
}
