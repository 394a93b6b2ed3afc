import { type Hazard, createHazard, listKnownPatrols, type PatrolHazard } from "../ai/agents/hazards.ts";
import { getListPrice, findGroundRefusal } from "../sim/building/building.ts";
import type { Command } from "../sim/commands.ts";
import { hasAlternative, getTowerStats, TOP_LEVEL, TOWERS, type TowerType } from "../sim/content/towers.ts";
import { addTower, createWorld } from "../sim/world/create-world.ts";
import type { Cell, Level } from "../sim/world/level.ts";
import { type Sea, getSea } from "../sim/navigation/sea/sea.ts";
import { TICKS_PER_SECOND } from "../sim/world/time.ts";
import { type Tower, findTowerAt, type World } from "../sim/world/world.ts";

/** The fraction of a mine's damage that counts, because most of a wave avoids a mine after it has detonated. */
const MINE_DAMAGE_SHARE = 0.3;
/** The fraction of the time that a passing ship is within a patrol boat's firing arc. */
const PATROL_UPTIME_SHARE = 0.35;

/** A bot's model of a tower: a disc of constant damage, and which creeps each shot hits. */
export interface FireModel extends Hazard {
  readonly hitPattern: "one" | "pack" | "all" | "arcs";
  readonly hitsPerSecond: number;
  readonly targetsShipsOnly: boolean;
}

/** A build or an upgrade, with the `FireModel` of its cell before and after. */
export interface Purchase {
  readonly type: TowerType;
  readonly cell: Cell;
  readonly commands: readonly Command[];
  readonly cost: number;
  readonly before: FireModel | undefined;
  readonly after: FireModel | undefined;
  /** The purchases that this one enables on the same cell. */
  readonly upgrades: readonly Purchase[];
}

/** Undefined for a tower that does no harm. */
export function computeFireModel(level: Level, tower: Tower): FireModel | undefined {
  const { isBuried, isDecoy, jams, cures, delivery } = TOWERS[tower.type];
  const { rangeCells, splashCells, arcDamage, cooldownTicks } = getTowerStats(tower);
  if (tower.sold || rangeCells === 0 || isDecoy || jams || cures) return undefined;
  const [patrol] = listKnownPatrols(level, [tower]);
  const hazard = patrol ? computeMeanPatrolHazard(getSea(level), patrol) : createHazard(level, tower);
  return {
    ...hazard,
    blastDps: hazard.blastDps * (isBuried ? MINE_DAMAGE_SHARE : 1),
    hitPattern: arcDamage > 0 ? "arcs" : delivery === "pulse" ? "all" : splashCells > 0 ? "pack" : "one",
    hitsPerSecond: TICKS_PER_SECOND / cooldownTicks,
    targetsShipsOnly: patrol !== undefined,
  };
}

/** A patrol boat averaged over time: a weaker tower at the midpoint of its patrol. */
function computeMeanPatrolHazard(sea: Sea, patrol: PatrolHazard): Hazard {
  const [[x, y], [farX, farY]] = patrol.beat.map((cell) => sea.getCellCentre(cell));
  const [pierceDps, blastDps] = [
    patrol.pierceDps * PATROL_UPTIME_SHARE,
    patrol.blastDps * PATROL_UPTIME_SHARE,
  ];
  return { ...patrol, x: (x + farX) / 2, y: (y + farY) / 2, pierceDps, blastDps };
}

export function listLevelCells(level: Level): Cell[] {
  return level.terrain.flatMap((terrainRow, row) =>
    Array.from(terrainRow, (_, column): Cell => [column, row]),
  );
}

/** Keyed by level, then by type and cell. Null where the ground forbids the build. */
const buildCache = new WeakMap<Level, Map<string, Purchase | null>>();

/** A purchase for each of `types` on each of `cells` that is free and whose ground allows it. */
export function listPossibleBuilds(
  level: Level,
  world: World,
  types: readonly TowerType[],
  cells: readonly Cell[],
): Purchase[] {
  const levelCache = buildCache.getOrInsert(level, new Map());
  const getCachedBuild = (type: TowerType, cell: Cell): Purchase | null =>
    levelCache.getOrInsertComputed(`${type} ${cell.join()}`, () =>
      findGroundRefusal(level, cell, type)
        ? null
        : createPurchase(level, createDetachedTower(level, type, cell)),
    );
  return cells
    .filter((cell) => !findTowerAt(world, cell))
    .flatMap((cell) => types.flatMap((type) => getCachedBuild(type, cell) ?? []));
}

/** Creates a tower that is not part of any running game. */
export function createDetachedTower(level: Level, type: TowerType, cell: Cell): Tower {
  return addTower(level, createWorld({ ...level, towers: [] }, 0), type, cell, 0);
}

export function listPossibleUpgrades(level: Level, tower: Tower): Purchase[] {
  if (tower.level === TOP_LEVEL || tower.sold) return [];
  const upgradedTower = { ...tower, level: tower.level + 1 };
  return [
    upgradedTower,
    ...(hasAlternative(upgradedTower) ? [{ ...upgradedTower, isAlternative: true }] : []),
  ].map((form) => createPurchase(level, form));
}

function createPurchase(level: Level, tower: Tower): Purchase {
  const { type, cell, isAlternative } = tower;
  const isNew = tower.level === 1;
  const purchase: Purchase = {
    type,
    cell,
    commands: [
      isNew
        ? { type: "build", tower: type, cell }
        : { type: "upgrade", cell, ...(isAlternative && { isAlternative }) },
    ],
    cost: getListPrice(level, type, tower.level),
    before: isNew
      ? undefined
      : computeFireModel(level, { ...tower, level: tower.level - 1, isAlternative: false }),
    after: computeFireModel(level, tower),
    upgrades: listPossibleUpgrades(level, tower),
  };
  // A tower that is harmless until its first upgrade, such as a wall, is bought together with that upgrade.
  const [firstUpgrade] = purchase.upgrades;
  return !purchase.after && firstUpgrade?.after
    ? {
        ...firstUpgrade,
        commands: [...purchase.commands, ...firstUpgrade.commands],
        cost: purchase.cost + firstUpgrade.cost,
      }
    : purchase;
}
