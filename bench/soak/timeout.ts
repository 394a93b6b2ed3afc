import { runInNewContext } from "node:vm";

/** A game or a file takes a fraction of a second, so one that takes this long has hung. */
const TIMEOUT_MS = 60_000;

/** Unlike a timer, this also interrupts synchronous code. */
export function runWithTimeout(task: () => void): void {
  runInNewContext("task()", { task }, { timeout: TIMEOUT_MS });
}
