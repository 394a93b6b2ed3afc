import { LATTICE_PIXELS } from "../core/geometry/heightfield.ts";
import type { Random } from "../core/random.ts";
import type { LegEvaluator } from "./leg-evaluator.ts";
import { Population } from "./population.ts";
import type { HeightPoint } from "./problem.ts";
import type { Steps } from "./search.ts";

const SUBDIVISION_POPULATION_SIZE = 4;
/** For each point that evolves. */
export const GENERATIONS_PER_POINT = 10;
const CROSSOVER_RATE = 0.2;
/** The probability that a mutation also moves the next point, which translates a whole leg. */
const PAIR_MUTATION_RATE = 0.3;
const CHILD_WORK = 36;
const SET_UP_WORK = 60;

/**
 * Evolves the inner points of `corridor`, whose two ends stay fixed. Genes are offsets from `corridor`, so the first
 * individual is `corridor` itself, and the result is never worse.
 * @param maxShiftPixels The furthest that one mutation moves a point.
 */
export function* subdivideCorridor(
  legEvaluator: LegEvaluator,
  corridor: readonly HeightPoint[],
  maxShiftPixels: number,
  random: Random,
): Steps<ReturnType<Population["decodeLegs"]>> {
  const anchors = corridor.slice(1, -1);
  const unit: HeightPoint = [LATTICE_PIXELS, LATTICE_PIXELS];
  const population = new Population(
    legEvaluator,
    { from: corridor[0], to: corridor.at(-1)!, anchors, unit, bits: 1 },
    SUBDIVISION_POPULATION_SIZE + 1,
  );
  const { genes, geneCount, fitness } = population;
  /** Best first. The last slot is free for the next child. */
  const ranking = Array.from(fitness, (_, individual) => individual);
  for (const individual of ranking) population.scoreIndividual(individual, individual - 1);
  yield legEvaluator.takeWork(SET_UP_WORK);

  const selectParent = (): number =>
    ranking[
      Math.min(random.nextInt(SUBDIVISION_POPULATION_SIZE), random.nextInt(SUBDIVISION_POPULATION_SIZE))
    ];
  for (
    let remainingCount = anchors.length * GENERATIONS_PER_POINT * SUBDIVISION_POPULATION_SIZE;
    remainingCount > 0;
    remainingCount--
  ) {
    const child = ranking[SUBDIVISION_POPULATION_SIZE];
    const headParent = selectParent();
    const tailParent = random.nextBoolean(CROSSOVER_RATE) ? selectParent() : headParent;
    population.crossover(child, headParent, tailParent, random);
    if (headParent === tailParent) {
      const firstPoint = random.nextInt(anchors.length);
      const lastPoint = Math.min(
        anchors.length - 1,
        firstPoint + Number(random.nextBoolean(PAIR_MUTATION_RATE)),
      );
      const maxShift = 1 + random.nextInt(maxShiftPixels / LATTICE_PIXELS);
      for (let axis = 0; axis < 2; axis++) {
        const shift = random.nextInt(2 * maxShift + 1) - maxShift;
        for (let pointIndex = firstPoint; pointIndex <= lastPoint; pointIndex++)
          genes[child * geneCount + 2 * pointIndex + axis] += shift;
      }
    }
    const score = population.scoreIndividual(child, headParent, tailParent);
    const rank = ranking.findIndex((individual) => fitness[individual] >= score);
    if (fitness[ranking[rank]] > score) ranking.copyWithin(rank + 1, rank)[rank] = child;
    yield legEvaluator.takeWork(CHILD_WORK);
  }
  return population.decodeLegs(ranking[0]);
}
