import { type GenomeFile, createGenomeFile } from "../../formats/sea/genome-file.ts";
import type { GenomePreset } from "../../planners/core/planner-names.ts";
import { generateTrainingMap } from "./coasts.ts";
import type { TrainingMap } from "./route-scorer.ts";
import { toTrainingMap, type Sketch } from "./sketch.ts";
import { PAPER_GENERATIONS, PAPER_POPULATION, type RankedRun, type Training } from "./trainer.ts";

export const TRAINING_SIZES = {
  quick: { population: 40, generations: 12, coasts: 2 },
  full: { population: PAPER_POPULATION, generations: PAPER_GENERATIONS, coasts: 8 },
};

/** The settings for training a genome on a map that the user has drawn in the lab. */
export interface SketchTraining {
  readonly sketch: Sketch;
  readonly preset: GenomePreset;
  readonly seed: number;
  readonly population: number;
  readonly generations: number;
  /** Random coasts to train on beside the sketch, and as many to choose the best run on. */
  readonly coasts: number;
}

/** The paper presets cannot find their way round a coast. */
const getCoastCount = ({ preset, coasts }: SketchTraining): number => (preset === "gamma" ? coasts : 0);

function generateCoasts(setup: SketchTraining, purpose: string): TrainingMap[] {
  return Array.from({ length: getCoastCount(setup) }, (_, index) =>
    generateTrainingMap(`${setup.seed} ${purpose} ${index}`),
  );
}

export function createSketchTraining(setup: SketchTraining): Training {
  const { sketch, preset, population, generations } = setup;
  const maps = [toTrainingMap(sketch), ...generateCoasts(setup, "training")];
  return { preset, maps, population, generations, ships: Infinity };
}

/** The maps on which the best run is chosen. The shipped maps' drawn routes are dropped, since they are not in this user's style. */
export function createUnseenMaps(setup: SketchTraining, shipped: readonly TrainingMap[]): TrainingMap[] {
  return [...shipped.map((map) => ({ ...map, drawn: [] })), ...generateCoasts(setup, "unseen")];
}

/** The genome file of the best of `runs` runs, with its training settings. */
export function createTrainedGenomeFile(
  setup: SketchTraining,
  { genes, run }: RankedRun,
  runs: number,
): GenomeFile {
  const { preset, seed, population, generations } = setup;
  return createGenomeFile(preset, genes, {
    seed,
    population,
    generations,
    coasts: getCoastCount(setup),
    run,
    runs,
  });
}
