import * as z from "zod";
import { assertFormat, validate, createVersionSchema } from "../reading.ts";
import { difficultySchema } from "./progress-file.ts";

export const SETTINGS_FORMAT = "siegestrain-settings";

const settingsSchema = z.strictObject({
  format: z.literal(SETTINGS_FORMAT),
  version: createVersionSchema(1),
  volume: z.number().min(0).max(1),
  musicVolume: z.number().min(0).max(1).optional(),
  reducesMotion: z.boolean().nullable(),
  /** The difficulty last chosen on the campaign map. */
  difficulty: difficultySchema,
});

export type SavedSettings = Required<z.output<typeof settingsSchema>>;

export function parseSettings(data: unknown): SavedSettings {
  assertFormat(data, SETTINGS_FORMAT, "saved settings");
  const settings = validate(settingsSchema, data);
  // Files from the first release have no `musicVolume`. It defaults to `volume`, so that a muted game stays muted.
  return { ...settings, musicVolume: settings.musicVolume ?? settings.volume };
}
