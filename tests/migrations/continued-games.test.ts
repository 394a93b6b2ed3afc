import { expect, test } from "vitest";
import { parseGame, toStoredGame } from "../../src/formats/saves/game-file.ts";
import { parseReplay } from "../../src/formats/saves/replay-file.ts";
import { Match } from "../../src/match/loop/match.ts";
import { migrateReplay } from "../../src/match/replay/migrate-replay.ts";
import { ReplayMatch } from "../../src/match/replay/replay-match.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { GameAutosave } from "../../src/ui/storage/game-autosave.ts";
import { readCorpusFile } from "../fixtures/corpus.ts";
import { readJson } from "../fixtures/games.ts";
import { playToEnd } from "../fixtures/replays.ts";
import { createFakeBrowser } from "../ui/storage/fake-browser.ts";

const FILE_NAME = "game-ships-resumed-twice.json";

function advanceMatch(match, tickCount = 120) {
  for (let tick = 0; tick < tickCount; tick++) match.tick();
  return match;
}

function saveAndReload(match, game) {
  const text = JSON.stringify(toStoredGame({ ...game, replay: match.toReplay(), world: match.world }));
  return parseGame(JSON.parse(text));
}

test("a continued version 1 game needs no migration to play on, rewind and save, and its whole replay survives", () => {
  const game = parseGame(readCorpusFile(FILE_NAME));
  const { checkpoints } = game.replay;
  expect(checkpoints.length).toBeGreaterThan(1);
  for (const { world, command } of [{ world: game.world, command: undefined }, ...checkpoints]) {
    const saved = saveAndReload(advanceMatch(Match.resume(game.replay, world, command)), game);
    expect(saved.replay.unmigrated).toMatchObject({ ticks: world.tick, hash: hashWorld(world) });
    expect(saved.replay.checkpoints).toEqual(
      checkpoints.filter((checkpoint) => !(checkpoint.command >= command)),
    );
    expect(playToEnd(saved.replay)).toEqual(saved.world);
  }
});

test("a migration that ends while the player plays on completes the game's replay", async () => {
  const game = parseGame(readCorpusFile(FILE_NAME));
  const match = advanceMatch(Match.resume(game.replay, game.world), 30);
  const progress = [];
  const migration = await migrateReplay(match.toReplay(), (tickCount) => progress.push(tickCount));
  advanceMatch(match).recorder.completeMigration(migration.replay, 0);
  const { replay, world } = saveAndReload(match, game);
  expect([migration.isVerified, progress[0], progress.at(-1)]).toEqual([true, 1, game.world.tick]);
  expect(new ReplayMatch(replay).playToEnd().world).toEqual(world);
});

test("the stored version 1 game is kept if its replacement cannot be stored", () => {
  const key = "siegestrain.game.old";
  const text = JSON.stringify(readCorpusFile(FILE_NAME));
  const { openTab, storage } = createFakeBrowser();
  storage.setItem(key, text);
  const store = openTab();
  const [entry] = store.listGames();
  const match = advanceMatch(Match.resume(entry.game.replay, entry.game.world));
  const autosave = new GameAutosave(store, null, entry);
  storage.isFull = true;
  autosave.save(match);
  expect(storage.getItem(key)).toBe(text);
  storage.isFull = false;
  autosave.save(advanceMatch(match, 1));
  expect(JSON.parse(storage.getItem(key)).version).toBe(2);
});

test("a version 1 replay that has been edited is not verified, and its playback reports the difference", async () => {
  const file = readJson("tests/samples/replay-v1.json");
  file.commands.splice(
    file.commands.findLastIndex(({ type }) => type === "build"),
    1,
    { ...file.commands.findLast(({ type }) => type === "build"), tower: "wall" },
  );
  const { replay, isVerified } = await migrateReplay(parseReplay(file));
  expect([isVerified, new ReplayMatch(replay).playToEnd().hasDiverged]).toEqual([false, true]);
});

test.each(["game-v2", "game-v2-continued-from-v1"])(
  "the sample %s parses without loss, and replays to its world",
  (name) => {
    const file = readJson(`tests/samples/${name}.json`);
    const game = parseGame(structuredClone(file));
    expect(toStoredGame(game)).toEqual(file);
    expect(playToEnd(game.replay)).toEqual(file.world);
  },
);
