// Standard output and standard error. Text from a file or a file name must not reach a terminal unescaped.
import { escapeControlCharacters } from "../../formats/reading.ts";

/** Escapes every control character except the line feed. Valid JSON stays valid, with the same value. */
export function escapeLines(text: string): string {
  return text.split("\n").map(escapeControlCharacters).join("\n");
}

export function printOutput(text: string): void {
  console.log(escapeLines(text));
}

export function printDiagnostic(text: string): void {
  console.error(escapeLines(text));
}

/** A write error on either stream must not end the process, which may still have files to write. */
export function handleStreamErrors(): void {
  for (const stream of [process.stdout, process.stderr])
    stream.on("error", ({ code }: NodeJS.ErrnoException) => {
      // EPIPE only means that the reader, such as `head`, has closed the pipe.
      if (code !== "EPIPE") process.exitCode ||= 1;
    });
}
