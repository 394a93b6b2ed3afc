// The kinds of result file that commands write.
import { Option } from "commander";
import { REPLAY_FORMAT } from "../../formats/saves/replay-file.ts";
import { GENOME_FORMAT } from "../../formats/sea/genome-file.ts";

export interface OutputKind {
  readonly name: string;
  /** Matches the start of such a file. */
  readonly start: RegExp;
  /** Whether `text` holds every result in `oldText`, measured times aside. By default they must be equal. */
  contains?(text: string, oldText: string): boolean;
}

const createJsonOutputKind = (name: string, format: string): OutputKind => ({
  name,
  start: new RegExp(`^\\s*\\{\\s*"format":\\s*"${format}"`),
});

export const REPLAY_OUTPUT = createJsonOutputKind("a replay", REPLAY_FORMAT);
export const GENOME_OUTPUT = createJsonOutputKind("a genome", GENOME_FORMAT);
export const TRACE_OUTPUT: OutputKind = {
  name: "a trace",
  start: /^\s*\{\s*"traceEvents":/,
  contains: (text, oldText) => removeTimestamps(text) === removeTimestamps(oldText),
};

/** A CSV file is identified by its first `columns`, which must contain no regex metacharacters. */
export function createCsvOutputKind(name: string, ...columns: string[]): OutputKind {
  return {
    name,
    start: new RegExp(`^${columns.join()},`),
    contains: (text, oldText) => removeTimeColumns(text) === removeTimeColumns(oldText),
  };
}

export function createForceOption(): Option {
  return new Option("--force", "replace an output even if it is not this command's unmodified output");
}

function removeTimestamps(trace: string): string {
  return trace.replaceAll(/"(ts|dur)":[-\d.e]+/g, "");
}

function removeTimeColumns(table: string): string {
  const rows = table.split("\n").map((line) => line.split(","));
  const isTime = rows[0].map((column) => /^ms$|_ms$|Ms$/.test(column));
  return rows.map((cells) => cells.filter((_, index) => !isTime[index]).join()).join("\n");
}
