import { describe, expect, test } from "vitest";
import {
  crossover,
  infectRoute,
  mutateUniformly,
  mutateToNeighbour,
  randomiseRoute,
  Virus,
} from "../../../src/planners/lanes/operators.ts";
import { Random } from "../../../src/planners/core/random.ts";

const createFilledRoute = (gene, length = 8) => new Uint8Array(length).fill(gene);
const collectSamples = (count, createSample) => Array.from({ length: count }, createSample);
const getDistinctValues = (values) => [...new Set(values)].sort();

test("a random route takes every waypoint of each line, and no other", () => {
  const random = new Random(1);
  const routes = collectSamples(200, () => {
    const route = createFilledRoute(0, 3);
    randomiseRoute(route, [1, 2, 5], 0, random);
    return route;
  });
  expect([0, 1, 2].map((line) => getDistinctValues(routes.map((route) => route[line])))).toEqual([
    [0],
    [0, 1],
    [0, 1, 2, 3, 4],
  ]);
});

describe("crossover", () => {
  const sampleCutIndices = (firstLine) => {
    const random = new Random(2);
    return collectSamples(200, () => {
      const [a, b] = [createFilledRoute(1), createFilledRoute(2)];
      crossover(a, b, firstLine, random);
      expect(a.join("")).toMatch(/^1+2+$/);
      expect([...b]).toEqual([...a].map((gene) => 3 - gene));
      return a.indexOf(2);
    });
  };
  test("swaps the tails after one cut, which may fall between any two genes", () => {
    expect(getDistinctValues(sampleCutIndices(0))).toEqual([1, 2, 3, 4, 5, 6, 7]);
  });
  test("cuts only among the lines still ahead", () => {
    expect(getDistinctValues(sampleCutIndices(5))).toEqual([6, 7]);
  });
});

describe("mutation", () => {
  const sampleMutations = (operator, gene, size, rate = 1, firstLine = 0) => {
    const random = new Random(3);
    return collectSamples(500, () => {
      const route = createFilledRoute(gene);
      operator(route, createFilledRoute(size), firstLine, rate, random);
      return [...route];
    });
  };
  test("the plain kind reaches every other waypoint of the line", () => {
    expect(getDistinctValues(sampleMutations(mutateUniformly, 2, 6).flat())).toEqual([0, 1, 3, 4, 5]);
  });
  test("the custom kind reaches only the neighbours", () => {
    expect(getDistinctValues(sampleMutations(mutateToNeighbour, 2, 6).flat())).toEqual([1, 3]);
    expect(getDistinctValues(sampleMutations(mutateToNeighbour, 0, 6).flat())).toEqual([1]);
    expect(getDistinctValues(sampleMutations(mutateToNeighbour, 5, 6).flat())).toEqual([4]);
  });
  test.each([mutateUniformly, mutateToNeighbour])(
    "%o changes each gene ahead at the given rate",
    (operator) => {
      const routes = sampleMutations(operator, 2, 6, 0.15, 2);
      const changed = routes.flat().filter((gene) => gene !== 2);
      expect(changed.length / (500 * 6)).toBeCloseTo(0.15, 1.5);
      expect(getDistinctValues(routes.flatMap((route) => route.slice(0, 2)))).toEqual([2]);
      expect(getDistinctValues(sampleMutations(operator, 0, 1).flat())).toEqual([0]);
    },
  );
});

describe("a virus", () => {
  const createVirus = (...genes) => {
    const virus = new Virus(8);
    virus.reset(0, genes.length);
    virus.genes.set(genes);
    return virus;
  };
  test("overwrites one block of its host", () => {
    const host = createFilledRoute(0);
    infectRoute(host, createVirus(3, 4), 5, createFilledRoute(5));
    expect([...host]).toEqual([0, 0, 0, 0, 0, 3, 4, 0]);
  });
  test("never names a waypoint that a shorter line lacks", () => {
    const host = createFilledRoute(0, 3);
    infectRoute(host, createVirus(4, 4), 1, [5, 2, 5]);
    expect([...host]).toEqual([0, 1, 4]);
  });
  test("starts at 30% infectability, and moves 5 points for each host that it helps or not", () => {
    const virus = createVirus(1);
    const history = [true, true, false].map(
      (helped) => (virus.updateInfectability(helped), virus.infectability),
    );
    expect([createVirus(1).infectability, ...history]).toEqual([30, 35, 40, 35]);
  });
  test("infects hosts with a probability equal to its infectability", () => {
    const random = new Random(4);
    const virus = createVirus(1);
    expect(collectSamples(5000, () => virus.rollInfection(random)).filter(Boolean).length / 5000).toBeCloseTo(
      0.3,
      1.5,
    );
  });
});
