import { proxy, type Remote, wrap } from "comlink";
import type { Jobs as EditorJobs } from "./editor/worker.ts";
import type { Jobs as MigrationJobs } from "./hud/replay/worker.ts";
import type { Jobs as LabJobs } from "./lab/worker.ts";
import type { Jobs as CompareJobs } from "./profiler/compare/worker.ts";

interface WorkerJobs {
  editor: EditorJobs;
  migration: MigrationJobs;
  lab: LabJobs;
  compare: CompareJobs;
}

// Vite bundles a worker only if its URL is a literal inside `new Worker`.
const WORKER_FACTORIES: Record<keyof WorkerJobs, () => Worker> = {
  editor: () => new Worker(new URL("./editor/worker.ts", import.meta.url), { type: "module" }),
  migration: () => new Worker(new URL("./hud/replay/worker.ts", import.meta.url), { type: "module" }),
  lab: () => new Worker(new URL("./lab/worker.ts", import.meta.url), { type: "module" }),
  compare: () => new Worker(new URL("./profiler/compare/worker.ts", import.meta.url), { type: "module" }),
};

export type RemoteWorker<Name extends keyof WorkerJobs> = Remote<WorkerJobs[Name]>;

/** Wraps a progress callback for a worker. Its calls use their own channel, so any that outlast the task are dropped. */
type ProxyCallback = <Value>(callback: (value: Value) => void) => (value: Value) => void;

/**
 * Runs `task` with a new worker, which is terminated when the task ends. The returned function terminates it at once,
 * and any call that `task` is awaiting then never resolves.
 */
export function runInWorker<Name extends keyof WorkerJobs>(
  name: Name,
  task: (worker: RemoteWorker<Name>, proxyCallback: ProxyCallback) => Promise<void>,
  onFailure: (message: string) => void,
): () => void {
  const worker = WORKER_FACTORIES[name]();
  let isRunning = true;
  const stop = (): void => {
    isRunning = false;
    worker.terminate();
  };
  const fail = ({ message }: { message: string }): void => {
    if (isRunning) onFailure(message || "a worker could not be loaded");
    stop();
  };
  worker.addEventListener("error", fail);
  const proxyCallback: ProxyCallback = (callback) => proxy((value) => void (isRunning && callback(value)));
  task(wrap<WorkerJobs[Name]>(worker), proxyCallback).then(stop, fail);
  return stop;
}
