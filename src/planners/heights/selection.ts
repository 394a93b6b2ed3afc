// How the paper's GA picks parents. It says only that low fitness is favoured, and hints at a roulette wheel.
import type { Random } from "../core/random.ts";

/** Given a generation's fitness, of which lower is better, returns a function that picks one of its individuals. */
export type Selection = (fitness: Float64Array, random: Random) => () => number;

/** Selects the best of `size` individuals drawn at random. */
export function createTournamentSelection(size: number): Selection {
  return (fitness, random) => () => {
    let winner = random.nextInt(fitness.length);
    for (let entrant = 1; entrant < size; entrant++) {
      const candidate = random.nextInt(fitness.length);
      if (fitness[candidate] < fitness[winner]) winner = candidate;
    }
    return winner;
  };
}

/**
 * Section 3, as we interpret it: an individual's weight is how far its fitness lies below the midpoint of the mean and
 * the worst.
 */
export const createRouletteSelector: Selection = (fitness, random) => {
  const mean = fitness.reduce((sum, value) => sum + value) / fitness.length;
  const threshold = (mean + fitness.reduce((max, value) => Math.max(max, value))) / 2;
  let total = 0;
  const cumulativeWeights = fitness.map((value) => (total += Math.max(0, threshold - value)));
  return () => {
    const sample = random.nextFloat() * total;
    let [low, high] = [0, fitness.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cumulativeWeights[middle] > sample) high = middle;
      else low = middle + 1;
    }
    return low;
  };
};
