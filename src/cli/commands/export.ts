import { existsSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Command } from "commander";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "../../formats/level/file.ts";
import { decodeText, FormatError, withErrorContext } from "../../formats/reading.ts";
import { readTiledMap, MAX_TILED_MEGABYTES } from "../../formats/tiled/map.ts";
import { type Element, parseXml } from "../../formats/tiled/xml.ts";
import { encodeGroundSheet, SHEET_FILE } from "../../levels/export/ground-tiles.ts";
import { readProvenance } from "../../levels/export/marks.ts";
import { exportTiled } from "../../levels/export/to-tiled.ts";
import { decodeDocument } from "../../import/file-kinds.ts";
import { createEmptyReport } from "../../import/report.ts";
import { isExported, buildLevelFromExport } from "../../import/tiled/from-export.ts";
import type { Level } from "../../sim/world/level.ts";
import { printFindings, formatLevelWarnings } from "./check.ts";
import { assertWritableOutput, readGameFile, UserError } from "../io/files.ts";
import { computeChecksum, normalizeLineEnds, relativizeArgument } from "../io/output-index.ts";
import { readOutput, replaceFile } from "../io/replace-file.ts";

const KINDS = new Map<string, "tmx" | "tmj">([
  [".tmx", "tmx"],
  [".tmj", "tmj"],
  [".json", "tmj"],
]);

export function createExportCommand(): Command {
  return new Command("export")
    .description("write a level as a Tiled map, which imports back to the same level")
    .argument("<LEVEL>", "a level file, or the ID of a shipped level")
    .requiredOption("-o, --output <MAP>", "the map to write: .tmx, .tmj or .json")
    .option("--force", "replace the output even if it is not an unmodified export of this level")
    .option("--json", "print one JSON value")
    .action(runExport);
}

function runExport(
  file: string,
  { output, force, json }: { output: string; force?: boolean; json?: boolean },
): void {
  const kind = KINDS.get(extname(output).toLowerCase());
  if (!kind) throw new UserError(`${output}: a Tiled map's name must end in .tmx, .tmj or .json`);
  assertWritableOutput(output, [file]);
  const level = readGameFile(file, MAX_LEVEL_MEGABYTES, parseLevel);
  const origin = computeFileOrigin(file, output);
  readOutput(output, { maxMegabytes: MAX_TILED_MEGABYTES, force }, (bytes) =>
    assertUnmodifiedExport(normalizeLineEnds(decodeText(bytes)), level, kind, origin),
  );
  const written = [output];
  const sheet = join(dirname(output), SHEET_FILE);
  if (kind === "tmj" && !existsSync(sheet)) {
    replaceFile(sheet, encodeGroundSheet());
    written.push(sheet);
  }
  replaceFile(output, exportTiled(level, kind, origin));
  printFindings(
    level,
    `wrote ${written.join(" and ")}`,
    { warnings: formatLevelWarnings(level), written },
    json,
  );
}

/** Identifies a level file by its path from the map. It is a digest, because maps are shared and paths are private. */
export function computeFileOrigin(levelPath: string, mapPath: string): string {
  return `siegestrain-file:${computeChecksum(relativizeArgument(levelPath, mapPath)).slice(0, 16)}`;
}

/** Throws a `FormatError` unless `text` is the export of `level`, or of an earlier version of that file. */
function assertUnmodifiedExport(text: string, level: Level, kind: "tmx" | "tmj", origin: string): void {
  const map = withErrorContext("exists, and is not an earlier export", () => {
    const parsed = readTiledMap(decodeDocument(text));
    // The map that the level was imported from has art that an export would destroy.
    if (!isExported(parsed)) throw new FormatError("it is some other map");
    return parsed;
  });
  const mapOrigin = readProvenance(map).origin;
  if (isSameMap(text, exportTiled(level, kind, mapOrigin), kind)) return;
  if (mapOrigin !== origin) throw new FormatError("has been edited, or is the export of another level");
  // An export holds the digests of its fields, so no edited map is the export of its own content.
  const exported = withErrorContext("has been edited", () =>
    buildLevelFromExport(map, level.name, createEmptyReport()),
  );
  if (!isSameMap(text, exportTiled(exported, kind, origin), kind))
    throw new FormatError("has been edited since it was exported");
}

/** Releases differ in how they indent and escape XML, so a TMX file is compared by its elements. A comment is an edit. */
function isSameMap(text: string, expected: string, kind: "tmx" | "tmj"): boolean {
  if (text === expected) return true;
  if (kind !== "tmx" || !text.startsWith("<") || text.includes("<!--")) return false;
  return isDeepStrictEqual(stripIndentation(parseXml(text)), stripIndentation(parseXml(expected)));
}

/** Whitespace is content only in the text of a `property`. */
function stripIndentation({ tag, attributes, children, text }: Element): Element {
  const content = tag === "property" ? text : text.replace(/\s/g, "");
  return { tag, attributes, children: children.map(stripIndentation), text: content };
}
