import { expect, test } from "vitest";
import * as z from "zod";
import { parseLevel } from "../../src/formats/level/file.ts";
import { boundedList, parseJson, validate } from "../../src/formats/reading.ts";
import { parseCommand } from "../../src/formats/saves/replay-file.ts";
import { readJson } from "../fixtures/games.ts";

test.each([
  ['{\n  "a": [1,\n  ]\n}', "remove the comma before the ] on line 3, column 3"],
  ['{\r\n"a": 1\r\n"b": 2}', "comma expected on line 3, column 1"],
  ["{\n// mine\n}", "comments are not allowed, and there is one on line 2, column 1"],
  ['{"a": 1,}', "remove the comma before the } on line 1, column 9"],
  ['{"a": }', "value expected on line 1, column 7"],
  [" \n", "the file is empty"],
  ["[".repeat(100_000), "not valid JSON"],
])("invalid JSON is rejected with its line and column (%#)", (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test("the error for an invalid choice lists the valid ones, and quotes a received string", () => {
  const level = { ...readJson("tests/samples/level-v1-least.json"), version: "1" };
  expect(() => parseLevel(level)).toThrow('version: expected 1, not the text "1"');
  expect(() => parseCommand({ type: "dance" })).toThrow(/^type: expected one of 'build'/);
});

test("control characters in a name from a file are escaped in error messages", () => {
  const level = readJson("tests/samples/level-v1-least.json");
  level.lanes[0].id = "a\u001b[31m\nb";
  level.waves = [{ groups: [{ creep: "grunt", lane: "typo" }] }];
  expect(() => parseLevel(level)).toThrow(String.raw`a\u001b[31m\u000ab`);
});

test("validation of a long list stops at the first invalid item, and names it", () => {
  let visitCount = 0;
  const itemSchema = z.preprocess((value) => (visitCount++, value), z.strictObject({ tick: z.int() }));
  const data = { list: [{ tick: 1 }, ...Array(1000).fill({ tock: 1 })] };
  expect(() => validate(z.object({ list: boundedList(itemSchema) }), data)).toThrow(
    "list[1].tock: unknown field",
  );
  expect(visitCount).toBe(2);
});

test.each([
  ["lists and objects", `[${"{},".repeat(2_000_000)}0]`],
  ["values", `[${"0,".repeat(12_000_001)}0]`],
  ["fields", `{${'"a":0,'.repeat(200_000)}"b":0}`],
  ["levels", "[".repeat(2_000_000)],
])("large JSON is rejected before parsing if it has too many %s", (limitName, text) => {
  expect(() => parseJson(text)).toThrow(new RegExp(`more than \\d+ ${limitName}$`));
});

test("brackets inside a large file's strings are not counted", () => {
  const data = ['"[{:'.repeat(400_000)];
  expect(parseJson(JSON.stringify(data))).toEqual(data);
});
