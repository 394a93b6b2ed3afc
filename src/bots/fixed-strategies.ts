// Two fixed strategies that ignore the enemy's weaknesses. The campaign should beat both.
import type { TowerType } from "../sim/content/towers.ts";
import { Builder } from "./builder.ts";
import { dropTowerOnRoutes } from "./dropping.ts";
import type { ForecastingGame, Turn } from "./game.ts";
import { findSitesNearLaneEnds } from "./sites.ts";

/** Sites per lane start: about as many towers as a level's gold buys. */
export const NEST_SITE_COUNT = 24;
/**
 * The ambush bot waits until a creep has walked `AMBUSH_WAIT_CELLS`, then builds one tower a turn, up to
 * `AMBUSH_AHEAD_CELLS` ahead of the creeps.
 */
const AMBUSH_WAIT_CELLS = 9;
const AMBUSH_AHEAD_CELLS = 5;

/** Builds only on the `siteCount` sites nearest to each start, using the same `Builder` as the herder. */
export function createNest(
  game: ForecastingGame,
  types: readonly TowerType[],
  siteCount: number = NEST_SITE_COUNT,
): Turn {
  const cells = findSitesNearLaneEnds(game.level, "start", siteCount);
  return () => {
    if (!game.world.waveRunning) new Builder(game, { types, cells }).spendBudget();
  };
}

/** Builds nothing before a wave, then spends all its gold along the creeps' current routes. */
export function createAmbush(game: ForecastingGame, types: readonly TowerType[]): Turn {
  return () => {
    if (game.world.creeps.some(({ walked }) => walked >= AMBUSH_WAIT_CELLS))
      dropTowerOnRoutes(game, types, AMBUSH_AHEAD_CELLS);
  };
}
