import { TICKS_PER_SECOND } from "../src/sim/world/time.ts";
import { copyWorld } from "../src/sim/world/world.ts";
import { summarizeTicks, createTickTargets } from "./drops.ts";
import { SHIPS_AND_CLIMBERS_EACH, createBattle } from "./battle-scene.ts";
import { measureRecoveries, measureSingleBeamRecoveries } from "./recovery.ts";
import { atLeast, atMost, mean, toPercent, round, type Section } from "./report.ts";

const LAYOUT_COUNT = 3;
const WARM_UP_TICKS = 25 * TICKS_PER_SECOND;
const MEASURED_TICKS = 20 * TICKS_PER_SECOND;
const RECOVERY_TICKS = 30;

/** Typed arrays keep their contents outside the heap, so both are counted. */
export function measureLiveBytes() {
  for (let pass = 0; pass < 3; pass++) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function playBattle(seed, creeps, { keepsDrops = false, budgetMs = 2 }) {
  const bytesBefore = measureLiveBytes();
  const { match, level, commands } = createBattle(seed, creeps, budgetMs);
  const { world, meter } = match;
  const [ticks, drops] = [[], []];
  while (world.tick < WARM_UP_TICKS + MEASURED_TICKS) {
    if (world.tick === WARM_UP_TICKS) meter.takeStats();
    const { list, isDrop, lane, landCreeps } = commands();
    const startMs = performance.now();
    for (const command of list) match.issue(command);
    let ms = performance.now() - startMs;
    const isMeasured = world.tick >= WARM_UP_TICKS;
    if (isDrop && isMeasured && keepsDrops) drops.push({ lane, before: copyWorld(world) });
    const isPlanningPending = match.ai.planning.awakeCount > 0;
    const resumeMs = performance.now();
    match.tick();
    ms += performance.now() - resumeMs;
    if (isMeasured && isPlanningPending) ticks.push({ ms, isDrop, creeps: landCreeps });
    for (const drop of drops)
      if (world.tick === drop.before.tick + RECOVERY_TICKS) drop.after = copyWorld(world);
  }
  const bytes = measureLiveBytes() - bytesBefore;
  return {
    match,
    level,
    ticks,
    drops: drops.filter((drop) => drop.after),
    rulesMs: meter.stats.ms.rules / meter.stats.ticks,
    bytes,
  };
}

/** A `budgetMs` of null in `settings` pins the quota. */
export const playBattleGames = (seed, creeps, settings = {}) =>
  Array.from({ length: LAYOUT_COUNT }, (_, layout) => playBattle(`${seed} ${layout}`, creeps, settings));

export function measureLargestBattle(seed: number): Section[] {
  // Keep every match alive until all memory is measured. If one were collected meanwhile, another would look smaller.
  const games = playBattleGames(seed, 1000, { keepsDrops: true });
  const battles = [100, 1000].map((creeps) => ({ creeps, runs: playBattleGames(seed, creeps) }));
  const figures = summarizeTicks(games.flatMap((game) => game.ticks));
  const measureEachDrop = (measure) =>
    games.flatMap(({ level, drops }) => drops.map((drop) => measure(level, drop)));
  const [byOwnPlanner, byOneBeam] = [
    measureEachDrop(measureRecoveries).flat(),
    measureEachDrop(measureSingleBeamRecoveries),
  ];
  const crowd = {
    title: `1,000 creeps on four 8 × 5 lanes of 15 towers, ${SHIPS_AND_CLIMBERS_EACH} ships and ${SHIPS_AND_CLIMBERS_EACH} climbers, a drop each second, 2 ms budget`,
    rows: [
      {
        ...figures,
        affected: byOwnPlanner.length,
        "% recovered": toPercent(mean(byOwnPlanner)),
        "by one beam a type": toPercent(mean(byOneBeam.flatMap(({ near }) => near))),
        "its ms a drop": round(mean(byOneBeam.map(({ ms }) => ms))),
      },
    ],
    targets: [
      atLeast("mean creeps on the lanes", figures.creeps, 1000),
      ...createTickTargets(figures),
      {
        ...atLeast(`within 1% again after ${RECOVERY_TICKS} ticks`, toPercent(mean(byOwnPlanner)), 85, "%"),
        kind: "machine",
      },
    ],
  };

  const rows = battles.map(({ creeps, runs }) => ({
    creeps,
    "rules ms a tick": round(mean(runs.map((run) => run.rulesMs)), 3),
    MB: round(mean(runs.map((run) => run.bytes)) / 2 ** 20),
  }));
  const computeGrowth = (column) => rows[1][column] / rows[0][column];
  const targets = [
    atMost("growth of the rules' time", computeGrowth("rules ms a tick"), 12, "×"),
    atMost("growth of memory", computeGrowth("MB"), 12, "×"),
  ];
  return [crowd, { title: "The same battle from 100 creeps to 1,000", rows, targets }];
}
