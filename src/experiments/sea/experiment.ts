// Repeats Tables II and III and Figure 13 of the GAMMA paper: a trained sea search against three kinds of A*.
import type { PaperPreset } from "../../planners/core/planner-names.ts";
import {
  type Baseline,
  computeBaselineScore,
  type TrainingMap,
  averageScores,
  type Score,
} from "./route-scorer.ts";
import {
  type CurvePoint,
  sortByFitness,
  createGenomeScorer,
  type RankedRun,
  type Training,
  type TrainingRun,
} from "./trainer.ts";

/** One planner's figures, with the paper's where it has them. */
export interface Row {
  readonly planner: string;
  readonly ours: Score;
  readonly paper: Partial<Score>;
}

export interface GammaExperiment {
  /** On the training maps. */
  readonly tableII: Row[];
  /** On the unseen maps. */
  readonly tableIII: Row[];
  /** By generation, from 0: the mean over the runs. */
  readonly figure13: CurvePoint[];
  /** The run whose genome is in the tables, counting from 1. */
  readonly chosenRun: number;
  readonly runs: RankedRun[];
}

/** Omits the default preset, `paper`, as the command line does. */
export function toPresetSetting(preset: PaperPreset): { preset?: PaperPreset } {
  return preset === "paper" ? {} : { preset };
}

type PaperScores = Record<"gamma" | Baseline, Partial<Score>>;

const PAPER_TABLE_II: PaperScores = {
  gamma: { expansions: 432, cost: 2865, closeness: 506 },
  paperAStar: { expansions: 5924, cost: 2600, closeness: 2087 },
  phased: { expansions: 1958, cost: 2878, closeness: 1659 },
  astar: {},
};

const PAPER_TABLE_III: PaperScores = {
  gamma: { expansions: 413 },
  paperAStar: { expansions: 2812 },
  phased: { expansions: 3718 },
  astar: {},
};

/** The paper's tables show one GAMMA, picked by hand. Ours is the fittest on the training maps, so the unseen maps are a fair test of it. */
export function summariseGammaExperiment(
  training: Training,
  trained: readonly TrainingRun[],
  unseen: readonly TrainingMap[],
): GammaExperiment {
  const scoreUnseen = createGenomeScorer({ ...training, maps: unseen });
  const runs = trained.map(({ genes, score }, index) => ({
    genes,
    score,
    run: index + 1,
    unseen: scoreUnseen(genes),
  }));
  const ranked = sortByFitness(runs);
  const computeGenerationMean = (generation: number, name: keyof CurvePoint): Score =>
    averageScores(trained.map(({ curve }) => curve[generation][name]));
  const buildTable = (maps: readonly TrainingMap[], scores: Score[], paper: PaperScores): Row[] => {
    const buildBaselineRow = (planner: string, name: Baseline): Row => ({
      planner,
      ours: computeBaselineScore(maps, name),
      paper: paper[name],
    });
    return [
      { planner: "GAMMA, chosen", ours: scores[0], paper: paper.gamma },
      { planner: `GAMMA, mean of ${scores.length}`, ours: averageScores(scores), paper: {} },
      buildBaselineRow("A*", "paperAStar"),
      buildBaselineRow("Phased A*", "phased"),
      buildBaselineRow("A*, diagonal heuristic", "astar"),
    ];
  };
  return {
    tableII: buildTable(
      training.maps,
      ranked.map(({ score }) => score),
      PAPER_TABLE_II,
    ),
    tableIII: buildTable(
      unseen,
      ranked.map((run) => run.unseen),
      PAPER_TABLE_III,
    ),
    figure13: trained[0].curve.map((_, index) => ({
      fittest: computeGenerationMean(index, "fittest"),
      mean: computeGenerationMean(index, "mean"),
    })),
    chosenRun: ranked[0].run,
    runs,
  };
}
