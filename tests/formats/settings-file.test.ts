import { expect, test } from "vitest";
import { parseBackup } from "../../src/formats/saves/backup-file.ts";
import { parseSettings } from "../../src/formats/saves/settings-file.ts";
import { readJson } from "../fixtures/games.ts";

const V1_SETTINGS = readJson("tests/samples/settings-v1.json");

test("a missing musicVolume defaults to volume, so a muted game stays silent", () => {
  expect(parseSettings(V1_SETTINGS)).toEqual({ ...V1_SETTINGS, musicVolume: 0.25 });
  expect(parseSettings({ ...V1_SETTINGS, volume: 0 }).musicVolume).toBe(0);
  const { settings } = parseBackup(readJson("tests/samples/backup-v1.json"));
  expect(settings.musicVolume).toBe(settings.volume);
});

test("an explicit musicVolume is preserved, and one out of range is rejected", () => {
  expect(parseSettings({ ...V1_SETTINGS, musicVolume: 0 })).toMatchObject({ volume: 0.25, musicVolume: 0 });
  expect(() => parseSettings({ ...V1_SETTINGS, musicVolume: 2 })).toThrow(/musicVolume/);
});
