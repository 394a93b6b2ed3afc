// The planners by name. The rules store these names, and import no planner.

/** The first is the default. */
export const LANE_PLANNERS = ["viral", "paper", "additive", "beam", "shortest", "exhaustive"] as const;

export type LanePlannerName = (typeof LANE_PLANNERS)[number];

/** They differ in what `multiplier` multiplies: a sampled cell's risk or, as Figure 9 is worded, its whole cost. */
export const PAPER_PRESETS = ["paper", "paper-literal"] as const;
export type PaperPreset = (typeof PAPER_PRESETS)[number];

/** The planners that have genes. The first is the default. */
export const GENOME_PRESETS = ["gamma", ...PAPER_PRESETS] as const;
export type GenomePreset = (typeof GENOME_PRESETS)[number];

/** The first is the default. */
export const SEA_PLANNERS = [...GENOME_PRESETS, "astar", "phased"] as const;
export type SeaPlannerName = (typeof SEA_PLANNERS)[number];

/** The first is the default. */
export const HEIGHT_PLANNERS = [
  "divide",
  "paper-divide",
  "paper-single",
  "dijkstra",
  "astar",
  "coarse",
] as const;
export type HeightPlannerName = (typeof HEIGHT_PLANNERS)[number];

/**
 * The first is the default. The rest are baselines: the same GA without viruses, a hill climber, a hill climber with
 * the virus operators, and random sampling.
 */
export const WAVE_PLANNERS = ["viral", "genetic", "climb", "climb-viral", "random"] as const;
export type WavePlannerName = (typeof WAVE_PLANNERS)[number];

/** The most routes that the `exhaustive` planner accepts. 12 lines of 8 have 6.9 × 10¹⁰ routes. */
export const MAX_EXHAUSTIVE_ROUTES = 1e11;
