// What a sweep prints, and the files that it writes.
import { appendFileSync, existsSync, rmSync } from "node:fs";
import Papa from "papaparse";
import { formatUnfinishedNote } from "../../../experiments/sweep/labels.ts";
import { formatEstimate } from "../../../experiments/statistics.ts";
import type { MeanEstimate, VariantSummary } from "../../../experiments/sweep/summary.ts";
import {
  RESULT_COLUMNS,
  buildSweepRow,
  buildSettingColumns,
  type Sweep,
  type SweepGame,
} from "../../../experiments/sweep/sweep.ts";
import { escapeControlCharacters } from "../../../formats/reading.ts";
import { isRegularFile, withFileName } from "../../io/files.ts";
import { findUnusedPath, type OutputFile } from "../../io/output-file.ts";
import { writeOutputRecord } from "../../io/output-index.ts";
import type { OutputKind } from "../../io/outputs.ts";
import { hasContent, replaceFile } from "../../io/replace-file.ts";
import { formatTable } from "../../io/table.ts";

export const ROWS_OUTPUT: OutputKind = {
  name: "a sweep's table",
  start: new RegExp(`^level,seed,([\\w-]+,)*${RESULT_COLUMNS.join()}\\r?\\n`),
  // A killed sweep leaves a subset of the rows, in order of completion.
  contains: (text, oldText) => new Set(text.split("\n")).isSupersetOf(new Set(oldText.split("\n"))),
};
export const PLOT_OUTPUT: OutputKind = {
  name: "a sweep's plot",
  start: /^<svg [^>]*class="siegestrain-sweep"/,
};

/**
 * The CSV. Each row is appended to a journal as its game ends, so even a killed sweep leaves its finished rows.
 * The journal is the output file itself, unless that holds an earlier result.
 */
export class RowFile {
  private readonly output: OutputFile;
  private readonly sweep: Sweep;
  private journalPath: string | null = null;

  constructor(output: OutputFile, sweep: Sweep) {
    this.output = output;
    this.sweep = sweep;
  }

  add(game: SweepGame): void {
    const { journalPath, output } = this;
    if (journalPath)
      return withFileName(journalPath, () => appendFileSync(journalPath, this.formatRows([game], false)));
    // A pipe cannot be rewritten, so it gets the rows only at the end.
    if (existsSync(output.path) && !isRegularFile(output.path)) return;
    this.journalPath = hasContent(output.path) ? findUnusedPath(output.path, "partial") : output.path;
    replaceFile(this.journalPath, this.formatRows([game], true));
    // The record of a deleted file with this name would mark the journal as modified.
    writeOutputRecord(this.journalPath, undefined);
  }

  finish(games: readonly SweepGame[], isComplete: boolean): void {
    const { journalPath, output } = this;
    const separateJournal = journalPath === output.path ? undefined : (journalPath ?? undefined);
    const path = output.write(this.formatRows(games, true), isComplete, separateJournal);
    if (separateJournal && separateJournal !== path) rmSync(separateJournal, { force: true });
  }

  private formatRows(games: readonly SweepGame[], header: boolean): string {
    const rows = games.map((game) => buildSweepRow(this.sweep, game));
    return `${Papa.unparse(rows, { header, escapeFormulae: true, newline: "\n" })}\n`;
  }
}

export function formatSweepJson(
  sweep: Sweep,
  games: readonly SweepGame[],
  summaries: readonly VariantSummary[],
): string {
  const failures = games
    .filter(({ error }) => error)
    .map((game) => ({ ...buildSweepRow(sweep, game), error: game.error }));
  return JSON.stringify({
    rows: games.filter(({ result }) => result).map((game) => buildSweepRow(sweep, game)),
    summary: summaries.map(({ variant, results, estimates }) => ({
      level: variant.level,
      ...buildSettingColumns(sweep, variant),
      games: results.length,
      ...estimates,
    })),
    ...(failures.length > 0 && { failures }),
  });
}

/** @param summaries At least one. */
export function formatSweepTable(sweep: Sweep, summaries: readonly VariantSummary[]): string {
  const formatMean = (estimate: MeanEstimate, digits: number): string =>
    formatEstimate(estimate.mean, estimate, digits);
  const rows = summaries.map(({ variant, results, estimates }) => {
    const settings = Object.entries({ level: variant.level, ...buildSettingColumns(sweep, variant) });
    return {
      ...Object.fromEntries(
        settings.map(([column, value]) => [column, escapeControlCharacters(String(value))]),
      ),
      won: `${Math.round(estimates.won.mean * results.length)} of ${results.length}`,
      lives: formatMean(estimates.lives, 1),
      gold: formatMean(estimates.gold, 0),
      ticks: formatMean(estimates.ticks, 0),
      rollouts: formatMean(estimates.rollouts, 0),
    };
  });
  const hasIntervals = summaries.some(({ results }) => results.length > 1);
  const note = hasIntervals
    ? "Means over the seeds, with 95% intervals where there are enough games. More --seeds narrow them."
    : "One game each, so there are no intervals.";
  return [`${formatTable(rows)}\n\n${note}`, ...formatUnfinishedNote(summaries)].join(" ");
}

/** Such as "open-field, seed 2, quota 4000". */
export function describeGame(sweep: Sweep, { variant, seed }: SweepGame): string {
  const settings = sweep.varied.map(({ name }, index) => `${name} ${variant.values[index]}`);
  return escapeControlCharacters([variant.level, `seed ${seed}`, ...settings].join(", "));
}
