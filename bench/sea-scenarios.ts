import { generateBoatsAlongRoute } from "../src/experiments/sea/coasts.ts";
import { computeSeaRouteCost, computeSeaRouteLength } from "../src/experiments/sea/route-scorer.ts";
import { Random } from "../src/planners/core/random.ts";
import { TRAINED_GENOMES } from "../src/planners/sea/create.ts";
import { GammaSearch } from "../src/planners/sea/gamma.ts";
import { GoalField } from "../src/planners/core/geometry/goal-field.ts";
import { createRiskMap, STANDARD_ZONES } from "../src/planners/sea/risk.ts";
import { A_STAR, createGammaSettings, createPaperSettings } from "../src/planners/sea/gamma-settings.ts";
import { sampleEvenly, MOVING_AI_MAPS, loadMovingAiBenchmark } from "../tests/fixtures/public-data.ts";
import { atLeast, atMost, mean, toPercent, quantile, round, type Section, sum } from "./report.ts";

const QUERIES_PER_MAP = 110;

function runMapTrials(name: string, seed: number) {
  const { chart, scenarios } = loadMovingAiBenchmark(name);
  const random = new Random(`boats ${seed} ${name}`);
  return sampleEvenly(scenarios, QUERIES_PER_MAP).map(({ start, goal, optimalLength }) => {
    const field = new GoalField(chart, goal).finish();
    const boats = generateBoatsAlongRoute(chart, field.tracePath(start), random);
    const standardRisk = createRiskMap(chart, boats, STANDARD_ZONES);
    const runSearch = (tactics, risk = undefined) => {
      const search = new GammaSearch({ chart, start, goal, risk, field }, tactics);
      search.advance(Infinity);
      const { cells, reached } = search.best;
      const { expansions } = search;
      return {
        reached,
        expansions,
        length: computeSeaRouteLength(chart, cells),
        cost: computeSeaRouteCost(chart, cells, standardRisk),
      };
    };
    return {
      optimalLength,
      fieldCells: field.expansionCount,
      noBoats: runSearch(createGammaSettings(TRAINED_GENOMES.gamma)),
      paperNoBoats: runSearch(createPaperSettings(chart, TRAINED_GENOMES.paper)),
      gamma: runSearch(
        createGammaSettings(TRAINED_GENOMES.gamma),
        createRiskMap(chart, boats, TRAINED_GENOMES.gamma.zones),
      ),
      astar: runSearch(A_STAR, standardRisk),
      astarWithField: runSearch({ ...A_STAR, goalField: true }, standardRisk),
    };
  });
}

export function measureSeaScenarios(seed: number): Section[] {
  const byMap = Object.fromEntries(MOVING_AI_MAPS.map((name) => [name, runMapTrials(name, seed)]));
  const groups = Object.entries({ ...byMap, all: Object.values(byMap).flat() });
  const noBoats = groups.map(([map, trials]) => ({
    map,
    queries: trials.length,
    "% reached": toPercent(mean(trials.map((trial) => Number(trial.noBoats.reached)))),
    "mean length": round(mean(trials.map((trial) => trial.noBoats.length / trial.optimalLength)), 4),
    "% reached by paper": toPercent(mean(trials.map((trial) => Number(trial.paperNoBoats.reached)))),
  }));
  const withBoats = groups.map(([map, trials]) => {
    const sumExpansions = (planner) => sum(trials.map((trial) => trial[planner].expansions));
    const costs = trials.map((trial) => trial.gamma.cost / trial.astar.cost);
    return {
      map,
      "% reached": toPercent(mean(trials.map((trial) => Number(trial.gamma.reached)))),
      expansions: Math.round(sumExpansions("gamma") / trials.length),
      "A* ×": round(sumExpansions("astar") / sumExpansions("gamma"), 1),
      "A* with the field ×": round(sumExpansions("astarWithField") / sumExpansions("gamma"), 1),
      "a field, in A* queries": round(
        sum(trials.map((trial) => trial.fieldCells)) / sumExpansions("astar"),
        1,
      ),
      "mean cost": round(mean(costs), 3),
      "p95 cost": round(quantile(costs, 0.95), 3),
    };
  });
  const [allNoBoats, allWithBoats] = [noBoats.at(-1), withBoats.at(-1)];
  return [
    {
      title: "The default GAMMA on Moving AI scenarios, with no boats",
      rows: noBoats,
      targets: [
        atLeast("reached", allNoBoats["% reached"], 100, "%"),
        atMost("mean length over the optimum", allNoBoats["mean length"], 1.05),
      ],
    },
    {
      title: "The same with a boat every 40 cells, against A*; the field is counted apart",
      rows: withBoats,
      targets: [
        atLeast("fewer expansions than A*", allWithBoats["A* ×"], 50, "×"),
        atMost("mean cost over A*'s", allWithBoats["mean cost"], 1.1),
        atMost("95th percentile", allWithBoats["p95 cost"], 1.25),
      ],
    },
  ];
}
