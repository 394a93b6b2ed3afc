import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseReplay } from "../../../src/formats/saves/replay-file.ts";
import { FileStore } from "../../../src/ui/storage/file-store.ts";
import { MAX_REPLAY_COUNT, MAX_TOTAL_LENGTH, ReplayStore } from "../../../src/ui/storage/replay-store.ts";
import { migrateIfNeeded } from "../../fixtures/replays.ts";
import { createFileDatabase } from "./fake-browser.ts";

const TEXT = readFileSync("tests/samples/replay-v1.json", "utf8");
const REPLAY = parseReplay(JSON.parse(TEXT));

test("a replay is stored as its original text, and loads after a reload", async () => {
  const { files, openFileStore } = createFileDatabase();
  const { key, isStored } = new ReplayStore(openFileStore()).add(TEXT);
  expect(await isStored).toBe(true);
  expect([...files.values()]).toEqual([TEXT]);
  expect(await new ReplayStore(openFileStore()).load(key)).toEqual(REPLAY);
});

test("a migrated replay replaces the original under the same key", async () => {
  const { files, openFileStore } = createFileDatabase();
  const store = new ReplayStore(openFileStore());
  const { key } = store.add(TEXT);
  const migrated = migrateIfNeeded(REPLAY);
  await store.replace(key, migrated);
  expect([...files.keys()]).toEqual([key]);
  expect(await new ReplayStore(openFileStore()).load(key)).toEqual(migrated);
});

test("the oldest replay is evicted past MAX_REPLAY_COUNT, and other files are not", async () => {
  const { files, openFileStore } = createFileDatabase();
  files.set("result.viral.1", "{}");
  const store = new ReplayStore(openFileStore());
  const added = Array.from({ length: MAX_REPLAY_COUNT + 1 }, () => store.add(TEXT));
  await Promise.all(added.map(({ isStored }) => isStored));
  expect([...files.keys()]).toEqual(["result.viral.1", ...added.slice(1).map(({ key }) => key)]);
  await expect(store.load(added[0].key)).rejects.toThrow("open its file again");
});

test("the oldest replay is evicted past MAX_TOTAL_LENGTH", async () => {
  const { files, openFileStore } = createFileDatabase();
  const oldKeys = [1, 2].map((timeMs) => `replay.${timeMs}.${MAX_TOTAL_LENGTH / 2}`);
  for (const key of oldKeys) files.set(key, "");
  const { key, isStored } = new ReplayStore(openFileStore()).add(TEXT);
  await isStored;
  expect([...files.keys()]).toEqual([oldKeys[1], key]);
});

test("without IndexedDB, a replay is reported as not stored, and loads from memory", async () => {
  const store = new ReplayStore(new FileStore());
  const { key, isStored } = store.add(TEXT);
  expect(await isStored).toBe(false);
  expect(await store.load(key)).toEqual(REPLAY);
});
