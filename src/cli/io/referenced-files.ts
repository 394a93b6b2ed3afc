import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  REFERENCED_FILE_LIMITS,
  type ReferencedFileSource,
  normalizeFileName,
} from "../../formats/referenced-files.ts";
import { assertFileSize, FormatError, escapeControlCharacters } from "../../formats/reading.ts";
import { getSystemErrorMessage, UserError } from "./files.ts";
import { createProjectFilter, listDirectory } from "./map-project.ts";

const MAX_PATH_SUFFIXES = 8;

/**
 * Reads the files that a map references, within its project only. A path from another machine does not exist here, so
 * its suffixes are tried from the map's directory, longest first: `C:/game/art/tiles.png` may be `art/tiles.png` or
 * `tiles.png`.
 * @param projectDirectory The value of `--project`.
 */
export function createReferencedFileReader(mapPath: string, projectDirectory?: string): ReferencedFileSource {
  const isInProject = createProjectFilter(mapPath, projectDirectory);
  return (path, kind) => {
    const parts = path
      .split("/")
      .filter((part) => part !== "" && part !== "..")
      .slice(-MAX_PATH_SUFFIXES);
    const suffixPaths = parts.map((_, index) => join(dirname(mapPath), ...parts.slice(index)));
    const matches = [path, ...suffixPaths].flatMap((candidate) => findPathIgnoringCase(candidate) ?? []);
    if (matches.length === 0) return undefined;
    const allowed = withSystemErrors(() => matches.find(isInProject));
    if (allowed) return withSystemErrors(() => readRegularFile(allowed));
    const cause = `${realpathSync(matches[0])} is outside the map's project; give --project DIRECTORY to name the directory that the map may read`;
    // A missing image changes no rule. Any other missing file could make the level wrong, so it fails the import.
    if (kind === "picture" || projectDirectory !== undefined) throw new FormatError(cause);
    throw new UserError(escapeControlCharacters(`${mapPath}: its ${kind} ${cause}`));
  };
}

/** A map that was drawn on Windows or macOS may spell a path in another case than the disk does. */
function findPathIgnoringCase(path: string): string | undefined {
  if (existsSync(path)) return path;
  const directory = dirname(path) === path ? undefined : findPathIgnoringCase(dirname(path));
  const name =
    directory &&
    listDirectory(directory).find((entry) => normalizeFileName(entry) === normalizeFileName(basename(path)));
  return name && join(directory, name);
}

/** Reading a pipe or a device might never end. */
function readRegularFile(path: string): Uint8Array {
  const stats = statSync(path);
  if (!stats.isFile()) throw new FormatError("it is not a regular file");
  assertFileSize(stats.size, REFERENCED_FILE_LIMITS.megabytesPerFile);
  // A kernel pseudo-file may report size 0 and never reach EOF.
  return stats.size > 0 ? readFileSync(path) : new Uint8Array();
}

/** Rethrows a system error as a `FormatError`, which the import reports without failing. */
function withSystemErrors<Value>(run: () => Value): Value {
  try {
    return run();
  } catch (error) {
    const cause = getSystemErrorMessage(error);
    throw cause ? new FormatError(cause) : error;
  }
}
