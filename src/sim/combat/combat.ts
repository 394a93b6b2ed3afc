import { CREEPS, DRAWN_FIRE_RANK } from "../content/creeps.ts";
import { RANK_TOLERANCE, getTowerStats, TOWERS, type TowerStats } from "../content/towers.ts";
import type { SimContext } from "../context.ts";
import { applyBeam, applyHit } from "./damage.ts";
import { getTowerRange } from "./range.ts";
import { distance } from "../navigation/geometry.ts";
import { revealTower, revealIfSeen } from "./hidden-towers.ts";
import { isWithin } from "./spatial-grid.ts";
import { cureCreep, isCurable } from "../waves/cures.ts";
import { type Boat, type Creep, findCreepById, isShip, type Shot, type Tower } from "../world/world.ts";
import { advanceBeamHeat, computePoisonRank, isInBoatArc } from "./formulas.ts";

/** Advances every tower and every shot in flight by one tick. */
export function stepCombat(sim: SimContext): void {
  const { world } = sim;
  sim.spatialGrid.rebuild(world.creeps);
  if (world.shots.length > 0) world.shots = world.shots.filter((shot) => advanceShot(sim, shot));
  for (const tower of world.towers) {
    const stats = getTowerStats(tower);
    if (tower.sold || stats.rangeCells === 0 || TOWERS[tower.type].jams) continue;
    revealIfSeen(sim, tower);
    if (TOWERS[tower.type].isDecoy) continue;
    if (tower.cooldownTicks > 0 && --tower.cooldownTicks > 0) continue;
    const { delivery } = TOWERS[tower.type];
    if (delivery === "beam") updateBeam(sim, tower, stats);
    else if (delivery === "pulse" ? firePulse(sim, tower, stats) : fireShot(sim, tower, stats)) {
      tower.cooldownTicks = stats.cooldownTicks;
      sim.listener?.({ type: "fired", tower });
      if (TOWERS[tower.type].isBuried) revealTower(sim, tower);
    }
  }
}

/** The living creeps that `tower` can hit. */
function findCreepsInRange({ level, spatialGrid }: SimContext, tower: Tower): readonly Creep[] {
  const { cell, boat } = tower;
  const nearbyCreeps = spatialGrid.findWithin(
    boat?.x ?? cell[0] + 0.5,
    boat?.y ?? cell[1] + 0.5,
    getTowerRange(level, tower),
  );
  return nearbyCreeps.length === 0
    ? nearbyCreeps
    : nearbyCreeps.filter((creep) => creep.life > 0 && (!boat || isInArc(boat, creep)));
}

function isInArc({ x, y, headingX, headingY }: Boat, creep: Creep): boolean {
  return isShip(creep) && isInBoatArc(creep.x - x, creep.y - y, headingX, headingY);
}

/** A tower aims at the creep in range with the lowest rank. */
function computeTargetRank(
  { navigators }: SimContext,
  { targeting = "first", cell, boat }: Tower,
  creep: Creep,
): number {
  switch (targeting) {
    case "first":
      return navigators[creep.lane].getDistanceLeft(creep);
    case "last":
      return -navigators[creep.lane].getDistanceLeft(creep);
    case "strongest":
      return -creep.life - creep.shield;
    case "nearest":
      return distance(creep.x - (boat?.x ?? cell[0] + 0.5), creep.y - (boat?.y ?? cell[1] + 0.5));
  }
}

function chooseTarget(sim: SimContext, tower: Tower, stats: TowerStats): Creep | undefined {
  let target: Creep | undefined;
  let minRank = Infinity;
  for (const creep of findCreepsInRange(sim, tower)) {
    if (TOWERS[tower.type].cures && !isCurable(creep)) continue;
    let rank = computeTargetRank(sim, tower, creep);
    if (CREEPS[creep.type].drawsFire) rank += DRAWN_FIRE_RANK;
    rank += computePoisonRank(stats.poisonDps, stats.lingerTicks, creep.poisonTicks);
    // Squad members often have equal ranks. Rounding must not break those ties, or a rollout could not predict the
    // target.
    const tolerance = creep.squad === undefined ? 0 : RANK_TOLERANCE;
    if (rank < minRank - tolerance || (rank <= minRank + tolerance && creep.id < (target?.id ?? 0))) {
      minRank = rank;
      target = creep;
    }
  }
  return target;
}

function fireShot(sim: SimContext, tower: Tower, stats: TowerStats): boolean {
  const creep = chooseTarget(sim, tower, stats);
  tower.target = creep?.id ?? 0;
  if (!creep) return false;
  const { type, level, isAlternative, cell, boat } = tower;
  const from = boat ? ([boat.x - 0.5, boat.y - 0.5] as const) : cell;
  const ticksLeft = TOWERS[type].flightTicks;
  const shot = { type, level, from, target: creep.id, x: creep.x, y: creep.y, ticksLeft };
  sim.world.shots.push(isAlternative ? { ...shot, isAlternative } : shot);
  return true;
}

function firePulse(sim: SimContext, tower: Tower, stats: TowerStats): boolean {
  const targets = findCreepsInRange(sim, tower);
  for (const creep of targets) applyHit(creep, stats, targets.length);
  return targets.length > 0;
}

function updateBeam(sim: SimContext, tower: Tower, stats: TowerStats): void {
  let creep = findCreepById(sim.world, tower.target);
  if (
    creep &&
    creep.life > 0 &&
    isWithin(creep, tower.cell[0] + 0.5, tower.cell[1] + 0.5, getTowerRange(sim.level, tower))
  ) {
    tower.heat = advanceBeamHeat(tower.heat, 1);
  } else {
    creep = chooseTarget(sim, tower, stats);
    tower.target = creep?.id ?? 0;
    tower.heat = 0;
  }
  if (creep) applyBeam(creep, stats.beamDps, tower.heat);
}

/** Returns whether `shot` is still in flight. Shots track their target and never miss. */
function advanceShot(sim: SimContext, shot: Shot): boolean {
  const target = findCreepById(sim.world, shot.target);
  if (target) {
    shot.x = target.x;
    shot.y = target.y;
  }
  if (--shot.ticksLeft > 0) return true;

  const stats = getTowerStats(shot);
  if (stats.splashCells > 0) {
    for (const creep of sim.spatialGrid.findWithin(shot.x, shot.y, stats.splashCells)) applyHit(creep, stats);
  } else if (target) applyHit(target, stats);
  if (target && TOWERS[shot.type].cures) cureCreep(sim, target);
  sim.listener?.({ type: "landed", shot });
  return false;
}
