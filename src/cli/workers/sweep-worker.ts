import { once } from "node:events";
import { parentPort } from "node:worker_threads";
import type { GameResult } from "../../experiments/sweep/sweep.ts";
import type { Level } from "../../sim/world/level.ts";
import { UserError } from "../io/files.ts";
import type { GameOptions } from "../commands/game-options.ts";
import { playGame, getGameResult } from "../commands/headless-game.ts";
import { loadBot } from "../commands/user-bot.ts";

export interface GameJob {
  /** Without a level, the bot is only loaded. */
  readonly level?: Level;
  readonly options: GameOptions;
}

export interface GameReply {
  readonly result?: GameResult;
  readonly error?: string;
}

async function runGameJob({ level, options }: GameJob): Promise<GameReply> {
  try {
    const player = await loadBot(options.bot);
    return { result: level && getGameResult(playGame(level, options, player)) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { error: error.message };
  }
}

for (;;) {
  const [job] = await once(parentPort!, "message");
  const reply = await runGameJob(job);
  // Flush the bot's output first: the thread may be terminated as soon as it replies.
  for (const stream of [process.stdout, process.stderr])
    await new Promise((resolve) => stream.write("", resolve));
  parentPort!.postMessage(reply);
}
