import { expect, test } from "vitest";
import { parseNumber, parseText, SEED_RULE } from "../../../src/ui/controls/field-rules.ts";

const INTEGER_RULE = { min: 1, max: 2000 };

test.each([
  ["2000", INTEGER_RULE, { value: 2000 }],
  ["2001", INTEGER_RULE, { error: "must be at most 2,000" }],
  ["0", INTEGER_RULE, { error: "must be at least 1" }],
  ["1.5", INTEGER_RULE, { error: "must be a whole number" }],
  ["1.55", { ...INTEGER_RULE, step: 0.5 }, { value: 1.55 }],
  ["", { min: 0, max: 9, step: 1 }, { error: "must be a number" }],
  ["-0", SEED_RULE, { value: 0 }],
  ["9007199254740993", SEED_RULE, { error: "must be at most 9,007,199,254,740,991" }],
])("the number %j under %j gives %j", (text, rule, expected) =>
  expect(parseNumber(text, rule)).toEqual(expected),
);

test.each([
  [" Ford ", {}, { value: "Ford" }],
  [" ", {}, { error: "cannot be empty" }],
  [" ", { allowsEmpty: true }, { value: "" }],
  ["Fords", {}, { error: "has 5 characters, and the limit is 4" }],
  ["east ", { usedNames: ["east"] }, { error: "must be unique, and “east” is taken" }],
])("the text %j under %j gives %j", (text, rule, expected) =>
  expect(parseText(text, { maxCharacters: 4, ...rule })).toEqual(expected),
);
