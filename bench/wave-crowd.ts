// What the wave planner costs a tick, with 200 creeps on the field and a tower dropped every second.
import { Match } from "../src/match/loop/match.ts";
import { warmUp } from "../src/match/loop/warm-up.ts";
import { Random } from "../src/planners/core/random.ts";
import { findBuildRefusal } from "../src/sim/building/building.ts";
import { BENCHMARK_CREEPS } from "../src/sim/content/creeps.ts";
import { BENCHMARK_TOWERS } from "../src/sim/content/towers.ts";
import { PINNED_BUDGET_MS, TICKS_PER_SECOND } from "../src/sim/world/time.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";
import { atLeast, atMost, mean, quantile, round, type Section } from "./report.ts";

const GAME_COUNT = 6;
const CREEP_COUNT = 200;
const STANDING_TOWERS = 14;

/** Tough enough that the field stays full for some seconds. */
function createCrowdedLevel() {
  const level = loadShippedLevel("sandbox");
  const groups = BENCHMARK_CREEPS.map((creep) => ({
    creep,
    count: 70,
    lane: level.lanes[0].id,
    delaySeconds: 0,
    spacingSeconds: 0.1,
    toughness: 6,
  }));
  return {
    ...level,
    crowd: 0,
    gold: 1e6,
    lives: 1e6,
    towers: [],
    wavePlanner: "viral",
    waves: [{ groups, reward: 0 }],
  };
}

function dropTower(match, random) {
  const { width, height } = match.sim.level;
  for (;;) {
    const tower = BENCHMARK_TOWERS[random.nextInt(BENCHMARK_TOWERS.length)];
    const cell = [random.nextInt(width), random.nextInt(height)];
    if (!findBuildRefusal(match.sim, tower, cell)) return match.issue({ type: "build", tower, cell });
  }
}

/** The ticks in which the field was full. A drop's own time counts in the tick that follows it. */
function measureFullFieldTicks(level, seed, budgetMs) {
  const match = new Match(level, seed);
  const { world, meter } = match;
  const random = new Random(`wave crowd ${seed}`);
  const ticks = [];
  match.setBudget(budgetMs);
  while (world.towers.length < STANDING_TOWERS) dropTower(match, random);
  match.issue({ type: "startWave" });
  while (world.outcome === "unfinished") {
    meter.takeStats();
    if (!world.assault.isMustering && world.tick % TICKS_PER_SECOND === 0) dropTower(match, random);
    const dropMs = meter.stats.ms.rules;
    match.tick();
    if (world.creeps.length >= CREEP_COUNT)
      ticks.push({
        ms: meter.stats.planningMs + dropMs,
        rollouts: meter.stats.rollouts,
        creeps: world.creeps.length,
      });
  }
  return ticks;
}

export function measureWaveCrowd(seed: number): Section {
  const level = createCrowdedLevel();
  warmUp(level);
  const rows = [null, PINNED_BUDGET_MS].map((budgetMs) => {
    const ticks = Array.from({ length: GAME_COUNT }, (_, game) =>
      measureFullFieldTicks(level, seed + game, budgetMs),
    ).flat();
    const times = ticks.map((tick) => tick.ms);
    return {
      quota: budgetMs ? "governed" : "pinned",
      creeps: Math.round(mean(ticks.map((tick) => tick.creeps))),
      ticks: ticks.length,
      "rollouts a tick": round(mean(ticks.map((tick) => tick.rollouts)), 1),
      "mean ms": round(mean(times)),
      "p99 ms": round(quantile(times, 0.99)),
    };
  });
  return {
    title: "A tick's planning under the wave planner, with a tower dropped each second",
    rows,
    targets: rows.flatMap((row) => [
      atLeast(`creeps on the field, ${row.quota}`, row.creeps, CREEP_COUNT),
      atMost(`mean tick, ${row.quota}`, row["mean ms"], 2, " ms"),
      atMost(`99th percentile, ${row.quota}`, row["p99 ms"], 4, " ms"),
      ...(row.quota === "governed"
        ? [atMost("mean tick over the budget", row["mean ms"] / PINNED_BUDGET_MS, 1, "×")]
        : []),
    ]),
  };
}
