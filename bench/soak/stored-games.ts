// A game goes through the text of its files, so that a field that a reader forgets or refuses is noticed.
import assert from "node:assert/strict";
import { parseJson } from "../../src/formats/reading.ts";
import { GAME_FORMAT, parseGame, type SavedGame, toStoredGame } from "../../src/formats/saves/game-file.ts";
import { encodeReplay, parseReplay } from "../../src/formats/saves/replay-file.ts";
import type { Match } from "../../src/match/loop/match.ts";
import { ReplayMatch } from "../../src/match/replay/replay-match.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import type { SoakRandom } from "./soak-random.ts";

export function encodeSave(match: Match): string {
  const header = { format: GAME_FORMAT, version: 2, origin: null, savedAtMs: 0 };
  return JSON.stringify(toStoredGame({ ...header, replay: match.toReplay(), world: match.world }));
}

export function readSave(text: string): SavedGame {
  const save = parseGame(parseJson(text));
  assert(hashWorld(save.world) === save.replay.hash, "the save came back with another hash");
  return save;
}

/** Plays the game's replay by its decisions, with no planner, from the beginning, and now and then from a checkpoint too. */
export function checkReplay(match: Match, random: SoakRandom): void {
  const replay = parseReplay(parseJson(encodeReplay(match.toReplay())));
  for (const checkpoint of [undefined, ...replay.checkpoints.filter(() => random.nextBoolean(0.1))]) {
    const playback = new ReplayMatch(replay, checkpoint).playToEnd();
    const from = `the replay from tick ${checkpoint?.world.tick ?? 0}`;
    assert(hashWorld(playback.world) === hashWorld(match.world), `${from} ends at another hash`);
    assert(!playback.hasDiverged, `${from} refuses a command, or misses a checkpoint's hash`);
  }
}
