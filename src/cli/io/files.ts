import { accessSync, constants, existsSync, globSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { getSystemErrorMap } from "node:util";
import { hasPngSignature } from "fast-png";
import { assertFileSize, decodeJson, FormatError, escapeControlCharacters } from "../../formats/reading.ts";

/** An error that the user can correct. It is printed as one line, with no stack trace. */
export class UserError extends Error {}

export const PACKAGE_ROOT = fileURLToPath(new URL(".", import.meta.resolve("siegestrain/package.json")));
export const LEVELS_DIRECTORY = join(PACKAGE_ROOT, "levels");

function listShippedLevelIds(): string[] {
  return globSync("*.json", { cwd: LEVELS_DIRECTORY })
    .sort()
    .map((name) => basename(name, ".json"));
}

export function readFile<Value>(
  path: string,
  maxMegabytes: number,
  parse: (bytes: Uint8Array) => Value,
): Value {
  return withFileName(path, () => {
    assertFileSize(statSync(path).size, maxMegabytes);
    return parse(readFileSync(path));
  });
}

/** Reads and parses a level or a replay, or the shipped level of that ID. */
export function readGameFile<Value>(
  name: string,
  maxMegabytes: number,
  parse: (data: unknown, bytes: number) => Value,
): Value {
  const ids = listShippedLevelIds();
  const stats = withFileName(name, () => statSync(name, { throwIfNoEntry: false }));
  const isId = ids.includes(name) && !stats?.isFile();
  if (!isId && !stats) throw new UserError(`${name}: no such file; the shipped levels are ${ids.join(", ")}`);
  const path = isId ? join(LEVELS_DIRECTORY, `${name}.json`) : name;
  return readFile(path, maxMegabytes, (bytes) => {
    if (hasPngSignature(bytes) || /^\s*(<|type octile)/.test(new TextDecoder().decode(bytes.subarray(0, 64))))
      throw new FormatError("this is not a level: it is not JSON, and a map must be imported first");
    return parse(decodeJson(bytes), bytes.length);
  });
}

/**
 * Throws if `path` is not writable or is one of `inputs`. Call it before a long computation, so that no result is lost.
 */
export function assertWritableOutput(path: string, inputs: readonly string[] = []): void {
  if (inputs.some((input) => isSameFile(input, path))) {
    throw new UserError(`${path}: writing there would overwrite an input`);
  }
  withFileName(path, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new FormatError("is a directory, not a file");
    if (stats) accessSync(path, constants.W_OK);
    // An atomic write creates a temporary file in the same directory.
    if (!stats || stats.isFile()) accessSync(dirname(stats ? realpathSync(path) : path), constants.W_OK);
  });
}

export function isRegularFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Resolves symbolic links and letter case. Neither path has to exist. */
export function isSameFile(a: string, b: string): boolean {
  const canonicalize = (path: string): string =>
    // `realpath` fails on a link to an anonymous pipe, such as /dev/stdout.
    existsSync(path) && (statSync(path).isFile() || statSync(path).isDirectory())
      ? realpathSync.native(path)
      : resolve(path);
  return canonicalize(a) === canonicalize(b);
}

/** Rethrows a `FormatError` or a system error from `action` as a `UserError` prefixed with `name`. */
export function withFileName<Value>(name: string, action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    const cause = error instanceof FormatError ? error.message : getSystemErrorMessage(error);
    throw cause ? new UserError(`${escapeControlCharacters(name)}: ${cause}`) : error;
  }
}

export function getSystemErrorMessage(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
}
