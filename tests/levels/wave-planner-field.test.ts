// Checks that `wavePlanner` survives every conversion of a level.
import { describe, expect, test } from "vitest";
import { BLANK_LEVEL } from "../../src/editor/blank.ts";
import { suggestWaves } from "../../src/editor/suggested-waves.ts";
import { parseLevel } from "../../src/formats/level/file.ts";
import { encodeLevelFragment, decodeLevelFragment } from "../../src/formats/level/link.ts";
import { formatLevel } from "../../src/formats/level/writer.ts";
import { parseDraft } from "../../src/formats/saves/draft-file.ts";
import { applyDifficulty, CAMPAIGN } from "../../src/levels/campaign/campaign.ts";
import { generateEndlessLevel } from "../../src/levels/endless/endless.ts";
import { exportTiled } from "../../src/levels/export/to-tiled.ts";
import { importFile } from "../../src/import/import-file.ts";
import { WAVE_PLANNER_CHOICES } from "../../src/sim/world/level.ts";
import { readJson, loadShippedLevel } from "../fixtures/games.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";

const SAMPLE = parseLevel(readJson("tests/samples/level-v1-wave-planner.json"));
const { wavePlanner, ...LEVEL_WITHOUT_PLANNER } = SAMPLE;
const importText = (text, options = {}) => importFile("map", new TextEncoder().encode(text), options);
const listToughness = ({ waves }) => waves.flatMap(({ groups }) => groups.map((group) => group.toughness));

test("the stored sample, the campaign, endless levels and a blank draft use the viral wave planner", () => {
  const levels = [SAMPLE, ...CAMPAIGN.map(loadShippedLevel), generateEndlessLevel(1), BLANK_LEVEL];
  expect(levels.filter((level) => level.wavePlanner !== "viral")).toEqual([]);
});

describe.each([
  ["a file", (level) => parseLevel(JSON.parse(formatLevel(level)))],
  ["a link", (level) => decodeLevelFragment(encodeLevelFragment(level))],
  [
    "a draft",
    (level) =>
      parseDraft(JSON.parse(JSON.stringify({ ...readJson("tests/samples/draft-v1.json"), level }))).level,
  ],
  ["a .tmx", (level) => importText(exportTiled(level, "tmx")).level],
  ["a .tmj", (level) => importText(exportTiled(level, "tmj")).level],
  ["a change of difficulty", (level) => applyDifficulty(level, "hard")],
])("%s", (_, roundTrip) => {
  test("preserves each wavePlanner value", () => {
    const actualChoices = WAVE_PLANNER_CHOICES.map(
      (choice) => roundTrip({ ...SAMPLE, wavePlanner: choice }).wavePlanner,
    );
    expect(actualChoices).toEqual(WAVE_PLANNER_CHOICES);
  });

  test("does not add wavePlanner to a level without it", () => {
    expect(roundTrip(LEVEL_WITHOUT_PLANNER)).not.toHaveProperty("wavePlanner");
  });
});

describe("importing an export again", () => {
  const edited = applyDifficulty({ ...SAMPLE, traitPurse: 3 }, "easy");

  test("rejects an unknown wavePlanner", () => {
    expectFormatError(
      () => importText(exportTiled(SAMPLE, "tmx").replace('"viral"', '"virus"')),
      "wavePlanner",
    );
  });

  test("leaves wavePlanner unset if the map's own waves are used", () => {
    expect(importText(exportTiled(LEVEL_WITHOUT_PLANNER, "tmx"), { previous: SAMPLE }).level).toEqual(
      LEVEL_WITHOUT_PLANNER,
    );
  });

  test("keeps wavePlanner together with edited waves", () => {
    expect(importText(exportTiled(LEVEL_WITHOUT_PLANNER, "tmx"), { previous: edited }).level).toEqual(edited);
  });

  test("uses the map's wavePlanner if it differs, with a warning", () => {
    const { level, warnings } = importText(exportTiled({ ...SAMPLE, wavePlanner: "climb" }, "tmx"), {
      previous: edited,
    });
    expect(level).toEqual({ ...edited, wavePlanner: "climb" });
    expect(warnings).toEqual([expect.stringContaining("wave planner, climb")]);
  });
});

describe("a map of another format", () => {
  const rows = Array.from({ length: 10 }, (_, y) => (y >= 3 && y < 6 ? "." : "@").repeat(20));
  const map = `type octile\nheight 10\nwidth 20\nmap\n${rows.join("\n")}\n`;
  const plainLevel = importText(map).level;

  test("has no wavePlanner by default", () => {
    expect(plainLevel).not.toHaveProperty("wavePlanner");
  });

  test.each([
    ["a blank draft", { previous: BLANK_LEVEL }],
    ["a draft whose waves are not to be kept", { wavePlanner }],
    [
      "its earlier import, in which only the planner was switched on",
      { previous: { ...plainLevel, wavePlanner } },
    ],
  ])("has the viral wave planner and weaker waves when it replaces %s", (_, options) => {
    const { level } = importText(map, options);
    expect(level.wavePlanner).toBe("viral");
    expect(level.waves).toEqual(suggestWaves(level).waves);
    listToughness(level).forEach((toughness, index) =>
      expect(toughness).toBeLessThan(listToughness(plainLevel)[index]),
    );
  });

  test("keeps wavePlanner together with edited waves", () => {
    const previous = { ...plainLevel, wavePlanner, waves: plainLevel.waves.slice(0, 2) };
    expect(importText(map, { previous }).level).toEqual(previous);
  });
});
