import { type RemoteWorker, runInWorker } from "../workers.ts";

const MAX_WORKERS = 8;

export type PoolWorker = RemoteWorker<"lab">;

/** What a pool of workers does for each job, and what it does with the results. */
export interface PoolTasks<Job, Result> {
  runJob(poolWorker: PoolWorker, job: Job): Promise<Result>;
  /**
   * Called with the results so far, and awaited. The results are always those of the first jobs, in order, so the
   * number of workers changes no figure, and quick jobs are not over-represented in a partial result.
   */
  report(results: Result[], poolWorker: PoolWorker): void | Promise<void>;
}

/** Distributes `jobs` among new workers. Aborting `signal` terminates them mid-job and rejects the promise. */
export async function runInPool<Job, Result>(
  jobs: readonly Job[],
  tasks: PoolTasks<Job, Result>,
  signal: AbortSignal,
): Promise<void> {
  const workerCount = Math.min(jobs.length, MAX_WORKERS, navigator.hardwareConcurrency || 2);
  const results: Result[] = [];
  let [nextJobIndex, readyCount, reportedCount, isReporting] = [0, 0, 0, false];

  const runJobs = async (poolWorker: PoolWorker): Promise<void> => {
    while (nextJobIndex < jobs.length) {
      const index = nextJobIndex++;
      results[index] = await tasks.runJob(poolWorker, jobs[index]);
      while (readyCount in results) readyCount++;
      // Reports are serialized, or an older one could complete after a newer one.
      if (isReporting) continue;
      isReporting = true;
      while (reportedCount < readyCount)
        await tasks.report(results.slice(0, (reportedCount = readyCount)), poolWorker);
      isReporting = false;
    }
  };
  const stopCallbacks: (() => void)[] = [];
  const runWorker = (): Promise<void> =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const onFailure = (message: string): void => reject(new Error(message));
      stopCallbacks.push(runInWorker("lab", (worker) => runJobs(worker).then(resolve), onFailure));
    });
  try {
    await Promise.all(Array.from({ length: workerCount }, runWorker));
  } finally {
    for (const stop of stopCallbacks) stop();
  }
}
