import { createFileFinder } from "../formats/referenced-files.ts";
import type { AnswersFile } from "../formats/saves/answers-file.ts";
import { recogniseFile } from "../import/file-kinds.ts";
import type { Imported, ImportOptions } from "../import/import-file.ts";
import { type ImportAttempt, attemptImport } from "../import/kept-answers.ts";
import type { Level } from "../sim/world/level.ts";

export interface MapOptions extends ImportOptions {
  /**
   * Set if `previous` shares only its source's file name with the map. These options are the defaults if the
   * content shows it to be a different map.
   */
  readonly fallback?: Pick<ImportOptions, "keep" | "wavePlanner">;
}

/** The result of reading a map file, as shown in the import dialog. */
export type MapReadResult = ImportAttempt & {
  /** Undefined if the file is rejected. */
  readonly kind?: Imported["kind"];
  /** Whether `MapOptions.fallback` was used. */
  readonly isDifferentMap?: boolean;
  /** The paths of the files that the map references. `missingPaths` is the subset that is not in `files`. */
  readonly referencedPaths: readonly string[];
  readonly missingPaths: readonly string[];
};

/** Imports the file at `path`, and resolves its referenced files from `files`. */
export function readMap(
  path: string,
  files: ReadonlyMap<string, Uint8Array>,
  { fallback, ...options }: MapOptions,
  storedAnswers?: AnswersFile,
): MapReadResult {
  const [bytes, findFile] = [files.get(path)!, createFileFinder(files)];
  const [referencedPaths, missingPaths] = [new Set<string>(), new Set<string>()];
  const readReferencedFile = (referencedPath: string): Uint8Array | undefined => {
    referencedPaths.add(referencedPath);
    return findFile(referencedPath) ?? void missingPaths.add(referencedPath);
  };
  let attempt = attemptImport(path, bytes, { ...options, companions: readReferencedFile }, storedAnswers);
  const isDifferentMap =
    fallback && "imported" in attempt && !isSameMap(options.previous!, attempt.imported.level);
  if (isDifferentMap) {
    const keep = { ...fallback.keep, ...options.keep };
    attempt = attemptImport(
      path,
      bytes,
      { ...options, ...fallback, keep, companions: readReferencedFile },
      storedAnswers,
    );
  }
  const kind =
    "imported" in attempt
      ? attempt.imported.kind
      : attempt.question && recogniseFile(bytes, !!options.picture).kind;
  return {
    ...attempt,
    kind,
    isDifferentMap,
    referencedPaths: [...referencedPaths],
    missingPaths: [...missingPaths],
  };
}

/**
 * Browsers do not expose file paths, so two maps are considered the same if their sizes and at least half of the lane
 * endpoints match.
 */
function isSameMap(previous: Level, level: Level): boolean {
  const listEndpoints = ({ lanes }: Level): Set<string> =>
    new Set(lanes.flatMap(({ start, goal }) => [`start ${start.join()}`, `goal ${goal.join()}`]));
  const [previousEndpoints, endpoints] = [listEndpoints(previous), listEndpoints(level)];
  const hasSameSize = previous.width === level.width && previous.height === level.height;
  return hasSameSize && 2 * previousEndpoints.intersection(endpoints).size >= endpoints.size;
}
