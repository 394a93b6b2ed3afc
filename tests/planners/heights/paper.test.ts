import { expect, test } from "vitest";
import { generateFractalTerrain } from "../../../src/levels/endless/fractal-terrain.ts";
import { LegEvaluator } from "../../../src/planners/heights/leg-evaluator.ts";
import { MAX_GENERATIONS, PaperSearch } from "../../../src/planners/heights/paper.ts";
import { Population } from "../../../src/planners/heights/population.ts";
import {
  createRouletteSelector,
  createTournamentSelection,
} from "../../../src/planners/heights/selection.ts";
import { Random } from "../../../src/planners/core/random.ts";

const problem = { field: generateFractalTerrain(52, 52, 1), start: [3, 3], goal: [48, 48] };

function createPopulation(size) {
  const legCost = new LegEvaluator(problem);
  const encoding = {
    from: problem.start,
    to: problem.goal,
    anchors: Array(4).fill([0, 0]),
    unit: [0.2, 0.2],
    bits: 8,
  };
  return { legCost, population: new Population(legCost, encoding, size) };
}

test.each([
  [[16], 16, 1],
  [[4, 4], 24, 6],
])("passes of %j place %i points of 8 bits, in %i runs that converge", (passes, count, runs) => {
  const search = new PaperSearch(problem, { passes, population: 200, seed: 1 });
  search.advance(Infinity);
  const innerPoints = search.best.points.slice(1, -1);
  expect(innerPoints).toHaveLength(count);
  for (const coordinate of innerPoints.flat()) expect(coordinate * 5).toBeCloseTo(Math.round(coordinate * 5));
  expect(search.convergence).toHaveLength(runs);
  expect(Math.max(...search.convergence)).toBeLessThan(MAX_GENERATIONS);
  expect(search.best.depths.filter((depth) => depth === 0)).toHaveLength(passes[0] + 2);
});

test("splice cuts the bit string at any one bit index", () => {
  const { population } = createPopulation(3);
  population.genes.fill(255, 8, 16);
  const random = new Random(1);
  const children = Array.from({ length: 600 }, () => {
    population.crossover(2, 0, 1, random);
    return [...population.genes.subarray(16)].map((gene) => gene.toString(2).padStart(8, "0")).join("");
  });
  expect(children.filter((bits) => !/^0*1+$/.test(bits))).toEqual([]);
  expect(new Set(children).size).toBe(64);
});

test("a child that inherits leg costs scores the same as a full evaluation, from fewer samples", () => {
  const { population, legCost } = createPopulation(3);
  const random = new Random(2);
  population.genes.set(Array.from({ length: 16 }, () => random.nextInt(256)));
  for (const parent of [0, 1]) population.scoreIndividual(parent);
  for (let trial = 0; trial < 50; trial++) {
    population.crossover(2, 0, 1, random);
    const counts = [legCost.sampleCount];
    const [inherited, fresh] = [[0, 1], []].map(
      (parents) => [population.scoreIndividual(2, ...parents), counts.push(legCost.sampleCount)][0],
    );
    expect(inherited).toBe(fresh);
    expect(counts[1] - counts[0]).toBeLessThan(counts[2] - counts[1]);
  }
});

test.each([
  ["the better of two", createTournamentSelection(2), [1 / 9, 5 / 9, 3 / 9]],
  ["the best of three", createTournamentSelection(3), [1 / 27, 19 / 27, 7 / 27]],
  // The mean is 5 and the worst 9, so the slices are 0, 7 - 1 and 7 - 5 wide.
  ["a roulette wheel", createRouletteSelector, [0, 0.75, 0.25]],
])("%s favours low fitness", (_, selection, expected) => {
  const pick = selection(Float64Array.of(9, 1, 5), new Random(3));
  const shares = [0, 0, 0];
  for (let draw = 0; draw < 4000; draw++) shares[pick()] += 1 / 4000;
  expect(shares).toEqual(expected.map((share) => expect.closeTo(share, 1.3)));
});

test("stronger selection, or a looser rule for stopping, takes fewer generations", () => {
  const countGenerations = (options) => {
    const search = new PaperSearch(problem, { passes: [4], population: 200, seed: 1, ...options });
    search.advance(Infinity);
    return search.convergence[0];
  };
  const defaultGenerationCount = countGenerations({});
  expect(countGenerations({ selection: createTournamentSelection(4) })).toBeLessThan(defaultGenerationCount);
  expect(countGenerations({ epsilon: 0.1 })).toBeLessThan(defaultGenerationCount);
  expect(countGenerations({ mutationRate: 1 })).toBe(MAX_GENERATIONS);
});
