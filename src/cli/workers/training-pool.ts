import type { Command } from "commander";
import {
  PAPER_GENERATIONS,
  PAPER_POPULATION,
  type Trained,
  type Training,
  type TrainingRun,
} from "../../experiments/sea/trainer.ts";
import { createIntegerParser } from "../commands/arguments.ts";
import { runInParallel, type ParallelOptions, addParallelOptions } from "./workers.ts";

export interface RunOptions extends ParallelOptions {
  population: number;
  generations: number;
}

export function addRunOptions(command: Command, runs: number): Command {
  return addParallelOptions(command, runs)
    .option("--population <N>", "genomes in a run", createIntegerParser(2, 10_000), PAPER_POPULATION)
    .option("--generations <N>", "the length of a run", createIntegerParser(1, 10_000), PAPER_GENERATIONS);
}

/** Each run has one thread and its own random stream, so the number of threads changes nothing. */
export function trainInParallel(training: Training, options: RunOptions): Promise<TrainingRun[]> {
  return runInParallel(
    "training-worker",
    createJobs(training, options),
    options.threads,
    "generations",
    training.generations,
  );
}

/** The same for runs of the fitter, which have no generations. */
export function fitInParallel(training: Training, options: RunOptions): Promise<Trained[]> {
  return runInParallel("fitting-worker", createJobs(training, options), options.threads, "runs");
}

function createJobs(training: Training, { seed, runs }: RunOptions): object[] {
  return Array.from({ length: runs }, (_, index) => ({ training, seed: `${seed} ${index}` }));
}
