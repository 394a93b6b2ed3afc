import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import { type Command, Option } from "commander";
import { Tinypool } from "tinypool";
import { createIntegerParser } from "../commands/arguments.ts";
import { startProgress } from "../io/progress.ts";

export interface ParallelOptions {
  seed: number;
  runs: number;
  threads: number;
  json?: boolean;
}

export function createThreadsOption(): Option {
  return new Option("--threads <N>", "worker threads; the result is the same for any number")
    .argParser(createIntegerParser(1, 256))
    .default(availableParallelism());
}

export function addParallelOptions(command: Command, runs: number): Command {
  return command
    .option("--seed <S>", "names the runs' random streams", createIntegerParser(0), 1)
    .option("--runs <N>", "independent runs", createIntegerParser(1, 10_000), runs)
    .addOption(createThreadsOption())
    .option("--json", "print one JSON value");
}

/**
 * Runs each job on some thread, with a progress bar, and returns the results in order. A job with
 * `stepsPerJob` reports each step on the `port` that it is given.
 */
export async function runInParallel<Result>(
  worker: string,
  jobs: readonly object[],
  threads: number,
  unit: string,
  stepsPerJob?: number,
): Promise<Result[]> {
  const filename = new URL(`./${worker}.js`, import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: 1, maxThreads: Math.min(threads, jobs.length) });
  const bar = startProgress(jobs.length * (stepsPerJob ?? 1), unit);
  const runJob = (job: object): Promise<Result> => {
    if (!stepsPerJob) return pool.run(job).finally(() => bar.increment());
    const { port1, port2: port } = new MessageChannel();
    port1.on("message", () => bar.increment());
    return pool.run({ ...job, port }, { transferList: [port] as never }).finally(() => port1.close());
  };
  try {
    return await Promise.all(jobs.map(runJob));
  } finally {
    bar.update(bar.getTotal());
    bar.stop();
    await pool.destroy();
  }
}
