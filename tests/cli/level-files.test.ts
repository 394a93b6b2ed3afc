import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { OUTPUT_INDEX_NAME } from "../../src/formats/saves/output-index-file.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { runCliJson, runCli } from "./run.ts";

let directory, level;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "siegestrain-"));
  level = join(directory, "level.json");
});
afterEach(() => rmSync(directory, { recursive: true }));

const readText = (path) => readFileSync(path, "utf8");
const readJson = (path) => JSON.parse(readText(path));
const editText = (path, from, to) => writeFileSync(path, readText(path).replace(from, to));
const editLevel = (path, changes) => writeFileSync(path, JSON.stringify({ ...readJson(path), ...changes }));
const createWaves = (count) => [{ groups: [{ creep: "grunt", count }] }];
const getFirstCount = (path) => readJson(path).waves[0].groups[0].count;

/** The file after `-o` must be left unchanged. */
function expectRefusal(args, message) {
  const output = args[args.indexOf("-o") + 1];
  const text = readText(output);
  expect(runCli(...args)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
  expect(readText(output)).toBe(text);
}

describe.each(["tmx", "tmj"])("a .%s export", (extension) => {
  let map, exportArgs;
  const setMapLives = (lives) => editText(map, /("lives"[^]*?)\d+/, (_, prefix) => prefix + lives);
  beforeEach(() => {
    map = join(directory, `map.${extension}`);
    exportArgs = ["export", level, "-o", map];
    writeFileSync(level, JSON.stringify(createLandLevel({ name: "Untitled", waves: createWaves(2) })));
    runCliJson(...exportArgs);
  });

  test("follows its level while it is unmodified, also after a checkout with CRLF line ends", () => {
    editText(map, /\n/g, "\r\n");
    editLevel(level, { gold: 777 });
    runCliJson(...exportArgs);
    expect(readText(map)).toMatch(/"gold"[^]{1,50}777/);
    expectRefusal(["export", "two-lanes", "-o", map], /another level.*--force/);
  });

  test.each([
    ["a field", () => setMapLives(7)],
    ["something that no level holds", () => editText(map, '"terrain"', '"my ground"')],
  ])("is replaced only with --force after an edit to %s", (_, editMap) => {
    editMap();
    expectRefusal(exportArgs, /has been edited.*--force/);
    runCliJson(...exportArgs, "--force");
    runCliJson(...exportArgs);
  });

  test("made by version 0.1.0 is replaced by the same level only", () => {
    copyFileSync(`tests/samples/export-v1.${extension}`, map);
    expectRefusal(exportArgs, /another level/);
    runCliJson("export", "tests/samples/level-v1-full.json", "-o", map);
  });

  test("merges with its level, and refuses a field that was edited on both sides", () => {
    editLevel(level, { gold: 777, wavePlanner: "viral", waves: createWaves(9) });
    for (const lives of [7, 20]) {
      setMapLives(lives);
      runCliJson("import", map, "-o", level);
      expect([readJson(level), getFirstCount(level)]).toMatchObject([
        { gold: 777, wavePlanner: "viral", lives },
        9,
      ]);
    }
    editLevel(level, { lives: 3 });
    setMapLives(4);
    expectRefusal(["import", map, "-o", level], /would drop the edits to its lives \(3\)/);
  });

  test("takes nothing from another level with the same name and layout", () => {
    const otherLevel = join(directory, "other.json");
    writeFileSync(otherLevel, JSON.stringify({ ...readJson(level), gold: 777, waves: createWaves(9) }));
    expectRefusal(["import", map, "-o", otherLevel], /would drop its 1 wave and gold \(777\)/);
    runCliJson("import", map, "-o", otherLevel, "--force");
    expect([readJson(otherLevel).gold, getFirstCount(otherLevel)]).toEqual([readJson(level).gold, 2]);
  });
});

describe("an imported level", () => {
  let map, importArgs;
  const drawRoad = (row) =>
    writeFileSync(
      map,
      Array.from({ length: 9 }, (_, y) => (y === row ? `S${",1".repeat(14)},G` : `0${",0".repeat(15)}`)).join(
        "\n",
      ),
    );
  const getStartRow = (path) => Math.floor(readJson(path).lanes[0].start[1]);
  beforeEach(() => {
    map = join(directory, "map.csv");
    importArgs = ["import", map, "-o", level, "--no-tune"];
    drawRoad(3);
    runCliJson(...importArgs);
  });

  test("follows its map and keeps its edited waves, also in a copy of the directory", () => {
    editLevel(level, { waves: createWaves(9) });
    drawRoad(5);
    const copy = `${directory}-copy`;
    cpSync(directory, copy, { recursive: true });
    rmSync(directory, { recursive: true });
    [directory, map, level] = [copy, join(copy, "map.csv"), join(copy, "level.json")];
    const { dropped } = runCliJson("import", map, "-o", level);
    expect([getStartRow(level), getFirstCount(level)]).toEqual([5, 9]);
    expect(dropped).toEqual([expect.stringContaining("painted ground"), expect.stringContaining("1 lane")]);
  });

  test("without the index, is recognised by its layout, or else by --keep", () => {
    editLevel(level, { waves: createWaves(9) });
    rmSync(join(directory, OUTPUT_INDEX_NAME));
    runCliJson(...importArgs);
    rmSync(join(directory, OUTPUT_INDEX_NAME));
    drawRoad(5);
    expectRefusal(importArgs, /--keep/);
    runCliJson(...importArgs, "--keep");
    expect([getStartRow(level), getFirstCount(level)]).toEqual([5, 9]);
  });

  test("loses its painted ground, heights and added lanes only with --force, which names them", () => {
    const { terrain, lanes } = readJson(level);
    editLevel(level, {
      terrain: terrain.with(8, "##".padEnd(16, ".")),
      heights: [
        [0, 1],
        [1, 0],
      ],
      lanes: [...lanes, { ...lanes[0], id: "added" }],
      description: "Kept",
    });
    const dropped = /painted ground \(2 cells\), heights and 1 lane \("added"\)/;
    expectRefusal(importArgs, dropped);
    expect(runCli(...importArgs, "--force")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(dropped),
    });
    expect(readJson(level)).toMatchObject({ terrain, lanes, description: "Kept" });
  });

  test("never replaces or borrows from a level of another map", () => {
    const otherLevel = join(directory, "other.json");
    copyFileSync("levels/two-fronts.json", otherLevel);
    const args = ["import", map, "-o", otherLevel, "--no-tune"];
    expectRefusal(args, /painted ground.*2 lanes.*waves.*--force/);
    runCliJson(...args, "--force");
    expect(readText(otherLevel)).toBe(readText(level));
  });
});

test("no control character from a file's content, its name or an argument reaches the terminal", () => {
  const [name, map] = ["A\u009b31m\u007f", join(directory, "a\u001b[2J.tmx")];
  writeFileSync(level, JSON.stringify(createLandLevel({ name })));
  const results = [
    ["check", level],
    ["check", level, "--json"],
    ["export", level, "-o", map],
    ["import", map, "-o", `${map}.json`],
    ["check", map],
    ["check", `${map}.missing`],
    ["plan", "lanes", level, "--seed", name],
    [name],
  ].map((args) => runCli(...args));
  for (const { stdout, stderr } of results) {
    expect(stdout + stderr).toMatch(/\\u00(9b|1b)/);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  }
  expect(JSON.parse(results[1].stdout).name).toBe(name);
});
