import * as z from "zod";
import { assertFormat, boundedList, validate, createVersionSchema } from "../reading.ts";
import { seedSchema } from "./world-schema.ts";

export const PROGRESS_FORMAT = "siegestrain-progress";

export const difficultySchema = z.enum(["easy", "normal", "hard"]);
export const levelIdSchema = z.string().min(1).max(255);

const progressSchema = z.strictObject({
  format: z.literal(PROGRESS_FORMAT),
  version: createVersionSchema(1),
  /** A win whose stars were forfeited has 0, and still unlocks the next level. */
  wins: boundedList(
    z.strictObject({ id: levelIdSchema, difficulty: difficultySchema, stars: z.int().min(0).max(3) }),
  ),
  endless: boundedList(
    z.strictObject({ seed: seedSchema, difficulty: difficultySchema, waves: z.int().min(1) }),
  ),
});

export type Progress = z.output<typeof progressSchema>;

export function parseProgress(data: unknown): Progress {
  assertFormat(data, PROGRESS_FORMAT, "saved progress");
  return validate(progressSchema, data);
}
