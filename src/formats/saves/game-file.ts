import * as z from "zod";
import type { World } from "../../sim/world/world.ts";
import { assertFormat, FormatError, validate, createVersionSchema, withFieldPath } from "../reading.ts";
import { fromStoredWorld, storedWorldSchema, toStoredWorld } from "./checkpoints.ts";
import { difficultySchema, levelIdSchema } from "./progress-file.ts";
import { parseReplay, type Replay, toStoredReplay } from "./replay-file.ts";
import { validateWorld } from "./world-schema.ts";

export const GAME_FORMAT = "siegestrain-game";

const MAX_DATE_MS = 8.64e15;
const originSchema = z.strictObject({ id: levelIdSchema, difficulty: difficultySchema });

/** The shipped level and difficulty that a game was started from. A win's stars are credited to them. */
export type Origin = z.output<typeof originSchema>;

/**
 * A game in progress. The world is enough to play on; the replay lets the player still rewind and record from
 * the start.
 */
export interface SavedGame {
  readonly format: typeof GAME_FORMAT;
  readonly version: 2;
  /** Null for a game that was taken over from a replay, or whose ships have a genome of their own. */
  readonly origin: Origin | null;
  /** Unix time. */
  readonly savedAtMs: number;
  readonly replay: Replay;
  readonly world: World;
  /** In a lost game, the creep that took the last life. */
  readonly fatalCreepId?: number;
}

const gameSchema = z.strictObject({
  format: z.literal(GAME_FORMAT),
  version: createVersionSchema(1, 2),
  origin: originSchema.nullable(),
  savedAtMs: z.int().min(0).max(MAX_DATE_MS),
  replay: z.looseObject({}),
  ...storedWorldSchema.shape,
  fatalCreepId: z.int().min(0).optional(),
});

export function parseGame(data: unknown): SavedGame {
  assertFormat(data, GAME_FORMAT, "a saved game");
  const { omitted, ...file } = validate(gameSchema, data);
  const replay = withFieldPath("replay", () => parseReplay(file.replay));
  if (file.world.tick !== replay.ticks)
    throw new FormatError(`is ${file.world.tick}, but the replay ends at tick ${replay.ticks}`, [
      "world",
      "tick",
    ]);
  if (file.world.seed !== replay.seed)
    throw new FormatError(`is ${file.world.seed}, but the replay's seed is ${replay.seed}`, [
      "world",
      "seed",
    ]);
  const world = fromStoredWorld({ world: file.world, omitted }, replay.checkpoints.at(-1), []);
  validateWorld(world, replay.level, ["world"]);
  return { ...file, version: 2, replay, world };
}

/** The game as its file's JSON. */
export function toStoredGame(game: SavedGame): object {
  return {
    ...game,
    replay: toStoredReplay(game.replay),
    ...toStoredWorld(game.world, game.replay.checkpoints.at(-1)),
  };
}
