import { TOWER_TYPES, TOWERS } from "../sim/content/towers.ts";
import { distance } from "../sim/navigation/geometry.ts";
import type { Point } from "../sim/world/level.ts";
import { isShip } from "../sim/world/world.ts";
import { type BotGame, runForecast, getCreepRoutePoints } from "./game.ts";
import { samplePolyline } from "../sim/navigation/polyline.ts";

/** The maximum fraction of the gold to spend on walls. The rest is reserved for towers. */
const MAX_WALL_GOLD_SHARE = 0.25;
/** A route within this distance of the choke point counts as passing through it. */
const CHOKE_RADIUS_CELLS = 1;
/** The cheapest tower that blocks a cell. */
const [WALL_TYPE] = TOWER_TYPES.filter((type) => !TOWERS[type].isBuried).sort(
  (a, b) => TOWERS[a].levels[0].cost - TOWERS[b].levels[0].cost,
);

/**
 * Each lane's choke point is the midpoint of its shortest route. While a forecast route misses its choke point, builds
 * a wall on that route as near to the choke point as the rules allow.
 */
export function blockSideRoutes(game: BotGame): void {
  const { level, world } = game;
  const towerlessForecast = runForecast(level, { ...world, towers: [] });
  const chokePoints = towerlessForecast.upcomingCreeps.map((creep) => {
    const points = samplePolyline(getCreepRoutePoints(towerlessForecast.sim, creep), 0.25);
    return points[points.length >> 1];
  });
  const buildWall = ([x, y]: Point): boolean =>
    !game.issue({ type: "build", tower: WALL_TYPE, cell: [Math.floor(x), Math.floor(y)] });
  for (const reservedGold = (1 - MAX_WALL_GOLD_SHARE) * world.gold; world.gold > reservedGold;) {
    const forecast = runForecast(level, world);
    const sites = forecast.upcomingCreeps.flatMap((creep, creepIndex) => {
      const computeChokeDistance = ([x, y]: Point): number =>
        distance(x - chokePoints[creepIndex][0], y - chokePoints[creepIndex][1]);
      const points = samplePolyline(getCreepRoutePoints(forecast.sim, creep), 0.25).sort(
        (a, b) => computeChokeDistance(a) - computeChokeDistance(b),
      );
      return isShip(creep) || computeChokeDistance(points[0]) < CHOKE_RADIUS_CELLS ? [] : points;
    });
    if (!sites.some(buildWall)) return;
  }
}
