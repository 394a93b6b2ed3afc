// Fits the paper's genes to drawn routes, minimising `closeness` only. The paper's GA converges early on one kind of
// search, and compensates with the zones. Here each kind has its own hill climber, and each round keeps the best.
import { Random } from "../../planners/core/random.ts";
import { PAPER_GENES, type PaperGenome } from "../../planners/sea/genome.ts";
import { type PaperPreset } from "../../planners/core/planner-names.ts";
import { ARC_COUNT, MAX_ZONE } from "../../planners/sea/risk.ts";
import { createPresetSettings } from "../../planners/sea/gamma-settings.ts";
import { RouteScorer, type TrainingMap } from "./route-scorer.ts";

/** In each round, the best `climbers` hill climbers each try `tries` mutations. */
export const FITTING_ROUNDS = [
  { climbers: 6, tries: 70 },
  { climbers: 4, tries: 120 },
  { climbers: 2, tries: 250 },
  { climbers: 1, tries: 600 },
];
const INITIAL_ZONES: readonly number[] = Array<number>(ARC_COUNT).fill(9);
/** Evaluation stops once the partial error exceeds the incumbent's by this margin. */
const EARLY_EXIT_MARGIN = 15;
const SEARCH_GENE_RATE = 0.1;
const ZONE_SHIFTS = [-5, -3, -2, -1, 1, 2, 3, 5];
/** How a shift is spread over neighbouring genes. An arc's range is the mean of three, so 1, -1 moves only two arcs. */
const SHIFT_SHAPES = [[1], [1], [1, 1], [1, 1, 1], [1, -1], [1, 0, -1]];

interface Climber {
  readonly genes: PaperGenome;
  /**
   * By map: the square root of `closeness`. Otherwise one route on the wrong side of a boat would outweigh ten exact
   * ones.
   */
  readonly errors: readonly number[];
  readonly error: number;
}

export function fitGenome(
  preset: PaperPreset,
  maps: readonly TrainingMap[],
  seed: string,
  rounds: typeof FITTING_ROUNDS = FITTING_ROUNDS,
): PaperGenome {
  const random = new Random(`fitter ${seed}`);
  const scorers = maps.map((map) => new RouteScorer(map));
  const selectBetter = (genes: PaperGenome, incumbent: Climber | null): Climber => {
    const errors: number[] = [];
    let [error, incumbentError] = [0, 0];
    for (const [mapIndex, scorer] of scorers.entries()) {
      const { closeness } = scorer.score(
        createPresetSettings(preset, maps[mapIndex].chart, genes),
        genes.zones,
      );
      error += errors[mapIndex] = Math.sqrt(closeness);
      if (incumbent && error > (incumbentError += incumbent.errors[mapIndex]) + EARLY_EXIT_MARGIN)
        return incumbent;
    }
    return incumbent && incumbent.error < error ? incumbent : { genes, errors, error };
  };

  let candidates = listSearchKinds().map((variants) =>
    variants.reduce<Climber | null>((best, genes) => selectBetter(genes, best), null)!,
  );
  const sortByError = (): Climber[] => candidates.toSorted((a, b) => a.error - b.error);
  for (const { climbers, tries } of rounds) {
    candidates = sortByError()
      .slice(0, climbers)
      .map((climber) => {
        for (let remainingCount = tries; remainingCount > 0; remainingCount--)
          climber = selectBetter(mutate(climber.genes, random), climber);
        return climber;
      });
  }
  return sortByError()[0].genes;
}

/** For each heuristic and depth of sampling, its four ways to break ties. Depth 0 stands for ranking by whole cost. */
function listSearchKinds(): PaperGenome[][] {
  const { heuristic: heuristics, sampleDepth: depths, addToTop: tops, reverse: reversals } = PAPER_GENES;
  return heuristics.flatMap((heuristic) =>
    depths.map((sampleDepth) => {
      const kind = { heuristic, sampled: sampleDepth > 0, sampleDepth, multiplier: 3 } as const;
      return tops.flatMap((addToTop) =>
        reversals.map((reverse) => ({ ...kind, addToTop, reverse, zones: INITIAL_ZONES })),
      );
    }),
  );
}

function mutate(genes: PaperGenome, random: Random): PaperGenome {
  const pickRandom = <Value>(values: readonly Value[]): Value => values[random.nextInt(values.length)];
  if (random.nextBoolean(SEARCH_GENE_RATE)) {
    const name = pickRandom(["sampleDepth", "multiplier", "multiplier", "addToTop", "reverse"] as const);
    return {
      ...genes,
      [name]: pickRandom<unknown>(PAPER_GENES[name].filter((value) => value !== genes[name])),
    };
  }
  const zones = [...genes.zones];
  const [first, shift] = [random.nextInt(ARC_COUNT), pickRandom(ZONE_SHIFTS)];
  pickRandom(SHIFT_SHAPES).forEach((sign, offset) => {
    const arc = (first + offset) % ARC_COUNT;
    zones[arc] = Math.max(1, Math.min(MAX_ZONE, zones[arc] + sign * shift));
  });
  return { ...genes, zones };
}
