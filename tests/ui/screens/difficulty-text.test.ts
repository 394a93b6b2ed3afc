import { expect, test } from "vitest";
import { describeDifficulty } from "../../../src/ui/screens/difficulty-text.ts";
import { createLandLevel } from "../../fixtures/games.ts";

test("describeDifficulty states the effect on life, search effort and the level's trait purse", () => {
  const level = { ...createLandLevel(), traitPurse: 2 };
  expect(describeDifficulty(level, "easy")).toMatch(/\d+% less life.*think only \d+% as hard.* 1 rank of/);
  expect(describeDifficulty(level, "normal")).toMatch(/usual life.*think hard.* 2 ranks of/);
  expect(describeDifficulty(level, "hard")).toMatch(
    /\d+% more life.*think (twice|\S+ times) as hard.* 3 ranks of/,
  );
  expect(describeDifficulty(createLandLevel(), "hard")).toContain("no traits");
});
