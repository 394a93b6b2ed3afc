import { describe, expect, test } from "vitest";
import {
  breedChromosomes,
  createGenomeScorer,
  computeScaledFitness,
  rankRuns,
  selectByRoulette,
  trainOnce,
} from "../../../src/experiments/sea/trainer.ts";
import { createEntity } from "../../../src/formats/sea/entities-file.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { TRAINED_GENOMES } from "../../../src/planners/sea/create.ts";
import { createBayProblem, createOpenSea, createSeaProblem } from "../../planners/sea/problems.ts";

const createScore = (cost, closeness, expansions = 0) => ({ cost, closeness, expansions, failures: 0 });
const chart = createOpenSea(48, 32);
const asternMap = createSeaProblem(chart, [0, 16], [47, 16], {
  entities: [createEntity(24, 16, 270)],
  drawn: Array.from({ length: 48 }, (_, x) => chart.getCell(x, 16 + Math.min(9, x, 47 - x))),
});
const training = { preset: "paper", maps: [asternMap], population: 11, generations: 8, ships: Infinity };

describe("fitness", () => {
  test("each objective's best is 1.2 times its mean", () => {
    expect(computeScaledFitness([createScore(100, 7), createScore(200, 8), createScore(300, 9)])).toEqual(
      [1.2, 1, 0.8].map((value) => expect.closeTo(value)),
    );
  });

  test("the objectives weigh the same, whatever their scales", () => {
    const [cheap, close] = computeScaledFitness([createScore(1, 0.002), createScore(9000, 0.001)]);
    expect(cheap).toBeCloseTo(close);
  });

  test("expansions count against a genome", () => {
    const [slow, quick] = computeScaledFitness([createScore(100, 5, 900), createScore(100, 5, 90)]);
    expect(quick).toBeGreaterThan(slow);
  });

  test("equal scores are equally fit", () => {
    expect(computeScaledFitness([createScore(3, 4), createScore(3, 4)])).toEqual([2, 2]);
  });
});

test("the roulette wheel picks in proportion to fitness, and never one below 0", () => {
  const random = new Random(1);
  const shares = [0, 0, 0];
  for (let spin = 0; spin < 4000; spin++) shares[selectByRoulette([-2, 1, 3], random)] += 1 / 4000;
  expect(shares).toEqual([0, expect.closeTo(0.25, 1), expect.closeTo(0.75, 1)]);
});

test("parents always cross, at one point", () => {
  const unmutated = { nextInt: () => 1, nextBoolean: () => false };
  const children = breedChromosomes(Uint8Array.of(0, 0, 0, 0, 0), Uint8Array.of(1, 1, 1, 1, 1), unmutated);
  expect(children.map((child) => child.join(""))).toEqual(["00111", "11000"]);
});

test("3% of bits mutate", () => {
  const parent = new Uint8Array(20_000);
  const [child] = breedChromosomes(parent, parent, new Random(1));
  expect(child.filter(Boolean).length / parent.length).toBeCloseTo(0.03, 2);
});

describe("a run", () => {
  test("depends on its seed alone", () => {
    expect(trainOnce(training, "a")).toEqual(trainOnce(training, "a"));
    expect(trainOnce(training, "a").genes).not.toEqual(trainOnce(training, "b").genes);
  });

  test.each(["paper", "gamma"])(
    "of %s reports each generation, and the score that its winner really earns",
    (preset) => {
      let generations = 0;
      const trained = trainOnce({ ...training, preset }, "a", () => generations++);
      expect(generations).toBe(8);
      expect(createGenomeScorer({ ...training, preset })(trained.genes)).toEqual(trained.score);
    },
  );

  test("comes closer to the drawn route with more generations", () => {
    const sumCloseness = (generations) =>
      ["a", "b", "c", "d"].reduce(
        (sum, seed) => sum + trainOnce({ ...training, generations }, seed).score.closeness,
        0,
      );
    expect(sumCloseness(15)).toBeLessThan(0.9 * sumCloseness(1));
  });
});

describe("the best of many runs", () => {
  const createGenesWithRange = (range) => ({
    ...TRAINED_GENOMES.paper,
    zones: Array(16).fill(range),
  });

  test("is the one that does best on the unseen maps, however it did in training", () => {
    const runs = [
      { genes: createGenesWithRange(1), score: createScore(1, 1) },
      { genes: TRAINED_GENOMES.paper, score: createScore(9000, 9000) },
    ];
    const ranked = rankRuns(
      { ...training, maps: [{ ...createBayProblem(), entities: [], drawn: [] }] },
      runs,
      [asternMap],
    );
    expect(ranked.map(({ run }) => run)).toEqual([2, 1]);
    expect(ranked[0].unseen).toEqual(createGenomeScorer(training)(TRAINED_GENOMES.paper));
  });

  test("is judged for closeness on its training maps where the unseen have no route", () => {
    const runs = [50, 10, 30].map((closeness) => ({
      genes: TRAINED_GENOMES.paper,
      score: createScore(0, closeness),
    }));
    expect(rankRuns(training, runs, [{ ...asternMap, drawn: [] }]).map(({ run }) => run)).toEqual([2, 3, 1]);
  });
});
