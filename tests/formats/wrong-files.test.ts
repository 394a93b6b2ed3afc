// Errors identify a file of the wrong kind, and validation stops at the first invalid item.
import { expect, test } from "vitest";
import { parseLevel } from "../../src/formats/level/file.ts";
import { parseReplay } from "../../src/formats/saves/replay-file.ts";
import { parseEntities } from "../../src/formats/sea/entities-file.ts";
import { parseGenome } from "../../src/formats/sea/genome-file.ts";
import { readTiledMap } from "../../src/formats/tiled/map.ts";
import { decodeTmx } from "../../src/formats/tiled/tmx.ts";
import { readJson } from "../fixtures/games.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";
import { createObjectLayer, PLAIN_TMJ, PLAIN_TMX, createTmj, createTmx } from "../fixtures/tiled-maps.ts";

test.each([
  ["a level", parseLevel],
  ["a replay", parseReplay],
  ["a genome", parseGenome],
  ["an entities file", (data) => parseEntities(data, { width: 1, height: 1 })],
])("a file of another kind is rejected as not being %s", (noun, parse) => {
  const otherFiles = ["package.json", "tsconfig.node.json", "tests/samples/game-v1.json"].map(readJson);
  for (const data of [...otherFiles, PLAIN_TMJ, {}, null, 3, "text"])
    expectFormatError(() => parse(data), new RegExp(`^this is not ${noun}: `));
});

test('a level without a version is rejected with "version: missing"', () => {
  const level = { ...readJson("tests/samples/level-v1-least.json"), version: undefined };
  expectFormatError(() => parseLevel(level), "version: missing");
});

test.each([
  [PLAIN_TMX.replace("</layer>", "</lair>"), 'line 4: not valid XML: the tag "layer" is closed as "lair"'],
  [PLAIN_TMX.replace('name="Road"', "name=Road"), "line 4: not valid XML: an attribute is repeated, or"],
  [createTmx("<a>fish & chips</a>"), "an & that should be &amp;"],
  [PLAIN_TMX.slice(0, 300), "may have been cut off"],
  ["<<<", "it has no tag"],
  [PLAIN_TMX.slice(0, 70), "may have been cut off"],
  [createTmx(`<b${" a".repeat(700_000)}/>`), "words; save it as JSON"],
  ["<!DOCTYPE html><!-- <map> --><html><p>Not found", 'this is XML of "html", not a Tiled map'],
  [createTmx("<b/>".repeat(300_000)), "tags and attributes; save it as JSON"],
])("invalid XML is rejected with a readable message (%#)", (text, message) =>
  expectFormatError(() => decodeTmx(text), message),
);

const createReplayParser = (insertItems) => (invalidItems) => {
  const file = readJson("tests/samples/replay-v1.json");
  insertItems(file, invalidItems);
  return parseReplay(file);
};

test.each([
  ["a replay's checkpoints", createReplayParser((file, invalidItems) => (file.checkpoints = invalidItems))],
  ["a replay's heights", createReplayParser((file, invalidItems) => (file.level.heights = invalidItems))],
  ["a creep's route", createReplayParser((file, route) => (file.checkpoints[0].world.creeps = [{ route }]))],
  ["a map's properties", (properties) => readTiledMap(createTmj([], { properties }))],
  ["a tileset's tiles", (tiles) => readTiledMap(createTmj([], { tilesets: [{ firstgid: 1, tiles }] }))],
  ["a path's points", (polyline) => readTiledMap(createTmj([createObjectLayer("path", { polyline })]))],
])("validation of %s stops at the first invalid item", (_, parse) => {
  let lastReadIndex = -1;
  const invalidItems = new Proxy(Array(100).fill("junk"), {
    get(list, key) {
      if (/^\d+$/.test(String(key))) lastReadIndex = Number(key);
      return list[key];
    },
  });
  expectFormatError(() => parse(invalidItems), /: /);
  expect(lastReadIndex).toBe(0);
});
