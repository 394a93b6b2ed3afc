import { type GenomePreset, GENOME_PRESETS } from "../core/planner-names.ts";
import { assertKnownKeys, formatValue } from "../core/arguments.ts";
import { ARC_COUNT, MAX_ZONE } from "./risk.ts";

const BOOLEAN_VALUES = [false, true] as const;

/** Table I, less the zones: each gene's values, in the order of its bits. */
export const PAPER_GENES = {
  heuristic: ["euclidean", "euclideanSquared", "manhattan", "diagonal"],
  /** Ranks a path by the cost of its last `sampleDepth` cells times `multiplier`, and not by its whole cost. */
  sampled: BOOLEAN_VALUES,
  sampleDepth: [0, 1, 2, 3],
  multiplier: [1, 2, 3, 4],
  /** These two decide between paths of equal rank. */
  addToTop: BOOLEAN_VALUES,
  reverse: BOOLEAN_VALUES,
} as const;

/**
 * The genes that the default planner adds to the paper's. Whatever their values, it reaches every reachable
 * goal.
 */
export const EXTENDED_GENES = {
  /** Takes the cost to the goal from a field, in place of `heuristic`. */
  goalField: BOOLEAN_VALUES,
  /** Without a goal field: raises `heuristic` to the landmarks' lower bound. */
  landmarks: BOOLEAN_VALUES,
  /** After a phase that came no nearer to the goal: continue with the same lists, or repeat the phase as plain A*. */
  escape: ["persist", "astar"],
  /** For each 45° of a turn. */
  turnCost: [0, 1, 2, 4],
  /** Whether `multiplier` applies to a sampled step as well as to its risk. That penalises diagonals. */
  multiplySteps: BOOLEAN_VALUES,
  /** Multiplies the estimate of the cost to the goal. */
  greed: [1, 1.125, 1.25, 1.375, 1.5, 1.75, 2, 3],
} as const;

const ZONE_RANGES: readonly number[] = Array.from({ length: MAX_ZONE }, (_, index) => index + 1);

type GeneValues<Genes extends Record<string, readonly unknown[]>> = {
  readonly [Name in keyof Genes]: Genes[Name][number];
};

/** The 73 bits of Table I. `zones` has a range from 1 to 16 for each of 16 arcs, clockwise from the bow. */
export type PaperGenome = GeneValues<typeof PAPER_GENES> & { readonly zones: readonly number[] };
export type Genome = PaperGenome & GeneValues<typeof EXTENDED_GENES>;

export function isGenomePreset(planner: string): planner is GenomePreset {
  return GENOME_PRESETS.includes(planner as GenomePreset);
}

/** Reads the next gene of a chromosome, and returns one of `values`. */
type GeneReader = <Value>(values: readonly Value[]) => Value;

function buildGenome(preset: GenomePreset, readGene: GeneReader): PaperGenome | Genome {
  const readGenes = (genes: Record<string, readonly unknown[]>): object =>
    Object.fromEntries(Object.entries(genes).map(([name, values]) => [name, readGene(values)]));
  return {
    ...readGenes(PAPER_GENES),
    zones: Array.from({ length: ARC_COUNT }, () => readGene(ZONE_RANGES)),
    ...(preset === "gamma" && readGenes(EXTENDED_GENES)),
  } as object as PaperGenome | Genome;
}

const countGeneBits = (values: readonly unknown[]): number => 32 - Math.clz32(values.length - 1);

export function countChromosomeBits(preset: GenomePreset): number {
  let bitCount = 0;
  buildGenome(preset, (values) => {
    bitCount += countGeneBits(values);
    return values[0];
  });
  return bitCount;
}

/** @param chromosome One bit per element, each gene's most significant bit first. */
export function decodeChromosome(preset: GenomePreset, chromosome: Uint8Array): PaperGenome | Genome {
  let bitOffset = 0;
  return buildGenome(preset, (values) => {
    const bits = chromosome.subarray(bitOffset, (bitOffset += countGeneBits(values)));
    return values[bits.reduce((index, bit) => 2 * index + bit, 0)];
  });
}

/** Checks genes that a user of the package passes in. The game's own are checked as their file is read. */
export function validateGenes(genes: object): PaperGenome | Genome {
  assertKnownKeys("genome.genes", genes, [
    ...Object.keys(PAPER_GENES),
    "zones",
    ...Object.keys(EXTENDED_GENES),
  ]);
  const { zones, ...scalarGenes } = genes as Record<string, unknown>;
  for (const [name, values] of Object.entries<readonly unknown[]>({ ...PAPER_GENES, ...EXTENDED_GENES })) {
    if (values.includes(scalarGenes[name]) || !(name in scalarGenes || name in PAPER_GENES)) continue;
    throw new RangeError(`the gene ${name} must be one of ${values.join(", ")}, not ${scalarGenes[name]}`);
  }
  if (!(
    Array.isArray(zones) &&
    zones.length === ARC_COUNT &&
    zones.every((zone) => ZONE_RANGES.includes(zone))
  ))
    throw new RangeError(
      `zones must be ${ARC_COUNT} whole numbers from 1 to ${MAX_ZONE}, not ${Array.isArray(zones) ? `[${zones.join(", ")}]` : formatValue(zones)}`,
    );
  return genes as PaperGenome | Genome;
}
