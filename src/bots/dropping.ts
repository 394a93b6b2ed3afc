import { Random } from "../planners/core/random.ts";
import { getRushFactor } from "../sim/building/building.ts";
import type { TowerType } from "../sim/content/towers.ts";
import { getCreepRow } from "../sim/content/traits.ts";
import { distance } from "../sim/navigation/geometry.ts";
import type { Creep } from "../sim/world/world.ts";
import { createLossRateEstimator } from "./crowding.ts";
import { Drafter, excludePurchaseCell } from "./drafting.ts";
import type { BotGame } from "./game.ts";
import { listLevelCells, computeFireModel, listPossibleBuilds, listPossibleUpgrades } from "./purchases.ts";
import { RouteGraph } from "./route-graph.ts";
import { samplePolyline } from "../sim/navigation/polyline.ts";

/** Creeps within this distance of each other share a tower's fire. */
const CROWD_RADIUS_CELLS = 3;
/** At most this many creeps, evenly spaced in `world.creeps`, represent the wave. */
const SAMPLE_SIZE = 8;
/** Cells further than this from every route are not evaluated. */
const MAX_ROUTE_DISTANCE_CELLS = 2;
/** Below this the bot saves its gold. Otherwise it would spend every bounty on the cheapest tower. */
const MIN_GOLD = 80;

/**
 * Makes the one purchase that most damages the creeps on the field, on their current routes. Returns whether it bought
 * anything.
 * @param aheadCells The length of each route that counts, since a creep can avoid a tower built far ahead of it.
 */
export function dropTowerOnRoutes(game: BotGame, types: readonly TowerType[], aheadCells: number): boolean {
  const { level, world } = game;
  const { creeps } = world;
  if (world.gold < MIN_GOLD * getRushFactor(game)) return false;
  const stride = Math.ceil(creeps.length / SAMPLE_SIZE);
  const sample = creeps.filter((_, creepIndex) => creepIndex % stride === 0);
  const routes = sample.map((creep) => samplePolyline(game.routeOf(creep), 1).slice(0, aheadCells + 1));
  const drafter = new Drafter(
    world.towers.map((tower) => computeFireModel(level, tower)),
    new Random(`${world.seed} drop ${world.tick}`),
  );
  sample.forEach((creep, sampleIndex) => {
    const isNear = (otherCreep: Creep): boolean =>
      distance(otherCreep.x - creep.x, otherCreep.y - creep.y) < CROWD_RADIUS_CELLS;
    const lossRate = createLossRateEstimator(
      getCreepRow(creep),
      creep.life + creep.shield,
      creeps.filter(isNear).length,
      "closed",
    );
    drafter.graphs.push(new RouteGraph(creep, lossRate).addRoute(routes[sampleIndex]));
  });
  const points = routes.flat();
  const cells = listLevelCells(level).filter(([column, row]) =>
    points.some(([x, y]) => distance(column + 0.5 - x, row + 0.5 - y) < MAX_ROUTE_DISTANCE_CELLS),
  );
  let purchases = [
    ...listPossibleBuilds(level, world, types, cells),
    ...world.towers.flatMap((tower) => listPossibleUpgrades(level, tower)),
  ];
  for (;;) {
    const best = drafter.findBestPurchase(
      purchases.filter(({ cost }) => cost * getRushFactor(game) <= world.gold),
      [],
    );
    if (!best) return false;
    if (!best.commands.some((command) => game.issue(command))) return true;
    purchases = excludePurchaseCell(purchases, best);
  }
}
