// Simulates every 95% interval that the product prints, at its default and smallest sizes, on data with a known mean.
import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { summariseSweep } from "../../src/experiments/sweep/summary.ts";
import { summariseWaveExperiment } from "../../src/experiments/waves/experiment.ts";
import { Random } from "../../src/planners/core/random.ts";

const REPETITIONS = 300;
/** 5%, plus two standard errors of the simulation. */
const MAX_MISS_RATE = 0.075;
/** Samples are drawn from a finite population, so its mean is the exact true value. */
const POPULATION_SIZE = 3000;

const drawExponential = (random) => -Math.log(1 - random.nextFloat());
const drawSample = (population, size, random) =>
  range(size).map(() => population[random.nextInt(population.length)]);

/** @param samples By repetition, one `[name, interval, trueValue]` for each figure. */
function measureCoverage(samples) {
  const figures = Map.groupBy(samples.flat(), ([name]) => name);
  return [...figures].map(([name, results]) => ({
    name,
    printedRate: mean(results, ([, { low }]) => Number(low !== null)),
    missRate: mean(results, ([, { low, high }, value]) =>
      Number(low !== null && (value < low || value > high)),
    ),
  }));
}

/** By variant: the chance that it ties with the viral GA in a wave, and otherwise its mean share of the GA's lives. */
const WAVE_MODEL = {
  viral: [1, 1],
  genetic: [0.4, 0.68],
  climb: [0.3, 0.66],
  "climb-viral": [0.5, 0.96],
  random: [0.1, 0.26],
  "0.1ms": [0.1, 0.3],
  "6ms": [0.7, 1.27],
  replan: [0.4, 0.6],
  keep: [0.2, 0.2],
};

/** Lives by variant, as skewed as the real experiment's. A game's three waves share the strength of its defence. */
function drawWaveGame(random) {
  const lives = Object.fromEntries([...Object.keys(WAVE_MODEL), "off"].map((variant) => [variant, 0]));
  const gameScale = 4 * (drawExponential(random) + drawExponential(random));
  for (let wave = 0; wave < 3; wave++) {
    const waveLives = random.nextBoolean(0.7) ? gameScale * drawExponential(random) : 0;
    for (const [variant, [tieChance, share]] of Object.entries(WAVE_MODEL)) {
      const factor = share > 1 ? 1 + (share - 1) * drawExponential(random) : 2 * share * random.nextFloat();
      lives[variant] += Math.round(waveLives * (random.nextBoolean(tieChance) ? 1 : factor));
    }
    if (random.nextBoolean(0.06)) lives.off += Math.round(waveLives / 2);
  }
  return lives;
}

// The lab's default size, the smallest with intervals, one run, and the command's default.
test.each([
  [2, 0],
  [5, 0.6],
  [6, 0.9],
  [24, 1],
])("the wave experiment's intervals cover the truth with %i games", (gameCount, minPrintedRate) => {
  const random = new Random("waves");
  const population = range(POPULATION_SIZE).map(() => drawWaveGame(random));
  const toTrials = (games) =>
    games.flatMap((game, run) =>
      Object.entries(game).map(([variant, lives]) => ({ level: "a", run, wave: 1, variant, lives })),
    );
  const meanGame = Object.fromEntries(
    Object.keys(population[0]).map((variant) => [variant, mean(population, (game) => game[variant])]),
  );
  const truth = summariseWaveExperiment(toTrials([meanGame]));
  const samples = range(REPETITIONS).map(() => {
    const { table, comparisons } = summariseWaveExperiment(
      toTrials(drawSample(population, gameCount, random)),
    );
    return [
      ...table.map(({ variant, lives }) => [variant, lives, gameCount * meanGame[variant]]),
      // The experiment rounds a divisor up to one life, and `off` takes less than that in the mean game.
      ...comparisons.map(({ measure, ratio }, index) => [
        measure,
        ratio,
        index === 0 ? meanGame.viral / meanGame.off : truth.comparisons[index].ratio.value,
      ]),
    ];
  });
  const coverage = measureCoverage(samples);
  expect(coverage.filter(({ missRate }) => missRate > MAX_MISS_RATE)).toEqual([]);
  for (const name of ["viral", "At 0.1 ms against 2 ms"])
    expect(coverage.find((figure) => figure.name === name).printedRate).toBeGreaterThanOrEqual(
      minPrintedRate,
    );
});

/** A game is won with nearly all of 20 lives, or lost early. */
function drawSweepResult(winChance, random) {
  const isWon = random.nextBoolean(winChance);
  const ticks = isWon ? 30_000 + random.nextInt(500) : 8000 + random.nextInt(15_000);
  const gold = Math.ceil((isWon ? 300 : 60) * drawExponential(random));
  return {
    outcome: isWon ? "won" : "lost",
    lives: isWon ? 18 + random.nextInt(3) : 0,
    ticks,
    gold,
    rollouts: 3 * ticks,
  };
}

test.each([2, 5, 20].flatMap((seedCount) => [0.1, 0.5, 0.85].map((winChance) => [seedCount, winChance])))(
  "a sweep's intervals cover the truth with %i seeds, when a share of %f is won",
  (seedCount, winChance) => {
    const random = new Random("sweep");
    const population = range(POPULATION_SIZE).map(() => drawSweepResult(winChance, random));
    const truth = Object.fromEntries(
      ["lives", "gold", "ticks", "rollouts"].map((name) => [
        name,
        mean(population, (result) => result[name]),
      ]),
    );
    truth.won = mean(population, ({ outcome }) => Number(outcome === "won"));
    const variant = { level: "a", values: [] };
    const samples = range(REPETITIONS).map(() => {
      const games = drawSample(population, seedCount, random).map((result) => ({ variant, result }));
      const [{ estimates }] = summariseSweep(games, () => ({ lives: 20, ticks: 100_000 }));
      return Object.entries(estimates).map(([name, estimate]) => [name, estimate, truth[name]]);
    });
    const coverage = measureCoverage(samples);
    expect(coverage.filter(({ missRate }) => missRate > MAX_MISS_RATE)).toEqual([]);
    expect(coverage.filter(({ printedRate }) => printedRate === 1)).toHaveLength(seedCount < 5 ? 2 : 5);
  },
);
