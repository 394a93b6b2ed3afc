import { type Chart, DIAGONAL_COST, PAPER_DIAGONAL_COST } from "../core/geometry/chart.ts";
import type { Genome, PaperGenome } from "./genome.ts";
import type { GenomePreset } from "../core/planner-names.ts";

/** Section III. */
const PHASE_EXPANSIONS = 100;
/** The global limit of section II-C, for each cell of the chart's width plus its height. */
const MAX_EXPANSIONS_PER_CELL = 20;

/** The settings of one search, decoded from a genome. A* is one such set of settings. */
export interface GammaSettings extends Omit<Genome, "zones" | "escape"> {
  /** With `"none"`, every phase is committed, so the search can cycle. */
  readonly escape: Genome["escape"] | "none";
  readonly diagonalCost: number;
  readonly phaseExpansions: number;
  readonly maxExpansions: number;
}

/** Among paths of equal rank it takes the newest, which skips most of a plateau. */
export const A_STAR: GammaSettings = {
  heuristic: "diagonal",
  sampled: false,
  sampleDepth: 0,
  multiplier: 1,
  addToTop: true,
  reverse: false,
  goalField: false,
  landmarks: false,
  escape: "none",
  turnCost: 0,
  multiplySteps: false,
  greed: 1,
  diagonalCost: DIAGONAL_COST,
  phaseExpansions: Infinity,
  maxExpansions: Infinity,
};

/** The baseline of section VI. */
export const PAPER_A_STAR: GammaSettings = {
  ...A_STAR,
  heuristic: "euclidean",
  diagonalCost: PAPER_DIAGONAL_COST,
};

export function createPhasedAStarSettings({ width, height }: Chart): GammaSettings {
  return {
    ...PAPER_A_STAR,
    phaseExpansions: PHASE_EXPANSIONS,
    maxExpansions: MAX_EXPANSIONS_PER_CELL * (width + height),
  };
}

export function createPaperSettings(chart: Chart, genome: PaperGenome): GammaSettings {
  const { heuristic, sampled, sampleDepth, multiplier, addToTop, reverse } = genome;
  return {
    ...createPhasedAStarSettings(chart),
    heuristic,
    sampled,
    sampleDepth,
    multiplier,
    addToTop,
    reverse,
  };
}

/** With the `gamma` preset, the genome must have all its genes. */
export function createPresetSettings(
  preset: GenomePreset,
  chart: Chart,
  genome: PaperGenome | Genome,
): GammaSettings {
  if (preset === "gamma") return createGammaSettings(genome as Genome);
  return { ...createPaperSettings(chart, genome), multiplySteps: preset === "paper-literal" };
}

export function createGammaSettings(genome: Genome): GammaSettings {
  const settings = { ...A_STAR, phaseExpansions: PHASE_EXPANSIONS };
  // Copied field by field, so that all settings objects have one shape and the search stays monomorphic.
  for (const name in settings) if (name in genome) Reflect.set(settings, name, Reflect.get(genome, name));
  return settings;
}
