import { createRequire } from "node:module";
import { Command } from "commander";
import { createCheckCommand } from "./commands/check.ts";
import { createGammaExperimentCommand } from "./commands/experiment/experiment-gamma.ts";
import { createHeightsExperimentCommand } from "./commands/experiment/experiment-heights.ts";
import { createViralExperimentCommand } from "./commands/experiment/experiment-viral.ts";
import { createWavesExperimentCommand } from "./commands/experiment/experiment-waves.ts";
import { createExportCommand } from "./commands/export.ts";
import { UserError } from "./io/files.ts";
import { createImportCommand } from "./commands/import.ts";
import { createPlanHeightsCommand } from "./commands/plan/plan-heights.ts";
import { createPlanLanesCommand } from "./commands/plan/plan-lanes.ts";
import { createPlanSeaCommand } from "./commands/plan/plan-sea.ts";
import { createPlayCommand } from "./commands/play.ts";
import { createSimulateCommand } from "./commands/simulate.ts";
import { createSweepCommand } from "./commands/sweep/sweep.ts";
import { escapeLines, printDiagnostic } from "./io/terminal.ts";
import { createTrainCommand } from "./commands/train.ts";

const { description, version } = createRequire(import.meta.url)("siegestrain/package.json");

/** The `siegestrain` command, with every command under it. */
function createProgram(): Command {
  return new Command("siegestrain")
    .description(description)
    .version(version)
    .addCommand(createPlayCommand(), { isDefault: true })
    .addCommand(
      new Command("plan")
        .description("run one planner on one problem")
        .addCommand(createPlanLanesCommand())
        .addCommand(createPlanSeaCommand())
        .addCommand(createPlanHeightsCommand()),
    )
    .addCommand(createSimulateCommand())
    .addCommand(createSweepCommand())
    .addCommand(createImportCommand())
    .addCommand(createExportCommand())
    .addCommand(createCheckCommand())
    .addCommand(createTrainCommand())
    .addCommand(
      new Command("experiment")
        .description("repeat a paper's experiment, or measure the wave planner")
        .addCommand(createViralExperimentCommand())
        .addCommand(createGammaExperimentCommand())
        .addCommand(createHeightsExperimentCommand())
        .addCommand(createWavesExperimentCommand()),
    );
}

/** Commander quotes arguments in its errors, and `addCommand` does not pass the output configuration on. */
function escapeUsageErrors(command: Command): Command {
  command.commands.forEach(escapeUsageErrors);
  return command.configureOutput({ outputError: (text, write) => write(escapeLines(text)) });
}

/** Runs a command line. A `UserError` is printed as one line, with exit code 1. */
export async function runProgram(args: readonly string[]): Promise<void> {
  try {
    await escapeUsageErrors(createProgram()).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    printDiagnostic(`error: ${error.message}`);
    process.exitCode = 1;
  }
}
