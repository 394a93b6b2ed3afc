import { Random } from "../../planners/core/random.ts";
import { clearSoldTowers } from "../building/building.ts";
import { CREEPS, type CreepType, CREEP_TYPES_BY_LANE_KIND } from "../content/creeps.ts";
import type { SimContext } from "../context.ts";
import { createCreep } from "../world/create-world.ts";
import { isSandbox, type Level, type Wave } from "../world/level.ts";
import type { Refusal } from "../building/refusals.ts";
import { launchBoat } from "../navigation/sea/patrol.ts";
import { getSea } from "../navigation/sea/sea.ts";
import { resetRevealedTowers } from "../combat/hidden-towers.ts";
import { beginAssault, joinSquad, getWavePlannerName } from "./assault.ts";
import { followOrders } from "./steering.ts";
import { updateStrainInfectability } from "./strains.ts";
import { adoptBredTraits } from "./traits.ts";
import { TICKS_PER_SECOND } from "../world/time.ts";
import type { Arrival, Creep, World } from "../world/world.ts";

/** A sandbox's crowd enters in packs, which leave gaps on its routes to build in. This many packs make a whole crowd. */
const CROWD_PACKS = 4;
const PACK_EVERY_TICKS = 3.5 * TICKS_PER_SECOND;
const PACK_ENTRY_TICKS = 1.25 * TICKS_PER_SECOND;
/** Multiplies the life of a sandbox's creeps, so that some survive its free towers. */
export const CROWD_TOUGHNESS = 3;
/** Calling a wave early pays this share of the bounty of every creep that is still alive. */
const EARLY_BONUS_SHARE = 0.5;

/** Every creep of a wave that starts at `startTick`, soonest first. */
export function createWaveArrivals(level: Level, wave: Wave, startTick: number): Arrival[] {
  const arrivals = wave.groups.flatMap((group) =>
    Array.from({ length: group.count }, (_, index) => ({
      tick: startTick + Math.round((group.delaySeconds + index * group.spacingSeconds) * TICKS_PER_SECOND),
      type: group.creep,
      lane: level.lanes.findIndex((lane) => lane.id === group.lane),
      life: CREEPS[group.creep].life * group.toughness,
    })),
  );
  return arrivals.sort((a, b) => a.tick - b.tick);
}

/** The next wave can be called once all of this one is on the field. */
export function findStartRefusal({ world, level }: Pick<SimContext, "world" | "level">): Refusal | null {
  if (isSandbox(level)) return "noWaves";
  if (world.wave === level.waves.length) return "lastWave";
  return world.arrivals.length > 0 ? "waveRunning" : null;
}

/** The gold for calling the next wave now: `EARLY_BONUS_SHARE` of the living creeps' bounties. */
export function computeEarlyBonus({ creeps }: World): number {
  return Math.ceil(creeps.reduce((sum, creep) => sum + EARLY_BONUS_SHARE * CREEPS[creep.type].bounty, 0));
}

export function startWave(sim: SimContext): Refusal | null {
  const { world, level } = sim;
  const refusal = findStartRefusal(sim);
  if (refusal) return refusal;
  const bonus = computeEarlyBonus(world);
  if (world.waveRunning) world.gold += level.waves[world.wave - 1].reward + bonus;
  else {
    // Reset shots, cooldowns and boats, so that a wave does not depend on how long the break lasted.
    world.shots = [];
    for (const tower of world.towers) {
      tower.cooldownTicks = 0;
      if (tower.boat) tower.boat = launchBoat(getSea(level), tower.boat.beat);
    }
  }
  adoptBredTraits(sim);
  const wave = level.waves[world.wave++];
  resetRevealedTowers(sim);
  if (getWavePlannerName(level, world)) beginAssault(sim, wave);
  else {
    if (world.waveRunning) delete world.assault?.isBreedingDue;
    else delete world.assault;
    world.arrivals = createWaveArrivals(level, wave, world.tick);
  }
  world.waveRunning = true;
  world.purchases &&= [];
  delete world.rushCount;
  sim.listener?.({ type: "waveStarted", bonus });
  // Without planner state, the world at a wave's start is a complete checkpoint.
  sim.observer?.restart();
  return null;
}

export function fitsLane({ lanes }: Level, type: CreepType, lane: number): boolean {
  return lane < lanes.length && CREEP_TYPES_BY_LANE_KIND[lanes[lane].kind].includes(type);
}

export function spawnCreep(sim: SimContext, arrival: Omit<Arrival, "tick">): Creep {
  const navigator = sim.navigators[arrival.lane];
  const [x, y] = navigator.getWaypointPosition(navigator.start);
  const creep = createCreep(sim.world.nextId++, arrival, { x, y, route: navigator.getRouteFromStart() });
  navigator.initCreep?.(creep);
  if (arrival.squad !== undefined) joinSquad(sim.world, creep, arrival.squad);
  followOrders(sim, creep, navigator.start);
  sim.world.creeps.push(creep);
  sim.observer?.onCreepAdded(creep);
  return creep;
}

/** Spawns the wave's creeps that are due, and tops up a sandbox's crowd. */
export function spawnArrivals(sim: SimContext): void {
  const { world, level } = sim;
  if (world.assault?.isMustering) return;
  let dueCount = 0;
  while (dueCount < world.arrivals.length && world.arrivals[dueCount].tick <= world.tick)
    spawnCreep(sim, world.arrivals[dueCount++]);
  if (dueCount > 0) world.arrivals = world.arrivals.slice(dueCount);

  if (world.creeps.length >= world.crowd || world.tick % PACK_EVERY_TICKS >= PACK_ENTRY_TICKS) return;
  world.crowdDue += world.crowd / (CROWD_PACKS * PACK_ENTRY_TICKS);
  for (; world.crowdDue >= 1; world.crowdDue--) {
    if (world.creeps.length >= world.crowd) continue;
    const random = new Random(`${world.seed} crowd ${world.nextId}`);
    const [typeFraction, lane] = [random.nextFloat(), random.nextInt(level.lanes.length)];
    const weightedTypes = CREEP_TYPES_BY_LANE_KIND[level.lanes[lane].kind].flatMap((type) =>
      Array<CreepType>(CREEPS[type].crowdWeight).fill(type),
    );
    const type = weightedTypes[Math.floor(typeFraction * weightedTypes.length)];
    spawnCreep(sim, { type, lane, life: CREEPS[type].life * CROWD_TOUGHNESS });
  }
}

/** Ends the game if no lives remain, or the wave if no creeps or arrivals remain and breeding has finished. */
export function checkWaveEnd(sim: SimContext): void {
  const { world, level } = sim;
  if (isSandbox(level) && world.tick % (CROWD_PACKS * PACK_EVERY_TICKS) === 0) resetRevealedTowers(sim);
  const isOver = world.arrivals.length === 0 && world.creeps.length === 0 && !world.assault?.isBreedingDue;
  if (world.lives <= 0) world.outcome = "lost";
  else if (world.waveRunning && isOver) {
    const { reward } = level.waves[world.wave - 1];
    world.waveRunning = false;
    world.gold += reward;
    delete world.rushCount;
    updateStrainInfectability(sim);
    adoptBredTraits(sim);
    clearSoldTowers(sim);
    resetRevealedTowers(sim);
    if (world.wave === level.waves.length) world.outcome = "won";
    sim.listener?.({ type: "waveEnded", reward });
  }
}
