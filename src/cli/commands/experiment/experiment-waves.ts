import { join } from "node:path";
import { Command } from "commander";
import { formatEstimate } from "../../../experiments/statistics.ts";
import { summariseWaveExperiment, type WaveExperiment } from "../../../experiments/waves/experiment.ts";
import { createWaveJobs, type WaveTrial } from "../../../experiments/waves/trials.ts";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "../../../formats/level/file.ts";
import { formatCount } from "../../../formats/plural.ts";
import type { Level } from "../../../sim/world/level.ts";
import { LEVELS_DIRECTORY, readGameFile } from "../../io/files.ts";
import { prepareExperimentOutput } from "./experiment-output.ts";
import { createForceOption } from "../../io/outputs.ts";
import { formatTable } from "../../io/table.ts";
import { runInParallel, type ParallelOptions, addParallelOptions } from "../../workers/workers.ts";

const RUNS = 4;

export function createWavesExperimentCommand(): Command {
  const command = new Command("waves")
    .description("compare the wave planner with its rivals and controls, on 18 waves a run")
    .option("--csv <FILE>", "write every trial")
    .addOption(createForceOption());
  return addParallelOptions(command, RUNS).action(runWaves);
}

async function runWaves(options: ParallelOptions, command: Command): Promise<void> {
  const writeOutput = prepareExperimentOutput(command, "level", "bot");
  const readLevel = (id: string): Level =>
    readGameFile(join(LEVELS_DIRECTORY, `${id}.json`), MAX_LEVEL_MEGABYTES, parseLevel);
  const jobs = createWaveJobs(readLevel, options.runs, options.seed);
  const result = summariseWaveExperiment(
    (await runInParallel<WaveTrial[]>("waves-worker", jobs, options.threads, "games")).flat(),
  );
  const settings = { experiment: "waves", runs: options.runs, seed: options.seed } as const;
  writeOutput({ settings, result, rows: result.trials, text: formatReport(result) });
}

function formatReport(result: WaveExperiment): string {
  const { rankCorrelation, exactShare, timeShare } = result.rollout;
  const variants = result.table.map(({ label, lives, rollouts }) => ({
    "": label,
    "lives taken": formatEstimate(lives.value, lives, 0),
    rollouts,
  }));
  const comparisons = result.comparisons.map(({ measure, ratio, target, met }) => ({
    "": measure,
    ratio: formatEstimate(ratio.value, ratio, 2),
    target: !target ? "-" : target.atMost ? `at most ${target.atMost}` : `at least ${target.atLeast}`,
    met: !target ? "-" : met === null ? "unsure" : met ? "yes" : "no",
  }));
  return [
    `${formatCount(result.waves, "wave")} against the bots' defences, with 95% intervals over games\n${formatTable(variants)}`,
    formatTable(comparisons),
    "A target is met only if the whole interval meets it. A figure that rests on too few games has no interval.",
    `A rollout takes 1/${Math.round(1 / timeShare)} of the real rules' time. It ranks plans with a correlation of ` +
      `${rankCorrelation.toFixed(2)}, and gives the exact lives for ${Math.round(100 * exactShare)}% of them.`,
  ].join("\n\n");
}
