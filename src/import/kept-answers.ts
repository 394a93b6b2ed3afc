// Importing with the answers that were given for the same file before.
import { getFileName } from "../formats/referenced-files.ts";
import { FormatError, quoteText } from "../formats/reading.ts";
import { ANSWERS_FORMAT, type AnswersFile } from "../formats/saves/answers-file.ts";
import { type Imported, importFile, type ImportOptions } from "./import-file.ts";
import { type Answers, type Question, QuestionError } from "./questions.ts";
import { formatTruncatedList } from "./report.ts";

const PARTS = ["road", "starts", "goals", "build"] as const;

/** How an import ended, as plain data. */
export type ImportAttempt = {
  /** Those that were given, and the kept ones that still fit. */
  readonly answers: Answers;
} & ({ readonly imported: Imported } | { readonly error: string; readonly question?: Question });

/**
 * `options.answers` override the stored answers, part by part. Stored answers still apply after the map changes, with a
 * warning. Those that no longer fit are discarded: first `starts` and `goals`, then `road` and `build` too.
 */
export function attemptImport(
  name: string,
  bytes: Uint8Array,
  options: ImportOptions,
  storedFile?: AnswersFile,
): ImportAttempt {
  const explicitAnswers = options.answers ?? {};
  const entry = storedFile?.answers.find(({ level }) => level === explicitAnswers.level);
  const storedAnswers = entry ? filterAnswers(entry, (part) => !explicitAnswers[part]) : {};
  const attemptWith = (reusedAnswers: Answers): ImportAttempt => {
    const answers = { ...explicitAnswers, ...reusedAnswers };
    try {
      return { answers, imported: importFile(name, bytes, { ...options, answers }) };
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const question = error instanceof QuestionError && { question: error.question };
      return { answers, error: error.message, ...question };
    }
  };
  let [usedAnswers, attempt] = [storedAnswers, attemptWith(storedAnswers)];
  if (!hasAnswers(storedAnswers)) return attempt;
  const hasChanged = entry!.checksum !== computeMapChecksum(bytes);
  for (const subset of [filterAnswers(storedAnswers, (part) => part === "road" || part === "build"), {}]) {
    if (!hasChanged || "imported" in attempt) break;
    if (usedAnswers !== storedAnswers && attempt.question && attempt.question.asks !== "road") break;
    [usedAnswers, attempt] = [subset, attemptWith(subset)];
  }
  const discarded = filterAnswers(storedAnswers, (part) => !usedAnswers[part]);
  const discardWarning =
    hasAnswers(discarded) &&
    `the file has changed, and these earlier answers no longer fit: ${describeAnswers(discarded)}`;
  if ("error" in attempt)
    return discardWarning ? { ...attempt, error: `${discardWarning}. Now ${attempt.error}` } : attempt;
  const { read, warnings } = attempt.imported;
  if (discardWarning) warnings.push(discardWarning);
  if (!hasAnswers(usedAnswers)) return attempt;
  if (hasChanged)
    warnings.push(
      `the file has changed since these answers were given, so check that they still hold: ${describeAnswers(usedAnswers)}`,
    );
  else read.push(`the answers that were given before: ${describeAnswers(usedAnswers)}`);
  return attempt;
}

/** The file to keep after an import with these answers. The answers for a project's other levels stay. */
export function updateAnswersFile(
  storedFile: AnswersFile | undefined,
  name: string,
  bytes: Uint8Array,
  answers: Answers,
): AnswersFile {
  const { level } = answers;
  const latest = {
    checksum: computeMapChecksum(bytes),
    ...(level !== undefined && { level }),
    ...filterAnswers(answers),
  };
  const otherEntries = storedFile?.answers.filter((entry) => entry.level !== level) ?? [];
  return { format: ANSWERS_FORMAT, version: 1, map: getFileName(name), answers: [latest, ...otherEntries] };
}

/** Whether `answers` has any value other than `level`. */
export function hasAnswers(answers: Answers): boolean {
  return PARTS.some((part) => answers[part]?.length);
}

function filterAnswers(answers: Answers, predicate: (part: keyof Answers) => boolean = () => true): Answers {
  return Object.fromEntries(
    PARTS.filter((part) => answers[part]?.length && predicate(part)).map((part) => [part, answers[part]]),
  );
}

export function describeAnswers({ road, starts, goals, build }: Answers): string {
  const formatCell = (cell: readonly number[]): string => `(${cell.join(", ")})`;
  const clauses = [
    road && `the road is tile ${formatTruncatedList(road.map(quoteText))}`,
    starts && `enemies enter at ${formatTruncatedList(starts.map(formatCell))}`,
    goals && `enemies leave at ${formatTruncatedList(goals.map(formatCell))}`,
    build && `towers stand on tile ${formatTruncatedList(build.map(quoteText))}`,
  ];
  return clauses.filter(Boolean).join("; ");
}

/** 32-bit FNV-1a. The library's uses big integers, which would take seconds over a large map. */
export function computeMapChecksum(bytes: Uint8Array): number {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}
