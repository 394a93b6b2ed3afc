// A command's result file. Without `--force`, it replaces only the same command's unmodified output.
import { closeSync, existsSync, openSync, readFileSync, readSync } from "node:fs";
import { format, parse } from "node:path";
import type { Command } from "commander";
import { assertWritableOutput, withFileName } from "./files.ts";
import {
  computeChecksum,
  normalizeLineEnds,
  readOutputRecord,
  relativizeArgument,
  writeOutputRecord,
} from "./output-index.ts";
import type { OutputKind } from "./outputs.ts";
import { createRefusal, hasContent, replaceFile } from "./replace-file.ts";
import { printDiagnostic } from "./terminal.ts";

/** Enough to identify a file's kind, so that a large file of another kind is never read in full. */
const HEAD_BYTES = 512;
/** Options that select outputs or threads, and do not change what is computed. */
const NON_RESULT_OPTIONS = ["output", "record", "trace", "csv", "svg", "plot", "json", "force", "threads"];

export class OutputFile {
  readonly path: string;
  private readonly kind: OutputKind;
  private readonly command: string;
  private readonly force: boolean;

  /**
   * Construct it before the computation: it throws if `path` is already known not to be replaceable.
   * @param inputs Paths that are never overwritten, even with `--force`.
   */
  constructor(path: string, kind: OutputKind, command: Command, inputs: readonly string[] = []) {
    assertWritableOutput(path, inputs);
    this.path = path;
    this.kind = kind;
    this.command = formatCommand(command, path);
    this.force = Boolean(command.opts().force);
    if (this.force || !hasContent(path)) return;
    if (!kind.start.test(withFileName(path, () => readHead(path))))
      throw createRefusal(`${path}: exists, and is not ${kind.name}`);
    const record = readOutputRecord(path);
    if (record && record.checksum !== computeChecksum(this.readText()))
      throw createRefusal(`${path}: has been modified since a command wrote it`);
    if (record && record.command !== this.command)
      throw createRefusal(`${path}: holds the result of a different command, "${record.command}"`);
  }

  /**
   * Writes `text` to `path` or, if that would lose its content, to a new sibling file, with exit code 1.
   * @param isComplete False for an interrupted command, whose result never replaces more than it contains.
   * @param partialPath The sibling file for an incomplete result, if the caller has already created it.
   * @returns The path that was written.
   */
  write(text: string, isComplete: boolean = true, partialPath?: string): string {
    const canReplace = !hasContent(this.path) || this.canReplaceWith(text, isComplete);
    let path = this.path;
    if (!canReplace)
      path = isComplete ? findUnusedPath(path, "new") : (partialPath ?? findUnusedPath(path, "partial"));
    replaceFile(path, text);
    writeOutputRecord(path, { command: this.command, checksum: computeChecksum(text) });
    if (canReplace) return path;
    if (isComplete) {
      printDiagnostic(
        `error: ${this.path}: is not this command's unmodified output, so the result is in ${path} (--force replaces the file)`,
      );
      process.exitCode ||= 1;
    } else printDiagnostic(`${this.path} is unchanged; the incomplete result is in ${path}`);
    return path;
  }

  private canReplaceWith(text: string, isComplete: boolean): boolean {
    if (isComplete && this.force) return true;
    const oldText = this.readText();
    const record = readOutputRecord(this.path);
    if (isComplete && record?.command === this.command && record.checksum === computeChecksum(oldText))
      return true;
    return this.kind.contains?.(text, oldText) ?? text === oldText;
  }

  private readText(): string {
    return withFileName(this.path, () => normalizeLineEnds(readFileSync(this.path, "utf8")));
  }
}

/** For `r.csv` and the label `new`: the first of `r.new.csv`, `r.new-2.csv`, ... that does not exist. */
export function findUnusedPath(path: string, label: string): string {
  const { dir, name, ext } = parse(path);
  for (let count = 1; ; count++) {
    const candidate = format({ dir, name: `${name}.${label}${count > 1 ? `-${count}` : ""}`, ext });
    if (!existsSync(candidate)) return candidate;
  }
}

/** The command line in canonical form: options in declaration order, without those at their defaults. */
function formatCommand(command: Command, outputPath: string): string {
  const formatValue = (value: unknown): string => relativizeArgument(String(value), outputPath);
  const flags = command.options.flatMap((option) => {
    const name = option.attributeName();
    const value: unknown = command.getOptionValue(name);
    if (NON_RESULT_OPTIONS.includes(name) || value === option.defaultValue || value === undefined) return [];
    return [value]
      .flat()
      .map((item) => (option.required ? `${option.long} ${formatValue(item)}` : option.long));
  });
  const parentName = command.parent?.parent ? [command.parent.name()] : [];
  return [...parentName, command.name(), ...command.args.map(formatValue), ...flags].join(" ");
}

function readHead(path: string): string {
  const [descriptor, head] = [openSync(path, "r"), new Uint8Array(HEAD_BYTES)];
  try {
    return new TextDecoder().decode(head.subarray(0, readSync(descriptor, head)));
  } finally {
    closeSync(descriptor);
  }
}
