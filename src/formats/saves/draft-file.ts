import * as z from "zod";
import type { Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { validateGrids, validateTowerForms } from "../level/checks.ts";
import { levelSchema } from "../level/schema.ts";
import { assertFormat, validate, createVersionSchema, withFieldPath } from "../reading.ts";

export const DRAFT_FORMAT = "siegestrain-draft";

const MAX_DATE_MS = 8.64e15;

const waveTaskSchema = z.enum(["suggest", "tune"]);

/** A background task that will replace a draft's waves: the estimate, or the bots' tuning of that estimate. */
export type WaveTask = z.output<typeof waveTaskSchema>;

/** A level that is being edited. */
export interface SavedDraft {
  readonly format: typeof DRAFT_FORMAT;
  readonly version: 1;
  /** Unix time. */
  readonly savedAtMs: number;
  /** The name of the file that was last imported into it. */
  readonly source: string | null;
  /** Its Tiled exports carry this ID. A draft that has none is identified by its storage key. */
  readonly id?: string;
  /** The digest of each level field that the last import supplied. */
  readonly digests?: Readonly<Record<string, string>>;
  /**
   * Only the level's shape, its grids and its towers' forms are validated. Its lanes, towers and waves may have any
   * other error, and it may have no lane.
   */
  readonly level: Level;
  /** Present while the task is unfinished. The editor restarts it when it opens the draft. */
  readonly waveTask?: WaveTask;
}

const lane = levelSchema.shape.lanes.element;
const wave = levelSchema.shape.waves.unwrap().element;
const group = wave.shape.groups.element;

const draftSchema = z.strictObject({
  format: z.literal(DRAFT_FORMAT),
  version: createVersionSchema(1),
  savedAtMs: z.int().min(0).max(MAX_DATE_MS),
  source: z.string().nullable(),
  id: z
    .string()
    .regex(/^[\w.-]{1,100}$/)
    .optional(),
  digests: z.record(z.string(), z.string()).optional(),
  waveTask: waveTaskSchema.optional(),
  // A draft stores each default that depends on other fields, since those fields may be invalid.
  level: levelSchema.required({ terrain: true, crowd: true }).extend({
    lanes: z.array(lane.required({ id: true, lines: true })).max(LIMITS.lanes),
    waves: z
      .array(
        wave.extend({
          groups: z
            .array(group.required({ lane: true }))
            .min(1)
            .max(LIMITS.groupsPerWave),
        }),
      )
      .max(LIMITS.waves),
  }),
});

export function parseDraft(data: unknown): SavedDraft {
  assertFormat(data, DRAFT_FORMAT, "a draft");
  const draft = validate(draftSchema, data);
  withFieldPath("level", () => validateGrids(draft.level));
  validateTowerForms(draft.level.towers, ["level", "towers"]);
  return draft;
}
