import { generateBoatsAlongRoute } from "../src/experiments/sea/coasts.ts";
import { computeSeaRouteCost } from "../src/experiments/sea/route-scorer.ts";
import { Random } from "../src/planners/core/random.ts";
import { createGammaSearch, TRAINED_GENOMES } from "../src/planners/sea/create.ts";
import { GoalField } from "../src/planners/core/geometry/goal-field.ts";
import { createRiskMap, STANDARD_ZONES } from "../src/planners/sea/risk.ts";
import { sampleEvenly, loadMovingAiBenchmark } from "../tests/fixtures/public-data.ts";
import { atLeast, atMost, mean, quantile, round, type Section, sum } from "./report.ts";
import { createEasyStarFinder, createJumpPointSetup, createNgraphFinder } from "./sea-peers.ts";

/** The maze is left out: the peers would take minutes over it. */
const MAPS = ["arena", "den312d", "lak303d", "Berlin_0_256"];
const SHIP_COUNT = 100;
const WARM_UP_SHIPS = 20;
const DEFAULT_PLANNER = "default GAMMA";
const FLOW_FIELD = "weighted flow field";
/** Those two take milliseconds, so one collection or compilation would decide a single round between them. */
const ROUND_COUNT = 21;
const PEERS = ["easystarjs", "ngraph.path A*", "ngraph.path NBA*"];

function createRouteFinder(chart, goal, risk, planner = "gamma") {
  const problem = { chart, start: goal, goal, risk };
  const search = createGammaSearch(problem, { planner });
  return (start) => {
    problem.start = start;
    search.notify();
    search.advance(Infinity);
    return search.best.cells;
  };
}

/** Each entry does a planner's untimed set-up, and returns the timed part: a function from starts to their routes. */
function createPlannerSetups(chart, goal, boats, standardRisk) {
  const createGammaFinder = () =>
    createRouteFinder(chart, goal, createRiskMap(chart, boats, TRAINED_GENOMES.gamma.zones));
  const createPeerRunner = (find) => (starts) => starts.map((start) => find(start, goal));
  return {
    [DEFAULT_PLANNER]: () => (starts) => starts.map(createGammaFinder()),
    [FLOW_FIELD]: () => (starts) => {
      const field = new GoalField(chart, goal, createRiskMap(chart, boats, STANDARD_ZONES)).finish();
      return starts.map((start) => field.tracePath(start));
    },
    "default, single queries": () => (starts) => starts.map((start) => createGammaFinder()(start)),
    "our A*": () => (starts) => starts.map(createRouteFinder(chart, goal, standardRisk, "astar")),
    [PEERS[0]]: () => createPeerRunner(createEasyStarFinder(chart, standardRisk)),
    [PEERS[1]]: () => createPeerRunner(createNgraphFinder(chart, standardRisk, "aStar")),
    [PEERS[2]]: () => createPeerRunner(createNgraphFinder(chart, standardRisk, "nba")),
  };
}

function runTimed(run) {
  const startMs = performance.now();
  const routes = run();
  return { routes, ms: performance.now() - startMs };
}

function measureMap(name: string, seed: number) {
  const { chart, scenarios } = loadMovingAiBenchmark(name);
  const { start, goal } = scenarios.at(-1);
  const fieldWithoutRisk = new GoalField(chart, goal).finish();
  const boats = generateBoatsAlongRoute(
    chart,
    fieldWithoutRisk.tracePath(start),
    new Random(`fleet ${seed} ${name}`),
  );
  const standardRisk = createRiskMap(chart, boats, STANDARD_ZONES);
  const { costs: optima } = new GoalField(chart, goal, standardRisk).finish();
  const starts = sampleEvenly(
    [...chart.water.keys()].filter((cell) => cell !== goal && chart.areConnected(cell, goal)),
    SHIP_COUNT,
  );
  const scoreRoutes = ({ routes, ms }, risk, minCosts) => ({
    ms,
    cost: mean(routes.map((cells, i) => computeSeaRouteCost(chart, cells, risk) / minCosts[starts[i]])),
  });

  const results = {};
  const setUps = createPlannerSetups(chart, goal, boats, standardRisk);
  for (const [planner, setUp] of Object.entries(setUps)) {
    const run = setUp();
    run(sampleEvenly(starts, WARM_UP_SHIPS));
    results[planner] = scoreRoutes(
      runTimed(() => run(starts)),
      standardRisk,
      optima,
    );
  }
  const comparedPlanners = [DEFAULT_PLANNER, FLOW_FIELD];
  const rounds = Array.from({ length: ROUND_COUNT }, () =>
    comparedPlanners.map((planner) => runTimed(() => setUps[planner]()(starts)).ms),
  );
  comparedPlanners.forEach((planner, index) => {
    const first = (results[`${planner}, first round`] = results[planner]);
    const times = rounds.map((roundTimes) => roundTimes[index]);
    results[planner] = { ...first, ms: quantile(times, 0.5) };
  });
  const noRisk = new Float32Array(standardRisk.length);
  const freshGrid = createJumpPointSetup(chart);
  const jumps = starts.map((startCell) => ((find) => runTimed(() => find(startCell, goal)))(freshGrid()));
  const jumped = { routes: jumps.map((jump) => jump.routes), ms: sum(jumps.map((jump) => jump.ms)) };
  results["no boats: pathfinding JPS"] = scoreRoutes(jumped, noRisk, fieldWithoutRisk.costs);
  results["no boats: default"] = scoreRoutes(
    runTimed(() => starts.map(createRouteFinder(chart, goal, noRisk))),
    noRisk,
    fieldWithoutRisk.costs,
  );
  return results;
}

export function measureSeaFleet(seed: number): Section {
  const races = MAPS.map((name) => measureMap(name, seed));
  const sumMs = (planner) => sum(races.map((race) => race[planner].ms));
  const computeMeanCost = (planner) => mean(races.map((race) => race[planner].cost));
  const fastestPeerMs = sum(
    races.map((race) => Math.min(...PEERS.map((createPeerRunner) => race[createPeerRunner].ms))),
  );
  return {
    title: `${SHIP_COUNT} starts to one goal among boats, in ms: our field and risk map are timed, and the peers' set-up is not. The first two rows are medians of ${ROUND_COUNT} rounds in turn`,
    rows: Object.keys(races[0]).map((planner) => ({
      planner,
      ...Object.fromEntries(MAPS.map((name, i) => [name, round(races[i][planner].ms, 1)])),
      all: round(sumMs(planner), 1),
      "mean cost": round(computeMeanCost(planner), 3),
    })),
    targets: [
      atLeast(
        "faster than the fastest peer on each map, summed",
        fastestPeerMs / sumMs(DEFAULT_PLANNER),
        10,
        "×",
      ),
      atMost("time over the weighted flow field's", sumMs(DEFAULT_PLANNER) / sumMs(FLOW_FIELD), 2, "×"),
      atMost("mean cost over the optimum", computeMeanCost(DEFAULT_PLANNER), 1.1),
    ],
  };
}
