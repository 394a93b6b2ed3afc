import { Random } from "../../planners/core/random.ts";
import { TOWER_TYPES } from "../../sim/content/towers.ts";
import type { LaneKind } from "../../sim/navigation/lane-kind.ts";
import { isSandbox, type Level } from "../../sim/world/level.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { Match } from "./match.ts";

const CROWD_SIZE = 200;
const WARM_UP_TICKS = 120;
const DROP_EVERY_TICKS = 8;
const MUSTER_TICKS = 30;
const TOWER_COUNT = 20;

let isWavePlannerWarm = false;
const warmKinds = new Set<LaneKind>();

/**
 * Plays and discards a few ticks of `level` if it has a new lane kind. Until the JIT has compiled a planner, its work
 * takes several times as long, and the player's first tower would overrun the budget.
 */
export function warmUp(level: Level): void {
  warmUpWavePlanner(level);
  if (level.lanes.every(({ kind }) => warmKinds.has(kind))) return;
  for (const { kind } of level.lanes) warmKinds.add(kind);
  const match = new Match({ ...level, waves: [], crowd: CROWD_SIZE }, 0);
  const random = new Random("warm-up");
  for (let tick = 0; tick < WARM_UP_TICKS; tick++) {
    if (match.world.towers.length <= tick / DROP_EVERY_TICKS) dropTower(match, random);
    match.tick();
  }
}

/** The start of the last wave's muster, against a few towers. */
function warmUpWavePlanner(level: Level): void {
  if (isWavePlannerWarm || isSandbox(level) || !getWavePlannerName(level, {})) return;
  isWavePlannerWarm = true;
  const match = new Match({ ...level, waves: level.waves.slice(-1), gold: 1e6, tools: undefined }, 0);
  const random = new Random("warm-up");
  for (let attempt = 0; attempt < WARM_UP_TICKS && match.world.towers.length < TOWER_COUNT; attempt++)
    dropTower(match, random);
  match.issue({ type: "startWave" });
  for (let tick = 0; tick < MUSTER_TICKS; tick++) match.tick();
}

function dropTower(match: Match, random: Random): void {
  const { width, height } = match.sim.level;
  const cell = [random.nextInt(width), random.nextInt(height)] as const;
  match.issue({ type: "build", tower: TOWER_TYPES[random.nextInt(TOWER_TYPES.length)], cell });
}
