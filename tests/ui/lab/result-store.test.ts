import { expect, test } from "vitest";
import { summariseHeightsExperiment } from "../../../src/experiments/heights/experiment.ts";
import { parseResult } from "../../../src/experiments/result-file.ts";
import { MAX_RESULT_COUNT, ResultStore } from "../../../src/ui/lab/result-store.ts";
import { readJson } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError } from "../../fixtures/format-errors.ts";
import { createFileDatabase } from "../storage/fake-browser.ts";

const readSample = (experiment) => readJson(`tests/samples/result-v1-${experiment}.json`);
const SAMPLE = readSample("heights");

async function loadStore({ openFileStore }, experiment = "heights") {
  const store = new ResultStore(openFileStore(), experiment);
  await store.load();
  return store;
}

const listStartTimes = ({ results }) => results.map(({ startedAtMs }) => startedAtMs);

test.each(["viral", "gamma", "heights", "waves"])("a version 1 %s result survives a reload", async (name) => {
  const database = createFileDatabase();
  await (await loadStore(database, name)).save(readSample(name));
  expect((await loadStore(database, name)).results).toEqual([readSample(name)]);
});

test("a result with any one value mutated can be summarized, or is rejected", async () => {
  await expectValidOrFormatError(createJsonMutations(SAMPLE), parseResult, ({ outputs }) =>
    expect(summariseHeightsExperiment(outputs).runs).toHaveLength(outputs.length),
  );
});

test("unfinished results evict only each other, and a run's later result replaces its earlier one", async () => {
  const database = createFileDatabase();
  const store = await loadStore(database);
  for (const isFinished of [false, true]) await store.save({ ...SAMPLE, startedAtMs: 0, isFinished });
  for (let startedAtMs = 1; startedAtMs <= MAX_RESULT_COUNT + 1; startedAtMs++)
    await store.save({ ...SAMPLE, startedAtMs, isFinished: false });
  expect(listStartTimes(store)).toEqual([6, 5, 4, 3, 2, 0]);
  expect((await loadStore(database)).results).toEqual(store.results);
});

test("two browser tabs keep each other's results", async () => {
  const database = createFileDatabase();
  const stores = [await loadStore(database), await loadStore(database)];
  for (const [startedAtMs, store] of stores.entries()) await store.save({ ...SAMPLE, startedAtMs });
  expect(listStartTimes(await loadStore(database))).toEqual([1, 0]);
});

test("a result of a newer version is reported and kept", async () => {
  const database = createFileDatabase();
  const text = JSON.stringify({ ...SAMPLE, version: 2, experiment: "other" });
  database.files.set("result.heights.1", text);
  const store = await loadStore(database);
  await store.save(SAMPLE);
  expect(store.warning).toContain("2 is newer");
  expect(database.files.get("result.heights.1")).toBe(text);
});

test("with storage full, the result is still listed, and the warning says to download it", async () => {
  const database = createFileDatabase();
  database.database.isFull = true;
  const store = await loadStore(database);
  await store.save(SAMPLE);
  expect([store.results, store.warning]).toEqual([[SAMPLE], expect.stringContaining("Download it")]);
});
