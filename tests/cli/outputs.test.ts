import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { parseOutputIndex } from "../../src/formats/saves/output-index-file.ts";
import { readJson } from "../fixtures/games.ts";
import { runCli } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "outputs-"));
afterAll(() => rmSync(directory, { recursive: true }));
const LEVEL = "levels/first-light.json";
const SIMULATE_ARGS = ["simulate", "first-light", "--ticks", 1];
const SMALL_RUN_FLAGS = ["--runs", 1, "--threads", 1, "--population", 4];

function expectRefusal(args, message) {
  expect(runCli(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
}

test.each([
  ["replay.json", [...SIMULATE_ARGS, "--record"]],
  ["trace.json", [...SIMULATE_ARGS, "--trace"]],
  ["frames.csv", [...SIMULATE_ARGS, "--trace"]],
  ["genome.json", ["train", ...SMALL_RUN_FLAGS, "--generations", 1, "--coasts", 0, "-o"]],
  ["heights.csv", ["experiment", "heights", ...SMALL_RUN_FLAGS, "--csv"]],
])(
  "%s replaces a level only when forced, and then replaces only its own unmodified output",
  (name, command) => {
    const path = join(directory, name);
    copyFileSync(LEVEL, path);
    expect(runCli(...command, path)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--force replaces it"),
    });
    expect(readFileSync(path)).toEqual(readFileSync(LEVEL));
    expect([runCli(...command, path, "--force").status, runCli(...command, path).status]).toEqual([0, 0]);

    // A copy has no entry in the index, so it is recognised by its content.
    const copy = join(directory, `copy-${name}`);
    writeFileSync(copy, readFileSync(path, "utf8").replaceAll("\n", "\r\n"));
    expect(runCli(...command, copy).status).toBe(0);

    const text = readFileSync(path, "utf8");
    expectRefusal([...command, path, "--seed", 2], "holds the result of a different command");
    expect(readFileSync(path, "utf8")).toBe(text);
    writeFileSync(path, `${text} `);
    expectRefusal([...command, path], "has been modified");
    expect(readFileSync(path, "utf8")).toBe(`${text} `);
  },
);

test.each([
  ["replay-v1", [...SIMULATE_ARGS, "--record"]],
  ["genome-v1-gamma", ["train", ...SMALL_RUN_FLAGS, "--generations", 1, "--coasts", 0, "-o"]],
])("a %s from elsewhere is kept, and the new result is written beside it", (name, command) => {
  const [sample, path, sibling] = [
    `tests/samples/${name}.json`,
    join(directory, `${name}.json`),
    join(directory, `${name}.new.json`),
  ];
  copyFileSync(sample, path);
  expectRefusal([...command, path], `the result is in ${sibling}`);
  expect(readFileSync(path)).toEqual(readFileSync(sample));
  expect(JSON.parse(readFileSync(sibling, "utf8")).format).toBe(readJson(sample).format);
});

test("a command replaces its own output after its input has changed", () => {
  const [level, replay] = ["edited.json", "edited.replay.json"].map((name) => join(directory, name));
  const texts = [100, 200].map((gold) => {
    writeFileSync(level, JSON.stringify({ ...readJson(LEVEL), gold }));
    expect(runCli("simulate", level, "--ticks", 1, "--record", replay).status).toBe(0);
    return readFileSync(replay, "utf8");
  });
  expect(texts[1]).not.toBe(texts[0]);
});

test("--force does not overwrite an input through a symbolic link", () => {
  const [level, link] = ["input.json", "link.json"].map((name) => join(directory, name));
  copyFileSync(LEVEL, level);
  symlinkSync(level, link);
  expectRefusal(["simulate", level, "--record", link, "--force"], "would overwrite an input");
});

test("the version 1 sample of the output index parses without loss", () => {
  const sample = readJson("tests/samples/outputs-v1.json");
  expect(parseOutputIndex(sample)).toEqual(sample.outputs);
});

test.each(["viral", "gamma", "waves"])("experiment %s does not overwrite an unrelated CSV file", (name) => {
  const path = join(directory, `${name}.csv`);
  writeFileSync(path, "run,notes\n1,keep me\n");
  expect(runCli("experiment", name, "--csv", path).stderr).toContain("is not a table of this experiment");
});
