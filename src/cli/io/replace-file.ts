// Safe replacement of an existing output file.
import { statSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { readFile, UserError, withFileName } from "./files.ts";

export function createRefusal(cause: string): UserError {
  return new UserError(`${cause} (the file is left as it is; --force replaces it)`);
}

/** Whether `path` is a regular file that is not empty. */
export function hasContent(path: string): boolean {
  const stats = withFileName(path, () => statSync(path, { throwIfNoEntry: false }));
  return stats !== undefined && stats.isFile() && stats.size > 0;
}

/** Parses the existing output file, if any. If `parse` rejects it, throws unless `force` is set. */
export function readOutput<Value>(
  path: string,
  { maxMegabytes, force }: { maxMegabytes: number; force?: boolean },
  parse: (bytes: Uint8Array) => Value,
): Value | undefined {
  if (!hasContent(path)) return undefined;
  try {
    return readFile(path, maxMegabytes, parse);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (force) return undefined;
    throw createRefusal(error.message);
  }
}

/** Atomic, so that a full disk or a crash leaves the old file intact. A pipe or a device is written directly. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  withFileName(path, () => {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() !== false)
      return writeFileAtomic.sync(path, Buffer.from(content));
    try {
      writeFileSync(path, content);
    } catch (error) {
      // The reader has closed the pipe, and the command's other outputs must still be written.
      if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
    }
  });
}
