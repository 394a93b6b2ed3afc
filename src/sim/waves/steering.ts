// How a creep in a squad follows its orders. rollout/movement.ts implements the same rules, and must change with this
// file.
import { CREEPS, RELEASE_CELLS } from "../content/creeps.ts";
import type { SimContext } from "../context.ts";
import { isJammed } from "../combat/interference.ts";
import { isWithin } from "../combat/spatial-grid.ts";
import type { Steering } from "../navigation/lane-navigator.ts";
import { type Creep, findCreepById } from "../world/world.ts";

/**
 * On entry and at each waypoint, sets the route of `creep` from its squad's orders, or from those of a carrier that has
 * infected it. It therefore never turns in mid-leg or turns back. A jammed creep ignores orders. Returns whether it
 * halts at `waypoint`.
 */
export function followOrders(sim: SimContext, creep: Creep, waypoint: number): boolean {
  const { world } = sim;
  const { steering } = sim.navigators[creep.lane];
  if (creep.squad === undefined || !steering || isJammed(sim, creep.x, creep.y)) return false;
  const { squads } = world.assault!;
  const carrier = findCarrier(sim, creep);
  if (carrier && carrier.id !== creep.carrier) sim.listener?.({ type: "infected", creep, carrier });
  if (carrier || creep.carrier) creep.carrier = carrier?.id ?? 0;
  steerCreep(
    sim,
    creep,
    decodeRouteAfter(steering, waypoint, squads[(carrier ?? creep).squad!].orders.route),
  );

  const squad = squads[creep.squad];
  const { haltLine, haltTicks } = squad.orders;
  if (haltLine !== steering.lattice.lineByWaypoint[waypoint]) return false;
  if (squad.haltEndTick === 0 && haltTicks > 0) {
    const ticks = Math.min(haltTicks, squad.waitLeftTicks);
    squad.waitLeftTicks -= ticks;
    squad.haltEndTick = world.tick + 1 + ticks;
  }
  if (squad.haltEndTick <= world.tick + 1) return false;
  creep.waitEndTick = squad.haltEndTick;
  return true;
}

/** The waypoints after `waypoint`, following `genes` as closely as the open legs allow. Null from a dead end. */
export function decodeRouteAfter(
  steering: Steering,
  waypoint: number,
  genes: ArrayLike<number>,
): number[] | null {
  const { lineByWaypoint, goal } = steering.lattice;
  const route = [];
  for (let current = waypoint; current !== goal; route.push(current)) {
    current = steering.findNextWaypoint(current, genes[lineByWaypoint[current] + 1] ?? 0);
    if (current < 0) return null;
  }
  return route;
}

/** Reroutes `creep`, unless `route` is null or equals its current route. */
export function steerCreep(sim: SimContext, creep: Creep, route: readonly number[] | null): void {
  if (route && route.join() !== creep.route.join()) sim.reroute(creep, route);
}

/** The creep's current carrier if it is within `RELEASE_CELLS`, or else the first carrier in range. */
function findCarrier(sim: SimContext, creep: Creep): Creep | undefined {
  if (CREEPS[creep.type].infectsWithinCells) return undefined;
  const isInCarrierRange = (carrier: Creep, rangeCells: number): boolean =>
    isWithin(creep, carrier.x, carrier.y, rangeCells) && !isJammed(sim, carrier.x, carrier.y);
  const currentCarrier = creep.carrier ? findCreepById(sim.world, creep.carrier) : undefined;
  if (currentCarrier?.squad !== undefined && isInCarrierRange(currentCarrier, RELEASE_CELLS))
    return currentCarrier;
  return sim.world.creeps.find((candidate) => {
    const rangeCells = CREEPS[candidate.type].infectsWithinCells;
    return (
      rangeCells &&
      candidate.lane === creep.lane &&
      candidate.squad !== undefined &&
      isInCarrierRange(candidate, rangeCells)
    );
  });
}
