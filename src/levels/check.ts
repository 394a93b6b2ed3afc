// Warnings about a level that is valid but would be dull to play.
import { getBlockedCells } from "../sim/content/towers.ts";
import { LANE_MODULES, createNavigator } from "../sim/navigation/lanes.ts";
import { isSandbox, type Level } from "../sim/world/level.ts";
import { CellGrid } from "./cell-grid.ts";
import { computeCellsInRange, createLeastFireRouter } from "./tuning/least-fire-router.ts";
import { createGun, findBuildSites } from "./tuning/trial-defence.ts";

/** Guns tried on each lane, one at a time. */
const TRIAL_COUNT = 16;
/** A site is worth a gun if it covers this share of what the best site does. */
const GOOD_SITE_SHARE = 0.5;
/** Dodging is worth little if it saves less than this share of a gun's fire. */
const MIN_SAVING = 0.1;

export interface LevelWarning {
  readonly lane: number;
  readonly message: string;
}

/** `level` must match the schema. It may have closed lanes, which get no warning. */
export function findLevelWarnings(level: Level): LevelWarning[] {
  const sites = findBuildSites(level);
  return level.lanes.flatMap(({ id }, lane) => {
    if (!createNavigator(level, lane, getBlockedCells(level.towers)).isOpen) return [];
    const isUsed =
      isSandbox(level) || level.waves.some(({ groups }) => groups.some((group) => group.lane === id));
    const messages = [!isUsed && "no wave uses it", findDodgingWarning(level, lane, sites)];
    return messages.flatMap((message) => (message ? [{ lane, message }] : []));
  });
}

function findDodgingWarning(level: Level, lane: number, sites: readonly number[]): string | undefined {
  const { hasLines } = LANE_MODULES[level.lanes[lane].kind];
  const saving = computeDodgingSaving(level, lane, sites);
  if (saving === undefined) return "no building ground is within a new gun's range of its shortest route";
  if (saving < MIN_SAVING) {
    const advice = hasLines ? "widen its lines, or give it a second way" : "give it a second way";
    return `dodging has almost nothing to gain: the best route avoids ${Math.round(100 * saving)}% of a gun's fire; ${advice}`;
  }
  if (!isSandbox(level) && hasLines && canBeFunnelled(level, lane, sites))
    return "dodging has almost nothing to gain once towers squeeze it through one gap; pave two separate ways";
  return undefined;
}

/** The share of a lone gun's fire on the shortest route that the best route avoids, over good sites all along the lane. */
function computeDodgingSaving(level: Level, lane: number, sites: readonly number[]): number | undefined {
  const router = createLeastFireRouter(level, lane);
  const shortest = router.findRoute();
  const trials = sites
    .map((site) => createGun(level, site, 1))
    .map((gun) => ({ gun, cells: computeCellsInRange(shortest, gun) }));
  const maxCells = trials.reduce((best, { cells }) => Math.max(best, cells), 0);
  if (maxCells === 0) return undefined;
  const goodTrials = trials.filter(({ cells }) => cells >= GOOD_SITE_SHARE * maxCells);
  let [shortestRouteCells, bestRouteCells] = [0, 0];
  for (const { gun, cells } of goodTrials.filter(
    (_, index) => index % Math.ceil(goodTrials.length / TRIAL_COUNT) === 0,
  )) {
    router.addGun(gun);
    shortestRouteCells += cells;
    bestRouteCells += computeCellsInRange(router.findRoute(), gun);
    router.addGun(gun, -1);
  }
  return Math.max(0, 1 - bestRouteCells / shortestRouteCells);
}

/** Whether, at most of its lines, the player may build on all waypoints but one. */
function canBeFunnelled(level: Level, lane: number, sites: readonly number[]): boolean {
  const field = new CellGrid(level.width, level.height);
  const siteSet = new Set(sites);
  const { lines } = level.lanes[lane];
  const weakLines = lines.filter(
    (line) => line.filter((point) => !siteSet.has(field.toIndex(point))).length < 2,
  );
  return weakLines.length > lines.length / 2;
}
