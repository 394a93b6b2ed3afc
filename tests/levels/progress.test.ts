import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseProgress } from "../../src/formats/saves/progress-file.ts";
import { CAMPAIGN } from "../../src/levels/campaign/campaign.ts";
import { isUnlocked, mergeProgress } from "../../src/levels/campaign/progress.ts";
import { getBestStars } from "../../src/ui/storage/progress.ts";
import { readJson } from "../fixtures/games.ts";

/** The first release's campaign, in which a win opened the next level. */
const V1_CAMPAIGN =
  `first-light open-field winding-road slow-poison three-gates two-lanes headlands two-fronts
  high-passes the-ravine plague-road last-stand`.split(/\s+/);
const createProgressWithWins = (ids) =>
  mergeProgress({ wins: ids.map((id) => ({ id, difficulty: "easy", stars: 2 })) });
const listUnlockedLevels = (progress) => CAMPAIGN.filter((id) => isUnlocked(progress, id));

test("version 1 progress keeps its stars and unlocked levels", () => {
  const progress = parseProgress(readJson("tests/samples/progress-v1.json"));
  expect(CAMPAIGN.slice(0, 3).map((id) => getBestStars(progress, id))).toEqual([3, 0, null]);
  expect(listUnlockedLevels(progress)).toEqual(["first-light", "open-field", "thick-skin", "winding-road"]);
});

test.each(V1_CAMPAIGN.map((id, index) => [id, index + 1]))(
  "winning the first release's campaign as far as %s unlocks every level up to the next, and none beyond",
  (id, winCount) => {
    const nextId = V1_CAMPAIGN[winCount] ?? CAMPAIGN.at(-1);
    const progress = createProgressWithWins(V1_CAMPAIGN.slice(0, winCount));
    expect(listUnlockedLevels(progress)).toEqual(CAMPAIGN.slice(0, CAMPAIGN.indexOf(nextId) + 1));
    expect(V1_CAMPAIGN.slice(0, winCount).map((wonId) => getBestStars(progress, wonId))).toEqual(
      Array(winCount).fill(2),
    );
    // A level opened from a link could be won without the earlier ones.
    expect(listUnlockedLevels(createProgressWithWins([id]))).toEqual(expect.arrayContaining([id, nextId]));
  },
);

test("a new player has only the first level, and each win opens the next", () => {
  expect(listUnlockedLevels(createProgressWithWins([]))).toEqual(["first-light"]);
  for (const [index, id] of CAMPAIGN.slice(1).entries())
    expect(listUnlockedLevels(createProgressWithWins([CAMPAIGN[index]]))).toContain(id);
});

test("mergeProgress keeps the best results, and is commutative and idempotent", async () => {
  const difficulty = fc.constantFrom("easy", "hard");
  const results = fc.record({
    wins: fc.array(fc.record({ id: fc.constantFrom("a", "__proto__"), difficulty, stars: fc.nat(3) })),
    endless: fc.array(fc.record({ seed: fc.nat(2), difficulty, waves: fc.integer({ min: 1, max: 9 }) })),
  });
  const checkMerge = (a, b) => {
    const merged = mergeProgress(a, b);
    expect(mergeProgress(b, merged, a)).toEqual(merged);
    expect(mergeProgress(b, a)).toEqual(merged);
    for (const { id, difficulty, stars } of [...a.wins, ...b.wins]) {
      const mergedWin = merged.wins.find((win) => win.id === id && win.difficulty === difficulty);
      expect(mergedWin.stars).toBeGreaterThanOrEqual(stars);
    }
  };
  await fc.assert(fc.property(results, results, checkMerge), { seed: 1 });
});
