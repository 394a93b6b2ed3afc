// Whether a decision is legal in the world as it stands. Its shape and ranges are the file schema's concern.
import type { SimContext } from "./context.ts";
import type { Decision } from "./decisions.ts";
import { isJammed } from "./combat/interference.ts";
import { areOrdersWithinLane, MAX_DELAY_TICKS } from "./waves/orders.ts";
import type { SquadDecision } from "./waves/plan.ts";
import type { BredTrait } from "./waves/state.ts";
import { isAffordable, findStrainWithTrait } from "./waves/traits.ts";
import { findCreepById } from "./world/world.ts";

/** Returns why `decision` cannot be applied now, or null if it can. */
export function findDecisionError(sim: SimContext, decision: Decision): string | null {
  if (decision.type === "route") return findRouteError(sim, decision.creep, decision.route);
  const { assault, waveRunning, tick, arrivals } = sim.world;
  if (!assault || !waveRunning) return "no wave of squads is running";
  switch (decision.type) {
    case "plan":
      return findPlanError(sim, decision.squads);
    case "start":
      if (!assault.isMustering && assault.startTick < tick)
        return `the wave has already started, at tick ${assault.startTick}`;
      if (decision.startTick < tick || decision.startTick > tick + MAX_DELAY_TICKS)
        return `startTick is ${decision.startTick}; expected ${tick} to ${tick + MAX_DELAY_TICKS}`;
      return arrivals.every(({ squad }) => squad !== undefined) ? null : "the wave has no squads";
    case "cancelReplans":
      return null;
    case "breed":
      return assault.isBreedingDue ? findBreedingError(sim, decision.traits ?? []) : "no breeding is due";
  }
}

function findRouteError(sim: SimContext, creepId: number, route: readonly number[]): string | null {
  const creep = findCreepById(sim.world, creepId);
  if (!creep) return `no creep on the field has the id ${creepId}`;
  if (creep.carrier || isJammed(sim, creep.x, creep.y))
    return `creep ${creepId} is jammed or follows a carrier, so it cannot take a route`;
  const navigator = sim.navigators[creep.lane];
  return navigator.isValidCreep({ ...creep, route }) && (navigator.isRouteOpen?.(creep, route) ?? true)
    ? null
    : `the route is not an open path from creep ${creepId} to its goal`;
}

function findPlanError(sim: SimContext, decisions: readonly SquadDecision[]): string | null {
  const seenSquads = new Set<number>();
  for (const decision of decisions) {
    const error = seenSquads.has(decision.squad) ? "is listed twice" : findSquadError(sim, decision);
    if (error) return `squad ${decision.squad} ${error}`;
    seenSquads.add(decision.squad);
  }
  return null;
}

function findSquadError({ level, world }: SimContext, decision: SquadDecision): string | null {
  const { orders, trait, strain } = decision;
  const squad = world.assault!.squads[decision.squad];
  if (!squad) return `does not exist; the assault has ${world.assault!.squads.length} squads`;
  if (orders && !areOrdersWithinLane(orders, level.lanes[squad.lane]))
    return "has orders that do not fit the lines of its lane";
  if (strain && !level.lanes[strain.lane])
    return `has a strain for lane ${strain.lane}, which does not exist`;
  if (!trait) return null;
  if (findStrainWithTrait(world, trait)?.trait!.rank !== trait.rank)
    return `cannot take ${trait.harm} armour of rank ${trait.rank}, which no living strain has`;
  const waitingCount = world.arrivals.filter((arrival) => arrival.squad === decision.squad).length;
  return orders && !squad.trait && waitingCount === squad.count
    ? null
    : "can take a trait only once, with orders, before it enters";
}

function findBreedingError({ level, world }: SimContext, bredTraits: readonly BredTrait[]): string | null {
  const traits = bredTraits.map(({ trait }) => trait);
  const { traitPurse = 0 } = level;
  if (!isAffordable(traits, traitPurse))
    return `the traits repeat, or cost more than the traitPurse of ${traitPurse}`;
  for (const bred of bredTraits) {
    const { harm, rank } = bred.trait;
    const parent = findStrainWithTrait(world, bred.trait);
    const [parentId, maxRank] = [parent?.id ?? 0, (parent?.trait!.rank ?? 0) + 1];
    if (bred.parent !== parentId)
      return `the parent of ${harm} armour is ${bred.parent}; expected ${parentId}`;
    if (rank > maxRank) return `the rank of ${harm} armour is ${rank}; expected at most ${maxRank}`;
    if (!level.lanes[bred.lane]) return `${harm} armour is for lane ${bred.lane}, which does not exist`;
  }
  return null;
}
