import type { Command } from "commander";
import { formatExperimentCommand, type ExperimentSettings } from "../../../experiments/settings.ts";
import { OutputFile } from "../../io/output-file.ts";
import { createCsvOutputKind } from "../../io/outputs.ts";
import { formatCsv } from "../../io/table.ts";
import { printOutput } from "../../io/terminal.ts";

interface ExperimentOutput {
  readonly settings: ExperimentSettings;
  /** What `--json` prints. */
  readonly result: object;
  /** What `--csv` writes. */
  readonly rows: readonly object[];
  readonly text: string;
}

/**
 * Checks the `--csv` file before the experiment runs. The returned function prints and writes what the options
 * ask for, and each form states the settings that produced it.
 * @param firstColumns Identify an existing file as this experiment's table.
 */
export function prepareExperimentOutput(
  cliCommand: Command,
  ...firstColumns: string[]
): (output: ExperimentOutput) => void {
  const options = cliCommand.opts<{ csv?: string; json?: boolean }>();
  const kind = createCsvOutputKind("a table of this experiment", ...firstColumns);
  const csvFile = options.csv ? new OutputFile(options.csv, kind, cliCommand) : null;
  return ({ settings, result, rows, text }) => {
    const command = formatExperimentCommand(settings);
    printOutput(
      options.json ? JSON.stringify({ settings, ...result }) : `${text}\n\nTo repeat it: ${command}`,
    );
    csvFile?.write(formatCsv(rows.map((row) => ({ ...row, command }))));
  };
}
