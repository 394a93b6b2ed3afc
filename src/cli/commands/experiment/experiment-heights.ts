import { Command } from "commander";
import {
  summariseHeightsExperiment,
  type Landscape,
  PAPER_LANDSCAPES,
} from "../../../experiments/heights/experiment.ts";
import { formatCount } from "../../../formats/plural.ts";
import { PAPER_POPULATION_SIZE } from "../../../planners/heights/paper.ts";
import { createIntegerParser } from "../arguments.ts";
import { prepareExperimentOutput } from "./experiment-output.ts";
import { createForceOption } from "../../io/outputs.ts";
import { formatTable } from "../../io/table.ts";
import { runInParallel, type ParallelOptions, addParallelOptions } from "../../workers/workers.ts";

export function createHeightsExperimentCommand(): Command {
  const command = new Command("heights")
    .description("compare a single genotype with divide and conquer, on one fractal landscape a run")
    .option("--csv <FILE>", "write every landscape's results")
    .addOption(createForceOption())
    .option(
      "--population <N>",
      "chromosomes in a run",
      createIntegerParser(2, 100_000),
      PAPER_POPULATION_SIZE,
    );
  return addParallelOptions(command, PAPER_LANDSCAPES).action(runHeights);
}

async function runHeights(
  options: ParallelOptions & { population: number },
  command: Command,
): Promise<void> {
  const { runs, seed, population } = options;
  const writeOutput = prepareExperimentOutput(command, "run", "generations");
  const jobs = Array.from({ length: runs }, (_, index) => ({
    seed: `${seed} ${index}`,
    population,
  }));
  const result = summariseHeightsExperiment(
    await runInParallel<Landscape>("heights-worker", jobs, options.threads, "landscapes"),
  );
  const measures = result.table.map(({ measure, ours, paper }) => ({
    "": measure,
    ours: ours.toPrecision(3),
    paper: `${paper ?? "-"}`,
  }));
  writeOutput({
    settings: { experiment: "heights", runs, seed, population },
    result,
    rows: result.runs.map((landscape, index) => ({ run: index + 1, ...landscape })),
    text: `${formatCount(runs, "landscape")} of 256 × 256, from (16, 16) to (240, 240)\n${formatTable(measures)}`,
  });
}
