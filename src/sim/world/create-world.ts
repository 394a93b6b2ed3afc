// New worlds, and the towers and creeps that are added to them.
import { CREEPS, SHIELD_DELAY_SECONDS } from "../content/creeps.ts";
import { TOWERS, type TowerType } from "../content/towers.ts";
import type { Cell, Level } from "./level.ts";
import { findPatrolBeat, launchBoat } from "../navigation/sea/patrol.ts";
import { getSea } from "../navigation/sea/sea.ts";
import { PINNED_QUOTA } from "./time.ts";
import type { Arrival, Creep, Tower, World } from "./world.ts";

export function createWorld(level: Level, seed: number): World {
  const world: World = {
    version: 1,
    seed,
    tick: 0,
    quota: PINNED_QUOTA,
    outcome: "unfinished",
    gold: level.gold,
    lives: level.lives,
    wave: 0,
    waveRunning: false,
    arrivals: [],
    crowd: level.crowd,
    crowdDue: 0,
    nextId: 1,
    towers: [],
    creeps: [],
    shots: [],
  };
  for (const { type, cell, level: rank, isAlternative } of level.towers) {
    const tower = addTower(level, world, type, cell, 0);
    tower.level = rank;
    if (isAlternative) tower.isAlternative = true;
  }
  return world;
}

/** A world's towers, as a level would list them. */
export function toLevelTowers({ towers }: World): Level["towers"] {
  return towers.map(({ type, cell, level, isAlternative }) => ({
    type,
    cell,
    level,
    ...(isAlternative && { isAlternative }),
  }));
}

export function addTower(level: Level, world: World, type: TowerType, cell: Cell, invested: number): Tower {
  const id = world.nextId++;
  const tower: Tower = {
    id,
    type,
    cell,
    level: 1,
    invested,
    sold: false,
    cooldownTicks: 0,
    target: 0,
    heat: 0,
  };
  if (TOWERS[type].launchesBoat) tower.boat = launchBoat(getSea(level), findPatrolBeat(level, cell)!);
  world.towers.push(tower);
  return tower;
}

export function createCreep(
  id: number,
  { type, lane, life }: Omit<Arrival, "tick">,
  start: { readonly x: number; readonly y: number; readonly route: readonly number[] },
): Creep {
  return {
    id,
    type,
    lane,
    x: start.x,
    y: start.y,
    lastX: start.x,
    lastY: start.y,
    route: start.route,
    line: 0,
    walked: 0,
    fullLife: life,
    life,
    shield: life * CREEPS[type].shieldShare,
    calmSeconds: SHIELD_DELAY_SECONDS,
    chill: 0,
    chillTicks: 0,
    poisonDps: 0,
    poisonTicks: 0,
    beamDps: 0,
    beamHeat: 0,
  };
}
