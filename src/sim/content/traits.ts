// Every trait, one row each. A trait is armour against one kind of harm, which a creep pays for in speed or in life.
import { type CreepRow, CREEPS, CREEP_TYPES, type CreepType, type Harm, HARMS } from "./creeps.ts";

/** What a strain gives to its hosts. Its rank is also its price, which the level's `traitPurse` has to cover. */
export interface Trait {
  readonly harm: Harm;
  /** From 1 to `TOP_RANK`. */
  readonly rank: number;
}

export const TRAITS: Readonly<Record<Harm, { readonly name: string; readonly paidIn: "speed" | "life" }>> = {
  pierce: { name: "Plated", paidIn: "speed" },
  blast: { name: "Padded", paidIn: "life" },
  poison: { name: "Hardy", paidIn: "life" },
  beam: { name: "Mirrored", paidIn: "speed" },
  chill: { name: "Furred", paidIn: "life" },
};

/**
 * By rank: `stops` is the share of its harm that a trait blocks, and `costs` the share of speed or life lost. A trait
 * is a net gain only if its harm does over about a third of the defence's damage.
 */
export const RANKS = [
  { stops: 0.3, costs: 0.09 },
  { stops: 0.5, costs: 0.16 },
  { stops: 0.65, costs: 0.22 },
] as const;
export const TOP_RANK = RANKS.length;
/** Enough for every trait at its top rank. */
export const MAX_PURSE = TOP_RANK * HARMS.length;

/** The factor by which `trait` multiplies a creep's `attribute`. */
export function getTraitCostFactor(attribute: "speed" | "life", trait: Trait | undefined): number {
  return trait && TRAITS[trait.harm].paidIn === attribute ? 1 - RANKS[trait.rank - 1].costs : 1;
}

function buildTraitRows(type: CreepType, isCured: boolean): Record<Harm, CreepRow[]> {
  const row = CREEPS[type];
  const buildRankRows = (harm: Harm): CreepRow[] =>
    RANKS.map(({ stops }, rankIndex) => ({
      ...row,
      cellsPerSecond: row.cellsPerSecond * getTraitCostFactor("speed", { harm, rank: rankIndex + 1 }),
      takes: isCured ? row.takes : { ...row.takes, [harm]: row.takes[harm] * (1 - stops) },
    }));
  return Object.fromEntries(HARMS.map((harm) => [harm, buildRankRows(harm)])) as Record<Harm, CreepRow[]>;
}

const [ARMOURED_ROWS, CURED_ROWS] = [false, true].map((isCured) =>
  Object.fromEntries(CREEP_TYPES.map((type) => [type, buildTraitRows(type, isCured)])),
);

/** A creep's row, with its trait's armour and speed. A cured creep loses the armour, and keeps the cost. */
export function getCreepRow(creep: {
  readonly type: CreepType;
  readonly trait?: Trait;
  readonly isCured?: boolean;
}): CreepRow {
  const { type, trait } = creep;
  if (!trait) return CREEPS[type];
  return (creep.isCured ? CURED_ROWS : ARMOURED_ROWS)[type][trait.harm][trait.rank - 1];
}
