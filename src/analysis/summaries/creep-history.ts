// Tracks each creep's exposure to towers, and classifies the cause of a leak from it.
import { type CreepRow, CREEPS } from "../../sim/content/creeps.ts";
import { getTowerStats, TOWERS, type TowerType } from "../../sim/content/towers.ts";
import { getCreepRow } from "../../sim/content/traits.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import type { Point } from "../../sim/world/level.ts";
import type { Simulation } from "../../sim/simulation.ts";
import { isWithin } from "../../sim/combat/spatial-grid.ts";
import { SECONDS_PER_TICK } from "../../sim/world/time.ts";
import { type Creep, isShip, type Tower } from "../../sim/world/world.ts";
import { formatList, formatTraitName } from "./trait-text.ts";

/** A creep whose `walked` exceeds this when first tracked came from a saved game or a replay seek. */
const UNSEEN_CELLS = 2;
/** A leak is blamed on a trait, on its type's resistances or on busy towers when this share of the possible damage was lost that way. */
const ARMOURED_SHARE = 0.15;
const RESISTED_SHARE = 0.35;
const BUSY_SHARE = 0.5;
/** A leak is blamed on the shield when it recharged by this share of the creep's full life. */
const RECHARGED_SHARE = 0.3;
const BRIEF_SECONDS = 2;

export type LeakCause =
  "unseen" | "neverInRange" | "armoured" | "resisted" | "busy" | "recharged" | "brief" | "outlasted";

export interface CreepHistory {
  readonly creep: Creep;
  readonly track: Point[];
  /** Whether the creep has been followed since it entered. */
  readonly isComplete: boolean;
  /** Time spent in range of any tower that does damage. */
  exposedSeconds: number;
  /** The damage that the towers in range could have done to the creep. */
  threat: number;
  /** The part of `threat` that its type's resistances would stop, and the further part that its trait would. */
  threatResisted: number;
  threatArmoured: number;
  /** The part of `threat` from towers that were aiming at another creep. */
  threatElsewhere: number;
  /** The tower types that contributed to `threatResisted` and `threatArmoured`. */
  readonly resisted: Set<TowerType>;
  readonly armoured: Set<TowerType>;
  /** The creep's shield at the last update, and all the shield that it has regained. */
  shield: number;
  recharged: number;
}

export function createCreepHistory(creep: Creep): CreepHistory {
  return {
    creep,
    track: [],
    isComplete: creep.walked < UNSEEN_CELLS,
    exposedSeconds: 0,
    threat: 0,
    threatResisted: 0,
    threatArmoured: 0,
    threatElsewhere: 0,
    resisted: new Set(),
    armoured: new Set(),
    shield: creep.shield,
    recharged: 0,
  };
}

/** Adds `ticks` ticks to `history`, assuming that the creep and towers had their current state throughout. */
export function updateCreepHistory({ level, world }: Simulation, history: CreepHistory, ticks: number): void {
  const { creep } = history;
  const seconds = ticks * SECONDS_PER_TICK;
  const threatBefore = history.threat;
  history.track.push([creep.x, creep.y]);
  history.recharged += Math.max(0, creep.shield - history.shield);
  history.shield = creep.shield;
  for (const tower of world.towers) {
    const { cell, boat } = tower;
    if (tower.sold || TOWERS[tower.type].isDecoy || (boat && !isShip(creep))) continue;
    if (!isWithin(creep, boat?.x ?? cell[0] + 0.5, boat?.y ?? cell[1] + 0.5, getTowerRange(level, tower)))
      continue;
    const [dps, typeDps, takenDps] = [null, CREEPS[creep.type], getCreepRow(creep)].map((row) =>
      computeDps(tower, row),
    );
    history.threat += dps * seconds;
    history.threatResisted += (dps - typeDps) * seconds;
    history.threatArmoured += (typeDps - takenDps) * seconds;
    if (typeDps < dps) history.resisted.add(tower.type);
    if (takenDps < typeDps) history.armoured.add(tower.type);
    if (tower.target !== 0 && tower.target !== creep.id) history.threatElsewhere += dps * seconds;
  }
  if (history.threat > threatBefore) history.exposedSeconds += seconds;
}

/** The damage per second of `tower` against `row`, or without resistances if `row` is null. A coil counts as one arc. */
function computeDps(tower: Tower, row: CreepRow | null): number {
  const { pierceDamage, blastDamage, arcDamage, cooldownTicks, poisonDps, beamDps } = getTowerStats(tower);
  const { pierce = 1, blast = 1, poison = 1, beam = 1 } = row?.takes ?? {};
  const hitDamage = pierceDamage * pierce + blastDamage * blast + arcDamage * beam;
  return hitDamage / (cooldownTicks * SECONDS_PER_TICK) + poisonDps * poison + beamDps * beam;
}

export function classifyLeak(history: CreepHistory): LeakCause {
  const { creep, threat } = history;
  if (!history.isComplete) return "unseen";
  if (threat === 0 && creep.life === creep.fullLife) return "neverInRange";
  if (history.threatArmoured > ARMOURED_SHARE * threat) return "armoured";
  if (history.threatResisted > RESISTED_SHARE * threat) return "resisted";
  if (history.threatElsewhere > BUSY_SHARE * threat) return "busy";
  if (history.recharged > RECHARGED_SHARE * creep.fullLife) return "recharged";
  return history.exposedSeconds < BRIEF_SECONDS ? "brief" : "outlasted";
}

/** Why these creeps got through, and what to do about it. */
export function explainLeak(cause: LeakCause, histories: readonly CreepHistory[]): string {
  const computeMean = (measure: (history: CreepHistory) => number): number =>
    histories.reduce((sum, history) => sum + measure(history), 0) / histories.length;
  const formatMeanPercent = (share: (history: CreepHistory) => number): string =>
    `${Math.ceil(100 * computeMean(share) - 1e-6)}%`;
  const seconds = `${computeMean(({ exposedSeconds }) => exposedSeconds).toFixed(1)} s`;
  const life = `${formatMeanPercent(({ creep }) => creep.life / creep.fullLife)} life`;
  const formatTowers = (field: "armoured" | "resisted"): string =>
    formatList(
      [...new Set(histories.flatMap((history) => [...history[field]]))].map((type) =>
        TOWERS[type].name.toLowerCase(),
      ),
    );
  switch (cause) {
    case "unseen":
      return `Already on the way when this game was opened, and arrived with ${life}.`;
    case "neverInRange":
      return "Never in range of a tower that harms. Guard that way.";
    case "armoured": {
      const trait = histories[0].creep.trait!;
      return `${formatTraitName(trait)} stopped ${formatMeanPercent((history) => history.threatArmoured / history.threat)} of the damage (${formatTowers("armoured")}). Lean less on ${trait.harm}.`;
    }
    case "resisted":
      return `Resisted ${formatMeanPercent((history) => history.threatResisted / history.threat)} of the damage (${formatTowers("resisted")}). Mix in other towers.`;
    case "busy":
      return `Towers were busy with others ${formatMeanPercent((history) => history.threatElsewhere / history.threat)} of the time. Add more fire on that way.`;
    case "recharged":
      return `Regained ${Math.round(computeMean(({ recharged }) => recharged))} shield between towers. Close the gaps.`;
    case "brief":
      return `In range for only ${seconds}, and arrived with ${life}. Build nearer to that way.`;
    case "outlasted":
      return `Outlasted ${seconds} of fire, and arrived with ${life}. Upgrade, or add towers.`;
  }
}
