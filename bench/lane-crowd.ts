import { computeTrialLife, createRandomLayout } from "./random-layouts.ts";
import { Match } from "../src/match/loop/match.ts";
import { Random } from "../src/planners/core/random.ts";
import { BENCHMARK_CREEPS } from "../src/sim/content/creeps.ts";
import { PINNED_QUOTA, TICKS_PER_SECOND } from "../src/sim/world/time.ts";
import { copyWorld } from "../src/sim/world/world.ts";
import { moveTowerOntoRoute, summarizeTicks, createTickTargets } from "./drops.ts";
import { measureRecoveries } from "./recovery.ts";
import { atLeast, toPercent, type Section, sum } from "./report.ts";

const CREEP_COUNT = 200;
/** Creeps die and leak between packs, so each pack overfills the lane by this many. */
const OVERFILL = 14;
const LAYOUT_COUNT = 8;
const WARM_UP_SECONDS = 25;
const MEASURED_SECONDS = 20;
const RECOVERY_TICKS = 15;
/** Creeps enter in packs, as waves do. An unbroken file would leave no cell of its route free to build on. */
const PACK_TICKS = 150;
const PACK_ENTRY_TICKS = 50;

/** Plays one layout. Returns each measured tick's time, and for each drop the world `before` any replanning and `after` `RECOVERY_TICKS`. */
function playLayout(seed: string, { budgetMs = null, quota = PINNED_QUOTA, starveAfterDrop = false }) {
  let level, lives;
  for (let attempt = 0; !lives || lives.includes(null); attempt++) {
    level = createRandomLayout({ lines: 8, waypoints: 5, towers: 14 }, `crowd ${seed} ${attempt}`);
    lives = BENCHMARK_CREEPS.map((type) => computeTrialLife(level, type));
  }
  const random = new Random(`crowd ${seed}`);
  const match = new Match(level, 1);
  const { sim, world } = match;
  match.setBudget(budgetMs);
  if (quota !== PINNED_QUOTA) match.issue({ type: "setQuota", quota });
  const ticks = [];
  const drops = [];
  let nextDrop = TICKS_PER_SECOND;

  while (world.tick < (WARM_UP_SECONDS + MEASURED_SECONDS) * TICKS_PER_SECOND) {
    const isMeasured = world.tick >= WARM_UP_SECONDS * TICKS_PER_SECOND;
    const shouldSpawn =
      world.tick % PACK_TICKS < PACK_ENTRY_TICKS && world.creeps.length < CREEP_COUNT + OVERFILL;
    const type = random.nextInt(BENCHMARK_CREEPS.length);
    const commands = world.tick >= nextDrop ? moveTowerOntoRoute(sim, random) : [];

    const startMs = performance.now();
    if (shouldSpawn)
      match.issue({ type: "spawn", creep: BENCHMARK_CREEPS[type], lane: 0, life: lives[type] });
    for (const command of commands) match.issue(command);
    let ms = performance.now() - startMs;

    if (commands.length > 0) {
      nextDrop += TICKS_PER_SECOND;
      if (isMeasured) drops.push({ before: copyWorld(world), after: null });
    }
    const drop = drops.at(-1);
    if (starveAfterDrop) match.issue({ type: "setQuota", quota: drop && !drop.after ? 0 : quota });
    const isPlanningPending = match.ai.planning.awakeCount > 0;

    const resumeMs = performance.now();
    match.tick();
    ms += performance.now() - resumeMs;

    if (isMeasured && isPlanningPending)
      ticks.push({ ms, isDrop: commands.length > 0, creeps: world.creeps.length });
    for (const recordedDrop of drops)
      if (world.tick === recordedDrop.before.tick + RECOVERY_TICKS) recordedDrop.after = copyWorld(world);
  }
  return { level, ticks, drops: drops.filter((drop) => drop.after) };
}

/** The quota is governed if `settings` has a `budgetMs`, and is otherwise pinned at its `quota`. */
export const playCrowdGames = (seed: number, settings) =>
  Array.from({ length: LAYOUT_COUNT }, (_, layout) => playLayout(`${seed} ${layout}`, settings));

function measureQuota(name: string, seed: number, settings) {
  const games = playCrowdGames(seed, settings);
  const recovered = games.flatMap(({ level, drops }) =>
    drops.flatMap((drop) => measureRecoveries(level, drop)),
  );
  return {
    quota: name,
    ...summarizeTicks(games.flatMap((game) => game.ticks)),
    affected: recovered.length,
    "% recovered": toPercent(sum(recovered) / recovered.length),
  };
}

export function measureLaneCrowd(seed: number): Section {
  const governed = measureQuota("governed, 2 ms", seed, { budgetMs: 2 });
  const rows = [
    governed,
    measureQuota("pinned", seed, {}),
    measureQuota("governed, 0.5 ms", seed, { budgetMs: 0.5 }),
    measureQuota("none after a drop", seed, { starveAfterDrop: true }),
  ];
  return {
    title: `${CREEP_COUNT} creeps on 8 × 5 with 14 towers, one moved onto a route each second: whole ticks with planning pending`,
    rows,
    targets: [
      atLeast("mean creeps on the lane", governed.creeps, CREEP_COUNT),
      ...createTickTargets(governed),
      {
        ...atLeast(`within 1% again after ${RECOVERY_TICKS} ticks`, governed["% recovered"], 90, "%"),
        kind: "machine",
      },
    ],
  };
}
