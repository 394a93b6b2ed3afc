// The kinds of file that can be imported. A file's kind is detected from its content, never from its name.
import { hasPngSignature } from "fast-png";
import { type GridCandidate, MAX_GRID_MEGABYTES, findTextGrids } from "../formats/grid/grid.ts";
import { isLdtk, MAX_LDTK_MEGABYTES } from "../formats/ldtk/project.ts";
import { MAX_LEVEL_MEGABYTES } from "../formats/level/file.ts";
import { assertFileSize, decodeText, FormatError, parseJson } from "../formats/reading.ts";
import { MAX_TILED_MEGABYTES } from "../formats/tiled/map.ts";
import { decodeTmx } from "../formats/tiled/tmx.ts";

export const MAP_KINDS =
  "a level, a Tiled map (.tmx, .tmj, .json), an LDtk project, a grid in CSV or text, a PNG image or a Moving AI .map";

/** A file that has one of these fields is meant for a level, whatever else it holds. */
const LEVEL_FIELDS = ["lanes", "format", "$schema"];
const CODE_FENCE = /^```\w*$/gm;
const LEADING_COMMENTS = /^(?:\s*(?:\/\/.*|#.*|\/\*[^]*?\*\/)){1,1000}/;
/** `"x": 1`, `[1, 2]`, or a line of two or three numbers. */
const POINT =
  /\bx"?\s*[:=]\s*-?\d|[[(]\s*-?[\d.]+\s*,\s*-?[\d.]+\s*[\])]|^-?[\d.]+([ ,;\t]+-?[\d.]+){1,2}\r?$/gm;

export type RecognisedFile =
  | { readonly kind: "picture" }
  | { readonly kind: "sea" }
  | { readonly kind: "level" | "tiled" | "ldtk"; readonly data: object }
  | { readonly kind: "grid"; readonly grids: readonly GridCandidate[] };

/**
 * Decodes a file as far as it takes to tell its kind. One past its kind's size limit is refused.
 * @param isDeclared The user has said what the file shows, so any block of rows is accepted as a grid.
 */
export function recogniseFile(bytes: Uint8Array, isDeclared = false): RecognisedFile {
  if (hasPngSignature(bytes)) return { kind: "picture" };
  const text = decodeText(
    bytes,
    `not UTF-8 text; save it as UTF-8 (in a spreadsheet, as "CSV UTF-8"). Expected ${MAP_KINDS}`,
  );
  const head = text.slice(0, 1000);
  const hasMovingAiHeader = /^\s*(type|height|width)\s/i.test(head);
  if (hasMovingAiHeader && /^\s*(type\s+octile|map\s*$)/im.test(head)) return { kind: "sea" };
  assertFileSize(
    bytes.length,
    /"(jsonVersion|__header__)"/.test(head) ? MAX_LDTK_MEGABYTES : MAX_TILED_MEGABYTES,
  );
  // Newlines are kept, so that errors have the file's line numbers.
  const body = text
    .replace(CODE_FENCE, "")
    .replace(LEADING_COMMENTS, (comments) => comments.replace(/[^\n]+/g, ""));
  // An array in C begins with a brace too, and a drawing may begin with an arrow.
  if (/^\s*(<[?!\p{L}]|\{(?!\s*[{\d]))/u.test(head) || /^\s*\{\s*"[^"]*"\s*:/.test(body))
    return recogniseDocument(body, bytes.length, isDeclared);
  if (/\btilewidth"?\s*[:=]/.test(text) && /\btilelayer"/.test(text)) {
    const start = text.search(/\{\s*"\w+"\s*:/);
    if (start < 0)
      throw new FormatError(
        "this is a Tiled map exported as Lua or other source code; import its .tmx or .tmj file",
      );
    // Tiled's JavaScript export wraps the JSON map in a function call.
    return recogniseDocument(text.slice(start, text.lastIndexOf("}") + 1), bytes.length, isDeclared);
  }
  assertFileSize(bytes.length, MAX_GRID_MEGABYTES);
  const grids = findTextGrids(text, { isDeclared });
  if (grids.length > 0) return { kind: "grid", grids };
  if (hasMovingAiHeader) return { kind: "sea" };
  throw createNoMapError(text);
}

function recogniseDocument(text: string, size: number, isDeclared: boolean): RecognisedFile {
  const data = decodeDocument(text);
  if (isLdtk(data)) return { kind: "ldtk", data };
  if ("uniqueIdentifer" in data || ("neighbourLevels" in data && "entities" in data))
    throw new FormatError(
      "this is part of LDtk's Super Simple Export; import the .ldtk project, or an IntGrid's .csv",
    );
  const { type } = data as { type?: unknown };
  if (type === "tileset" || type === "template")
    throw new FormatError(`this is a Tiled ${type}, not a Tiled map`);
  if ("tilewidth" in data || ("layers" in data && (type === "map" || "orientation" in data)))
    return { kind: "tiled", data };
  assertFileSize(size, MAX_LEVEL_MEGABYTES);
  if (LEVEL_FIELDS.some((field) => field in data) || ("version" in data && "terrain" in data))
    return { kind: "level", data };
  const grids = findTextGrids(text, { isJson: true, isDeclared });
  if (grids.length > 0) return { kind: "grid", grids };
  throw createNoMapError(text);
}

/** A text file's JSON, or a TMX file in the shape of Tiled's JSON. */
export function decodeDocument(text: string): object {
  if (/^\s*</.test(text)) return decodeTmx(text);
  if (/^\s*\{/.test(text)) return parseJson(text) as object;
  throw createNoMapError(text);
}

function createNoMapError(text: string): FormatError {
  const pointCount = text.slice(0, 100_000).match(POINT)?.length ?? 0;
  // A settings file may hold a list of points too, but that is not why it is refused.
  const isPointList = pointCount >= 3 && !/^\[[\w.]+\]\r?$/m.test(text);
  const cause = `it has no grid of tiles${isPointList ? ", and a list of points is not a map" : " or heights"}`;
  const message = text.trim() ? `this is not a map: ${cause}` : "the file is empty";
  return new FormatError(`${message}; expected ${MAP_KINDS}`);
}
