// The level file that `import` writes: whether the map may update it, and what an import would drop from it.
import { readFileSync } from "node:fs";
import { validateLevel } from "../../formats/level/checks.ts";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "../../formats/level/file.ts";
import { formatLevel } from "../../formats/level/writer.ts";
import { decodeJson, withErrorContext } from "../../formats/reading.ts";
import type { OutputRecord } from "../../formats/saves/output-index-file.ts";
import type { Imported, ImportOptions } from "../../import/import-file.ts";
import {
  computeSuppliedDigests,
  findDroppedFields,
  formatFieldList,
  isSameField,
  LAYOUT_FIELDS,
  type LevelField,
  matchesBase,
} from "../../levels/level-fields.ts";
import type { Level } from "../../sim/world/level.ts";
import { computeFileOrigin } from "../commands/export.ts";
import { UserError, withFileName } from "./files.ts";
import { findUnusedPath } from "./output-file.ts";
import { computeChecksum, readOutputRecord, relativizeArgument, writeOutputRecord } from "./output-index.ts";
import { createRefusal, hasContent, readOutput, replaceFile } from "./replace-file.ts";
import { printDiagnostic } from "./terminal.ts";

/** An import of a map without waves keeps these if they were edited, and otherwise supplies them again. */
const BALANCE_FIELDS: readonly LevelField[] = ["waves", "gold", "lives"];

export interface LevelOutputFlags {
  output: string;
  level?: string;
  keep?: boolean;
  force?: boolean;
}

export class LevelOutput {
  private readonly mapPath: string;
  private readonly flags: LevelOutputFlags;
  private readonly command: string;
  private readonly existing: { level: Level; schema?: string; checksum: string } | undefined;
  /** Defined only if the last import into this file was of the same map. */
  private readonly record: OutputRecord | undefined;
  /** Whether the existing level came from the map, or the map from it. `matchSource` decides it. */
  private isRelated = true;

  constructor(mapPath: string, flags: LevelOutputFlags) {
    const { output, level, force } = flags;
    this.mapPath = mapPath;
    this.flags = flags;
    this.command = `import ${relativizeArgument(mapPath, output)}${level === undefined ? "" : ` --level ${level}`}`;
    this.existing = readOutput(output, { maxMegabytes: MAX_LEVEL_MEGABYTES, force }, (bytes) =>
      withErrorContext("exists, and is not a valid level", () => {
        const data = decodeJson(bytes);
        const checksum = computeChecksum(Buffer.from(bytes).toString());
        return { level: parseLevel(data), schema: (data as { $schema?: string }).$schema, checksum };
      }),
    );
    const record = readOutputRecord(output);
    this.record = this.existing && record?.command === this.command ? record : undefined;
  }

  /** The options with which an import keeps the designer's work. An unrelated level contributes nothing. */
  getImportOptions(): Pick<ImportOptions, "previous" | "previousDigests"> {
    return this.isRelated ? { previous: this.existing?.level, previousDigests: this.record?.digests } : {};
  }

  /** Returns false if the existing level is unrelated to the map, so that `imported` must be computed again. */
  matchSource({ kind, level, provenance }: Imported): boolean {
    const previous = this.existing?.level;
    if (!previous || this.record || this.flags.keep) return true;
    const hasLayout = LAYOUT_FIELDS.every(
      (field) => isSameField(previous, level, field) || matchesBase(previous, field, [provenance?.digests]),
    );
    // Variants of one level share their layout, so a file with its own waves must also name the level.
    const isIdentified = provenance
      ? provenance.origin === computeFileOrigin(this.flags.output, this.mapPath)
      : kind !== "level";
    return (this.isRelated = hasLayout && isIdentified);
  }

  /** Returns and prints what the import drops. Throws if that includes the designer's work, unless a flag allows it. */
  confirmDroppedFields(imported: Imported): string[] {
    if (!this.existing) return [];
    const { output, keep, force } = this.flags;
    withFileName(`${this.mapPath}, merged with ${output}`, () => validateLevel(imported.level));
    const dropped = findDroppedFields(this.existing.level, imported.level);
    // The same waves may differ in their lane IDs.
    if (imported.kept.includes("waves")) dropped.delete("waves");
    const edited = [...dropped]
      .filter(([field]) => !this.isReproducible(field, imported))
      .map(([, text]) => text);
    if (edited.length > 0 && !force && !keep) {
      if (this.isRelated)
        throw createRefusal(
          `${output}: importing ${this.mapPath} would drop the edits to its ${formatFieldList(edited)}`,
        );
      throw new UserError(
        `${output}: is not known to be the level of ${this.mapPath}, and the import would drop its ${formatFieldList(dropped.values())} (the file is left as it is; --force replaces it, and --keep updates it as this map's level)`,
      );
    }
    if (edited.length > 0) printDiagnostic(`${output}: dropping its ${formatFieldList(dropped.values())}`);
    return [...dropped.values()];
  }

  /** Returns the path that was written: a new sibling file if the output changed while the waves were tuned. */
  write(level: Level): string {
    const { output, force } = this.flags;
    const isUnchanged =
      force ||
      !hasContent(output) ||
      computeChecksum(withFileName(output, () => readFileSync(output, "utf8"))) === this.existing?.checksum;
    const path = isUnchanged ? output : findUnusedPath(output, "new");
    const text = formatLevel(level, this.existing?.schema);
    replaceFile(path, text);
    const { previous, previousDigests } = this.getImportOptions();
    const digests = computeSuppliedDigests(level, previous, previousDigests);
    writeOutputRecord(path, { command: this.command, checksum: computeChecksum(text), digests });
    if (!isUnchanged) {
      printDiagnostic(`error: ${output}: was modified during the import, so the result is in ${path}`);
      process.exitCode = 1;
    }
    return path;
  }

  /** Whether the existing value of `field` came from an import or went into the export, and so is no later edit. */
  private isReproducible(field: LevelField, { kind, level, provenance }: Imported): boolean {
    const previous = this.existing!.level;
    if (matchesBase(previous, field, [this.record?.digests, provenance?.digests])) return true;
    const canKeepWaves = previous.lanes.every((lane) =>
      level.lanes.some((importedLane) => importedLane.kind === lane.kind),
    );
    return (
      this.isRelated && !provenance && kind !== "level" && canKeepWaves && BALANCE_FIELDS.includes(field)
    );
  }
}
