import { findGroundRefusal } from "../../sim/building/building.ts";
import { TOP_LEVEL, TOWERS } from "../../sim/content/towers.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import type { Level, Point } from "../../sim/world/level.ts";
import { subdividePath } from "../../sim/navigation/polyline.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { CellGrid } from "../cell-grid.ts";
import {
  computeCellsInRange,
  type Gun,
  type LeastFireRouter,
  createLeastFireRouter,
} from "./least-fire-router.ts";

/** The one tower that the trial defence builds. Its damage is all pierce damage. */
const TRIAL_TOWER = "gun";
const GUN_LEVELS = TOWERS[TRIAL_TOWER].levels;
const BASE_DPS = (GUN_LEVELS[0].pierceDamage * TICKS_PER_SECOND) / GUN_LEVELS[0].cooldownTicks;
/**
 * Routes under less fire weigh more when a site is chosen. With this many cells under a plain gun, a route's
 * weight is a quarter.
 */
const FAIR_FIRE_CELLS = 4;
/** How many of each lane's latest routes are guarded against. */
const ROUTE_HISTORY_LENGTH = 8;
const EARLY_GOLD = 600;
const LONE_CREEP = { count: 1, spacingSeconds: 0, cellsPerSecond: 1 };

interface KnownRoute {
  readonly points: readonly Point[];
  /** Cells in range, times power, over all guns. */
  fire: number;
}

/** The cells on which the player may build. */
export function findBuildSites(level: Level): number[] {
  const field = new CellGrid(level.width, level.height);
  return Array.from({ length: field.size }, (_, cell) => cell).filter(
    (cell) => !findGroundRefusal(level, field.toCell(cell)),
  );
}

export function createGun(level: Level, site: number, gunLevel: number): Gun {
  const field = new CellGrid(level.width, level.height);
  const rangeCells = getTowerRange(level, { type: TRIAL_TOWER, level: gunLevel, cell: field.toCell(site) });
  return {
    position: field.getCellCentre(site),
    rangeCells,
    power: GUN_LEVELS[gunLevel - 1].pierceDamage / GUN_LEVELS[0].pierceDamage,
  };
}

/**
 * A guns-only defence, computed without simulation, which estimates how much damage a level's terrain allows. Each
 * purchase adds the most fire to the least covered routes, and then every lane is rerouted.
 */
export class TrialDefence {
  private readonly level: Level;
  private readonly field: CellGrid;
  private readonly routers: LeastFireRouter[];
  /** By lane, the latest last. */
  private readonly routes: KnownRoute[][];
  /** By site: the level of its gun, or 0. */
  private readonly gunLevels: Map<number, number>;
  private readonly guns = new Map<number, Gun>();
  /** By site: the cells that a plain gun there covers. */
  private readonly coveredCells: Map<number, number[]>;
  spentGold = 0;

  constructor(level: Level) {
    this.level = level;
    this.field = new CellGrid(level.width, level.height);
    this.routers = level.lanes.map((_, lane) => createLeastFireRouter(level, lane));
    this.routes = this.routers.map((router) => [{ points: router.findRoute(), fire: 0 }]);
    this.gunLevels = new Map(findBuildSites(level).map((site) => [site, 0]));
    this.coveredCells = new Map(
      [...this.gunLevels.keys()].map((site) => {
        const { position, rangeCells } = createGun(level, site, 1);
        return [site, this.field.findCellsNear([position, position], rangeCells)];
      }),
    );
  }

  /** Buys guns and upgrades while `spentGold` stays within `gold`. */
  spendUpTo(gold: number): void {
    for (let site = this.findBestSite(gold); site !== undefined; site = this.findBestSite(gold))
      this.buyGunLevel(site);
  }

  /** The damage that each creep of a group takes on a lane. A gun shoots at one at a time. */
  computeDamage(lane: number, group: typeof LONE_CREEP = LONE_CREEP): number {
    const { points } = this.routes[lane].at(-1)!;
    return this.guns.values().reduce((sum, gun) => {
      const seconds = computeCellsInRange(points, gun) / group.cellsPerSecond;
      const firingSeconds = seconds + (group.count - 1) * Math.min(seconds, group.spacingSeconds);
      return sum + (BASE_DPS * gun.power * firingSeconds) / group.count;
    }, 0);
  }

  private findBestSite(gold: number): number | undefined {
    const cellWeights = new Float64Array(this.field.size);
    for (const { points, fire } of this.routes.flat()) {
      const weight = FAIR_FIRE_CELLS / (FAIR_FIRE_CELLS + fire);
      for (const { middle, cells } of subdividePath(points, 0.5)) {
        const cell = this.field.toIndex(middle);
        if (cell >= 0) cellWeights[cell] += cells * weight * weight;
      }
    }
    let best: { site?: number; score: number } = { score: 0 };
    for (const [site, gunLevel] of this.gunLevels) {
      if (gunLevel === TOP_LEVEL || this.spentGold + GUN_LEVELS[gunLevel].cost > gold) continue;
      const gain =
        (GUN_LEVELS[gunLevel].pierceDamage - (GUN_LEVELS[gunLevel - 1]?.pierceDamage ?? 0)) /
        GUN_LEVELS[gunLevel].cost;
      const score = gain * this.coveredCells.get(site)!.reduce((sum, cell) => sum + cellWeights[cell], 0);
      if (score > best.score) best = { site, score };
    }
    return best.site;
  }

  private buyGunLevel(site: number): void {
    const gunLevel = this.gunLevels.get(site)! + 1;
    const [previousGun, gun] = [this.guns.get(site), createGun(this.level, site, gunLevel)];
    this.spentGold += GUN_LEVELS[gunLevel - 1].cost;
    this.gunLevels.set(site, gunLevel);
    this.guns.set(site, gun);
    const computeFire = (sourceGun: Gun | undefined, points: readonly Point[]): number =>
      sourceGun ? sourceGun.power * computeCellsInRange(points, sourceGun) : 0;
    this.routers.forEach((router, lane) => {
      if (previousGun) router.addGun(previousGun, -1);
      router.addGun(gun);
      for (const route of this.routes[lane])
        route.fire += computeFire(gun, route.points) - computeFire(previousGun, route.points);
      const points = router.findRoute();
      const fire = this.guns.values().reduce((sum, builtGun) => sum + computeFire(builtGun, points), 0);
      this.routes[lane] = [...this.routes[lane], { points, fire }].slice(-ROUTE_HISTORY_LENGTH);
    });
  }
}

/** What a player can have built by the first wave or the second. */
export function buildEarlyDefence(level: Level): TrialDefence {
  const defence = new TrialDefence(level);
  defence.spendUpTo(EARLY_GOLD);
  return defence;
}
