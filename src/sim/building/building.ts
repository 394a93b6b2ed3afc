import { CREEP_RADIUS_CELLS } from "../content/creeps.ts";
import {
  hasAlternative,
  KEEP_OUT_CELLS,
  REFUND_SHARE,
  type Targeting,
  TOP_LEVEL,
  TOWERS,
  type TowerType,
} from "../content/towers.ts";
import type { SimContext } from "../context.ts";
import { addTower } from "../world/create-world.ts";
import { getHeightRangeFactor } from "../combat/range.ts";
import { getCellBox, distance, getDistanceToBox } from "../navigation/geometry.ts";
import {
  type Cell,
  getGroundAt,
  isOnField,
  isSandbox,
  type Level,
  type Point,
  isSameCell,
} from "../world/level.ts";
import { LIMITS } from "../world/limits.ts";
import type { Refusal } from "./refusals.ts";
import { findPatrolBeat } from "../navigation/sea/patrol.ts";
import { type Creep, type Tower, findTowerAt, type World } from "../world/world.ts";

/** A rush never raises a price to more than this many times the list price. */
const MAX_RUSH_FACTOR = 3;

/** The list price of building a tower (`rank` 1) or of upgrading it to `rank`. */
export function getListPrice(level: Level, type: TowerType, rank: number): number {
  return isSandbox(level) ? 0 : TOWERS[type].levels[rank - 1].cost;
}

/** The current multiplier of list prices. It makes one drop cheap, and a whole defence built in mid-wave expensive. */
export function getRushFactor({ level, world }: Pick<SimContext, "level" | "world">): number {
  return Math.min(MAX_RUSH_FACTOR, 1 + (level.rushMarkup ?? 0) * (world.rushCount ?? 0));
}

/** The current price of a purchase. Only its list price counts towards a refund. */
export function computePrice(
  game: Pick<SimContext, "level" | "world">,
  type: TowerType,
  rank: number,
): number {
  return Math.round(getListPrice(game.level, type, rank) * getRushFactor(game));
}

/** Gold for selling a tower. What was spent on it since the last wave ended comes back in full. */
export function computeRefund({ purchases = [] }: World, tower: Tower): number {
  const recentCost = purchases.reduce(
    (sum, { cell, cost }) => sum + (isSameCell(cell, tower.cell) ? cost : 0),
    0,
  );
  return recentCost + Math.round((tower.invested - recentCost) * REFUND_SHARE);
}

/** The refusal that depends only on the level's terrain and lanes, or null. */
export function findGroundRefusal(level: Level, cell: Cell, type?: TowerType): Refusal | null {
  if (!isOnField(level, cell)) return "offField";
  const ground = getGroundAt(level, cell);
  if (ground.name === "water") return "water";
  if (!ground.buildable && !(ground.walkable && type && TOWERS[type].isBuried))
    return ground.walkable ? "paving" : "impassable";
  const isNear = ([x, y]: Point): boolean =>
    distance(cell[0] + 0.5 - x, cell[1] + 0.5 - y) <= KEEP_OUT_CELLS * getHeightRangeFactor(level, cell);
  if (level.lanes.some((lane) => isNear(lane.start))) return "nearStart";
  if (level.lanes.some((lane) => isNear(lane.goal))) return "nearGoal";
  return type && TOWERS[type].launchesBoat && !findPatrolBeat(level, cell) ? "inland" : null;
}

/** Why a tower cannot be built on `cell` now, or null. The game state is unchanged afterwards. */
export function findBuildRefusal(sim: SimContext, type: TowerType, cell: Cell): Refusal | null {
  const { world, level } = sim;
  const refusal = findGroundRefusal(level, cell, type);
  if (refusal) return refusal;
  if (level.tools?.includes(type) === false) return "notOffered";
  if (findTowerAt(world, cell)) return "occupied";
  if (world.towers.length >= LIMITS.towers) return "tooManyTowers";
  const box = getCellBox(cell);
  if (world.creeps.some(({ x, y }) => getDistanceToBox(x, y, box) < CREEP_RADIUS_CELLS)) return "onCreep";
  const sealingRefusal = TOWERS[type].isBuried ? null : findSealingRefusal(sim, cell, world.creeps);
  return sealingRefusal ?? (world.gold < computePrice(sim, type, 1) ? "gold" : null);
}

/** Whether a tower on a free cell would close a lane, or wall in one of `creeps`. */
export function findSealingRefusal(
  { navigators }: SimContext,
  cell: Cell,
  creeps: readonly Creep[],
): Refusal | null {
  let refusal: Refusal | null = null;
  for (const navigator of navigators) navigator.block(cell);
  if (navigators.some((navigator) => !navigator.isOpen)) refusal = "sealsLane";
  else if (creeps.some((creep) => !navigators[creep.lane].repairRoute(creep, cell))) refusal = "sealsCreep";
  for (const navigator of navigators) navigator.unblock(cell);
  return refusal;
}

export function buildTower(sim: SimContext, type: TowerType, cell: Cell): Refusal | null {
  const refusal = findBuildRefusal(sim, type, cell);
  if (refusal) return refusal;
  const { world, navigators } = sim;
  payForPurchase(sim, cell, computePrice(sim, type, 1));
  const tower = addTower(sim.level, world, type, [cell[0], cell[1]], getListPrice(sim.level, type, 1));
  if (!TOWERS[type].isBuried) {
    for (const navigator of navigators) navigator.block(cell);
    for (const creep of world.creeps) sim.reroute(creep, navigators[creep.lane].repairRoute(creep, cell)!);
  }
  notifyTowerChanged(sim, tower);
  return null;
}

export function upgradeTower(sim: SimContext, cell: Cell, isAlternative: boolean): Refusal | null {
  const tower = findTowerAt(sim.world, cell);
  if (!tower) return "noTower";
  if (tower.sold) return "sold";
  if (tower.level === TOP_LEVEL) return "topLevel";
  if (isAlternative && !hasAlternative({ type: tower.type, level: tower.level + 1 })) return "noAlternative";
  const price = computePrice(sim, tower.type, tower.level + 1);
  if (sim.world.gold < price) return "gold";
  payForPurchase(sim, cell, price);
  tower.invested += getListPrice(sim.level, tower.type, tower.level + 1);
  tower.level++;
  if (isAlternative) tower.isAlternative = true;
  notifyTowerChanged(sim, tower);
  return null;
}

/**
 * A tower sold during a wave blocks until the wave ends. Otherwise a player could open and close routes indefinitely.
 */
export function sellTower(sim: SimContext, cell: Cell): Refusal | null {
  const tower = findTowerAt(sim.world, cell);
  if (!tower) return "noTower";
  if (tower.sold) return "sold";
  sim.world.gold += computeRefund(sim.world, tower);
  sim.world.purchases &&= sim.world.purchases.filter((purchase) => !isSameCell(purchase.cell, cell));
  tower.sold = true;
  tower.target = 0;
  if (sim.world.waveRunning) notifyTowerChanged(sim, tower);
  else clearSoldTowers(sim);
  return null;
}

/** Reverts the last purchase. Only between waves, or a tower could be used and then refunded in full. */
export function undoPurchase(sim: SimContext): Refusal | null {
  const { world } = sim;
  const lastPurchase = world.purchases?.at(-1);
  if (!lastPurchase) return "nothingToUndo";
  const tower = findTowerAt(world, lastPurchase.cell)!;
  if (tower.level === 1) return sellTower(sim, lastPurchase.cell);
  world.purchases = world.purchases!.slice(0, -1);
  world.gold += lastPurchase.cost;
  tower.invested -= lastPurchase.cost;
  // Notify before and after the downgrade, so that planners also invalidate the larger range.
  notifyTowerChanged(sim, tower);
  tower.level--;
  delete tower.isAlternative;
  notifyTowerChanged(sim, tower);
  return null;
}

export function setTargeting(sim: SimContext, cell: Cell, targeting: Targeting): Refusal | null {
  const tower = findTowerAt(sim.world, cell);
  if (!tower) return "noTower";
  const isChange = targeting !== (tower.targeting ?? "first");
  tower.targeting = targeting;
  if (isChange && !isHidden(tower)) sim.onDefenceChanged();
  return null;
}

function payForPurchase({ world, level }: SimContext, [column, row]: Cell, cost: number): void {
  world.gold -= cost;
  if (world.waveRunning && level.rushMarkup) world.rushCount = (world.rushCount ?? 0) + 1;
  if (!world.waveRunning && !isSandbox(level))
    world.purchases = [...(world.purchases ?? []), { cell: [column, row], cost }];
}

export function clearSoldTowers(sim: SimContext): void {
  const soldTowers = sim.world.towers.filter((tower) => tower.sold);
  sim.world.towers = sim.world.towers.filter((tower) => !tower.sold);
  for (const tower of soldTowers) {
    if (!TOWERS[tower.type].isBuried) for (const navigator of sim.navigators) navigator.unblock(tower.cell);
    notifyTowerChanged(sim, tower);
  }
}

/** Notifies `sim.listener`, and the planners unless the tower is hidden from them. */
export function notifyTowerChanged(sim: SimContext, tower: Tower): void {
  if (!isHidden(tower)) {
    sim.observer?.onTowerChanged(tower);
    sim.onDefenceChanged();
  }
  sim.listener?.({ type: "towerChanged", tower });
}

function isHidden(tower: Tower): boolean {
  return TOWERS[tower.type].isBuried === true && !tower.isKnown;
}
