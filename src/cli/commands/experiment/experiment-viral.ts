import { Command } from "commander";
import {
  describeSummary,
  summariseViralExperiment,
  type ViralExperiment,
} from "../../../experiments/viral/experiment.ts";
import { LAYOUT_NAMES, LAYOUTS, computeOptimum } from "../../../experiments/viral/layouts.ts";
import {
  CASES_PER_RUN,
  PAPER_RUNS,
  RECOMMENDED_RATES,
  type Trial,
  DEFAULT_GENERATIONS,
  createViralJobs,
} from "../../../experiments/viral/trials.ts";
import { formatEvidence, SIGNIFICANCE } from "../../../experiments/viral/verdict.ts";
import { formatCount } from "../../../formats/plural.ts";
import { createIntegerParser } from "../arguments.ts";
import { prepareExperimentOutput } from "./experiment-output.ts";
import { createForceOption } from "../../io/outputs.ts";
import { formatTable } from "../../io/table.ts";
import { runInParallel, type ParallelOptions, addParallelOptions } from "../../workers/workers.ts";

export function createViralExperimentCommand(): Command {
  const command = new Command("viral")
    .description(`test the viral paper's claims; each run adds ${CASES_PER_RUN} dynamic cases`)
    .option("--csv <FILE>", "write every trial")
    .addOption(createForceOption())
    .option(
      "--generations <N>",
      "the length of a run",
      createIntegerParser(1, 1_000_000),
      DEFAULT_GENERATIONS,
    );
  return addParallelOptions(command, PAPER_RUNS).action(runViral);
}

async function runViral(options: ParallelOptions & { generations: number }, command: Command): Promise<void> {
  const writeOutput = prepareExperimentOutput(command, "kind", "layout");
  const { runs, seed, generations } = options;
  const jobs = createViralJobs(runs, seed, generations);
  const trials = (await runInParallel<Trial[]>("viral-worker", jobs, options.threads, "batches")).flat();
  const result = summariseViralExperiment(trials);
  const settings = { experiment: "viral", runs, seed, generations } as const;
  writeOutput({ settings, result, rows: trials, text: formatReport(result) });
}

function formatReport(result: ViralExperiment): string {
  const layouts = LAYOUT_NAMES.map((layout) => {
    const rows = result.table.filter((row) => row.layout === layout);
    const optimum = computeOptimum(LAYOUTS[layout]).fitness.toFixed(3);
    const heading = `Layout “${layout}”: ${LAYOUTS[layout].length} hazards, optimum ${optimum}, ${formatCount(rows[0].runs, "run")}`;
    return `${heading}\n${formatTable(rows.map((row) => ({ variant: row.variant, rates: row.rates, ...describeSummary(row) })))}`;
  });
  const dynamic = result.dynamic.map((row) => ({
    variant: row.variant,
    by: row.kind,
    ...describeSummary(row),
  }));
  const claims = result.claims.map(
    (claim) => `${claim.verdict.padEnd(8)}${claim.claim}.\n${"".padEnd(8)}${formatEvidence(claim)}`,
  );
  return [
    "Mean ± standard deviation. Rates are crossover/mutation in percent. Generation and time run to a run's best route.",
    ...layouts,
    `After a new hazard: ${result.dynamic[0].runs} cases at ${RECOMMENDED_RATES}\n${formatTable(dynamic)}`,
    `The paper's claims, at p < ${SIGNIFICANCE}. “open” means that the data show neither side.\n${claims.join("\n")}`,
  ].join("\n\n");
}
