// Which files a map may reference. Its images are embedded in the level, which people then share.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import { FormatError } from "../../formats/reading.ts";
import { isSameFile, withFileName } from "./files.ts";

const PROJECT_MARKER = /^(\.git|package\.json|project\.godot|.*\.tiled-project)$/;
const ASSET_DIRECTORY =
  /^(tile_?sets?|tiles|templates?|images?|img|art|assets?|gfx|graphics|sprites?|textures?|atlas)$/i;
/** Enough for `maps/world-1/level.tmx` with `../../tilesets/x.png`. */
const MAX_ASSET_LEVELS_UP = 2;

/**
 * Returns a predicate on paths, which resolves symbolic links first.
 * @param projectDirectory The value of `--project`, which replaces the detected project.
 */
export function createProjectFilter(mapPath: string, projectDirectory?: string): (path: string) => boolean {
  const mapDirectory = realpathSync.native(dirname(mapPath));
  const ancestors = listProjectAncestors(mapDirectory);
  const root =
    projectDirectory === undefined
      ? ancestors.find((directory) => listDirectory(directory).some((name) => PROJECT_MARKER.test(name)))
      : resolveDirectory(projectDirectory);
  const roots = [root, ancestors.at(0)].filter((directory) => directory !== undefined);
  const assetParents = root ? [] : [mapDirectory, ...ancestors.slice(1, 1 + MAX_ASSET_LEVELS_UP)];
  return (path) => {
    const realPath = realpathSync.native(path);
    return (
      dirname(realPath) === mapDirectory ||
      roots.some((directory) => getChildName(directory, realPath) !== undefined) ||
      assetParents.some((directory) => ASSET_DIRECTORY.test(getChildName(directory, realPath) ?? ""))
    );
  };
}

/** `directory` and its ancestors, nearest first, up to but excluding one that holds unrelated files. */
function listProjectAncestors(directory: string): string[] {
  const isShared =
    dirname(directory) === directory ||
    /^(Downloads|Desktop|Documents)$/.test(basename(directory)) ||
    [homedir(), tmpdir()].some((shared) => isSameFile(shared, directory));
  return isShared ? [] : [directory, ...listProjectAncestors(dirname(directory))];
}

/** The first segment of `path` below `directory`, or undefined if `path` is outside it. */
function getChildName(directory: string, path: string): string | undefined {
  const relativePath = relative(directory, path);
  const [name] = relativePath.split(sep);
  return name === ".." || isAbsolute(relativePath) ? undefined : name;
}

function resolveDirectory(path: string): string {
  return withFileName(`--project ${path}`, () => {
    if (!statSync(path).isDirectory()) throw new FormatError("not a directory");
    return realpathSync.native(path);
  });
}

/** An unreadable directory counts as empty. */
export function listDirectory(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch {
    return [];
  }
}
