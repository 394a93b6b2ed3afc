// The paper's viruses, for a plan that has many routes.
import { INITIAL_INFECTABILITY } from "../core/infectability.ts";
import { hasSameWaypoints } from "../lanes/population.ts";
import type { Random } from "../core/random.ts";
import { mutateSquad, randomiseSquad } from "./operators.ts";
import type { SquadSpace } from "./plan.ts";
import { clamp } from "../core/clamp.ts";
import type { SquadPlan, Strain, WavePlan } from "./problem.ts";

/** The probabilities that a new strain takes its donor's whole route, and that it takes each timing gene. */
const WHOLE_ROUTE_PROBABILITY = 0.8;
const TIMING_GENE_PROBABILITY = 0.7;
/** The probability that a new strain is random, as all of the paper's are. */
const RANDOM_STRAIN_PROBABILITY = 0.3;
/** The probability of each further mutation, in a new strain and in a variant. */
const NEW_STRAIN_MUTATION_PROBABILITY = 0.5;
const VARIANT_MUTATION_PROBABILITY = 0.3;
/** The probability that an infection takes every squad on its lane, and not a contiguous run of them. */
const WHOLE_LANE_PROBABILITY = 0.2;

/** Creates a strain: random, or else copied from one squad of `plan`, possibly with a few mutations. */
export function createStrain(plan: WavePlan, spaces: readonly SquadSpace[], random: Random): Strain {
  const donorIndex = random.nextInt(plan.length);
  const { lane, firstLine, linesAhead } = spaces[donorIndex];
  const donor = cloneGenes(plan[donorIndex]);
  const isRandom = random.nextBoolean(RANDOM_STRAIN_PROBABILITY);
  const parent = isRandom ? null : plan[donorIndex].strain;
  if (isRandom) randomiseSquad(donor, spaces[donorIndex], random);
  while (random.nextBoolean(NEW_STRAIN_MUTATION_PROBABILITY)) mutateSquad(donor, spaces[donorIndex], random);
  const length = random.nextBoolean(WHOLE_ROUTE_PROBABILITY) ? linesAhead : random.nextInt(linesAhead + 1);
  const line = firstLine + random.nextInt(linesAhead - length + 1);
  return {
    lane,
    line,
    route: sliceToArray(donor.route, line, line + length),
    timing: sliceToArray(donor.timing).map((value) =>
      random.nextBoolean(TIMING_GENE_PROBABILITY) ? value : null,
    ),
    infectability: INITIAL_INFECTABILITY,
    founder: parent ? getFounder(parent) : undefined,
  };
}

/** Writes the genes of `strain` into a contiguous run of the squads on its lane, clamped to each squad's limits. */
export function infectPlan(
  plan: WavePlan,
  spaces: readonly SquadSpace[],
  strain: Strain,
  random: Random,
): void {
  const laneSquadIndices = [...spaces.keys()].filter((squadIndex) => spaces[squadIndex].lane === strain.lane);
  const count = random.nextBoolean(WHOLE_LANE_PROBABILITY)
    ? laneSquadIndices.length
    : 1 + random.nextInt(laneSquadIndices.length);
  const first = random.nextInt(laneSquadIndices.length - count + 1);
  for (const squadIndex of laneSquadIndices.slice(first, first + count)) {
    const { lineSizes, firstLine, timing, freeTiming } = spaces[squadIndex];
    const host = plan[squadIndex];
    const end = Math.min(lineSizes.length, strain.line + strain.route.length);
    for (let line = Math.max(firstLine, strain.line); line < end; line++)
      host.route[line] = Math.min(strain.route[line - strain.line], lineSizes[line] - 1);
    for (const gene of freeTiming)
      host.timing[gene] = clamp(strain.timing[gene] ?? host.timing[gene], ...timing[gene]);
    host.strain = strain;
  }
}

/**
 * Mutates the strain of one random squad. The same change is applied to every squad that shares that strain or that
 * squad's route, so coordinated squads stay coordinated. Returns the variant, or null if the squad has no strain or
 * there are fewer than two such squads.
 */
export function mutateStrain(plan: WavePlan, spaces: readonly SquadSpace[], random: Random): Strain | null {
  const donorIndex = random.nextInt(plan.length);
  const parent = plan[donorIndex].strain;
  if (!parent) return null;
  const hostIndices: number[] = [];
  for (let squadIndex = 0; squadIndex < plan.length; squadIndex++) {
    const isRelated =
      plan[squadIndex].strain === parent ||
      hasSameWaypoints(plan[squadIndex].route, plan[donorIndex].route, 0);
    if (isRelated && spaces[squadIndex].lane === parent.lane) hostIndices.push(squadIndex);
  }
  if (hostIndices.length < 2) return null;

  const originalGenes = cloneGenes(plan[donorIndex]);
  const mutatedGenes = cloneGenes(originalGenes);
  do mutateSquad(mutatedGenes, spaces[donorIndex], random);
  while (random.nextBoolean(VARIANT_MUTATION_PROBABILITY));
  const variant: Strain = {
    lane: parent.lane,
    line: spaces[donorIndex].firstLine,
    route: sliceToArray(mutatedGenes.route, spaces[donorIndex].firstLine),
    timing: sliceToArray(mutatedGenes.timing).map((value, gene) =>
      value !== originalGenes.timing[gene] || parent.timing[gene] !== null ? value : null,
    ),
    infectability: INITIAL_INFECTABILITY,
    founder: getFounder(parent),
  };
  for (const squadIndex of hostIndices) {
    const { lineSizes, firstLine, timing, freeTiming } = spaces[squadIndex];
    const host = plan[squadIndex];
    for (let line = firstLine; line < lineSizes.length; line++)
      if (mutatedGenes.route[line] !== originalGenes.route[line])
        host.route[line] = Math.min(mutatedGenes.route[line], lineSizes[line] - 1);
    for (const gene of freeTiming)
      host.timing[gene] = clamp(
        host.timing[gene] + ((mutatedGenes.timing[gene] ?? 0) - (originalGenes.timing[gene] ?? 0)),
        ...timing[gene],
      );
    host.strain = variant;
  }
  return variant;
}

export function getFounder(strain: Strain): Strain {
  return strain.founder ?? strain;
}

/** Spreading a typed array would do the same, but allocates a temporary object for each gene. */
function sliceToArray(genes: ArrayLike<number>, from: number = 0, to: number = genes.length): number[] {
  const array = new Array<number>(to - from);
  for (let index = from; index < to; index++) array[index - from] = genes[index];
  return array;
}

function cloneGenes({ route, timing }: SquadPlan): SquadPlan {
  return { route: route.slice(), timing: timing.slice(), strain: null };
}
