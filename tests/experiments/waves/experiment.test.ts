import { expect, test } from "vitest";
import { sampleWaveCases } from "../../../src/experiments/waves/cases.ts";
import {
  computeRankCorrelation,
  summariseWaveExperiment,
} from "../../../src/experiments/waves/experiment.ts";
import { playWave, WAVE_VARIANTS } from "../../../src/experiments/waves/trials.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { loadShippedLevel } from "../../fixtures/games.ts";

test("rank correlation follows order alone, and shares ranks among ties", () => {
  expect(computeRankCorrelation([1, 2, 3, 4], [1, 10, 100, 1000])).toBe(1);
  expect(computeRankCorrelation([1, 2, 3, 4], [4, 3, 2, 1])).toBe(-1);
  expect(computeRankCorrelation([1, 2, 3, 4, 5], [1, 3, 2, 4, 4])).toBeCloseTo(8.5 / Math.sqrt(10 * 9.5));
});

/** One wave for each game. Game n takes n times the lives of the first. */
function createTrials(gameCount) {
  const lives = {
    viral: 12,
    genetic: 12,
    climb: 4,
    random: 8,
    off: 2,
    "0.1ms": 6,
    "6ms": 13,
    replan: 5,
    keep: 4,
  };
  return Array.from({ length: gameCount }, (_, index) => index + 1).flatMap((wave) =>
    Object.keys(WAVE_VARIANTS).map((variant) => ({
      level: "a",
      run: wave,
      wave,
      variant,
      lives: wave * (lives[variant] ?? 0),
      rollouts: 10,
      searchMs: 1,
      playMs: 20,
    })),
  );
}

test("the table sums lives by variant, uses the better baseline, and judges each target by its interval", () => {
  const { waves, table, comparisons, rollout } = summariseWaveExperiment(createTrials(12));
  expect([waves, table[0].lives.value, rollout.timeShare]).toEqual([12, 12 * 78, 1 / 200]);
  const targets = comparisons.filter(({ target }) => target).map(({ ratio, met }) => [ratio.value, met]);
  expect(targets).toEqual([
    [6, true],
    [1.5, true],
    // Every game is tied, so there is no interval.
    [1, null],
    [0.5, true],
    [13 / 12, true],
    // Exactly on its target, so the interval spans it.
    [1.25, null],
  ]);
  const weakened = createTrials(12).map((trial) =>
    trial.variant === "viral" ? { ...trial, lives: trial.lives / 3 } : trial,
  );
  expect(summariseWaveExperiment(weakened).comparisons[0].met).toBe(false);
});

test.each([1, 2])("%i games give no interval and no verdict", (gameCount) => {
  const { table, comparisons } = summariseWaveExperiment(createTrials(gameCount));
  const estimates = [...table.map(({ lives }) => lives), ...comparisons.map(({ ratio }) => ratio)];
  expect(new Set(estimates.flatMap(({ low, high }) => [low, high]))).toEqual(new Set([null]));
  expect(new Set(comparisons.map(({ met }) => met))).toEqual(new Set([null]));
});

test("on a bot's defence the planner takes more lives than the enemy without it, and drops cost it lives", () => {
  const cases = sampleWaveCases(loadShippedLevel("open-field"), "herder", "off", new Random(1));
  const sumScores = (variant) =>
    cases.reduce((sum, { level }) => sum + playWave(level, variant, 1, () => 0).score, 0);
  const livesOff = cases.reduce(
    (sum, { level }) => sum + playWave(level, { planner: "off" }, 1, () => 0).lives,
    0,
  );
  const plannedScore = sumScores({ planner: "viral", budgetMs: 0.2 });
  expect([cases.length, plannedScore > livesOff]).toEqual([3, true]);
  expect(sumScores({ planner: "viral", budgetMs: 0.2, drops: "keep" })).toBeLessThan(plannedScore);
});
