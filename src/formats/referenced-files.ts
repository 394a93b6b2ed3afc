// The files that a map refers to: its tilesets, templates and images.
import { assertFileSize, FormatError } from "./reading.ts";

/**
 * Either files keyed by path, relative to the same base as the map's name, as when they are dropped together; or a
 * function that reads a path, returns undefined for a missing file, and throws a `FormatError` for an unusable one.
 */
export type ReferencedFileSource = ReadonlyMap<string, Uint8Array> | ReferencedFileReader;
type ReferencedFileReader = (path: string, kind: ReferencedFileKind) => Uint8Array | undefined;

export const REFERENCED_FILE_LIMITS = {
  files: 2000,
  megabytesPerFile: 16,
  totalMegabytes: 64,
  megapixels: 50,
};
const MAX_PATH_CHARACTERS = 1024;

export type ReferencedFileKind = "tileset" | "template" | "picture" | "level";

export interface FailedFile {
  readonly kind: ReferencedFileKind;
  readonly path: string;
  /** Why the file could not be used. Undefined if it is missing. */
  readonly cause?: string;
}

/** Opens each file once, within `REFERENCED_FILE_LIMITS`, and records failures in `failedFiles`. */
export class ReferencedFiles {
  /** The paths that were read. */
  readonly openedPaths: string[] = [];
  readonly failedFiles: FailedFile[] = [];
  /** The number of pixels that may still be decoded. */
  pixelsLeft = REFERENCED_FILE_LIMITS.megapixels * 1e6;
  /** Requested paths that matched, by file name, the same file as a different requested path. */
  readonly aliasedPaths: string[] = [];
  private readonly requestedNameByFile = new Map<Uint8Array, string>();
  private readonly mapPath: string;
  private readonly read: ReferencedFileReader;
  private readonly parseCache = new Map<string, unknown>();
  private bytesLeft = REFERENCED_FILE_LIMITS.totalMegabytes * 2 ** 20;

  constructor(mapPath = "", source: ReferencedFileSource = new Map()) {
    this.mapPath = mapPath;
    this.read = typeof source === "function" ? source : createFileFinder(source);
  }

  /**
   * Returns the result of `parse`, or undefined if the file is missing or `parse` throws a `FormatError`.
   * @param parse Also receives the file's path, to pass as `from` for nested references.
   * @param from The file that holds `reference`. By default, the map.
   */
  open<Value>(
    kind: ReferencedFileKind,
    reference: string,
    parse: (bytes: Uint8Array, path: string) => Value,
    from: string = this.mapPath,
  ): Value | undefined {
    const path = resolvePath(from, reference);
    const key = `${kind} ${path}`;
    return this.parseCache.getOrInsertComputed(key, () => this.load(kind, path, parse)) as Value | undefined;
  }

  private load<Value>(
    kind: ReferencedFileKind,
    path: string,
    parse: (bytes: Uint8Array, path: string) => Value,
  ): Value | undefined {
    const { files, megabytesPerFile, totalMegabytes } = REFERENCED_FILE_LIMITS;
    try {
      if (this.parseCache.size >= files) throw new FormatError(`the map refers to more than ${files} files`);
      if (path.length > MAX_PATH_CHARACTERS)
        throw new FormatError(
          `its path has ${path.length} characters, and the limit is ${MAX_PATH_CHARACTERS}`,
        );
      const bytes = this.read(path, kind);
      if (!bytes) return void this.failedFiles.push({ kind, path });
      assertFileSize(bytes.length, megabytesPerFile);
      if ((this.bytesLeft -= bytes.length) < 0)
        throw new FormatError(`the map's files are over ${totalMegabytes} MB in all`);
      const value = parse(bytes, path);
      this.openedPaths.push(path);
      if ((this.requestedNameByFile.get(bytes) ?? normalizeFileName(path)) !== normalizeFileName(path))
        this.aliasedPaths.push(path);
      this.requestedNameByFile.set(bytes, normalizeFileName(path));
      return value;
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      return void this.failedFiles.push({ kind, path, cause: error.message });
    }
  }
}

/** Resolves `reference` relative to the file `from`. The result has forward slashes, and `..` only at its start. */
function resolvePath(from: string, reference: string): string {
  const isAbsolute = /^([\\/]|[a-z]+:)/i.test(reference);
  const joinedPath = isAbsolute ? reference : from.replace(/[^\\/]*$/, "") + reference;
  const parts: string[] = [];
  for (const part of joinedPath.split(/[\\/]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (/^[\\/]/.test(joinedPath) ? "/" : "") + parts.join("/");
}

export function getFileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

/** A file's name without its extension. */
export function getFileStem(path: string): string {
  return getFileName(path).replace(/\.[^.]*$/, "");
}

/** Lower-cases `name` and applies Unicode NFC, to compare names as Windows and macOS do. */
export function normalizeFileName(name: string): string {
  return name.normalize().toLowerCase();
}

export function createFileFinder(
  files: ReadonlyMap<string, Uint8Array>,
): (path: string) => Uint8Array | undefined {
  const getNormalizedName = (path: string): string => normalizeFileName(getFileName(path));
  const filesByName = Map.groupBy(files, ([path]) => getNormalizedName(path));
  return (path) =>
    files.get(path) ?? findBestPathMatch(new Map(filesByName.get(getNormalizedName(path))), path);
}

/**
 * Dropped files lose their directories, and a map may hold paths from another machine. So this returns the entry of
 * `files` whose path shares the longest suffix with `requestedPath`.
 */
function findBestPathMatch(
  files: ReadonlyMap<string, Uint8Array>,
  requestedPath: string,
): Uint8Array | undefined {
  // The final empty part represents the root, so that an exact match beats a suffix match.
  const splitPathReversed = (path: string): string[] => [
    ...normalizeFileName(resolvePath("", path)).split("/").reverse(),
    "",
  ];
  const requestedParts = splitPathReversed(requestedPath);
  let bestPaths: string[] = [];
  let maxSharedCount = 1;
  for (const path of files.keys()) {
    const mismatchIndex = splitPathReversed(path).findIndex((part, index) => part !== requestedParts[index]);
    const sharedCount = mismatchIndex < 0 ? Infinity : mismatchIndex;
    if (sharedCount > maxSharedCount) [bestPaths, maxSharedCount] = [[], sharedCount];
    if (sharedCount === maxSharedCount) bestPaths.push(path);
  }
  const [firstFile, ...otherFiles] = bestPaths.map((path) => files.get(path)!);
  const isDuplicate = (bytes: Uint8Array): boolean =>
    bytes.length === firstFile.length && bytes.every((byte, index) => byte === firstFile[index]);
  if (otherFiles.every(isDuplicate)) return firstFile;
  throw new FormatError(`${bestPaths.length} different files have that name, and none is where the map says`);
}
