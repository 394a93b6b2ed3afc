// What the tuner's games cost. It is counted, not timed, so a level gets the same waves on every machine.
// A unit is about a microsecond.
import { MAX_SITES } from "../../bots/sites.ts";
import { getBlockedCells } from "../../sim/content/towers.ts";
import { createNavigator } from "../../sim/navigation/lanes.ts";
import type { Level } from "../../sim/world/level.ts";
import { PINNED_BUDGET_MS, PINNED_QUOTA } from "../../sim/world/time.ts";
import { computeLaneLength } from "../../sim/navigation/lane-length.ts";
import type { World } from "../../sim/world/world.ts";
import { findBuildSites } from "./trial-defence.ts";

/** For each unit of the planners' own work. */
export const PLANNING_COST = (1000 * PINNED_BUDGET_MS) / PINNED_QUOTA;
const [TICK_COST, CREEP_COST, CREEP_AND_TOWER_COST] = [20, 2, 0.1];
/** A bot plans each lane for a forecast, and then values every building site against every cell of the routes. */
const [LANE_COST, SITE_AND_CELL_COST] = [4000, 2];

/** Thrown by `spend` when `limit` is exceeded, to abort the current simulation. */
export class WorkLimitError extends Error {}

export class WorkBudget {
  spent = 0;
  readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  get remaining(): number {
    return this.limit - this.spent;
  }

  spend(work: number): void {
    this.spent += work;
    if (this.remaining < 0) throw new WorkLimitError();
  }
}

/** Excludes planning work. */
export function estimateTickCost({ creeps, towers }: World): number {
  return TICK_COST + creeps.length * (CREEP_COST + CREEP_AND_TOWER_COST * towers.length);
}

/** One forecast of a bot's, with the drafting that follows it. */
export function estimateForecastCost(level: Level): number {
  const siteCount = Math.min(MAX_SITES, findBuildSites(level).length);
  const blocked = getBlockedCells(level.towers);
  return level.lanes.reduce(
    (sum, _, lane) =>
      sum +
      LANE_COST +
      SITE_AND_CELL_COST * siteCount * computeLaneLength(createNavigator(level, lane, blocked)),
    0,
  );
}
