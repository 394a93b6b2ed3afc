// Runs one command line after another in a thread that keeps the built program loaded, and reports each as a process would.
import { workerData } from "node:worker_threads";
import { runProgram } from "../../dist/node/cli/program.js";

const { port, finishedCount } = workerData;
const EXITED = Symbol("exited");

process.exit = (code) => {
  process.exitCode = code;
  throw EXITED;
};

port.on("message", async (args) => {
  const output = { stdout: "", stderr: "" };
  for (const stream of Object.keys(output))
    process[stream].write = (text) => Boolean((output[stream] += text));
  process.exitCode = 0;
  let crash;
  await runProgram(args).catch((error) => error === EXITED || (crash = error));
  port.postMessage({ ...output, status: process.exitCode, crash });
  Atomics.store(finishedCount, 0, 1);
  Atomics.notify(finishedCount, 0);
});
