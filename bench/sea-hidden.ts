import { readTrainingMap, TRAINING_MAPS, UNSEEN_MAPS } from "../src/cli/io/sea-files.ts";
import { fitGenome } from "../src/experiments/sea/fitter.ts";
import { createRandomCrossing, createHiddenGenome, applyGenomeRoutes } from "./hidden-genome.ts";
import { computeBaselineScore } from "../src/experiments/sea/route-scorer.ts";
import {
  createGenomeScorer,
  PAPER_GENERATIONS,
  PAPER_POPULATION,
  trainOnce,
} from "../src/experiments/sea/trainer.ts";
import { TRAINED_GENOMES } from "../src/planners/sea/create.ts";
import { atLeast, mean, round, type Section, sum } from "./report.ts";

const HIDDEN_GENOMES = 6;
const [TRAINING_CROSSINGS, UNSEEN_CROSSINGS] = [45, 30];
const PAPER_SIZE = { population: PAPER_POPULATION, generations: PAPER_GENERATIONS };
/** 1,240 genomes, each on every map. The fitter tries 2,064, but gives many up after a few maps. */
const FITTER_SIZE = { population: 40, generations: 30 };
const TARGET_LEARNER = "the fitter, 48 maps";

const createClosenessScorer = (maps) => {
  const scoreGenome = createGenomeScorer({ preset: "paper", maps, ships: Infinity });
  return (genes) => scoreGenome(genes).closeness;
};

/** The shipped maps come first in each set. */
function createHiddenSetup(seed: number) {
  const createMapSet = (paths, count, use) => [
    ...paths.map((path) => readTrainingMap(path)),
    ...Array.from({ length: count }, (_, index) => createRandomCrossing(`${seed} ${use} ${index}`)),
  ];
  const training = createMapSet(TRAINING_MAPS, TRAINING_CROSSINGS, "training");
  const unseen = createMapSet(UNSEEN_MAPS, UNSEEN_CROSSINGS, "unseen");
  const genomes = Array.from({ length: HIDDEN_GENOMES }, (_, index) =>
    createHiddenGenome(`${seed} ${index}`, [...training, ...unseen]),
  );
  return { seed, training, unseen, genomes };
}

/** Each learner's distance from one hidden genome's routes: on the three shipped training maps, and on the unseen maps. */
function runHiddenTrial({ seed, training, unseen, genomes }, index: number) {
  const [trainingMaps, unseenMaps] = [training, unseen].map((maps) =>
    applyGenomeRoutes(genomes[index], maps),
  );
  const shippedMaps = trainingMaps.slice(0, TRAINING_MAPS.length);
  const stream = `${seed} hidden ${index}`;
  const evolveGenes = (maps, size) =>
    trainOnce({ preset: "paper", maps, ships: Infinity, ...size }, stream).genes;
  const learners = {
    "untrained: the other hidden genomes": genomes.toSpliced(index, 1),
    "trained on the drawn routes": [TRAINED_GENOMES.paper],
    "the paper's GA, 3 maps": [evolveGenes(shippedMaps, PAPER_SIZE)],
    "the fitter, 3 maps": [fitGenome("paper", shippedMaps, stream)],
    "the paper's GA, 48 maps": [evolveGenes(trainingMaps, FITTER_SIZE)],
    [TARGET_LEARNER]: [fitGenome("paper", trainingMaps, stream)],
  };
  const measureLearners = (maps) => {
    const scoreCloseness = createClosenessScorer(maps);
    const means = Object.entries(learners).map(([name, list]) => [name, mean(list.map(scoreCloseness))]);
    return { astar: computeBaselineScore(maps, "paperAStar").closeness, learners: Object.fromEntries(means) };
  };
  const { heuristic, sampled, sampleDepth, multiplier } = genomes[index];
  const kind = `${heuristic}, ${sampled ? `last ${sampleDepth} × ${multiplier}` : "whole cost"}`;
  return { kind, three: measureLearners(shippedMaps), unseen: measureLearners(unseenMaps) };
}

function buildHiddenSection(trials): Section {
  const computeRatio = (selectedTrials, set, learner) =>
    sum(selectedTrials.map((trial) => trial[set].astar)) /
    sum(selectedTrials.map((trial) => trial[set].learners[learner]));
  const kinds = trials.map(({ kind }, index) => `${index + 1}: ${kind}`).join("; ");
  return {
    title: `Times closer than the paper's A* to a hidden genome's routes, summed over the genomes, then for each on the unseen maps (${kinds})`,
    rows: Object.keys(trials[0].unseen.learners).map((learner) => ({
      learner,
      "3 training maps": round(computeRatio(trials, "three", learner), 1),
      "32 unseen maps": round(computeRatio(trials, "unseen", learner), 2),
      ...Object.fromEntries(
        trials.map((trial, index) => [
          `#${index + 1}`,
          String(round(computeRatio([trial], "unseen", learner), 1)),
        ]),
      ),
    })),
    targets: [
      atLeast(
        `${TARGET_LEARNER}, on the unseen maps`,
        computeRatio(trials, "unseen", TARGET_LEARNER),
        4,
        "×",
      ),
    ],
  };
}

export function measureSeaHidden(seed: number): Section {
  const setUp = createHiddenSetup(seed);
  return buildHiddenSection(setUp.genomes.map((_, index) => runHiddenTrial(setUp, index)));
}
