// The lab's web worker, which runs the experiments off the main thread. Arguments and results are plain data.
import { expose } from "comlink";
import {
  summariseHeightsExperiment,
  type HeightsExperiment,
  runLandscape,
} from "../../experiments/heights/experiment.ts";
import type { ExperimentName, ExperimentResult, ResultFile } from "../../experiments/result-file.ts";
import { summariseGammaExperiment, type GammaExperiment } from "../../experiments/sea/experiment.ts";
import { planShownRoute, type ShownRoute } from "../../experiments/sea/shown-routes.ts";
import {
  type SketchTraining,
  createSketchTraining,
  createUnseenMaps,
} from "../../experiments/sea/sketch-training.ts";
import {
  type RankedRun,
  rankRuns,
  type Trained,
  type Training,
  type TrainingRun,
  trainOnce,
} from "../../experiments/sea/trainer.ts";
import { summariseViralExperiment, type ViralExperiment } from "../../experiments/viral/experiment.ts";
import { runViralJob } from "../../experiments/viral/trials.ts";
import { summariseWaveExperiment, type WaveExperiment } from "../../experiments/waves/experiment.ts";
import { runWaveJob } from "../../experiments/waves/trials.ts";
import type { PaperGenome } from "../../planners/sea/genome.ts";
import type { PaperPreset } from "../../planners/core/planner-names.ts";
import { loadShippedMaps } from "./shipped-maps.ts";

type PaperSetup = Pick<Training, "population" | "generations"> & { readonly preset: PaperPreset };

export interface GammaReport {
  readonly experiment: GammaExperiment;
  readonly zones: readonly number[];
  /** One entry for each training map, followed by one for each unseen map. */
  readonly routes: readonly { readonly gamma: ShownRoute; readonly astar: ShownRoute }[];
}

/** A genome, and the route that it plans on the user's sketch. */
export interface TrainingPreview {
  readonly genes: PaperGenome;
  readonly route: ShownRoute;
}

function createPaperTraining({ preset, population, generations }: PaperSetup): Training {
  return { preset, maps: loadShippedMaps("train"), population, generations, ships: Infinity };
}

function buildGammaReport({ settings, outputs }: ExperimentResult<"gamma">): GammaReport {
  const { preset = "paper" } = settings;
  const [training, unseen] = [createPaperTraining({ ...settings, preset }), loadShippedMaps("unseen")];
  const experiment = summariseGammaExperiment(training, outputs, unseen);
  const { genes } = outputs[experiment.chosenRun - 1];
  const routes = [...training.maps, ...unseen].map((map) => ({
    gamma: planShownRoute(map, preset, genes),
    astar: planShownRoute(map),
  }));
  return { experiment, zones: genes.zones, routes };
}

/** What `summarizeResult` returns, by experiment. */
export interface Summaries {
  readonly viral: ViralExperiment;
  readonly gamma: GammaReport;
  readonly heights: HeightsExperiment;
  readonly waves: WaveExperiment;
}

function summarizeResult(file: ResultFile): Summaries[ExperimentName] {
  switch (file.experiment) {
    case "viral":
      return summariseViralExperiment(file.outputs);
    case "gamma":
      return buildGammaReport(file);
    case "heights":
      return summariseHeightsExperiment(file.outputs);
    case "waves":
      return summariseWaveExperiment(file.outputs);
  }
}

const jobs = {
  runViralJob,
  runLandscape,
  runWaveJob,
  summarizeResult,

  trainPaper(setup: PaperSetup, seed: string, onGeneration: () => void): TrainingRun {
    return trainOnce(createPaperTraining(setup), seed, () => onGeneration());
  },

  trainOnSketch(
    setup: SketchTraining,
    runIndex: number,
    onGeneration: (fittest: TrainingPreview) => void,
  ): Trained {
    const training = createSketchTraining(setup);
    return trainOnce(training, `${setup.seed} ${runIndex}`, ({ genes }) =>
      onGeneration({ genes, route: planShownRoute(training.maps[0], setup.preset, genes) }),
    );
  },

  findBestSketchRun(setup: SketchTraining, trained: readonly Trained[]): RankedRun {
    return rankRuns(
      createSketchTraining(setup),
      trained,
      createUnseenMaps(setup, loadShippedMaps("unseen")),
    )[0];
  },
};

export type Jobs = typeof jobs;

expose(jobs);
