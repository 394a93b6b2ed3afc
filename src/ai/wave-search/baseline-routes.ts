import { type Planning, TURN_WORK } from "../agents/planning.ts";
import { createCreep } from "../../sim/world/create-world.ts";
import type { SquadView } from "../rollout/snapshot.ts";
import type { LaneNavigator } from "../../sim/navigation/lane-navigator.ts";
import { PROBE_CREEP_ID } from "../../sim/world/world.ts";

/** The minimum number of turns of a probe creep's planner, enough for a land planner to run its baseline searches. */
const MIN_PROBE_TURNS = 2;

/**
 * Computes each squad's best route as if it were alone, which the wave planner starts from. It plans for a probe creep,
 * which is not in the world. On a lane with lines, the probe creep starts at the squad's last creep. Appends to
 * `routes` one at a time, and yields the work of each step.
 */
export function* computeBaselineRoutes(
  planning: Planning,
  navigators: readonly LaneNavigator[],
  squads: readonly SquadView[],
  routes: (readonly number[])[],
): Generator<number, void> {
  while (!planning.hasCurrentTables) yield planning.refreshTables(TURN_WORK);
  const routesFromStart = new Map<string, readonly number[]>();
  for (const { squad, creeps, arrivals } of squads) {
    const navigator = navigators[squad.lane];
    const cacheKey = `${squad.lane} ${squad.type} ${squad.life}`;
    const lastCreep = arrivals.length === 0 ? creeps.at(-1)! : null;
    let route = lastCreep
      ? navigator.steering
        ? undefined
        : lastCreep.route
      : routesFromStart.get(cacheKey);
    if (!route) {
      const [x, y] = navigator.getWaypointPosition(navigator.start);
      const probeCreep = lastCreep
        ? { ...lastCreep, id: PROBE_CREEP_ID }
        : createCreep(PROBE_CREEP_ID, squad, { x, y, route: navigator.getRouteFromStart() });
      if (!lastCreep) navigator.initCreep?.(probeCreep);
      const agent = planning.createAgent(probeCreep);
      for (
        let turnCount = 0;
        agent.status === "searching" && (turnCount < MIN_PROBE_TURNS || agent.isAwaitingRoute);
        turnCount++
      )
        yield Math.max(1, agent.advance(TURN_WORK));
      route = probeCreep.route;
      if (!lastCreep) routesFromStart.set(cacheKey, route);
    }
    routes.push(route);
  }
}
