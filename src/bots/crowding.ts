import { estimateTypicalDps } from "../ai/agents/hazards.ts";
import type { CreepRow } from "../sim/content/creeps.ts";
import { MAX_ARCS } from "../sim/content/towers.ts";
import type { Level } from "../sim/world/level.ts";
import { TICKS_PER_SECOND } from "../sim/world/time.ts";
import { createWaveArrivals } from "../sim/waves/waves.ts";
import type { Creep } from "../sim/world/world.ts";
import type { FireModel } from "./purchases.ts";

/** A tower's fire is divided among the creeps that pass within a window of about this duration. */
const PASS_SECONDS = 4;
/** How many creeps one tower can keep poisoned. Poison counts half, because a second tower's does not stack. */
const MAX_POISONED_COUNT = 3;
/** The lengths of route that one blast and one pulse are assumed to cover. */
const SPLASH_CELLS = 1;
const PULSE_CELLS = 3;
/** The number of creeps that one blast is assumed to hit with `"closed"` spacing. */
const CLOSED_SPLASH_HIT_COUNT = 4;

/** Whether a lane's creeps arrive as the level lists them, or all together, as a wave planner may send them. */
export type Spacing = "listed" | "closed";

/** The number of creeps in wave `waveIndex` that pass a tower together with `creep`. At least 1. */
export function estimateCrowdSize(level: Level, waveIndex: number, creep: Creep, spacing: Spacing): number {
  const arrivals = createWaveArrivals(level, level.waves[waveIndex], 0).filter(
    ({ lane }) => lane === creep.lane,
  );
  const sameTypeArrivals = arrivals.filter(({ type }) => type === creep.type);
  const medianTick = sameTypeArrivals[sameTypeArrivals.length >> 1]?.tick ?? 0;
  const isInPassWindow = (tick: number): boolean =>
    spacing === "closed" || Math.abs(tick - medianTick) < (PASS_SECONDS / 2) * TICKS_PER_SECOND;
  return Math.max(1, arrivals.filter(({ tick }) => isInPassWindow(tick)).length);
}

/**
 * Returns a function that estimates the fraction of `life` that a creep loses per second in range of `fire`, which is
 * divided among `crowdSize` creeps.
 */
export function createLossRateEstimator(
  row: CreepRow,
  life: number,
  crowdSize: number,
  spacing: Spacing,
): (fire: FireModel) => number {
  const estimateCreepsWithin = (lengthCells: number): number =>
    Math.min(
      crowdSize,
      spacing === "closed"
        ? (CLOSED_SPLASH_HIT_COUNT * (1 + lengthCells)) / (1 + SPLASH_CELLS)
        : 1 + (lengthCells * crowdSize) / (PASS_SECONDS * row.cellsPerSecond),
    );
  const hitShares = {
    one: 1 / crowdSize,
    pack: estimateCreepsWithin(SPLASH_CELLS) / crowdSize,
    all: estimateCreepsWithin(PULSE_CELLS) / crowdSize,
    arcs:
      (estimateCreepsWithin(PULSE_CELLS) / crowdSize) * Math.min(MAX_ARCS, estimateCreepsWithin(PULSE_CELLS)),
  };
  return (fire) => {
    const share = hitShares[fire.hitPattern];
    const sharedFire = {
      ...fire,
      pierceDps: fire.pierceDps * share,
      beamDps: fire.beamDps * share,
      blastDps: fire.blastDps * share,
      poisonDps: (fire.poisonDps * Math.min(1, MAX_POISONED_COUNT * share)) / 2,
      chill: fire.chill / crowdSize,
    };
    // One hit removes at most `life`, so against low-life creeps a second tower is worth more than an upgrade.
    return Math.min(estimateTypicalDps(sharedFire, row) / life, fire.hitsPerSecond * Math.min(1, share));
  };
}
