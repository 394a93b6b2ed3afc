import { fitGenome } from "../../experiments/sea/fitter.ts";
import { createGenomeScorer, type Trained } from "../../experiments/sea/trainer.ts";
import type { PaperPreset } from "../../planners/core/planner-names.ts";
import { type TrainingJob, restoreCharts } from "./training-worker.ts";

export default function runFittingJob(job: Omit<TrainingJob, "port">): Trained {
  const training = restoreCharts(job.training);
  const genes = fitGenome(training.preset as PaperPreset, training.maps, job.seed);
  return { genes, score: createGenomeScorer(training)(genes) };
}
