// Two GA libraries on a lane problem. Each gets our own operators wherever its interface allows.
import {
  DescendingSortingStrategy,
  GeneticSearch,
  SimplePhenomeCache,
  TournamentSelectionStrategy,
} from "genetic-search";
import { cacheFitnessFunction, geneticAlgorithm } from "otus";
import {
  crossover,
  mutateUniformly,
  mutateToNeighbour,
  randomiseRoute,
} from "../src/planners/lanes/operators.ts";
import { Random } from "../src/planners/core/random.ts";

const MUTATIONS = { mutate: mutateUniformly, mutateToNeighbour };

/** Each library tries all of these on separate tuning layouts, and races with its best. */
export const SETTINGS = [16, 48, 128].flatMap((population) =>
  [0.08, 0.2].flatMap((rate) => Object.keys(MUTATIONS).map((mutation) => ({ population, rate, mutation }))),
);

function createOperators({ lineSizes }, { rate, mutation }, seed) {
  const random = new Random(seed);
  return {
    random,
    randomRoute() {
      const route = new Uint8Array(lineSizes.length);
      randomiseRoute(route, lineSizes, 0, random);
      return route;
    },
    cross(a, b) {
      const child = a.slice();
      crossover(child, b.slice(), 0, random);
      return child;
    },
    mutated(route) {
      MUTATIONS[mutation](route, lineSizes, 0, rate, random);
      return route;
    },
  };
}

/** Each entry sets a library up, and returns a function that runs one generation. */
export const PEERS = {
  otus(problem, settings, seed) {
    const { random, randomRoute, cross, mutated } = createOperators(problem, settings, seed);
    let state = {
      genotype: { route: randomRoute },
      phenotypes: [],
      populationSize: settings.population,
      elitePopulationSize: settings.population / 8,
      fitnessFunction: cacheFitnessFunction(({ route }) => problem.fitness(route)),
      // A tournament of two, because otus's own roulette selection loops for ever on negative fitness.
      selectionOperator(population, fitness) {
        const [a, b] = [
          population[random.nextInt(population.length)],
          population[random.nextInt(population.length)],
        ];
        return fitness(a) >= fitness(b) ? a : b;
      },
      crossoverOperator: (a, b) => ({ route: cross(a.route, b.route) }),
      mutationOperator: ({ route }) => ({ route: mutated(route) }),
    };
    return () => void (state = geneticAlgorithm(state));
  },

  "genetic-search"(problem, settings, seed) {
    const { randomRoute, cross, mutated } = createOperators(problem, settings, seed);
    const search = new GeneticSearch(
      { populationSize: settings.population, survivalRate: 0.25, crossoverRate: 0.3 },
      {
        populate: {
          populate: (size, ids) =>
            Array.from({ length: size }, () => ({ id: ids.nextId(), route: randomRoute() })),
        },
        phenome: {
          collect: async (genomes, cache) =>
            genomes.map(({ id, route }) => {
              const row = cache.getReady(id) ?? [problem.fitness(route)];
              cache.set(id, row);
              return row;
            }),
        },
        fitness: { score: (rows) => rows.map(([fitness]) => fitness) },
        sorting: new DescendingSortingStrategy(),
        selection: new TournamentSelectionStrategy(2, 2),
        mutation: { mutate: ({ route }, id) => ({ id, route: mutated(route.slice()) }) },
        crossover: { cross: ([a, b], id) => ({ id, route: cross(a.route, b.route) }) },
        cache: new SimplePhenomeCache(),
      },
    );
    return async () => {
      await search.fitStep();
      search.clearCache();
    };
  },
};
