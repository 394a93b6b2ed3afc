// Runs a user's bot on frozen copies of the game state, and reports its errors as `UserError`.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { type BotFactory, type BotName, BOTS } from "../../bots/bots.ts";
import type { BotGame } from "../../bots/game.ts";
import { FormatError, escapeControlCharacters } from "../../formats/reading.ts";
import { parseCommand } from "../../formats/saves/replay-file.ts";
import { formatValue } from "../../planners/core/arguments.ts";
import type { Command } from "../../sim/commands.ts";
import { UserError, withFileName } from "../io/files.ts";

/** Far above what a turn needs: a bot that exceeds it is retrying a refused command in a loop. */
const MAX_COMMANDS_IN_TURN = 100_000;

export function assertBotFile(name: string): void {
  if (!withFileName(name, () => statSync(name, { throwIfNoEntry: false }))?.isFile())
    throw new UserError(`${name}: no such file; the shipped bots are ${Object.keys(BOTS).join(", ")}`);
}

/** A shipped bot by its name, or else the module at that path. */
export async function loadBot(name: string = "idle"): Promise<BotName | BotFactory> {
  if (Object.hasOwn(BOTS, name)) return name as BotName;
  assertBotFile(name);
  const url = pathToFileURL(resolve(name)).href;
  const createBotError = (when: string, error: unknown): UserError =>
    new UserError(
      escapeControlCharacters(`${name}${findLineSuffix(error, url)}: ${when}: ${describeError(error)}`),
    );
  const { default: createBot } = await import(url).catch((error: unknown) => {
    throw createBotError("the bot could not be loaded", error);
  });
  if (typeof createBot !== "function")
    throw new UserError(
      `${name}: its default export must be a function, such as createBot(game), not ${formatValue(createBot)}`,
    );

  return (game) => {
    const guarded = new GuardedGame(game);
    const callBot = (callback: () => unknown): unknown => {
      guarded.beginTurn();
      try {
        const result = callback();
        if (!(result instanceof Promise)) return result;
        result.catch(() => {});
        throw new FormatError("it returned a promise, but the game cannot wait; leave out async");
      } catch (error) {
        throw createBotError(`the bot failed at tick ${game.world.tick}`, error);
      }
    };
    const takeTurn = callBot(() => createBot(guarded));
    if (typeof takeTurn !== "function")
      throw new UserError(
        `${name}: its default export must return the function that takes the bot's turn, not ${formatValue(takeTurn)}`,
      );
    return () => void callBot(() => takeTurn());
  };
}

class GuardedGame implements BotGame {
  readonly #game: BotGame;
  readonly level: BotGame["level"];
  /** Cached snapshot of the world. Set to null when the game may have changed, and rebuilt on the next read. */
  #copy: BotGame["world"] | null = null;
  #commandCount = 0;
  /** One object for the whole game, so that `const { world } = game` stays up to date. */
  readonly world: BotGame["world"];

  constructor(game: BotGame) {
    this.#game = game;
    this.level = createFrozenCopy(game.level);
    const getSnapshot = (): BotGame["world"] => (this.#copy ??= createFrozenCopy(game.world));
    this.world = new Proxy({} as BotGame["world"], {
      get: (_, key) => Reflect.get(getSnapshot(), key),
      has: (_, key) => key in getSnapshot(),
      ownKeys: () => Reflect.ownKeys(getSnapshot()),
      getOwnPropertyDescriptor: (_, key) =>
        key in getSnapshot()
          ? { value: Reflect.get(getSnapshot(), key), enumerable: true, configurable: true }
          : undefined,
      set: (_, key) => {
        throw new FormatError(`world.${String(key)} is read only; change the game with game.issue`);
      },
    });
  }

  beginTurn(): void {
    this.#copy = null;
    this.#commandCount = 0;
  }

  readonly issue: BotGame["issue"] = (command) => {
    if (++this.#commandCount > MAX_COMMANDS_IN_TURN)
      throw new FormatError(`it gave over ${MAX_COMMANDS_IN_TURN} commands in one turn`);
    const refusal = this.#game.issue(validateCommand(command));
    if (!refusal) this.#copy = null;
    return refusal;
  };

  readonly routeOf: BotGame["routeOf"] = (creep) => {
    if (typeof creep?.id !== "number")
      throw new FormatError(`routeOf takes one of game.world.creeps, not ${formatValue(creep)}`);
    return structuredClone(this.#game.routeOf(creep));
  };
}

function validateCommand(command: unknown): Command {
  try {
    return parseCommand(command);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new FormatError(
      `${inspect(command, { breakLength: Infinity })} is not a command: ${error.message}`,
    );
  }
}

function createFrozenCopy<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data), (_, value) => Object.freeze(value));
}

function describeError(error: unknown): string {
  if (error instanceof FormatError) return error.message;
  return error instanceof Error
    ? `${error.name}: ${error.message}`
    : inspect(error, { breakLength: Infinity });
}

/** ":12" if the error's stack passes through line 12 of the bot's file. */
function findLineSuffix(error: unknown, url: string): string {
  const [, after = ""] = (error instanceof Error && error.stack?.split(url)) || [];
  return /^:\d+/.exec(after)?.[0] ?? "";
}
