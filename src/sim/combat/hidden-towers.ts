// Mines and decoys are effective only while `isKnown` is unset. It is reset for each wave.
import { notifyTowerChanged } from "../building/building.ts";
import { CREEPS } from "../content/creeps.ts";
import { SPOTTING_CELLS, TOWERS, UNMASKING_CELLS } from "../content/towers.ts";
import type { SimContext } from "../context.ts";
import { isJammed } from "./interference.ts";
import { isWithin } from "./spatial-grid.ts";
import type { Tower } from "../world/world.ts";

/** Sets `tower.isKnown`, unless a jammer covers the tower. */
export function revealTower(sim: SimContext, tower: Tower): void {
  if (tower.isKnown || isJammed(sim, tower.cell[0] + 0.5, tower.cell[1] + 0.5)) return;
  tower.isKnown = true;
  notifyTowerChanged(sim, tower);
}

/** Reveals a mine or decoy within `SPOTTING_CELLS` of a spotter, and a decoy within `UNMASKING_CELLS` of any creep. */
export function revealIfSeen(sim: SimContext, tower: Tower): void {
  const { isBuried, isDecoy } = TOWERS[tower.type];
  if (tower.isKnown || !(isBuried || isDecoy)) return;
  const [x, y] = [tower.cell[0] + 0.5, tower.cell[1] + 0.5];
  const isSeen = sim.spatialGrid
    .findWithin(x, y, SPOTTING_CELLS)
    .some((creep) => CREEPS[creep.type].isSpotter || (isDecoy && isWithin(creep, x, y, UNMASKING_CELLS)));
  if (isSeen) revealTower(sim, tower);
}

/** For each new wave or, in a sandbox, for each new crowd. */
export function resetRevealedTowers(sim: SimContext): void {
  for (const tower of sim.world.towers.filter(({ isKnown }) => isKnown)) {
    tower.isKnown = false;
    sim.observer?.onTowerChanged(tower);
    notifyTowerChanged(sim, tower);
  }
}
