// A map with the files that came with it, held in memory while the import dialog is open.
import { REFERENCED_FILE_LIMITS, getFileName, normalizeFileName } from "../../formats/referenced-files.ts";
import { assertFileSize, FormatError, withErrorContext } from "../../formats/reading.ts";
import { MAP_KINDS } from "../../import/file-kinds.ts";
import { IMPORT_MEGABYTES } from "../../import/import-file.ts";
import { findMapPaths, mayBeMapOrReferencedFile } from "../../import/pick-map.ts";
import { type PickedFiles, readFileBytes } from "./picked-file.ts";

export interface MapFiles {
  /** The paths in `files` of the importable levels, maps and images. Never empty. */
  readonly maps: readonly string[];
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** Throws a `FormatError` if there is no map among them. */
export async function readMapFiles(pickedFiles: PickedFiles): Promise<MapFiles> {
  const files = await readUsableFiles(pickedFiles, new Map());
  const maps = findMapPaths(files);
  if (maps.length === 0)
    throw new FormatError(`${describeSelection(pickedFiles)}: there is no map in it; expected ${MAP_KINDS}`);
  return { maps, files };
}

/** An added file replaces the file with the same path or, if it has no directory, the only file with the same name. */
export async function addFiles({ maps, files }: MapFiles, pickedFiles: PickedFiles): Promise<MapFiles> {
  const resolvePath = (path: string): string => {
    const matchingPaths = [...files.keys()].filter(
      (existingPath) => normalizeFileName(getFileName(existingPath)) === normalizeFileName(path),
    );
    return matchingPaths.length === 1 ? matchingPaths[0] : path;
  };
  const addedFiles = new Map(pickedFiles.entries().map(([path, file]) => [resolvePath(path), file]));
  const retainedFiles = new Map(files.entries().filter(([path]) => !addedFiles.has(path)));
  return { maps, files: new Map([...files, ...(await readUsableFiles(addedFiles, retainedFiles))]) };
}

/** Reads the files that could be a map or be referenced by one. Sizes are checked before any read. */
async function readUsableFiles(
  pickedFiles: PickedFiles,
  loadedFiles: MapFiles["files"],
): Promise<MapFiles["files"]> {
  // Beside an editor's own files, scripts are the game's source code, and would only use up the limits.
  const hasEditorFile = [...pickedFiles.keys(), ...loadedFiles.keys()].some((path) =>
    /\.(tmx|tmj|ldtk)$/i.test(path),
  );
  const usable = [...pickedFiles].filter(
    ([path]) => mayBeMapOrReferencedFile(path) && !(hasEditorFile && /\.js$/i.test(path)),
  );
  for (const [path, { size }] of usable) withErrorContext(path, () => assertFileSize(size, IMPORT_MEGABYTES));
  const sizes = [...usable.map(([, { size }]) => size), ...loadedFiles.values().map(({ length }) => length)];
  const megabytes = sizes.reduce((sum, size) => sum + size, 0) / 2 ** 20;
  const { files, totalMegabytes } = REFERENCED_FILE_LIMITS;
  if (sizes.length > files || megabytes > totalMegabytes)
    throw new FormatError(
      `${describeSelection(pickedFiles)}: it has ${sizes.length} maps, tilesets and pictures, of ${megabytes.toFixed(1)} MB, and the limit is ${files}, of ${totalMegabytes} MB. Open the map alone, and add the files that it asks for`,
    );
  const reads = usable.map(async ([path, file]) => {
    const bytes = await readFileBytes(file).catch(() => {
      throw new FormatError(`${path}: it could not be read`);
    });
    return [path, bytes] as const;
  });
  return new Map(await Promise.all(reads));
}

function describeSelection(pickedFiles: PickedFiles): string {
  const [first = "The folder", ...others] = new Set(pickedFiles.keys().map((path) => path.split("/")[0]));
  return others.length > 0 ? `${first} and ${others.length} more` : first;
}
