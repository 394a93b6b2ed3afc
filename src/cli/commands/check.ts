import { Command } from "commander";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "../../formats/level/file.ts";
import { formatCount } from "../../formats/plural.ts";
import { escapeControlCharacters, quoteText } from "../../formats/reading.ts";
import { findLevelWarnings } from "../../levels/check.ts";
import { formatFieldList } from "../../levels/level-fields.ts";
import type { Level } from "../../sim/world/level.ts";
import { readGameFile } from "../io/files.ts";
import { printOutput } from "../io/terminal.ts";

export function createCheckCommand(): Command {
  return new Command("check")
    .description("validate a level, and warn of what would make it dull")
    .argument("<LEVEL>", "a level file, or the ID of a shipped level")
    .option("--json", "print one JSON value")
    .action((file: string, { json }: { json?: boolean }) => {
      const level = readGameFile(file, MAX_LEVEL_MEGABYTES, parseLevel);
      printFindings(level, `${file} is a valid level`, { warnings: formatLevelWarnings(level) }, json);
    });
}

export function formatLevelWarnings(level: Level): string[] {
  return findLevelWarnings(level).map(
    ({ lane, message }) => `lane ${quoteText(level.lanes[lane].id)}: ${message}`,
  );
}

interface Findings {
  readonly read?: readonly string[];
  /** An entry that is also in `warnings` is printed only there. */
  readonly guessed?: readonly string[];
  /** Printed if there is any guess. */
  readonly guessAdvice?: string;
  readonly leftOut?: readonly string[];
  /** What the output file held before, and no longer holds. */
  readonly dropped?: readonly string[];
  readonly warnings: readonly string[];
  /** The files that were written. */
  readonly written?: readonly string[];
}

/** What `import`, `export` and `check` print. */
export function printFindings(
  level: Level,
  headline: string,
  findings: Findings,
  json: boolean | undefined,
): void {
  const { name, width, height } = level;
  const [lanes, towers, waves] = [level.lanes.length, level.towers.length, level.waves.length];
  if (json) return printOutput(JSON.stringify({ name, width, height, lanes, towers, waves, ...findings }));
  for (const line of findings.read ?? []) printOutput(`read: ${escapeControlCharacters(line)}`);
  const { guessed = [], guessAdvice } = findings;
  for (const line of guessed)
    if (!findings.warnings.includes(line)) printOutput(`guessed: ${escapeControlCharacters(line)}`);
  for (const line of findings.leftOut ?? []) printOutput(`left out: ${escapeControlCharacters(line)}`);
  if (findings.dropped?.length)
    printOutput(`replaced: the earlier level's ${formatFieldList(findings.dropped)}`);
  for (const line of findings.warnings) printOutput(`warning: ${escapeControlCharacters(line)}`);
  if (guessed.length > 0 && guessAdvice) printOutput(guessAdvice);
  printOutput(
    `${escapeControlCharacters(headline)}: ${quoteText(name)}, ${width} × ${height} cells, ${formatCount(lanes, "lane")}, ${formatCount(waves, "wave")}`,
  );
}
