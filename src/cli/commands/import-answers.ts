// The answers file: stored next to a map, it holds the answers to the importer's questions.
import { formatJson } from "../../formats/level/writer.ts";
import { decodeJson } from "../../formats/reading.ts";
import {
  MAX_ANSWERS_MEGABYTES,
  ANSWERS_SUFFIX,
  type AnswersFile,
  parseAnswers,
} from "../../formats/saves/answers-file.ts";
import { hasAnswers, updateAnswersFile } from "../../import/kept-answers.ts";
import type { Answers } from "../../import/questions.ts";
import type { Report } from "../../import/report.ts";
import { readFile, UserError } from "../io/files.ts";
import { hasContent, replaceFile } from "../io/replace-file.ts";

export const getAnswersPath = (mapPath: string): string => mapPath + ANSWERS_SUFFIX;

/** With `force`, an unreadable file is ignored. It is never replaced, since `--force` is about the output. */
export function readAnswers(mapPath: string, force: boolean | undefined): AnswersFile | undefined {
  const path = getAnswersPath(mapPath);
  if (!hasContent(path)) return undefined;
  try {
    return readFile(path, MAX_ANSWERS_MEGABYTES, (bytes) => parseAnswers(decodeJson(bytes)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (force) return undefined;
    throw new UserError(`${error.message} (repair or delete that file; --force imports without it)`);
  }
}

/** Returns the paths written. A read-only map directory is only a warning. */
export function saveAnswers(
  map: { readonly path: string; readonly bytes: Uint8Array },
  storedAnswers: AnswersFile | undefined,
  answers: Answers,
  report: Report,
): string[] {
  const path = getAnswersPath(map.path);
  const hadAnswers = storedAnswers?.answers.some(({ level }) => level === answers.level);
  if (!hasAnswers(answers) && !hadAnswers) return [];
  const text = formatJson(updateAnswersFile(storedAnswers, map.path, map.bytes, answers));
  if (storedAnswers && text === formatJson(storedAnswers)) return [];
  try {
    if (!storedAnswers && hasContent(path))
      throw new UserError(`${path}: is unreadable, and is left as it is`);
    replaceFile(path, `${text}\n`);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report.warnings.push(`the answers are not kept for the next import (${error.message})`);
    return [];
  }
  report.read.push(`the answers are kept for the next import in ${path}; delete it to forget them`);
  return [path];
}
