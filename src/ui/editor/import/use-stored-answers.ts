import { useMemo } from "preact/hooks";
import { getFileName } from "../../../formats/referenced-files.ts";
import { decodeJson, FormatError } from "../../../formats/reading.ts";
import {
  ANSWERS_SUFFIX,
  type AnswersFile,
  type SavedAnswers,
  parseAnswers,
} from "../../../formats/saves/answers-file.ts";
import { computeMapChecksum, hasAnswers, updateAnswersFile } from "../../../import/kept-answers.ts";
import type { Answers } from "../../../import/questions.ts";
import { usePage } from "../../screens/page.ts";
import type { MapFiles } from "../../storage/map-files.ts";
import type { SaveStore } from "../../storage/save-store.ts";
import { catchFormatError } from "../playable.ts";

/** The most entries that are stored under one file name. The oldest are dropped first. */
const MAX_STORED_ENTRIES = 100;

export interface StoredAnswers {
  /** The answers that apply without asking: those for these very bytes, or else the file beside the map. */
  readonly file: AnswersFile | undefined;
  /** The latest answers for other content of the same file name, which may be an earlier version or another map. */
  findCandidate(level: string | undefined): Answers | undefined;
  save(answers: Answers): void;
}

/** A browser gives a file no path, so only the checksum identifies the map that answers belong to. */
export function useStoredAnswers(path: string, files: MapFiles["files"]): StoredAnswers {
  const { store } = usePage();
  return useMemo(() => selectStoredAnswers(store, path, files), [store, path, files]);
}

export function selectStoredAnswers(
  store: Pick<SaveStore, "findAnswers" | "saveAnswers">,
  path: string,
  files: MapFiles["files"],
): StoredAnswers {
  const checksum = computeMapChecksum(files.get(path)!);
  const readStored = (): AnswersFile | undefined => store.findAnswers(getFileName(path));
  const listOtherEntries = (): SavedAnswers[] =>
    readStored()?.answers.filter((entry) => entry.checksum !== checksum) ?? [];
  return {
    get file() {
      const stored = readStored();
      const answers = stored?.answers.filter((entry) => entry.checksum === checksum) ?? [];
      if (answers.length > 0) return { ...stored!, answers };
      const bytes = files.get(path + ANSWERS_SUFFIX);
      const sibling = bytes && catchFormatError(() => parseAnswers(decodeJson(bytes)));
      return sibling instanceof FormatError ? undefined : sibling;
    },
    findCandidate(level) {
      const entry = listOtherEntries().find((candidate) => level === undefined || candidate.level === level);
      if (!entry || !hasAnswers(entry)) return undefined;
      const { road, starts, goals, build } = entry;
      return { road, starts, goals, build, level: entry.level };
    },
    save(answers) {
      if (!this.file && !hasAnswers(answers) && !answers.level) return;
      const updated = updateAnswersFile(this.file, path, files.get(path)!, answers);
      // An entry of a file beside the map now belongs to this content too.
      const entries = [...updated.answers.map((entry) => ({ ...entry, checksum })), ...listOtherEntries()];
      store.saveAnswers({ ...updated, answers: entries.slice(0, MAX_STORED_ENTRIES) });
    },
  };
}
