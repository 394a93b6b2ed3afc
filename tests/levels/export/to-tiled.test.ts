import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import which from "which";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { encodeGroundSheet, SHEET_FILE } from "../../../src/levels/export/ground-tiles.ts";
import { exportTiled } from "../../../src/levels/export/to-tiled.ts";
import { computeSuppliedDigests } from "../../../src/levels/level-fields.ts";
import { createLandLevel, readJson } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";
import { SHIPPED_LEVELS } from "../../fixtures/shipped-levels.ts";
import { importTestFile } from "../../fixtures/tiled-maps.ts";

const FORMATS = ["tmx", "tmj"];
const WAVES = [{ groups: [{ creep: "grunt" }] }];
const createNamedLevel = (name) =>
  createLandLevel({
    ...{ name, description: name, towers: [{ type: "frost", cell: [7, 4], level: 2 }], waves: WAVES },
    lanes: [
      {
        id: name,
        start: [0.5, 16 / 3],
        goal: [20.5, 5.5],
        lines: [
          [
            [5.5, 1.5],
            [5.5, 9.5],
          ],
          [[10, 5]],
        ],
      },
    ],
  });
const EDGE_CASE_LEVEL = {
  ...createNamedLevel(` <b a="1">&amp; ]]> 'é🏰'\n\t=1+1 `),
  genome: readJson("assets/genomes/paper.json"),
  ...{ wavePlanner: "viral", searchEffort: 1 / 3, traitPurse: 5, rushMarkup: 0.25, land: "blight" },
  towers: [
    { type: "gun", cell: [7, 2], level: 3, isAlternative: true },
    { type: "gun", cell: [8, 2], level: 3, isAlternative: false },
    { type: "cure", cell: [9, 2], level: 3 },
  ],
};
const findLayer = (map, name) => map.layers.find((layer) => layer.name === name);

test("a misspelt map property gives a warning, and an unmodified export gives none", () => {
  const map = JSON.parse(exportTiled(parseLevel(EDGE_CASE_LEVEL), "tmj"));
  expect(importTestFile(map).warnings).toEqual([]);
  map.properties.find(({ name }) => name === "gold").name = "gld";
  expect(importTestFile(map).warnings).toEqual(['left out 1 map property that no level has: "gld"']);
});

test.each(FORMATS)("any name round-trips through a %s", async (format) => {
  const letter = fc.oneof(
    fc.constantFrom(..."<>&\"' \t\r\n#;01", "&lt;", "&#10;", "<!ENTITY"),
    fc.string({ unit: "grapheme", maxLength: 1 }),
  );
  const names = fc.string({ unit: letter, minLength: 1, maxLength: 8 }).filter(Boolean);
  const checkRoundTrip = (level) =>
    void expect(importTestFile(exportTiled(level, format)).level).toEqual(level);
  await fc.assert(fc.property(names.map(createNamedLevel), checkRoundTrip), { seed: 1, numRuns: 50 });
});

test("an export with any one value mutated is imported or rejected", async () => {
  const map = JSON.parse(exportTiled(createNamedLevel("a"), "tmj"));
  map.layers.shift();
  await expectValidOrFormatError(createJsonMutations(map), importTestFile, ({ level }) =>
    expect(parseLevel(JSON.parse(JSON.stringify(level)))).toEqual(level),
  );
});

test("an export of a newer version is rejected with its version", () => {
  const map = exportTiled(createLandLevel(), "tmx").replace(/("siegestrain" type="int" value=)"1"/, '$1"2"');
  expectFormatError(() => importTestFile(map), "version: 2 is newer");
});

test("a non-boolean isAlternative is rejected", () => {
  const map = exportTiled(EDGE_CASE_LEVEL, "tmx").replace('type="bool" value="true"', 'value="yes"');
  expectFormatError(() => importTestFile(map), "towers[0].isAlternative");
});

test("waves that were edited in the level after the export stay, unless they were edited in the map too", () => {
  const level = createNamedLevel("a");
  const previous = { ...level, waves: [...level.waves, ...level.waves] };
  const map = exportTiled(level, "tmx");
  expect(importTestFile(map, { previous }).level).toEqual(previous);
  const bothEditedResult = importTestFile(map.replace('"grunt"', '"brute"'), { previous });
  expect(bothEditedResult.level.waves).toMatchObject([{ groups: [{ creep: "brute" }] }]);
  expect(bothEditedResult.warnings).toEqual([expect.stringContaining("replace those of the earlier level")]);
});

test.each(FORMATS)("a %s and its level are merged field by field", (format) => {
  const level = { ...createNamedLevel("a"), land: "marsh" };
  const map = exportTiled(level, format, "origin").replace(/("lives"[^]*?)20/, "$17");
  const towers = [...level.towers, { type: "gun", cell: [9, 1], level: 1 }];
  const previous = { ...level, name: "Renamed", gold: 777, wavePlanner: "viral", land: undefined, towers };
  const merged = importTestFile(map, { previous });
  expect([merged.level, merged.warnings]).toEqual([{ ...previous, lives: 7 }, []]);
  // The map's edit is reverted: `lives` came from the last import, so it is no edit of the level.
  const previousDigests = computeSuppliedDigests(merged.level, previous);
  expect(
    importTestFile(exportTiled(level, format, "origin"), { previous: merged.level, previousDigests }).level,
  ).toEqual(previous);
});

test.each(FORMATS)("the version 1 sample of a %s export imports without loss", (format) => {
  const { level, warnings } = importTestFile(readFileSync(`tests/samples/export-v1.${format}`));
  expect([level, warnings]).toEqual([parseLevel(readJson("tests/samples/level-v1-full.json")), []]);
});

test.each(FORMATS)(
  "every shipped level, and one with every optional field, round-trips through a %s",
  (format) => {
    for (const level of [...SHIPPED_LEVELS.values(), EDGE_CASE_LEVEL])
      expect(importTestFile(exportTiled(level, format)).level).toEqual(level);
  },
);

describe.skipIf(process.platform !== "linux" || !which.sync("tiled", { nothrow: true }))(
  "the real Tiled",
  () => {
    const directory = mkdtempSync(join(tmpdir(), "siegestrain-"));
    afterAll(() => rmSync(directory, { recursive: true }));

    /**
     * Opens each map in Tiled, runs `edit` on it as a Tiled script, saves it in both formats, and imports the results.
     */
    function resaveWithTiled(maps, edit = () => {}) {
      writeFileSync(join(directory, SHEET_FILE), encodeGroundSheet());
      const paths = maps.map(([level, format], index) => {
        writeFileSync(join(directory, `${index}.${format}`), exportTiled(level, format, "origin"));
        return join(directory, `${index}.${format}`);
      });
      const script = `for (const path of ${JSON.stringify(paths)}) {
      const map = tiled.mapFormatForFile(path).read(path);
      (${edit})(map);
      tiled.mapFormat("tmx").write(map, path + ".saved.tmx");
      tiled.mapFormat("json").write(map, path + ".saved.tmj");
    }`;
      // Tiled 1.8 has no flag to run a script, but it runs its extensions whenever it looks for formats.
      const extensions = join(directory, ".config/tiled/extensions");
      mkdirSync(extensions, { recursive: true });
      writeFileSync(join(extensions, "save.js"), script);
      const env = {
        PATH: process.env.PATH,
        HOME: directory,
        XDG_RUNTIME_DIR: directory,
        QT_QPA_PLATFORM: "offscreen",
      };
      const { status, stderr } = spawnSync("tiled", ["--export-formats"], {
        env,
        encoding: "utf8",
        timeout: 300_000,
      });
      expect(status, stderr).toBe(0);
      return paths.map((path) =>
        FORMATS.map((format) => importTestFile(readFileSync(`${path}.saved.${format}`))),
      );
    }

    test("re-saves every shipped level without changing it", () => {
      const maps = [...SHIPPED_LEVELS.values(), EDGE_CASE_LEVEL].flatMap((level) =>
        FORMATS.map((format) => [level, format]),
      );
      resaveWithTiled(maps).forEach((copies, index) => {
        for (const { level, warnings } of copies)
          expect({ level, warnings }).toEqual({ level: maps[index][0], warnings: [] });
      });
    });

    test("edits a map, and the import has the edits", () => {
      const level = createNamedLevel("a");
      const edited = resaveWithTiled(
        FORMATS.map((format) => [level, format]),
        (map) => {
          const [terrain, lane, towers] = [0, 1, 2].map((index) => map.layerAt(index));
          const brush = terrain.edit();
          brush.setTile(
            2,
            0,
            map.tilesets[0].tiles.find((tile) => tile.type === "rock"),
          );
          brush.apply();
          lane.objectAt(0).y = 64;
          lane.objectAt(1).x += 32;
          lane.removeObjectAt(2);
          towers.objectAt(0).name = "gun";
          towers.objectAt(0).x += 60;
          map.setProperty("gold", 999);
        },
      );
      const expected = {
        ...{ ...level, gold: 999, towers: [{ type: "gun", cell: [9, 4], level: 2 }] },
        terrain: level.terrain.with(0, "..#".padEnd(21, ".")),
        lanes: [
          {
            ...level.lanes[0],
            start: [0.5, 2],
            lines: [
              [
                [6.5, 1.5],
                [6.5, 9.5],
              ],
            ],
          },
        ],
      };
      for (const copy of edited.flat()) expect(copy.level).toEqual(expected);
    });
  },
);

test("the error for a lane without a goal names its layer", () => {
  const map = JSON.parse(exportTiled(createNamedLevel("east"), "tmj"));
  findLayer(map, "east").objects.pop();
  expectFormatError(() => importTestFile(map), 'layer "east": has 1 start and 0 goals');
});
