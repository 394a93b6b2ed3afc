import { expect, test } from "vitest";
import { formatCount } from "../../src/formats/plural.ts";

test("only a count of one takes the singular", () => {
  expect([0, 1, 1.5, 2].map((count) => formatCount(count, "wave"))).toEqual([
    "0 waves",
    "1 wave",
    "1.5 waves",
    "2 waves",
  ]);
  expect([1, 2].map((count) => formatCount(count, "life", "lives"))).toEqual(["1 life", "2 lives"]);
});
