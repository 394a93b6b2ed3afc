import { getFileName } from "../formats/referenced-files.ts";

/** The file types that a map may reference. Other files in a directory need not be read. */
const REFERENCED_FILE = /\.(tsx|tsj|tx|tj|json|xml|ldtkl|png|jpe?g)$/i;
/** Hidden files and directories, such as `.git` and macOS's `._` files in archives, and installed packages. */
const IGNORED = /(^|[\\/])(\.[^.\\/]|node_modules[\\/]|__MACOSX[\\/])/;

/** File name and content patterns, grouped by descending confidence that the file is a map. */
const MAP_PATTERNS: readonly (readonly [name: RegExp, text?: RegExp])[][] = [
  [[/\.(tmx|tmj|ldtk)$/i], [/\.(json|xml)$/i, /<map\s|"tilesets"\s*:/]],
  [[/\.js$/i, /"type"\s*:\s*"tilelayer"/]],
  [[/\.json$/i, /"lanes"\s*:/]],
  [[/\.(ldtkl|map|csv|tsv)$/i]],
  [[/\.png$/i]],
  [[/\.txt$/i], [/\.json$/i, /^\s*\[/]],
];

export function mayBeMapOrReferencedFile(path: string): boolean {
  return (
    !IGNORED.test(path) &&
    (REFERENCED_FILE.test(path) || MAP_PATTERNS.flat().some(([name]) => name.test(path)))
  );
}

/**
 * The paths of the maps in `files`, sorted by name. An image or a table counts only if there is no editor's map, which
 * would reference it.
 */
export function findMapPaths(files: ReadonlyMap<string, Uint8Array>): string[] {
  const paths = [...files.keys()].filter((path) => !IGNORED.test(path));
  const readText = (path: string): string => new TextDecoder().decode(files.get(path));
  for (const patterns of MAP_PATTERNS) {
    const maps = paths.filter((path) =>
      patterns.some(([name, text]) => name.test(getFileName(path)) && (!text || text.test(readText(path)))),
    );
    if (maps.length > 0) return maps.sort(new Intl.Collator("en", { numeric: true }).compare);
  }
  return [];
}
