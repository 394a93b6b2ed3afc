import { useEffect, useState } from "preact/hooks";
import {
  type ExperimentName,
  type ExperimentResult,
  RESULT_FORMAT,
  type ResultFile,
} from "../../experiments/result-file.ts";
import { FileStore } from "../storage/file-store.ts";
import { ResultStore } from "./result-store.ts";
import { type Run, useRun } from "./run-bar.tsx";
import type { PoolWorker } from "./worker-pool.ts";
import type { Summaries } from "./worker.ts";
import { runInWorker } from "../workers.ts";

export interface ShownResult<Name extends ExperimentName> {
  readonly file: ExperimentResult<Name>;
  readonly summary: Summaries[Name];
}

interface ExperimentPlan<Name extends ExperimentName, Job, Output> {
  readonly jobs: readonly Job[];
  readonly stepsPerJob: number;
  /** Calls `step` `stepsPerJob` times. */
  runJob(poolWorker: PoolWorker, job: Job, step: () => void): Promise<Output>;
  /** Builds the result from the `outputs` of the first jobs. Null skips this update. */
  collectOutputs(outputs: Output[]): Pick<ExperimentResult<Name>, "settings" | "outputs"> | null;
}

export interface Experiment<Name extends ExperimentName> {
  readonly run: Run;
  /** The stored results, the latest first. */
  readonly results: readonly ResultFile[];
  readonly shown: ShownResult<Name> | null;
  readonly warning: string | null;
  selectResult(startedAtMs: number): void;
  start<Job, Output>(plan: ExperimentPlan<Name, Job, Output>): void;
}

/** Runs an experiment, stores each partial or finished result, and shows the latest or a selected one. */
export function useExperiment<Name extends ExperimentName>(experiment: Name): Experiment<Name> {
  const [store] = useState(() => new ResultStore(new FileStore(), experiment));
  const [selectedStartMs, selectResult] = useState<number | null>(null);
  const [shown, setShown] = useState<ShownResult<Name> | null>(null);
  const [summaryError, setSummaryError] = useState<string | null>(null);
  const run = useRun();
  const showResult = async (file: ResultFile, poolWorker: PoolWorker): Promise<void> => {
    setShown({ file, summary: await poolWorker.summarizeResult(file) } as ShownResult<Name>);
    setSummaryError(null);
  };

  const [isLoaded, setLoaded] = useState(false);
  useEffect(() => void store.load().then(() => setLoaded(true)), []);
  // A run that was cancelled before its first output has no result, so the previous one is shown again.
  const { results } = store;
  const selected = results.find(({ startedAtMs }) => startedAtMs === selectedStartMs) ?? results[0];
  const isIdle = isLoaded && run.state !== "running";
  useEffect(() => {
    if (!isIdle || !selected || selected === shown?.file) return;
    return runInWorker(
      "lab",
      (worker) => showResult(selected, worker),
      (message) => setSummaryError(`That result cannot be shown: ${message}.`),
    );
  }, [selected, isIdle]);

  return {
    run,
    results,
    shown,
    warning: summaryError ?? store.warning,
    selectResult,
    start({ jobs, stepsPerJob, runJob, collectOutputs }) {
      const header = { format: RESULT_FORMAT, version: 1, experiment, startedAtMs: Date.now() };
      selectResult(header.startedAtMs);
      setShown(null);
      run.start(jobs, stepsPerJob, (step) => ({
        runJob: (poolWorker, job) => runJob(poolWorker, job, step),
        async report(outputs, poolWorker) {
          const content = collectOutputs(outputs);
          if (!content) return;
          const file = { ...header, isFinished: outputs.length === jobs.length, ...content } as ResultFile;
          await store.save(file);
          await showResult(file, poolWorker);
        },
      }));
    },
  };
}
