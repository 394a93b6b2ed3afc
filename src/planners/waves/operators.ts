// The mutations and the crossover that the wave planners share. Each changes a plan in place.
import type { Random } from "../core/random.ts";
import { copySquad, type SquadSpace } from "./plan.ts";
import { clamp } from "../core/clamp.ts";
import type { SquadPlan, WavePlan } from "./problem.ts";

/**
 * The probabilities that a mutation changes the route and not the timing, that it changes one line, and that it writes
 * a random walk.
 */
const ROUTE_MUTATION_PROBABILITY = 0.5;
const SINGLE_LINE_PROBABILITY = 0.3;
const RANDOM_WALK_PROBABILITY = 0.5;
/** The probability that a walk drifts sideways at each line. */
const DRIFT_PROBABILITY = 0.3;
/** The probability that a timing gene is resampled, and not moved by 1 or 2. */
const RESAMPLE_PROBABILITY = 0.5;

/** Mutates one squad's route or timing, and repeats with `repeatProbability`. */
export function mutatePlan(
  plan: WavePlan,
  spaces: readonly SquadSpace[],
  repeatProbability: number,
  random: Random,
): void {
  do {
    const squadIndex = random.nextInt(plan.length);
    mutateSquad(plan[squadIndex], spaces[squadIndex], random);
  } while (random.nextBoolean(repeatProbability));
}

export function mutateSquad(squad: SquadPlan, space: SquadSpace, random: Random): void {
  const hasTiming = space.freeTiming.length > 0;
  if (space.linesAhead > 0 && (!hasTiming || random.nextBoolean(ROUTE_MUTATION_PROBABILITY)))
    mutateRoute(squad, space, random);
  else if (hasTiming) mutateTiming(squad, space, random);
}

/** Shifts a run of lines to one side, as the paper's custom mutation shifts one, or replaces it with a random walk. */
function mutateRoute({ route }: SquadPlan, space: SquadSpace, random: Random): void {
  const { lineSizes, firstLine, linesAhead } = space;
  const length = random.nextBoolean(SINGLE_LINE_PROBABILITY) ? 1 : 1 + random.nextInt(linesAhead);
  const startLine = firstLine + random.nextInt(linesAhead - length + 1);
  if (random.nextBoolean(RANDOM_WALK_PROBABILITY))
    return writeRandomWalk(route, lineSizes, startLine, length, random);
  const shift = random.nextBoolean(0.5) ? 1 : -1;
  for (let line = startLine; line < startLine + length; line++)
    route[line] = clamp(route[line] + shift, 0, lineSizes[line] - 1);
}

/** Writes a walk that starts at a random waypoint of `startLine`, and mostly continues straight. */
function writeRandomWalk(
  route: Uint8Array,
  lineSizes: ArrayLike<number>,
  startLine: number,
  length: number,
  random: Random,
): void {
  let lateralFraction = random.nextFloat();
  for (let line = startLine; line < startLine + length; line++) {
    const size = lineSizes[line];
    if (random.nextBoolean(DRIFT_PROBABILITY))
      lateralFraction = clamp(lateralFraction + (random.nextBoolean(0.5) ? 1 : -1) / size, 0, 1);
    route[line] = Math.min(size - 1, Math.floor(lateralFraction * size));
  }
}

/** Moves one timing gene by 1 or 2, or resamples it. */
function mutateTiming(squad: SquadPlan, { timing, freeTiming }: SquadSpace, random: Random): void {
  const gene = freeTiming[random.nextInt(freeTiming.length)];
  const [min, max] = timing[gene];
  const valueCount = max - min + 1;
  const step = random.nextBoolean(RESAMPLE_PROBABILITY)
    ? 1 + random.nextInt(valueCount - 1)
    : (random.nextBoolean(0.5) ? 1 : -1) * (1 + random.nextInt(2));
  squad.timing[gene] = min + ((squad.timing[gene] - min + step + valueCount) % valueCount);
}

/** Two-point crossover: `child` takes a contiguous run of `donor`'s squads, so adjacent squads mostly stay together. */
export function crossPlans(child: WavePlan, donor: WavePlan, random: Random): void {
  const firstIndex = random.nextInt(child.length);
  const count = 1 + random.nextInt(child.length - 1);
  for (let i = 0; i < count; i++) {
    const squadIndex = (firstIndex + i) % child.length;
    copySquad(child[squadIndex], donor[squadIndex]);
  }
}

/** Resamples all genes of `squad`. */
export function randomiseSquad(squad: SquadPlan, space: SquadSpace, random: Random): void {
  const { lineSizes, firstLine, linesAhead, timing } = space;
  writeRandomWalk(squad.route, lineSizes, firstLine, linesAhead, random);
  timing.forEach(([min, max], gene) => (squad.timing[gene] = min + random.nextInt(max - min + 1)));
  squad.strain = null;
}
