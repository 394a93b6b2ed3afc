// Can the trainer learn a style that a genome is known to be able to sail? A drawn route cannot tell: if training
// misses it, either the trainer is weak or no genome sails that way. So here a hidden genome draws the routes.
import { Random } from "../src/planners/core/random.ts";
import { Chart } from "../src/planners/core/geometry/chart.ts";
import type { PaperGenome } from "../src/planners/sea/genome.ts";
import { generateBoatsAlongRoute } from "../src/experiments/sea/coasts.ts";
import { createSeaRouter } from "../src/experiments/sea/plan-route.ts";
import type { TrainingMap } from "../src/experiments/sea/route-scorer.ts";
import { rasterizeLine } from "../src/experiments/sea/sketch.ts";
import { createGenomeScorer, createRandomGenes } from "../src/experiments/sea/trainer.ts";

/** The size of the shipped maps, and how far a crossing's ends keep from the edge. */
const [WIDTH, HEIGHT, MARGIN] = [128, 96, 10];
/** Boats must move a hidden genome's routes by this much, on average over their cells. */
const MIN_DETOUR_CELLS = 1;

/** Open water crossed from side to side, either way, with boats of any heading in the way. It has no drawn route. */
export function createRandomCrossing(seed: string): TrainingMap {
  const random = new Random(`crossing ${seed}`);
  const chart = new Chart(WIDTH, HEIGHT, new Uint8Array(WIDTH * HEIGHT).fill(1));
  const sides = random.nextBoolean(0.5) ? [MARGIN, WIDTH - MARGIN] : [WIDTH - MARGIN, MARGIN];
  const [from, to] = sides.map((x) => [x, MARGIN + random.nextInt(HEIGHT - 2 * MARGIN)] as const);
  const line = rasterizeLine(from, to).map(([x, y]) => chart.getCell(x, y));
  const [start, goal] = [chart.getCell(...from), chart.getCell(...to)];
  return { chart, start, goal, drawn: [], entities: generateBoatsAlongRoute(chart, line, random) };
}

/** Copies `maps` with the routes of `genome` as `drawn`. Returns null if `genome` misses a goal. */
export function applyGenomeRoutes(genome: PaperGenome, maps: readonly TrainingMap[]): TrainingMap[] | null {
  const sailed: TrainingMap[] = [];
  for (const map of maps) {
    const { chart, entities, start, goal } = map;
    const { reached, points } = createSeaRouter(chart, entities, { planner: "paper", genome })(start, goal);
    if (!reached) return null;
    sailed.push({ ...map, drawn: points.map(([x, y]) => chart.getCell(x, y)) });
  }
  return sailed;
}

/**
 * Random genes of the paper's kind that sail as a person might: they reach every goal, and boats move their routes.
 * Many genomes take little or no notice of boats. Any other such genome imitates those perfectly, which is no test.
 */
export function createHiddenGenome(seed: string, maps: readonly TrainingMap[]): PaperGenome {
  const random = new Random(`sailor ${seed}`);
  const emptied = maps.map((map) => ({ ...map, entities: [] }));
  for (;;) {
    const genome = createRandomGenes("paper", random);
    const withoutBoats = applyGenomeRoutes(genome, emptied);
    if (!withoutBoats) continue;
    const restored = withoutBoats.map((map, index) => ({ ...map, entities: maps[index].entities }));
    const { failures, closeness } = createGenomeScorer({ preset: "paper", maps: restored, ships: Infinity })(
      genome,
    );
    const routeCells = restored.reduce((sum, { drawn }) => sum + drawn.length, 0);
    if (failures === 0 && closeness >= MIN_DETOUR_CELLS * routeCells) return genome;
  }
}
