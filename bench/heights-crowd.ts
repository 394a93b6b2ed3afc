import { Match } from "../src/match/loop/match.ts";
import { Random } from "../src/planners/core/random.ts";
import { BENCHMARK_TOWERS } from "../src/sim/content/towers.ts";
import { TICKS_PER_SECOND } from "../src/sim/world/time.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";
import { moveTowerOntoRoute, summarizeTicks, createTickTargets } from "./drops.ts";
import { atLeast, atMost, mean, quantile, round, type Section } from "./report.ts";

const CLIMBER_COUNT = 30;
const TOWER_COUNT = 14;
const LAYOUT_COUNT = 3;
const WARM_UP_SECONDS = 25;
const MEASURED_SECONDS = 30;
/** No climber dies, so the crowd keeps its size and spreads over the whole field. */
const LIFE = 1e6;
const ENTRY_TICKS = 25;

function playLayout(id: string, seed: string, budgetMs: number | null) {
  const level = { ...loadShippedLevel(id), waves: [] };
  const random = new Random(`climbers ${seed}`);
  const match = new Match(level, 1);
  const { sim, world } = match;
  while (world.towers.length < TOWER_COUNT) {
    const cell = [random.nextInt(level.width), random.nextInt(level.height)];
    match.issue({ type: "build", tower: BENCHMARK_TOWERS[random.nextInt(6)], cell });
  }
  match.setBudget(budgetMs);
  const [ticks, waits, unrouted] = [[], [], new Map()];
  for (
    let nextDrop = TICKS_PER_SECOND, nextEntry = 0;
    world.tick < (WARM_UP_SECONDS + MEASURED_SECONDS) * TICKS_PER_SECOND;
  ) {
    const isMeasured = world.tick >= WARM_UP_SECONDS * TICKS_PER_SECOND;
    const commands = world.tick >= nextDrop ? moveTowerOntoRoute(sim, random) : [];
    const shouldSpawn = world.creeps.length <= CLIMBER_COUNT + 2 && world.tick >= nextEntry;

    const startMs = performance.now();
    if (shouldSpawn) match.issue({ type: "spawn", creep: "climber", lane: 0, life: LIFE });
    for (const command of commands) match.issue(command);
    const isPlanningPending = match.ai.planning.awakeCount > 0;
    match.tick();
    const ms = performance.now() - startMs;

    if (commands.length > 0) nextDrop += TICKS_PER_SECOND;
    if (shouldSpawn) nextEntry = world.tick + ENTRY_TICKS;
    if (shouldSpawn && isMeasured) unrouted.set(world.creeps.at(-1), world.tick - 1);
    for (const [creep, spawnTick] of unrouted) {
      if (match.ai.planning.getAgent(creep).followedRoute && unrouted.delete(creep))
        waits.push(world.tick - spawnTick);
    }
    if (isMeasured && isPlanningPending)
      ticks.push({ ms, isDrop: commands.length > 0, creeps: world.creeps.length });
  }
  return { ticks, waits };
}

export function measureHeightsCrowd(seed: number): Section {
  const rows = Object.entries({ "governed, 2 ms": 2, pinned: null }).map(([quota, budgetMs]) => {
    const games = ["high-passes", "the-ravine"].flatMap((id) =>
      Array.from({ length: LAYOUT_COUNT }, (_, layout) => playLayout(id, `${seed} ${layout}`, budgetMs)),
    );
    const waits = games.flatMap((game) => game.waits);
    return {
      quota,
      ...summarizeTicks(games.flatMap((game) => game.ticks)),
      spawns: waits.length,
      "first route, mean ticks": round(mean(waits)),
      worst: quantile(waits, 1),
    };
  });
  return {
    title: `${CLIMBER_COUNT} climbers on the mountain levels among ${TOWER_COUNT} towers, one moved onto a route each second`,
    rows,
    targets: [
      atLeast("mean climbers on the field", rows[0].creeps, CLIMBER_COUNT),
      ...createTickTargets(rows[0]),
      atMost(
        "longest wait for a first planned route",
        Math.max(...rows.map((row) => row.worst)),
        3,
        " ticks",
      ),
    ],
  };
}
