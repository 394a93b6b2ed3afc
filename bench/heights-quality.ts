import { planHeights } from "../src/experiments/heights/route-scorer.ts";
import { parseHeightmap } from "../src/formats/images/heightmap.ts";
import { generateFractalTerrain } from "../src/levels/endless/fractal-terrain.ts";
import { computePointDistance } from "../src/planners/heights/legs.ts";
import { Random } from "../src/planners/core/random.ts";
import { hasData, readData } from "../tests/fixtures/public-data.ts";
import { atMost, mean, round, type Section, sum } from "./report.ts";

const PAIR_COUNT = 20;
const REAL_MAPS = ["bowl-rgb8-129", "gridmap-rgb16-250x195", "raylib-rgb8-128", "unreal-grey16-253"];
const PLANNERS = ["divide", "coarse", "astar", "paper-divide", "paper-single"];

function pickEndpoints({ width, height }, random) {
  for (;;) {
    const [start, goal] = [0, 1].map(() => [random.nextInt(width), random.nextInt(height)]);
    if (computePointDistance(start, goal) >= Math.min(width, height) / 2) return { start, goal };
  }
}

function measurePlanners(name, getField, seed) {
  const random = new Random(`ends ${seed} ${name}`);
  const problems = Array.from({ length: PAIR_COUNT }, (_, pair) => {
    const field = getField(pair);
    return { field, ...pickEndpoints(field, random) };
  });
  const runPlanner = (planner) => {
    const startMs = performance.now();
    const plans = problems.map((problem) => planHeights(problem, { planner, seed }));
    return { plans, ms: performance.now() - startMs, samples: sum(plans.map((plan) => plan.samples)) };
  };
  const reference = runPlanner("dijkstra");
  return PLANNERS.map((planner) => {
    const { plans, ms, samples } = runPlanner(planner);
    const costs = plans.map((plan, pair) => plan.cost / reference.plans[pair].cost);
    return {
      terrain: name,
      planner,
      "mean cost": round(mean(costs), 3),
      "worst cost": round(Math.max(...costs), 3),
      samples: round(samples / reference.samples, 3),
      time: round(ms / reference.ms),
    };
  });
}

export function measureHeightsQuality(seed: number): Section {
  const rows = measurePlanners(
    "fractal-256",
    (pair) => generateFractalTerrain(256, 256, `${seed} ${pair}`),
    seed,
  );
  if (!hasData("heightmaps"))
    console.error("Skipped the real heightmaps: they go in $SIEGESTRAIN_DATA/heightmaps.");
  for (const name of hasData("heightmaps") ? REAL_MAPS : []) {
    const field = parseHeightmap(readData(`heightmaps/${name}.png`));
    rows.push(...measurePlanners(name, () => field, seed));
  }
  const findWorstValue = (column) =>
    Math.max(...rows.filter((row) => row.planner === "divide").map((row) => row[column]));
  return {
    title: `Height planners, fully subdivided, as shares of Dijkstra's figures: ${PAIR_COUNT} pairs of ends a terrain`,
    rows,
    targets: [
      atMost("the default's mean cost, on its worst terrain", findWorstValue("mean cost"), 1.05),
      atMost("its worst cost", findWorstValue("worst cost"), 1.2),
      atMost("its samples, on its worst terrain", findWorstValue("samples"), 0.25),
    ],
  };
}
