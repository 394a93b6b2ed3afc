// Splits a wave into squads, and applies their orders.
import { CREEPS } from "../content/creeps.ts";
import { getTraitCostFactor } from "../content/traits.ts";
import type { SimContext } from "../context.ts";
import { isJammed } from "../combat/interference.ts";
import type { Wave } from "../world/level.ts";
import { TICKS_PER_SECOND } from "../world/time.ts";
import type { LaneNavigator } from "../navigation/lane-navigator.ts";
import { type Arrival, findCreepById } from "../world/world.ts";
import { computeEntryTick, createDefaultOrders, MAX_WAIT_TICKS } from "./orders.ts";
import type { Orders, Squad } from "./state.ts";
import { decodeRouteAfter, steerCreep } from "./steering.ts";

export const MAX_SQUADS_IN_GROUP = 3;
/** The minimum total `livesTaken` of a squad, unless its whole group has less. Each brute is therefore a squad. */
const MIN_SQUAD_LIVES = 2;

/** A wave's squads, in the order in which they are due, each with orders to take the shortest route. */
export function createSquads(
  { level, navigators }: Pick<SimContext, "level" | "navigators">,
  wave: Wave,
): Squad[] {
  const squads = wave.groups.flatMap((group) => {
    const { life, livesTaken } = CREEPS[group.creep];
    const lane = level.lanes.findIndex(({ id }) => id === group.lane);
    const maxSquadsByLives = Math.floor((group.count * livesTaken) / MIN_SQUAD_LIVES);
    const length = Math.max(1, Math.min(MAX_SQUADS_IN_GROUP, group.count, maxSquadsByLives));
    const getFirstMemberIndex = (squadIndex: number): number =>
      Math.round((squadIndex * group.count) / length);
    return Array.from({ length }, (_, squadIndex): Squad => ({
      type: group.creep,
      lane,
      count: getFirstMemberIndex(squadIndex + 1) - getFirstMemberIndex(squadIndex),
      life: life * group.toughness,
      dueTick: Math.round(
        (group.delaySeconds + getFirstMemberIndex(squadIndex) * group.spacingSeconds) * TICKS_PER_SECOND,
      ),
      spacingTicks: group.spacingSeconds * TICKS_PER_SECOND,
      orders: createDefaultOrders(routeToGenes(navigators[lane], navigators[lane].getRouteFromStart(), [])),
      haltEndTick: 0,
      waitLeftTicks: MAX_WAIT_TICKS,
      strain: 0,
      livesTaken: 0,
      score: 0,
      baselineScore: 0,
    }));
  });
  return squads.sort((a, b) => a.dueTick - b.dueTick);
}

/** Encodes `route` as genes, over a copy of `baseGenes`, which supplies the lines already passed. */
export function routeToGenes(
  { steering }: LaneNavigator,
  route: readonly number[],
  baseGenes: readonly number[],
): number[] {
  const genes = [...baseGenes];
  if (!steering) return genes;
  const { lattice } = steering;
  for (const waypoint of route)
    if (waypoint > 0 && waypoint < lattice.goal)
      genes[lattice.lineByWaypoint[waypoint]] = lattice.getGene(waypoint);
  return genes;
}

/** One squad's creeps, as they will enter under its orders. */
export function createSquadArrivals(squad: Squad, squadIndex: number, startTick: number): Arrival[] {
  const { type, lane, orders } = squad;
  const life = squad.life * getTraitCostFactor("life", squad.trait);
  return Array.from({ length: squad.count }, (_, memberIndex) => ({
    tick: startTick + computeEntryTick(squad, orders.delayTicks, orders.formation, memberIndex),
    type,
    lane,
    life,
    squad: squadIndex,
  }));
}

export function sortArrivals(arrivals: Arrival[]): Arrival[] {
  return arrivals.sort((a, b) => a.tick - b.tick || (a.squad ?? 0) - (b.squad ?? 0));
}

export interface NewOrders {
  readonly squad: number;
  readonly orders: Orders;
  /** How long its creeps stand still from now, if it has begun to enter. */
  readonly pauseTicks: number;
}

/** rollout/rollout.ts applies orders to its own creeps in the same way, and must change with this function. */
export function applyOrders(sim: SimContext, changes: readonly NewOrders[]): void {
  const { world } = sim;
  const { squads, startTick } = world.assault!;
  const pauseTicksBySquad = new Map<number | undefined, number>();
  const unenteredSquads = new Set<number | undefined>();
  const arrivalCounts = squads.map(() => 0);
  for (const { squad } of world.arrivals) arrivalCounts[squad!]++;
  for (const { squad: squadIndex, orders, pauseTicks } of changes) {
    const squad = squads[squadIndex];
    if (orders.haltLine !== squad.orders.haltLine) squad.haltEndTick = 0;
    squad.orders = orders;
    pauseTicksBySquad.set(squadIndex, Math.min(pauseTicks, squad.waitLeftTicks));
    squad.waitLeftTicks -= pauseTicksBySquad.get(squadIndex)!;
    if (arrivalCounts[squadIndex] === squad.count) unenteredSquads.add(squadIndex);
  }
  world.arrivals = sortArrivals([
    ...world.arrivals
      .filter(({ squad }) => !unenteredSquads.has(squad))
      .map((arrival) => ({ ...arrival, tick: arrival.tick + (pauseTicksBySquad.get(arrival.squad) ?? 0) })),
    ...[...unenteredSquads].flatMap((squadIndex) =>
      createSquadArrivals(squads[squadIndex!], squadIndex!, startTick),
    ),
  ]);

  for (const creep of world.creeps) {
    if (creep.squad === undefined || isJammed(sim, creep.x, creep.y)) continue;
    const pauseTicks = pauseTicksBySquad.get(creep.squad) ?? 0;
    if (pauseTicks > 0) creep.waitEndTick = Math.max(creep.waitEndTick ?? 0, world.tick + pauseTicks);
    const { steering } = sim.navigators[creep.lane];
    const leaderSquadIndex =
      (creep.carrier ? findCreepById(world, creep.carrier)?.squad : undefined) ?? creep.squad;
    const remainingRoute =
      steering &&
      pauseTicksBySquad.has(leaderSquadIndex) &&
      decodeRouteAfter(steering, creep.route[0], squads[leaderSquadIndex].orders.route);
    if (remainingRoute) steerCreep(sim, creep, [creep.route[0], ...remainingRoute]);
  }
}
