import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createImportCommand } from "../../src/cli/commands/import.ts";
import { AMBIGUOUS_GRID } from "../fixtures/ambiguous-grid.ts";

let directory, map;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "siegestrain-"));
  writeFileSync((map = join(directory, "map.csv")), AMBIGUOUS_GRID);
});
afterEach(() => rmSync(directory, { recursive: true }));

const ANSWERS = ["--road", "4", "--start", "13,6"];

/** Imports to a new level, so that only the kept answers can carry over. */
function runImport(...flags) {
  const output = join(directory, `${readdirSync(directory).length}.json`);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    createImportCommand().parse([map, "-o", output, "--no-tune", "--json", ...flags], { from: "user" });
    const { lanes } = JSON.parse(readFileSync(output, "utf8"));
    return { ...JSON.parse(log.mock.lastCall[0]), starts: lanes.map(({ start }) => start.join()) };
  } finally {
    log.mockRestore();
  }
}

test("each question names its flag, shows the values to choose from, and writes nothing", () => {
  expect(() => runImport()).toThrow(
    /which tiles are road\? Answer with --road TILE[^]* 6 #{14}\n[^]*# {2}--road 4 +17 cells/,
  );
  expect(() => runImport("--road", "4")).toThrow(
    /Answer with --road 4 --start X,Y[^]* 6 A#{12}B\n[^]*B {2}--start 13,6/,
  );
  expect(() => runImport("--road", "4", "--start", "4,6")).toThrow(
    /where do enemies go\? Answer with --road 4 --start 4,6 --goal X,Y[^]* 6 A###@#{8}B\n[^]*B {2}--goal 13,6[^]*@ {2}enemies enter at 4,6/,
  );
  expect(readdirSync(directory)).toEqual(["map.csv"]);
});

test("a tile's name is quoted for the shell", () => {
  writeFileSync(map, AMBIGUOUS_GRID.replaceAll("4", "$"));
  expect(() => runImport()).toThrow("--road '$'");
});

test("answers are stored for the next import, and a flag overrides the matching answer", () => {
  expect(runImport(...ANSWERS)).toMatchObject({ starts: ["13.5,6.5", "13.5,6.5"], tuned: false });
  const secondImport = runImport();
  expect([secondImport.starts[0], secondImport.written.length]).toEqual(["13.5,6.5", 1]);
  expect(secondImport.read).toContain(
    'the answers that were given before: the road is tile "4"; enemies enter at (13, 6)',
  );
  runImport("--start", "0,6");
  expect(runImport().starts[0]).toBe("0.5,6.5");
});

test("after a change to the map, stored answers are used with one warning", () => {
  runImport(...ANSWERS);
  writeFileSync(map, AMBIGUOUS_GRID.replaceAll("7", "0"));
  const warnings = [runImport(), runImport()].map(({ warnings }) =>
    warnings.filter((line) => line.includes("has changed")),
  );
  expect(warnings).toEqual([[expect.stringContaining("enemies enter at (13, 6)")], []]);
});

test("stored answers that no longer fit are named, and their question is asked again", () => {
  runImport(...ANSWERS);
  writeFileSync(map, AMBIGUOUS_GRID.replace(/(,\d){3}$/gm, ""));
  expect(() => runImport()).toThrow(
    /no longer fit: enemies enter at \(13, 6\)\. Now .*where do enemies enter/,
  );
  writeFileSync(map, AMBIGUOUS_GRID.replaceAll("4", "5"));
  expect(() => runImport()).toThrow(/no longer fit: the road is tile "4".*which tiles are road/);
});

test("an unrelated file at the answers path is replaced only with --force", () => {
  writeFileSync(`${map}.answers.json`, '{ "notes": 1 }');
  expect(() => runImport(...ANSWERS)).toThrow(
    /answers\.json: this is not a map's answers.*--force imports without it/,
  );
  expect(runImport(...ANSWERS, "--force").written).toHaveLength(1);
  expect(readFileSync(`${map}.answers.json`, "utf8")).toBe('{ "notes": 1 }');
});
