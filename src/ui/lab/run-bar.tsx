import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Glyph } from "../icons.tsx";
import { type PoolTasks, runInPool } from "./worker-pool.ts";

interface Progress {
  readonly state: "idle" | "running" | "done" | "cancelled" | "failed";
  readonly completedSteps: number;
  readonly totalSteps: number;
  readonly seconds: number;
  readonly error?: string;
}

export interface Run extends Progress {
  /** `createTasks` receives a callback to call once for each step of each job. */
  start<Job, Result>(
    jobs: readonly Job[],
    stepsPerJob: number,
    createTasks: (step: () => void) => PoolTasks<Job, Result>,
  ): void;
  cancel(): void;
}

/** Runs a batch of jobs in web workers, and tracks its progress. */
export function useRun(): Run {
  const [progress, setProgress] = useState<Progress>({
    state: "idle",
    completedSteps: 0,
    totalSteps: 1,
    seconds: 0,
  });
  const abortController = useRef<AbortController | null>(null);
  return {
    ...progress,
    cancel: () => abortController.current?.abort(),
    start(jobs, stepsPerJob, createTasks) {
      const totalSteps = jobs.length * stepsPerJob;
      const { signal } = (abortController.current = new AbortController());
      const startMs = performance.now();
      let [completedSteps, isOver] = [0, false];
      const publishProgress = (state: Progress["state"], error?: string): void => {
        // Step messages use a separate channel, so one can arrive after the run has ended.
        if (!isOver)
          setProgress({
            state,
            completedSteps,
            totalSteps,
            seconds: (performance.now() - startMs) / 1000,
            error,
          });
        isOver ||= state !== "running";
      };
      const reportStep = (): void => {
        completedSteps++;
        publishProgress("running");
      };
      publishProgress("running");
      runInPool(jobs, createTasks(reportStep), signal).then(
        () => publishProgress("done"),
        (error: Error) => publishProgress(signal.aborted ? "cancelled" : "failed", error.message),
      );
    },
  };
}

function describeProgress(
  { state, completedSteps, totalSteps, seconds, error }: Progress,
  unit: string,
): string {
  const remainingSeconds = Math.ceil((seconds * (totalSteps - completedSteps)) / completedSteps);
  const remainingText =
    remainingSeconds > 120 ? `${Math.round(remainingSeconds / 60)} min` : `${remainingSeconds} s`;
  return {
    idle: "",
    running: `${completedSteps} of ${totalSteps} ${unit}${completedSteps > 0 && seconds > 1 ? `, about ${remainingText} left` : ""}`,
    done: `Done in ${seconds.toFixed(1)} s`,
    cancelled: `Cancelled after ${completedSteps} of ${totalSteps} ${unit}`,
    failed: `Stopped by a fault: ${error}`,
  }[state];
}

interface RunBarProps {
  run: Run;
  /** The plural noun for a step. */
  unit: string;
  verb?: string;
  /** Null while there is nothing to start. */
  onStart: (() => void) | null;
  /** The settings. */
  children: ComponentChildren;
}

export function RunBar({ run, unit, verb = "Run", onStart, children }: RunBarProps): VNode {
  const isRunning = run.state === "running";
  const handleSubmit = (event: Event): void => {
    event.preventDefault();
    if (!isRunning) onStart?.();
  };
  return (
    <form class="controls" onSubmit={handleSubmit}>
      <fieldset disabled={isRunning}>{children}</fieldset>
      <div class="tools">
        <button class="primary" disabled={isRunning || !onStart}>
          <Glyph name="play" /> {verb}
        </button>
        <button type="button" disabled={!isRunning} onClick={run.cancel}>
          Cancel
        </button>
      </div>
      <div class="progress">
        <span role="status" aria-busy={isRunning}>
          {describeProgress(run, unit)}
        </span>
        {isRunning && <progress aria-label="Progress" value={run.completedSteps} max={run.totalSteps} />}
      </div>
    </form>
  );
}
