import { expect, test } from "vitest";
import { parseLevel } from "../../src/formats/level/file.ts";
import { formatLevel } from "../../src/formats/level/writer.ts";
import { KEPT_PARTS } from "../../src/import/report.ts";
import {
  importTestFile,
  createObjectLayer,
  PLAIN_TMJ,
  createPolyline,
  createSquareObject,
  createTmj,
} from "../fixtures/tiled-maps.ts";

const originalLevel = importTestFile(PLAIN_TMJ).level;
const createGun = (...cell) => ({ type: "gun", cell, level: 3, isAlternative: true });
const editedLevel = {
  ...originalLevel,
  name: "Mine",
  description: "Hard.",
  towers: [createGun(9, 1)],
  tools: ["gun"],
};
const PATH = createObjectLayer(
  "path",
  createPolyline([
    [0, 9.5],
    [20, 9.5],
  ]),
);
const REDRAWN = createTmj([PATH]);
const createKeepOptions = (isKept) => Object.fromEntries(KEPT_PARTS.map((part) => [part, isKept]));

test("re-importing keeps the name, description and towers, and does not report unedited waves as edited", () => {
  // Towers on the road change the suggested waves.
  const towers = [createGun(9, 4), createGun(9, 5), createGun(9, 6)];
  const { level, kept, read, warnings } = importTestFile(REDRAWN, { previous: { ...editedLevel, towers } });
  const { name, description, tools } = editedLevel;
  expect(level).toEqual({ ...importTestFile(REDRAWN).level, name, description, towers, tools });
  expect([kept, warnings]).toEqual([["name", "description", "towers"], []]);
  expect(read.filter((line) => line.startsWith("kept"))).toEqual([
    "kept the name, description and towers of the level that this replaces",
  ]);
});

test("re-importing a map keeps land, traitPurse and searchEffort, and a level file without them gives a warning", () => {
  const previous = {
    ...originalLevel,
    wavePlanner: "viral",
    land: "marsh",
    traitPurse: 3,
    searchEffort: 0.5,
  };
  const { level, warnings } = importTestFile(REDRAWN, { previous });
  expect(level).toMatchObject({ wavePlanner: "viral", land: "marsh", traitPurse: 3, searchEffort: 0.5 });
  expect(warnings).toEqual([]);
  expect(importTestFile(formatLevel(originalLevel), { previous })).toMatchObject({
    level: originalLevel,
    warnings: ["not kept from the earlier level: its land, trait purse and search effort"],
  });
});

test("waves that differ only in toughness are kept but not reported as edited, since the terrain may have changed instead", () => {
  const [wave] = originalLevel.waves;
  const waves = originalLevel.waves.with(0, { ...wave, groups: [{ ...wave.groups[0], toughness: 9 }] });
  const { level, read } = importTestFile(REDRAWN, { previous: { ...originalLevel, waves } });
  expect(level.waves).toEqual(waves);
  expect(read.at(-1)).toMatch(/^kept the waves .* in case their creeps' life was edited$/);
});

test("towers that are invalid on the new terrain are dropped with a warning, and the level stays valid", () => {
  const wall = Array.from({ length: 12 }, (_, row) => createGun(10, row));
  const towers = [createGun(4, 1), createGun(15, 1), ...wall];
  const map = createTmj([PATH, createObjectLayer("rocks", createSquareObject([4, 1]))]);
  const { level, warnings } = importTestFile(map, { previous: { ...editedLevel, towers } });
  expect(parseLevel(JSON.parse(formatLevel(level)))).toEqual(level);
  expect(level.towers).toEqual(
    expect.arrayContaining([createGun(15, 1), createGun(10, 0), createGun(10, 11)]),
  );
  expect(warnings).toEqual([
    expect.stringMatching(
      new RegExp(`^dropped ${towers.length - level.towers.length} towers .*: \\[4, 1\\], \\[10, `),
    ),
  ]);
});

test("a map's name replaces the earlier name with a warning, unless keep.name is set", () => {
  const namedMap = { ...REDRAWN, properties: [{ name: "name", type: "string", value: "Theirs" }] };
  const { level, warnings } = importTestFile(namedMap, { previous: editedLevel });
  expect([level.name, warnings]).toEqual(["Theirs", ["not kept from the earlier level: its name"]]);
  expect(importTestFile(namedMap, { previous: editedLevel, keep: { name: true } }).level.name).toBe("Mine");
});

test.each([
  ["map", REDRAWN],
  ["level file", formatLevel({ ...importTestFile(REDRAWN).level, gold: 1 })],
])("when re-importing a %s, the keep option can keep every part or none", (_, file) => {
  const freshLevel = importTestFile(file).level;
  const previous = { ...editedLevel, land: "coast", traitPurse: 2, searchEffort: 2 };
  const keepAllResult = importTestFile(file, { previous, keep: createKeepOptions(true) });
  expect(keepAllResult.level).toEqual({ ...previous, terrain: freshLevel.terrain, lanes: freshLevel.lanes });
  const { level, kept, warnings } = importTestFile(file, { previous, keep: createKeepOptions(false) });
  expect([level, kept]).toEqual([freshLevel, []]);
  expect(warnings.join()).toMatch(
    /waves.*replace.*not kept .* name, description, land, towers, trait purse and search effort/,
  );
});
