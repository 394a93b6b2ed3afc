import { expect, test } from "vitest";
import {
  computeMeanInterval,
  computeStudentQuantile,
  formatEstimate,
  formatSpread,
  computeMeanZScore,
  computePValue,
  computeRankTest,
  computeSpread,
} from "../../src/experiments/statistics.ts";
import { judgeClaim } from "../../src/experiments/viral/verdict.ts";
import { Random } from "../../src/planners/core/random.ts";

const createSequence = (first, length) => Array.from({ length }, (_, index) => first + index);

test("the spread and the normal curve match the tables", () => {
  expect(computeSpread([2, 4, 4, 4, 5, 5, 7, 9])).toEqual({ mean: 5, deviation: expect.closeTo(2.138, 3) });
  expect([0, 1.96, -2.5758, Infinity].map(computePValue)).toEqual(
    [1, 0.05, 0.01, 0].map((p) => expect.closeTo(p, 4)),
  );
});

test("Student's quantiles and the Clopper–Pearson interval match the tables", () => {
  expect([1, 4, 7, 30, 120].map(computeStudentQuantile)).toEqual(
    [12.706, 2.776, 2.365, 2.042, 1.98].map((score) => expect.closeTo(score, 2)),
  );
  expect(computeMeanInterval([1, 1, 1, 0, 0, 0, 0, 0, 0, 0], 1)).toEqual({
    low: expect.closeTo(0.0667, 3),
    high: expect.closeTo(0.6525, 3),
  });
});

test("an interval never reads as a point, and one value has no deviation", () => {
  expect(formatEstimate(0.32, { low: 0.318, high: 0.322 }, 2)).toBe("0.32 (0.31 to 0.33)");
  expect(formatEstimate(0.32, { low: null, high: null }, 2)).toBe("0.32");
  expect(
    [[3], [1, 3, 5]].map((values) => formatSpread(computeSpread(values), values.length, String)),
  ).toEqual(["3", "3 ± 2"]);
});

test("one stratum is Wilcoxon's test, and strata of one pair are the sign test", () => {
  // U = 100, against a mean of 50 and a variance of 10 × 10 × 21 ÷ 12.
  expect(computeRankTest([[createSequence(10, 10), createSequence(0, 10)]])).toEqual({
    z: expect.closeTo(50 / Math.sqrt(175)),
    share: expect.closeTo(1),
  });
  const pairs = [...Array(12).fill([[2], [1]]), ...Array(4).fill([[1], [2]]), ...Array(4).fill([[1], [1]])];
  expect(computeRankTest(pairs)).toEqual({
    z: expect.closeTo((12 - 4) / Math.sqrt(16)),
    share: expect.closeTo(0.7),
  });
});

test("rankTest has a false-positive rate near 5% on equal distributions with many ties", () => {
  const random = new Random("equals");
  const drawSample = (offset) => createSequence(0, 10).map(() => offset + random.nextInt(3));
  const falsePositives = createSequence(0, 2000).filter(
    () =>
      computePValue(computeRankTest([0, 50].map((offset) => [drawSample(offset), drawSample(offset)])).z) <
      0.05,
  );
  expect(falsePositives.length).toBeGreaterThan(70);
  expect(falsePositives.length).toBeLessThan(130);
});

test("meanTest divides by the standard error, and small samples give z = 0", () => {
  expect(computeMeanZScore(createSequence(5, 20), createSequence(0, 20))).toBeCloseTo(5 / Math.sqrt(3.5));
  expect(computeMeanZScore(createSequence(0, 20), 12)).toBeCloseTo(-2.5 / Math.sqrt(1.75));
  expect([
    computeMeanZScore(createSequence(99, 3), 0),
    computeRankTest([[createSequence(99, 9), createSequence(0, 9)]]).z,
  ]).toEqual([0, 0]);
});

test.each([
  ["held", [3, 5]],
  ["open", [1, 5]],
  ["failed", [-2.7]],
  ["open", [-2.7, 0, 0]],
  ["failed", [9, -4]],
])("a claim is %s on scores of %j", (verdict, scores) => {
  expect(
    judgeClaim(
      "id",
      "",
      scores.map((z) => ({ z, description: "so" })),
    ).verdict,
  ).toBe(verdict);
});
