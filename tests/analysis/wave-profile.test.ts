import { sum } from "d3-array";
import { expect, test } from "vitest";
import { Match } from "../../src/match/loop/match.ts";
import { computeSearchGains, interpolateMsAtWork } from "../../src/analysis/profiling/search-gains.ts";
import { MAX_SEARCHES } from "../../src/match/loop/search-log.ts";
import { buildSquadDebug } from "../../src/analysis/profiling/squad-debug.ts";
import { computeWorkShares } from "../../src/analysis/profiling/work-shares.ts";
import { LONG_SEARCH_TICKS, SHORT_SEARCH_TICKS } from "../../src/ai/wave-search/wave-agent.ts";
import { loadShippedLevel } from "../fixtures/games.ts";
import { repeatUntil } from "../fixtures/loops.ts";

const QUOTA = 8000;

function tickUntil(match, isDone) {
  repeatUntil(isDone, () => match.tick(), 2000);
}

const dropGun = (match, cell) => expect(match.issue({ type: "build", tower: "gun", cell })).toBeNull();

/** A wave that has just left its muster, in a match whose clock steps by one each time it is read. */
function createMusteredMatch({ isDetailed = true, quota = QUOTA } = {}) {
  let now = 0;
  const level = loadShippedLevel("open-field");
  // A fixed toughness, so that retuning the level does not change the search.
  const groups = level.waves[0].groups.map((group) => ({ ...group, toughness: 0.3 }));
  const match = new Match(
    { ...level, waves: level.waves.with(0, { ...level.waves[0], groups }), gold: 5000 },
    1,
    () => ++now,
  );
  for (const row of [3, 7, 11]) dropGun(match, [12, row]);
  match.meter.isDetailed = isDetailed;
  match.issue({ type: "setQuota", quota });
  match.issue({ type: "startWave" });
  tickUntil(match, () => !match.world.assault.isMustering);
  return match;
}

test("the wave planner has its share of a frame, and its rollouts and generations are counted", () => {
  const match = createMusteredMatch();
  const { stats } = match.meter;
  const [{ search, costs }] = match.searches.records;
  expect(computeWorkShares(stats)).toMatchObject([
    { owner: "waves", used: stats.work, granted: QUOTA * (costs.length - 1) },
  ]);
  expect([stats.work, stats.rollouts]).toEqual([search.spentWork, search.rolloutCount]);
  expect(search.planner.generations).toBeGreaterThan(0);
  expect(stats.generations).toBe(search.planner.generations + match.ai.planning.totals.generations);
  expect(costs.at(-1).ms).toBeLessThanOrEqual(stats.ms.waves);
  expect(costs.at(-1).ms).toBeGreaterThan(0.9 * stats.ms.waves);
});

test("a drop is in the queue and unsettled until the second replan's orders are given", () => {
  const match = createMusteredMatch();
  match.meter.takeStats();
  dropGun(match, [16, 5]);
  match.tick();
  expect(match.meter.stats.queue).toBe(1);
  tickUntil(match, () => match.meter.stats.settleTicks.length > 0);
  expect(match.meter.stats).toMatchObject({
    settleTicks: [SHORT_SEARCH_TICKS + LONG_SEARCH_TICKS + 1],
    queue: 0,
  });
  expect(match.searches.records.map(({ replan, outcome }) => [replan, outcome])).toEqual([
    [0, "committed"],
    [1, "committed"],
    [2, "committed"],
  ]);
});

test("with the profiler closed, the log keeps the opening and the latest replans, with their outcomes", () => {
  const match = createMusteredMatch({ isDetailed: false });
  for (let drop = 0; drop < 10; drop++) {
    dropGun(match, [12 + (drop % 5), drop < 5 ? 5 : 6]);
    match.tick();
  }
  const { records } = match.searches;
  expect(records).toHaveLength(MAX_SEARCHES);
  expect(records[0]).toMatchObject({ replan: 0, orderedSquadCount: match.world.assault.squads.length });
  expect(records.slice(-2)).toMatchObject([
    { replan: 9, outcome: "abandoned" },
    { replan: 10, outcome: "pending" },
  ]);
  match.issue({ type: "setTuning", tuning: { waves: "off" } });
  match.tick();
  expect(records.at(-1)).toMatchObject({ replan: 10, outcome: "abandoned" });
});

test("an opening that has no quota is logged as committed", () => {
  expect(createMusteredMatch({ quota: 0 }).searches.records).toMatchObject([{ outcome: "committed" }]);
});

test("a search's gains add up to its lead over the baseline plan", () => {
  const [{ search }] = createMusteredMatch().searches.records;
  const { baselinePlan, planner } = search;
  const gains = computeSearchGains(search);
  expect(gains.length).toBeGreaterThan(1);
  expect(sum(gains, (gain) => gain.scoreGained)).toBeCloseTo(planner.bestScore - baselinePlan.score);
  expect(sum(gains, (gain) => gain.livesGained)).toBe(
    search.getLivesForScore(planner.bestScore) - baselinePlan.lives,
  );
  for (const { work, scoreGained } of gains) {
    expect(scoreGained).toBeGreaterThan(0);
    expect(work).toBeGreaterThan(search.setupWork);
    expect(work).toBeLessThanOrEqual(search.spentWork);
  }
});

test("work is converted to time at the rate of the tick that did it", () => {
  const costs = [
    { work: 0, ms: 0 },
    { work: 100, ms: 4 },
    { work: 200, ms: 5 },
  ];
  expect([50, 100, 150, 999].map((work) => interpolateMsAtWork(costs, work))).toEqual([2, 4, 4.5, 5]);
});

test("a squad's debug view has a route to the goal for each plan of the population", () => {
  const match = createMusteredMatch();
  tickUntil(match, () => match.world.creeps.length > 0);
  const [creep] = match.world.creeps;
  // A search may end with one route in all its plans, so two of them are made to differ.
  const [first, second] = match.searches.records[0].search.planner.population;
  first.plan[creep.squad].route.fill(0);
  second.plan[creep.squad].route.fill(2);
  const { members, route, population, record } = buildSquadDebug(match, creep);
  expect(members).toContain(creep);
  expect(population).toHaveLength(record.search.planner.population.length);
  expect(new Set(population.map(({ points }) => points.join())).size).toBeGreaterThan(1);
  for (const { points } of population) expect([points[0], points.at(-1)]).toEqual([route[0], route.at(-1)]);
});
