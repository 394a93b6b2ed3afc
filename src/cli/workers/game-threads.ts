// Playing games on worker threads. A user's bot may end its thread or print, which the experiments' pool does not allow for.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { escapeControlCharacters } from "../../formats/reading.ts";
import { isUserBot } from "../commands/game-options.ts";
import type { GameJob, GameReply } from "./sweep-worker.ts";

/**
 * Runs `jobs` in order on `threadCount` workers, and calls `onReply` as each ends or fails. Aborting `signal`
 * terminates the running games, and resolves the promise.
 */
export async function playOnThreads<Job extends GameJob>(
  jobs: readonly Job[],
  threadCount: number,
  signal: AbortSignal,
  onReply: (job: Job, reply: GameReply) => void,
): Promise<void> {
  const workers = new Set<Worker>();
  const terminateAll = (): void => workers.forEach((worker) => void worker.terminate());
  signal.addEventListener("abort", terminateAll);
  const pendingJobs = jobs.toReversed();
  const drainQueue = async (): Promise<void> => {
    let worker: Worker | null = null;
    for (let job; !signal.aborted && (job = pendingJobs.pop());) {
      workers.add((worker ??= startWorker()));
      const reply = await requestReply(job, worker);
      if (signal.aborted) return;
      // A bot's module may keep state, and `simulate` loads it afresh for each game.
      if (reply.error || isUserBot(job.options.bot)) {
        workers.delete(worker);
        void worker.terminate();
        worker = null;
      }
      onReply(job, reply);
    }
  };
  try {
    await Promise.all(Array.from({ length: threadCount }, drainQueue));
  } finally {
    pendingJobs.length = 0;
    signal.removeEventListener("abort", terminateAll);
    terminateAll();
  }
}

function startWorker(): Worker {
  const worker = new Worker(new URL("./sweep-worker.js", import.meta.url), { stdout: true, stderr: true });
  // Standard output is kept for the results. `pipe` would stall the worker once standard error is closed.
  for (const stream of [worker.stdout, worker.stderr])
    stream.on("data", (chunk) => process.stderr.write(chunk));
  // A bot's timer may throw after its game has been reported, when it no longer matters.
  return worker.on("error", () => {});
}

async function requestReply({ level, options }: GameJob, worker: Worker): Promise<GameReply> {
  const abortController = new AbortController();
  worker.postMessage({ level, options });
  try {
    return await Promise.race([
      once(worker, "message", abortController).then(([reply]) => reply),
      once(worker, "exit", abortController).then(([code]) => ({
        error: escapeControlCharacters(`${options.bot ?? "the game"}: it exited early, with code ${code}`),
      })),
    ]);
  } catch (error) {
    return { error: escapeControlCharacters(String(error)) };
  } finally {
    abortController.abort();
  }
}
