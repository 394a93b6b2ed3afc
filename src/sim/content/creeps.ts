// Every creep type, one row each. Schemas, menus, bots and the sandbox all derive from these rows. A type's image is
// the row of the same name in render/art/creep-art.ts.
import { LANE_KINDS, type LaneKind } from "../navigation/lane-kind.ts";

/** The kinds of effect that towers have. */
export const HARMS = ["pierce", "blast", "poison", "beam", "chill"] as const;
export type Harm = (typeof HARMS)[number];

export interface CreepRow {
  readonly name: string;
  readonly summary: string;
  /** The kind of lane that it travels on. */
  readonly laneKind: LaneKind;
  readonly life: number;
  readonly cellsPerSecond: number;
  /** A ship's turn rate. Other creeps turn instantly. */
  readonly radiansPerSecond?: number;
  /** A full shield, as a share of full life. */
  readonly shieldShare: number;
  /** Multiplies each kind of harm. */
  readonly takes: Readonly<Record<Harm, number>>;
  /**
   * The integer exponent in fitness = (life left) ^ `caution` ÷ distance. 1 is the paper's fitness, 2 accepts longer
   * detours to avoid damage, and 0 takes the shortest route. A ship or a climber multiplies risk by it.
   */
  readonly caution: number;
  /** Makes it a carrier: creeps within this distance take its route instead of their own. */
  readonly infectsWithinCells?: number;
  /** Reveals mines and decoys within `SPOTTING_CELLS`. */
  readonly isSpotter?: true;
  /** A tower that has it in range targets nothing else. */
  readonly drawsFire?: true;
  /** It carries the strain with the highest trait. When it dies, so does that strain. */
  readonly isQueen?: true;
  /** Gold for killing it. */
  readonly bounty: number;
  /** Lives that the player loses when it reaches the goal. */
  readonly livesTaken: number;
  /** Its relative spawn frequency in a sandbox. Slow creeps stay longest, so they have lower weights. */
  readonly crowdWeight: number;
  /** Its group in endless mode. `firstWave` counts from 0. If absent, the type never appears there. */
  readonly endless?: { readonly firstWave: number; readonly count: number; readonly spacingSeconds: number };
}

/** A shield starts to recharge this long after the last hit, and fills in `SHIELD_FILL_SECONDS`. */
export const SHIELD_DELAY_SECONDS = 1.5;
export const SHIELD_FILL_SECONDS = 2.5;
/** No tower may be built this near a creep's centre. */
export const CREEP_RADIUS_CELLS = 0.2;

/** A carrier's infection holds until the creep is this far from it. */
export const RELEASE_CELLS = 4;
/** Added to the target rank of a creep with `drawsFire`. Towers target the lowest rank. */
export const DRAWN_FIRE_RANK = -1e9;

const NO_RESISTANCE = { pierce: 1, blast: 1, poison: 1, beam: 1, chill: 1 };

// Sandboxes and endless maps sample these rows by index, so append new rows.
const ROWS = {
  grunt: {
    name: "Grunt",
    summary: "Weighs life left against distance.",
    laneKind: "land",
    life: 100,
    cellsPerSecond: 1.5,
    shieldShare: 0,
    takes: NO_RESISTANCE,
    caution: 1,
    bounty: 5,
    crowdWeight: 4,
    livesTaken: 1,
    endless: { firstWave: 0, count: 10, spacingSeconds: 1.2 },
  },
  runner: {
    name: "Runner",
    summary: "Fast and cautious. Shrugs off cannon and venom.",
    laneKind: "land",
    life: 55,
    cellsPerSecond: 2.6,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, blast: 0.4, poison: 0.5 },
    caution: 2,
    bounty: 4,
    crowdWeight: 4,
    livesTaken: 1,
    endless: { firstWave: 2, count: 10, spacingSeconds: 0.8 },
  },
  shielded: {
    name: "Shielded",
    summary: "Its shield recharges between towers. Resists guns.",
    laneKind: "land",
    life: 90,
    cellsPerSecond: 1.3,
    shieldShare: 0.5,
    takes: { ...NO_RESISTANCE, pierce: 0.5, poison: 1.25 },
    caution: 2,
    bounty: 8,
    crowdWeight: 3,
    livesTaken: 1,
    endless: { firstWave: 3, count: 7, spacingSeconds: 1.5 },
  },
  brute: {
    name: "Brute",
    summary: "Slow and tough. Without orders it takes the shortest way. Resists frost.",
    laneKind: "land",
    life: 480,
    cellsPerSecond: 0.95,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, chill: 0.5 },
    caution: 0,
    bounty: 20,
    crowdWeight: 1,
    livesTaken: 3,
    endless: { firstWave: 5, count: 2, spacingSeconds: 4 },
  },
  swarm: {
    name: "Swarm",
    summary: "Frail, but too many for guns and beams. Use splash.",
    laneKind: "land",
    life: 24,
    cellsPerSecond: 1.9,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, blast: 1.25 },
    caution: 1,
    bounty: 1,
    crowdWeight: 0,
    livesTaken: 1,
    endless: { firstWave: 4, count: 24, spacingSeconds: 0.3 },
  },
  carrier: {
    name: "Carrier",
    summary: "Infects the creeps around it with its own route. Immune to venom.",
    laneKind: "land",
    life: 1000,
    cellsPerSecond: 1.05,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, pierce: 0.6, poison: 0, chill: 0.5 },
    caution: 2,
    infectsWithinCells: 2.5,
    bounty: 60,
    crowdWeight: 0,
    livesTaken: 8,
    endless: { firstWave: 9, count: 1, spacingSeconds: 1 },
  },
  skiff: {
    name: "Skiff",
    summary: "Fast, nimble and shy of every gun. Outruns cannon.",
    laneKind: "sea",
    life: 70,
    cellsPerSecond: 2.2,
    radiansPerSecond: 3.2,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, blast: 0.5 },
    caution: 2,
    bounty: 6,
    crowdWeight: 3,
    livesTaken: 1,
    endless: { firstWave: 0, count: 6, spacingSeconds: 1.3 },
  },
  ironclad: {
    name: "Ironclad",
    summary: "Slow to turn. Its armour stops guns and venom, but not cannon or beams.",
    laneKind: "sea",
    life: 300,
    cellsPerSecond: 1,
    radiansPerSecond: 1.1,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, pierce: 0.35, poison: 0.35, chill: 0.5 },
    caution: 1,
    bounty: 20,
    crowdWeight: 1,
    livesTaken: 3,
    endless: { firstWave: 4, count: 3, spacingSeconds: 3.5 },
  },
  climber: {
    name: "Climber",
    summary: "Goes anywhere dry, but slopes slow it. Used to the cold.",
    laneKind: "heights",
    life: 90,
    cellsPerSecond: 1.9,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, chill: 0.6 },
    caution: 1,
    bounty: 6,
    crowdWeight: 1,
    livesTaken: 1,
    endless: { firstWave: 0, count: 8, spacingSeconds: 1.2 },
  },
  spotter: {
    name: "Spotter",
    summary: "Shows the whole wave each mine and decoy that it comes near.",
    laneKind: "land",
    life: 70,
    cellsPerSecond: 2.1,
    shieldShare: 0,
    takes: NO_RESISTANCE,
    caution: 2,
    isSpotter: true,
    bounty: 6,
    crowdWeight: 0,
    livesTaken: 1,
  },
  bulwark: {
    name: "Bulwark",
    summary: "Towers must aim at it, so others shelter beside it. Splash and coils hit them anyway.",
    laneKind: "land",
    life: 420,
    cellsPerSecond: 1.4,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, pierce: 0.6, blast: 0.6 },
    caution: 1,
    drawsFire: true,
    bounty: 18,
    crowdWeight: 0,
    livesTaken: 2,
  },
  queen: {
    name: "Queen",
    summary: "Carries the strongest strain. Kill her, and it dies, and all its hosts lose their armour.",
    laneKind: "land",
    life: 1100,
    cellsPerSecond: 1.1,
    shieldShare: 0,
    takes: { ...NO_RESISTANCE, chill: 0.5 },
    caution: 2,
    isQueen: true,
    bounty: 70,
    crowdWeight: 0,
    livesTaken: 8,
  },
} satisfies Record<string, CreepRow>;

export type CreepType = keyof typeof ROWS;
export const CREEPS: Readonly<Record<CreepType, CreepRow>> = ROWS;
export const CREEP_TYPES = Object.keys(ROWS) as readonly CreepType[];

/** The types that each kind of lane carries. */
export const CREEP_TYPES_BY_LANE_KIND = Object.fromEntries(
  LANE_KINDS.map((kind) => [kind, CREEP_TYPES.filter((type) => CREEPS[type].laneKind === kind)]),
) as Record<LaneKind, CreepType[]>;

/** A fixed set of plain creeps, so that a new row changes no measurement. */
export const BENCHMARK_CREEPS = ["grunt", "runner", "shielded", "brute"] as const satisfies CreepType[];
