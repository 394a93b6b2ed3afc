import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Command } from "commander";
import sirv from "sirv";
import { createIntegerParser } from "./arguments.ts";
import { PACKAGE_ROOT, getSystemErrorMessage, UserError } from "../io/files.ts";
import { printOutput } from "../io/terminal.ts";

const SITE_DIRECTORY = join(PACKAGE_ROOT, "dist", "site");
const HOST = "127.0.0.1";
const DEFAULT_PORT = 4270;
const PROBE_TIMEOUT_MS = 3000;

export function createPlayCommand(): Command {
  return new Command("play")
    .description("serve the game on this computer and print its address")
    .option(
      "--port <N>",
      "saves belong to the port; 0 takes any free one",
      createIntegerParser(0, 65535),
      DEFAULT_PORT,
    )
    .option("--json", "print the address as JSON")
    .allowExcessArguments()
    .action(runPlay);
}

async function runPlay({ port, json }: { port: number; json?: boolean }, command: Command): Promise<void> {
  // As the default command, this one also receives every misspelt command.
  if (command.args.length > 0) throw new UserError(`unknown command "${command.args[0]}"; see --help`);
  const server = createSiteServer().listen(port, HOST);
  try {
    await once(server, "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE")
      throw new UserError(`port ${port}: ${getSystemErrorMessage(error)}`);
    // Browser storage is scoped to the origin, so another port would hide the player's saves.
    if (!(await isServingGame(port)))
      throw new UserError(
        `port ${port}: already in use by another program. Stop that program, or choose a port with --port N; the browser keeps separate saves for each port`,
      );
  }
  const url = formatUrl(server.listening ? (server.address() as AddressInfo).port : port);
  if (json) printOutput(JSON.stringify({ url }));
  else if (server.listening) printOutput(`Siegestrain is at ${url} (Ctrl+C stops it)`);
  else printOutput(`Siegestrain is already running at ${url}`);
}

function formatUrl(port: number): string {
  return `http://${HOST}:${port}/`;
}

async function isServingGame(port: number): Promise<boolean> {
  try {
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const response = await fetch(formatUrl(port), { redirect: "error", signal });
    return (await response.text()).includes("<title>Siegestrain</title>");
  } catch {
    return false;
  }
}

function createSiteServer(): Server {
  if (!existsSync(join(SITE_DIRECTORY, "index.html")))
    throw new UserError("the game is not built; run `npm run build`");
  const files = sirv(SITE_DIRECTORY, {
    // Looks for each file when it is asked for, so a rebuild needs no restart.
    dev: true,
    // Cross-origin isolation sharpens the browser's timer, and so the budget panel.
    setHeaders(response) {
      response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    },
  });
  return createServer(files);
}
