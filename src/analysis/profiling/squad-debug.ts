import type { Point } from "../../sim/world/level.ts";
import { getRemainingPath } from "../../sim/navigation/lane-navigator.ts";
import type { Squad } from "../../sim/waves/state.ts";
import { decodeRouteAfter } from "../../sim/waves/steering.ts";
import type { Creep } from "../../sim/world/world.ts";
import type { Match } from "../../match/loop/match.ts";
import type { SearchRecord } from "../../match/loop/search-log.ts";

/** What the wave planner has ordered for one creep's squad, and what else it considered. Points are in cells. */
export interface SquadDebug {
  readonly squad: Squad;
  /** The squad's creeps that are on the field. */
  readonly members: readonly Creep[];
  /** The creep's route from where it stands. Empty on a lane where orders choose no route. */
  readonly route: readonly Point[];
  /** Where the creep is still to halt, if anywhere. */
  readonly halt: Point | null;
  /** A search whose population includes this squad: `selectedRecord` if it qualifies, otherwise the latest. */
  readonly record: SearchRecord | undefined;
  /** That population, best first, with the route that each plan would give the creep from where it stands. */
  readonly population: readonly { readonly score: number; readonly points: readonly Point[] }[];
}

/** Null for a creep that is in no squad. */
export function buildSquadDebug(
  { sim, searches }: Match,
  creep: Creep,
  selectedRecord: SearchRecord | null = null,
): SquadDebug | null {
  if (creep.squad === undefined) return null;
  const { assault, creeps, tick } = sim.world;
  const squad = assault!.squads[creep.squad];
  const navigator = sim.navigators[creep.lane];
  const { steering } = navigator;
  const members = creeps.filter((member) => member.squad === creep.squad);
  if (!steering) return { squad, members, route: [], halt: null, record: undefined, population: [] };

  const toPoints = (route: readonly number[]): Point[] =>
    getRemainingPath(navigator, { x: creep.x, y: creep.y, route });
  const findSquadIndexIn = ({ search }: SearchRecord): number =>
    search.setup.view.squads.findIndex(({ index }) => index === creep.squad);
  // Squad indices restart at each opening search, so earlier records do not apply.
  const openingIndex = searches.records.findLastIndex(({ replan }) => replan === 0);
  const candidates = searches.records
    .slice(Math.max(0, openingIndex))
    .filter((candidate) => candidate.search.planner?.population.length && findSquadIndexIn(candidate) >= 0);
  const record = candidates.find((candidate) => candidate === selectedRecord) ?? candidates.at(-1);
  const [nextWaypoint] = creep.route;
  const population = (record?.search.planner?.population ?? [])
    .map(({ plan, score }) => ({
      score,
      points: toPoints([
        nextWaypoint,
        ...(decodeRouteAfter(steering, nextWaypoint, plan[findSquadIndexIn(record!)].route) ?? []),
      ]),
    }))
    .sort((a, b) => b.score - a.score);

  const { haltLine, haltTicks } = squad.orders;
  const willHalt =
    squad.haltEndTick === 0 ? Math.min(haltTicks, squad.waitLeftTicks) > 0 : squad.haltEndTick > tick;
  const haltWaypoint = creep.route.find((waypoint) => steering.lattice.lineByWaypoint[waypoint] === haltLine);
  const halt = willHalt && haltWaypoint !== undefined ? navigator.getWaypointPosition(haltWaypoint) : null;
  return { squad, members, route: toPoints(creep.route), halt, record, population };
}
