import { constants } from "node:os";
import { Command, Option } from "commander";
import { MEASURE_NAMES, type MeasureName, summariseSweep } from "../../../experiments/sweep/summary.ts";
import { listSweepGames, type Sweep, type SweepGame } from "../../../experiments/sweep/sweep.ts";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "../../../formats/level/file.ts";
import { formatCount } from "../../../formats/plural.ts";
import { isSandbox, type Level } from "../../../sim/world/level.ts";
import { createIntegerParser } from "../arguments.ts";
import { isSameFile, readGameFile, UserError } from "../../io/files.ts";
import { isUserBot, warnOfIgnoredGameFlags, addGameOptions } from "../game-options.ts";
import { playOnThreads } from "../../workers/game-threads.ts";
import { getTickLimit } from "../headless-game.ts";
import { OutputFile } from "../../io/output-file.ts";
import { createForceOption } from "../../io/outputs.ts";
import { startProgress } from "../../io/progress.ts";
import {
  describeGame,
  PLOT_OUTPUT,
  RowFile,
  ROWS_OUTPUT,
  formatSweepJson,
  formatSweepTable,
} from "./sweep-output.ts";
import {
  DEFAULT_SEEDS,
  getOptionField,
  MAX_GAMES,
  buildGameOptions,
  parseSweep,
  SETTING_NAMES,
  type SweepSettings,
} from "./sweep-settings.ts";
import { printDiagnostic, printOutput } from "../../io/terminal.ts";
import { assertBotFile } from "../user-bot.ts";
import { createThreadsOption } from "../../workers/workers.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface SweepOptions extends SweepSettings {
  csv?: string;
  svg?: string;
  plot: MeasureName;
  threads: number;
  json?: boolean;
}

interface SweepOutputs {
  readonly rowFile: RowFile | null;
  readonly plotFile: OutputFile | null;
}

export function createSweepCommand(): Command {
  const command = new Command("sweep")
    .description("play levels under each combination of settings, and tabulate and plot the results")
    .argument("[LEVEL...]", "level files, or IDs of shipped levels")
    .option(
      "--vary <NAME=A,B,...>",
      `a setting and its values; repeat it for more. The first is the plot's x axis. NAME is one of ${SETTING_NAMES.join(", ")}`,
      (text: string, previous: string[] = []) => [...previous, text],
    )
    .option(
      "--seeds <N>",
      `games of each combination, with seeds that count up from --seed (default: ${DEFAULT_SEEDS})`,
      createIntegerParser(1, MAX_GAMES),
    );
  return addGameOptions(command)
    .option("--csv <FILE>", "write a row for each game, as soon as it ends")
    .option("--svg <FILE>", "write a plot of the means and their intervals")
    .addOption(new Option("--plot <MEASURE>", "the plot's y axis").choices(MEASURE_NAMES).default("lives"))
    .addOption(createThreadsOption())
    .addOption(createForceOption())
    .option("--json", "print one JSON value")
    .action(runSweep);
}

async function runSweep(levelArguments: string[], options: SweepOptions, command: Command): Promise<void> {
  const sweep = parseSweep(levelArguments, options);
  const levels = new Map(
    sweep.levels.map((name) => [name, readGameFile(name, MAX_LEVEL_MEGABYTES, parseLevel)]),
  );
  const games = listSweepGames(sweep);
  const userBots = [...new Set(games.map((game) => buildGameOptions(sweep, game).bot))].filter(isUserBot);
  const outputs = openOutputs(command, sweep, [...sweep.levels, ...userBots]);
  userBots.forEach(assertBotFile);
  const abortController = new AbortController();
  // The listeners are never removed, because npx forwards a SIGINT that this process has already received.
  for (const name of STOP_SIGNALS) process.on(name, () => abortController.abort(name));
  const { signal } = abortController;
  // On threads, since a module may print, or start a timer, as it loads.
  const loads = userBots.map((bot) => ({ options: { bot } }));
  await playOnThreads(loads, options.threads, signal, (_, { error }) => {
    if (error) throw new UserError(error);
  });
  warnOfIgnoredSettings(command, sweep, [...levels.values()], userBots);

  // Ordered by seed, so an interrupted sweep has about the same game count for each variant.
  const jobs = games
    .toSorted((a, b) => a.seed - b.seed)
    .map((game) => ({ game, level: levels.get(game.variant.level), options: buildGameOptions(sweep, game) }));
  const bar = startProgress(games.length, "games");
  const errors = new Set<string>();
  try {
    await playOnThreads(jobs, options.threads, signal, ({ game }, { result, error }) => {
      Object.assign(game, { result, error });
      if (result) outputs.rowFile?.add(game);
      else if (!errors.has(error!)) {
        errors.add(error!);
        // Clear the progress bar's line before the message.
        if (process.stderr.isTTY) process.stderr.write("\r\u001b[K");
        printDiagnostic(`error: ${describeGame(sweep, game)}: ${error}`);
      }
      bar.increment();
    });
  } finally {
    bar.stop();
    await reportResults(sweep, levels, games, options, outputs);
  }
  const countGames = (field: "result" | "error"): number => games.filter((game) => game[field]).length;
  if (errors.size > 0) {
    printDiagnostic(
      `${countGames("error")} of ${formatCount(games.length, "game")} failed, and ${countGames("error") === 1 ? "has" : "have"} no row`,
    );
    process.exitCode = 1;
  }
  if (signal.aborted) {
    printDiagnostic(`stopped with ${countGames("result")} of ${formatCount(games.length, "game")} finished`);
    process.exitCode = 128 + constants.signals[signal.reason as NodeJS.Signals];
  }
}

function openOutputs(command: Command, sweep: Sweep, inputs: readonly string[]): SweepOutputs {
  const { csv, svg } = command.opts<SweepOptions>();
  if (csv && svg && isSameFile(csv, svg)) throw new UserError(`${svg}: --csv and --svg name the same file`);
  return {
    rowFile: csv ? new RowFile(new OutputFile(csv, ROWS_OUTPUT, command, inputs), sweep) : null,
    plotFile: svg ? new OutputFile(svg, PLOT_OUTPUT, command, inputs) : null,
  };
}

/** Without the warning, a varied setting that a level ignores would appear to have no effect. */
function warnOfIgnoredSettings(
  command: Command,
  sweep: Sweep,
  levels: readonly Level[],
  userBots: readonly string[],
): void {
  const { bot, heedless } = command.opts<SweepOptions>();
  for (const { name, values } of sweep.varied)
    command.setOptionValueWithSource(getOptionField(name), values, "cli");
  for (const level of [levels.find(isSandbox), levels.find((candidate) => !isSandbox(candidate))])
    if (level) warnOfIgnoredGameFlags(command, level, { bot: userBots[0] ?? bot, heedless });
}

/** Prints before it writes, so that a full disk loses no result. With no finished game, it leaves the files alone. */
async function reportResults(
  sweep: Sweep,
  levels: ReadonlyMap<string, Level>,
  games: readonly SweepGame[],
  options: SweepOptions,
  { rowFile, plotFile }: SweepOutputs,
): Promise<void> {
  const summaries = summariseSweep(games, (game) => {
    const level = levels.get(game.variant.level)!;
    return { lives: level.lives, ticks: getTickLimit(level, buildGameOptions(sweep, game)) };
  });
  if (options.json) printOutput(formatSweepJson(sweep, games, summaries));
  if (summaries.length === 0) return;
  if (!options.json) printOutput(formatSweepTable(sweep, summaries));
  const finished = games.filter(({ result }) => result);
  const isComplete = finished.length === games.length;
  rowFile?.finish(finished, isComplete);
  if (!plotFile) return;
  const { plotSweep } = await import("../../../charts/sweep-figure.ts");
  plotFile.write(plotSweep(sweep, summaries, options.plot), isComplete);
}
