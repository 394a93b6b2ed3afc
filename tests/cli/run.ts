import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

export const ROOT = join(import.meta.dirname, "../../");
export const PROGRAM = `${ROOT}dist/node/cli/main.js`;
const TIMEOUT_MS = 300_000;

/** Runs the built command in a process of its own, as a user would. */
export function runCliProcess(...args) {
  return spawnSync(process.execPath, [PROGRAM, ...args.map(String)], {
    cwd: ROOT,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
}

function startThread() {
  const { port1, port2 } = new MessageChannel();
  const finishedCount = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { port: port2, finishedCount }, transferList: [port2], execArgv: [] };
  new Worker(new URL("./command-thread.js", import.meta.url), options).unref();
  return { port: port1, finishedCount };
}
let thread;

/** Like `runCliProcess`, but in a shared thread, since loading the program takes longer than most commands do. */
export function runCli(...args) {
  const { port, finishedCount } = (thread ??= startThread());
  Atomics.store(finishedCount, 0, 0);
  port.postMessage(args.map(String));
  if (Atomics.wait(finishedCount, 0, 0, TIMEOUT_MS) === "timed-out")
    throw new Error(`${args.join(" ")} hangs`);
  const { crash, ...result } = receiveMessageOnPort(port).message;
  if (crash) throw crash;
  return result;
}

export function runCliJson(...args) {
  const { stdout, stderr, status } = runCli(...args, "--json");
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
