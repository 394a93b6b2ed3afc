import { SEA_PLANNERS, type SeaPlannerName } from "../core/planner-names.ts";
import gamma from "#genomes/gamma.json" with { type: "json" };
import paperLiteral from "#genomes/paper-literal.json" with { type: "json" };
import paper from "#genomes/paper.json" with { type: "json" };
import { GammaSearch } from "./gamma.ts";
import { type Genome, isGenomePreset, type PaperGenome } from "./genome.ts";
import type { SeaProblem } from "./problem.ts";
import { STANDARD_ZONES } from "./risk.ts";
import {
  A_STAR,
  createGammaSettings,
  createPhasedAStarSettings,
  createPresetSettings,
} from "./gamma-settings.ts";

/** The shipped genomes, as `siegestrain train` made them. */
export const TRAINED_GENOMES = {
  gamma: gamma.genes as Genome,
  paper: paper.genes as PaperGenome,
  "paper-literal": paperLiteral.genes as PaperGenome,
};

export interface SeaPlannerOptions {
  readonly planner?: SeaPlannerName;
  /**
   * Replaces the shipped genome. `gamma` fills in any missing genes from the shipped one. The baselines have
   * no genes.
   */
  readonly genome?: PaperGenome | Genome;
}

export function createGammaSearch(
  problem: SeaProblem,
  { planner: requestedPlanner, genome }: SeaPlannerOptions = {},
): GammaSearch {
  const planner = requestedPlanner ?? "gamma";
  switch (planner) {
    case "gamma":
      return new GammaSearch(problem, createGammaSettings({ ...TRAINED_GENOMES.gamma, ...genome }));
    case "paper":
    case "paper-literal":
      return new GammaSearch(
        problem,
        createPresetSettings(planner, problem.chart, genome ?? TRAINED_GENOMES[planner]),
      );
    case "astar":
      return new GammaSearch(problem, A_STAR);
    case "phased":
      return new GammaSearch(problem, createPhasedAStarSettings(problem.chart));
    default:
      throw new RangeError(`planner must be one of ${SEA_PLANNERS.join(", ")}, not "${planner}"`);
  }
}

/** The zone genes that a planner's risk map should be made from. */
export function getZoneGenes({ planner = "gamma", genome }: SeaPlannerOptions = {}): readonly number[] {
  return isGenomePreset(planner) ? (genome ?? TRAINED_GENOMES[planner]).zones : STANDARD_ZONES;
}
