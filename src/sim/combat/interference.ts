// Jammers and carriers, which both stop a creep from following its own planner.
import { CREEPS, RELEASE_CELLS } from "../content/creeps.ts";
import { TOWERS } from "../content/towers.ts";
import type { SimContext } from "../context.ts";
import { getTowerRange } from "./range.ts";
import { isWithin } from "./spatial-grid.ts";
import { type Creep, findCreepById } from "../world/world.ts";

const INFECT_EVERY_TICKS = 20;

export function isJammed(
  { level, world }: Pick<SimContext, "level" | "world">,
  x: number,
  y: number,
): boolean {
  return world.towers.some((tower) => {
    if (!TOWERS[tower.type].jams || tower.sold) return false;
    const [dx, dy, range] = [tower.cell[0] + 0.5 - x, tower.cell[1] + 0.5 - y, getTowerRange(level, tower)];
    return dx * dx + dy * dy < range * range;
  });
}

/** The creeps for which `isJammed` holds. */
export function findJammedCreeps({ level, world }: Pick<SimContext, "level" | "world">): Set<Creep> {
  const jammedCreeps = new Set<Creep>();
  for (const tower of world.towers) {
    if (!TOWERS[tower.type].jams || tower.sold) continue;
    const range = getTowerRange(level, tower);
    for (const creep of world.creeps)
      if (isWithin(creep, tower.cell[0] + 0.5, tower.cell[1] + 0.5, range)) jammedCreeps.add(creep);
  }
  return jammedCreeps;
}

/**
 * Each carrier copies its route to nearby creeps of its lane, unless either is jammed. A creep in a squad is infected
 * only at a waypoint (squads/steering.ts), and is released here only when its carrier is removed.
 */
export function spreadCarrierRoutes(sim: SimContext): void {
  const { world, navigators } = sim;
  if (world.tick % INFECT_EVERY_TICKS !== 0) return;
  for (const creep of world.creeps) {
    const carrier = creep.carrier ? findCreepById(world, creep.carrier) : undefined;
    const isNear =
      carrier && (creep.squad !== undefined || isWithin(creep, carrier.x, carrier.y, RELEASE_CELLS));
    if (creep.carrier && !isNear) creep.carrier = 0;
  }
  for (const carrier of world.creeps) {
    const navigator = navigators[carrier.lane];
    const { infectsWithinCells } = CREEPS[carrier.type];
    if (!infectsWithinCells || !navigator.joinRoute || isJammed(sim, carrier.x, carrier.y)) continue;
    for (const creep of world.creeps) {
      const isExposed = creep.carrier
        ? creep.carrier === carrier.id
        : isWithin(creep, carrier.x, carrier.y, infectsWithinCells);
      if (
        !isExposed ||
        creep.squad !== undefined ||
        CREEPS[creep.type].infectsWithinCells ||
        creep.lane !== carrier.lane ||
        isJammed(sim, creep.x, creep.y)
      )
        continue;
      const route = navigator.joinRoute(creep, carrier.route);
      if (!route) continue;
      if (!creep.carrier) sim.listener?.({ type: "infected", creep, carrier });
      creep.carrier = carrier.id;
      if (route.join() !== creep.route.join()) sim.reroute(creep, route);
    }
  }
}
