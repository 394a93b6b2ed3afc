import { assertFileSize, decodeText, FormatError, parseJson } from "../../formats/reading.ts";
import { type Backup, BACKUP_FORMAT, parseBackup } from "../../formats/saves/backup-file.ts";
import { DRAFT_FORMAT, parseDraft, type SavedDraft } from "../../formats/saves/draft-file.ts";
import {
  parseReplay,
  type Replay,
  REPLAY_FORMAT,
  MAX_REPLAY_MEGABYTES,
} from "../../formats/saves/replay-file.ts";
import { GENOME_FORMAT, type GenomeFile, parseGenome } from "../../formats/sea/genome-file.ts";
import { IMPORT_MEGABYTES } from "../../import/import-file.ts";
import { type MapFiles, readMapFiles } from "./map-files.ts";
import { type PickedFiles, readFileBytes } from "./picked-file.ts";

export type OpenResult =
  | { readonly replay: Replay; readonly text: string }
  | { readonly backup: Backup }
  | { readonly draft: SavedDraft }
  | { readonly genome: GenomeFile }
  | { readonly map: MapFiles }
  | { readonly error: string };

/** Reads picked or dropped files. Several files, or a directory, can only be maps and their referenced files. */
export async function openFiles(pickedFiles: PickedFiles): Promise<OpenResult> {
  const [[path, file] = []] = pickedFiles;
  if (pickedFiles.size === 1 && path === file?.name) return openFile(file!);
  return readMapFiles(pickedFiles).then((map) => ({ map }), toErrorResult);
}

/** Rethrows anything but a `FormatError`. */
export function toErrorResult(error: unknown): { readonly error: string } {
  if (!(error instanceof FormatError)) throw error;
  return { error: error.message };
}

/** A file without a known `format` field is passed to the importers. */
async function openFile(file: File): Promise<OpenResult> {
  try {
    assertFileSize(file.size, Math.max(MAX_REPLAY_MEGABYTES, IMPORT_MEGABYTES));
    const bytes = await readFileBytes(file);
    const isJson = /^\s*\{\s*"/.test(new TextDecoder().decode(bytes.subarray(0, 256)));
    const text = isJson ? decodeText(bytes) : "";
    const data = isJson ? parseJson(text) : null;
    switch (data instanceof Object && "format" in data && data.format) {
      case BACKUP_FORMAT:
        return { backup: parseBackup(data) };
      case REPLAY_FORMAT:
        return { replay: parseReplay(data), text };
      case GENOME_FORMAT:
        return { genome: parseGenome(data) };
      case DRAFT_FORMAT:
        return { draft: parseDraft(data) };
    }
    return { map: { maps: [file.name], files: new Map([[file.name, bytes]]) } };
  } catch (error) {
    return { error: `${file.name}: ${toErrorResult(error).error}` };
  }
}
