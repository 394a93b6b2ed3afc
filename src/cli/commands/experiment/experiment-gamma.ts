import { Command, Option } from "commander";
import {
  summariseGammaExperiment,
  type GammaExperiment,
  toPresetSetting,
  type Row,
} from "../../../experiments/sea/experiment.ts";
import type { Score } from "../../../experiments/sea/route-scorer.ts";
import { formatExperimentCommand } from "../../../experiments/settings.ts";
import { PAPER_PRESETS, type PaperPreset } from "../../../planners/core/planner-names.ts";
import { prepareExperimentOutput } from "./experiment-output.ts";
import { isSameFile, UserError } from "../../io/files.ts";
import { OutputFile } from "../../io/output-file.ts";
import { createForceOption } from "../../io/outputs.ts";
import { readTrainingMap, TRAINING_MAPS, UNSEEN_MAPS } from "../../io/sea-files.ts";
import { formatTable } from "../../io/table.ts";
import { type RunOptions, trainInParallel, addRunOptions } from "../../workers/training-pool.ts";

const PAPER_RUNS = 20;
const MEASURES = ["expansions", "cost", "closeness", "failures"] as const;
const CURVES_OUTPUT = {
  name: "a plot of training curves",
  start: /^<svg [^>]*class="siegestrain-curves"/,
};
/** The text gives the curves in this many steps. */
const CURVE_STEPS = 8;

interface GammaOptions extends RunOptions {
  preset: PaperPreset;
  csv?: string;
  svg?: string;
}

export function createGammaExperimentCommand(): Command {
  const gamma = new Command("gamma")
    .description("train a paper preset and give the paper's Tables II and III and its Figure 13")
    .addOption(
      new Option("--preset <NAME>", "paper multiplies a cell's risk, and paper-literal its whole cost")
        .choices(PAPER_PRESETS)
        .default(PAPER_PRESETS[0]),
    )
    .option("--csv <FILE>", "write every run's scores")
    .option("--svg <FILE>", "write a plot of the training curves")
    .addOption(createForceOption());
  return addRunOptions(gamma, PAPER_RUNS).action(runGamma);
}

async function runGamma(options: GammaOptions, command: Command): Promise<void> {
  const { runs, seed, population, generations, preset, svg } = options;
  if (svg && options.csv && isSameFile(svg, options.csv))
    throw new UserError(`${svg}: --csv and --svg name the same file`);
  const svgFile = svg ? new OutputFile(svg, CURVES_OUTPUT, command) : null;
  const writeOutput = prepareExperimentOutput(command, "run", "training_expansions");
  const [maps, unseen] = [TRAINING_MAPS, UNSEEN_MAPS].map((paths) =>
    paths.map((path) => readTrainingMap(path)),
  );
  const training = { preset, maps, population, generations, ships: Infinity } as const;
  const result = summariseGammaExperiment(training, await trainInParallel(training, options), unseen);
  const text = [
    `Table II: the training maps\n${formatScoreTable(result.tableII, ["expansions", "cost", "closeness"])}`,
    `Table III: the unseen maps\n${formatScoreTable(result.tableIII, ["expansions"])}`,
    "In brackets: the ratio to the chosen GAMMA. The paper's maps are not ours, so compare the ratios.",
    `Figure 13: the training curves, as the mean of the runs\n${describeCurves(result)}`,
  ].join("\n\n");
  const settings = {
    experiment: "gamma",
    runs,
    seed,
    population,
    generations,
    ...toPresetSetting(preset),
  } as const;
  writeOutput({ settings, result, rows: toCsvRows(result), text });
  if (!svgFile) return;
  const { plotCurves } = await import("../../../charts/curves-figure.ts");
  svgFile.write(plotCurves(result, formatExperimentCommand(settings)));
}

function formatScoreTable(rows: readonly Row[], measures: readonly (keyof Score)[]): string {
  const formatScore = (row: Row, side: "ours" | "paper", measure: keyof Score): string => {
    const value = row[side][measure];
    return value === undefined
      ? "-"
      : `${Math.round(value)} (${(value / rows[0][side][measure]!).toFixed(2)})`;
  };
  const formatColumns = (row: Row): string[][] =>
    measures.flatMap((measure) => [
      [measure, formatScore(row, "ours", measure)],
      [`paper's ${measure}`, formatScore(row, "paper", measure)],
    ]);
  return formatTable(
    rows.map((row) => ({
      "": row.planner,
      ...Object.fromEntries(formatColumns(row)),
      "goals missed": `${Number(row.ours.failures.toFixed(2))}`,
    })),
  );
}

function describeCurves({ figure13 }: GammaExperiment): string {
  const last = figure13.length - 1;
  const stride = Math.ceil(last / CURVE_STEPS);
  const rows = figure13.map(({ fittest, mean }, generation) => ({
    generation,
    "fittest closeness": fittest.closeness,
    "mean closeness": mean.closeness,
    "fittest cost": fittest.cost,
    "mean cost": mean.cost,
  }));
  return formatTable(rows.filter(({ generation }) => generation % stride === 0 || generation === last));
}

function toCsvRows({ runs }: GammaExperiment): object[] {
  const toColumns = (set: string, score: Score): object =>
    Object.fromEntries(MEASURES.map((name) => [`${set}_${name}`, score[name]]));
  return runs.map(({ run, score, unseen }) => ({
    run,
    ...toColumns("training", score),
    ...toColumns("unseen", unseen),
  }));
}
