// The index in an output directory, which records the command that wrote each file there.
// A record can only permit a replacement: without one, a file is replaced only by equivalent content.
import { hash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { decodeJson } from "../../formats/reading.ts";
import {
  encodeOutputIndex,
  MAX_OUTPUT_INDEX_MEGABYTES,
  OUTPUT_INDEX_NAME,
  type OutputRecord,
  parseOutputIndex,
} from "../../formats/saves/output-index-file.ts";
import { isRegularFile, readFile, UserError } from "./files.ts";
import { replaceFile } from "./replace-file.ts";
import { printDiagnostic } from "./terminal.ts";

/** Git may convert line ends on checkout, which is not an edit. */
export function normalizeLineEnds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

export function computeChecksum(text: string): string {
  return hash("sha256", normalizeLineEnds(text));
}

/**
 * An argument in a form that is independent of the working directory: a file's path becomes relative to the
 * directory of `outputPath`. Anything else, such as a shipped level's ID, is returned unchanged.
 */
export function relativizeArgument(argument: string, outputPath: string): string {
  if (!isRegularFile(argument)) return argument;
  return relative(dirname(resolveOutput(outputPath)), realpathSync.native(argument)).replaceAll(sep, "/");
}

export function readOutputRecord(path: string): OutputRecord | undefined {
  const realPath = resolveOutput(path);
  try {
    return readIndex(dirname(realPath)).find(({ name }) => name === basename(realPath));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Sets the record of `path`, or removes it if `record` is undefined. A failure is only a warning. */
export function writeOutputRecord(path: string, record: Omit<OutputRecord, "name"> | undefined): void {
  if (!isRegularFile(path)) return;
  const realPath = resolveOutput(path);
  const [directory, name] = [dirname(realPath), basename(realPath)];
  try {
    const records = readIndex(directory).filter(
      (other) => other.name !== name && existsSync(join(directory, other.name)),
    );
    if (record) records.push({ name, ...record });
    records.sort((a, b) => (a.name < b.name ? -1 : 1));
    replaceFile(join(directory, OUTPUT_INDEX_NAME), encodeOutputIndex(records));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    printDiagnostic(`warning: replacing ${path} later may need --force, because of ${error.message}`);
  }
}

function readIndex(directory: string): OutputRecord[] {
  const path = join(directory, OUTPUT_INDEX_NAME);
  if (!existsSync(path)) return [];
  return readFile(path, MAX_OUTPUT_INDEX_MEGABYTES, (bytes) => parseOutputIndex(decodeJson(bytes)));
}

function resolveOutput(path: string): string {
  return isRegularFile(path)
    ? realpathSync.native(path)
    : join(realpathSync.native(dirname(path)), basename(path));
}
