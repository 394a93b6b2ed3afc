import * as z from "zod";
import { assertFormat, boundedList, validate, createVersionSchema, withFieldPath } from "../reading.ts";
import { type AnswersFile, parseAnswers } from "./answers-file.ts";
import { parseDraft, type SavedDraft } from "./draft-file.ts";
import { parseGame, type SavedGame, toStoredGame } from "./game-file.ts";
import { parseProgress, type Progress } from "./progress-file.ts";
import { parseSettings, type SavedSettings } from "./settings-file.ts";

export const BACKUP_FORMAT = "siegestrain-backup";

export const SAVE_KINDS = ["progress", "settings", "game", "draft", "answers"] as const;
export type SaveKind = (typeof SAVE_KINDS)[number];

/** Everything that a browser has saved, in one file. */
export interface Backup {
  readonly format: typeof BACKUP_FORMAT;
  readonly version: 1;
  readonly progress: Progress;
  readonly settings: SavedSettings;
  readonly games: readonly SavedGame[];
  readonly drafts?: readonly SavedDraft[];
  readonly answers?: readonly AnswersFile[];
  /** Saves that were damaged or too new, unchanged. A later version may be able to read them. */
  readonly unreadable: readonly { readonly kind: SaveKind; readonly text: string }[];
}

const uncheckedObject = z.looseObject({});

const backupSchema = z.strictObject({
  format: z.literal(BACKUP_FORMAT),
  version: createVersionSchema(1),
  progress: uncheckedObject,
  settings: uncheckedObject,
  games: boundedList(uncheckedObject),
  drafts: boundedList(uncheckedObject).optional(),
  answers: boundedList(uncheckedObject).optional(),
  unreadable: boundedList(z.strictObject({ kind: z.enum(SAVE_KINDS), text: z.string() })),
});

export function parseBackup(data: unknown): Backup {
  assertFormat(data, BACKUP_FORMAT, "an export of saves");
  const file = validate(backupSchema, data);
  return {
    ...file,
    progress: withFieldPath("progress", () => parseProgress(file.progress)),
    settings: withFieldPath("settings", () => parseSettings(file.settings)),
    games: file.games.map((game, index) => withFieldPath(`games[${index}]`, () => parseGame(game))),
    drafts: file.drafts?.map((draft, index) => withFieldPath(`drafts[${index}]`, () => parseDraft(draft))),
    answers: file.answers?.map((answersFile, index) =>
      withFieldPath(`answers[${index}]`, () => parseAnswers(answersFile)),
    ),
  };
}

export function encodeBackup(backup: Backup): string {
  return `${JSON.stringify({ ...backup, games: backup.games.map(toStoredGame) })}\n`;
}
