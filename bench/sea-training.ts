import { readTrainingMap, TRAINING_MAPS } from "../src/cli/io/sea-files.ts";
import { fitGenome } from "../src/experiments/sea/fitter.ts";
import { createSeaRouter } from "../src/experiments/sea/plan-route.ts";
import { computeBaselineScore } from "../src/experiments/sea/route-scorer.ts";
import {
  createGenomeScorer,
  PAPER_GENERATIONS,
  PAPER_POPULATION,
  trainOnce,
} from "../src/experiments/sea/trainer.ts";
import { TRAINED_GENOMES } from "../src/planners/sea/create.ts";
import { PAPER_PRESETS } from "../src/planners/core/planner-names.ts";
import { atLeast, atMost, round, type Section } from "./report.ts";

/** The genes of the paper's chosen GAMMA. It does not give that one's zones. */
const FIGURE_9 = { heuristic: "euclidean", sampled: true, sampleDepth: 1, multiplier: 3 };

export function measureSeaTraining(seed: number): Section[] {
  const maps = TRAINING_MAPS.map((path) => readTrainingMap(path));
  return [compareWithAStar(maps, seed), measureFigure9(maps)];
}

/** The same genes under both readings of the multiplier, with the zones that training gave each reading. */
function measureFigure9(maps): Section {
  return {
    title:
      "Figure 9's genes on the same maps, with the multiplier on a cell's risk (paper) or its whole cost (paper-literal)",
    rows: PAPER_PRESETS.flatMap((zonesPreset) =>
      PAPER_PRESETS.map((preset) => {
        const genome = { ...TRAINED_GENOMES[zonesPreset], ...FIGURE_9 };
        const { expansions, cost, closeness } = createGenomeScorer({ preset, maps, ships: Infinity })(genome);
        const steps = maps.flatMap(({ chart, entities, start, goal }) => {
          const { points } = createSeaRouter(chart, entities, { planner: preset, genome })(start, goal);
          return points.slice(1).map(([x, y], index) => [x - points[index][0], y - points[index][1]]);
        });
        return {
          rule: preset,
          "zones of": zonesPreset,
          expansions,
          cost: Math.round(cost),
          closeness: Math.round(closeness),
          "diagonal steps": steps.filter(([dx, dy]) => dx && dy).length,
        };
      }),
    ),
    targets: [],
  };
}

function compareWithAStar(maps, seed: number): Section {
  const scoreGenes = (preset, genes) => createGenomeScorer({ preset, maps, ships: Infinity })(genes);
  const scoreTrainedGenome = (preset) => scoreGenes(preset, TRAINED_GENOMES[preset]);
  const population = PAPER_POPULATION * (PAPER_GENERATIONS + 1);
  const randomSearchRun = trainOnce(
    { preset: "paper", maps, ships: Infinity, population, generations: 0 },
    `${seed}`,
  );
  const gamma = scoreTrainedGenome("paper");
  const astar = computeBaselineScore(maps, "paperAStar");
  const scores = {
    "paper preset, trained": gamma,
    "paper-literal, trained": scoreTrainedGenome("paper-literal"),
    [`the fittest of ${population} random genomes`]: randomSearchRun.curve[0].fittest,
    "paper, fitted for closeness alone": scoreGenes("paper", fitGenome("paper", maps, `${seed}`)),
    "paper-literal, the same": scoreGenes("paper-literal", fitGenome("paper-literal", maps, `${seed}`)),
    "the paper's A* (Euclidean)": astar,
    "A*, diagonal heuristic": computeBaselineScore(maps, "astar"),
    "phased A*": computeBaselineScore(maps, "phased"),
    "default, field not counted": scoreTrainedGenome("gamma"),
  };
  return {
    title: "GAMMA on its three training maps, summed (the paper has 13.7×, 1.10 and 4.1×)",
    rows: Object.entries(scores).map(([planner, { expansions, cost, closeness, failures }]) => ({
      planner,
      expansions,
      cost: Math.round(cost),
      closeness: Math.round(closeness),
      missed: failures,
      "× expansions": round(expansions / gamma.expansions, 1),
      "× closeness": round(closeness / gamma.closeness),
    })),
    targets: [
      atLeast("fewer expansions than the paper's A*", astar.expansions / gamma.expansions, 10, "×"),
      atMost("cost over A*'s", gamma.cost / astar.cost, 1.1),
      atLeast("closer to the drawn route than the paper's A*", astar.closeness / gamma.closeness, 2, "×"),
    ].map((target) => ({ ...target, kind: "paper" })),
  };
}
