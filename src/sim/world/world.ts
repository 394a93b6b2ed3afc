import type { Tuning } from "./tuning.ts";
import type { CreepType } from "../content/creeps.ts";
import type { Targeting, TowerForm, TowerType } from "../content/towers.ts";
import { getCreepRow, type Trait } from "../content/traits.ts";
import { type Cell, type Point, isSameCell } from "./level.ts";
import type { Assault, LivingStrain } from "../waves/state.ts";
import { SECONDS_PER_TICK } from "./time.ts";
import { computeChilledSpeed } from "../combat/formulas.ts";

/** Increment it with any change that makes the same level, seed and commands play out differently. */
export const RULES_VERSION = 1;

export type Outcome = "unfinished" | "won" | "lost";

export interface Tower {
  readonly id: number;
  readonly type: TowerType;
  readonly cell: Cell;
  /** From 1 to `TOP_LEVEL`. */
  level: number;
  /** It took the alternative form at its last upgrade. */
  isAlternative?: boolean;
  /** Gold spent on it, of which selling refunds a share. */
  invested: number;
  /** Sold during a wave: it no longer fires, but blocks until the wave ends. */
  sold: boolean;
  cooldownTicks: number;
  /** The id of the creep that it last aimed at, or 0. */
  target: number;
  /** A beam's ramp, from 0 to 1. */
  heat: number;
  /** Which creep in range it aims at; "first" if absent. */
  targeting?: Targeting;
  /** Set on a mine or a decoy that has been revealed in this wave. */
  isKnown?: boolean;
  /** The patrol boat of a tower that launches one. */
  boat?: Boat;
}

/** A ship or a patrol boat. Its route names cells of the sea's chart. */
export interface Vessel extends Pick<Creep, "x" | "y" | "lastX" | "lastY" | "route"> {
  /** A unit vector. */
  headingX: number;
  headingY: number;
  /** Its current speed, as a fraction of full speed. */
  pace: number;
}

export interface Boat extends Vessel {
  /** Its beat: the two chart cells between which it patrols. */
  readonly beat: readonly [berth: number, far: number];
}

export type Ship = Creep & Vessel;

export function isShip(creep: Creep): creep is Ship {
  return "pace" in creep;
}

/** Any enemy, whether it walks, sails or climbs. */
export interface Creep {
  readonly id: number;
  readonly type: CreepType;
  /** An index into the level's lanes. */
  readonly lane: number;
  x: number;
  y: number;
  /** Where it stood one tick ago, for drawing between ticks. */
  lastX: number;
  lastY: number;
  /** The waypoints that it will pass, as its lane numbers them. Replaced, never changed in place. */
  route: readonly number[];
  /** On a land lane, it stands between this line of waypoints and the one before. Elsewhere this stays 0. */
  line: number;
  /** Cells travelled since it entered. */
  walked: number;
  readonly fullLife: number;
  life: number;
  shield: number;
  /** Time since the last hit, up to `SHIELD_DELAY_SECONDS`. */
  calmSeconds: number;
  chill: number;
  chillTicks: number;
  poisonDps: number;
  poisonTicks: number;
  /** The summed damage rate of the beams on it before they ramp up, and the mean of their ramps. */
  beamDps: number;
  beamHeat: number;
  /** The id of the carrier whose route it is following, if not 0. */
  carrier?: number;
  /** The index of its squad in the assault, if the wave planner leads it. */
  squad?: number;
  /** It stands still until this tick. */
  waitEndTick?: number;
  /** Its squad's trait. Read its speed and armour through `getCreepRow`. */
  trait?: Trait;
  /** It has lost its trait's armour. */
  isCured?: boolean;
}

/** The id of a probe creep: one that is not in the world, and exists only for a planner to find a route for. */
export const PROBE_CREEP_ID = 0;

export function isWaiting(creep: Creep, tick: number): boolean {
  return creep.waitEndTick !== undefined && tick < creep.waitEndTick;
}

export interface Shot extends TowerForm {
  /** The tower's cell or, from a boat, the top left of a cell centred on it. */
  readonly from: Point;
  readonly target: number;
  /** Where the target was last seen. A shell lands there even if the target has gone. */
  x: number;
  y: number;
  ticksLeft: number;
}

/** A creep that has yet to enter. */
export interface Arrival {
  readonly tick: number;
  readonly type: CreepType;
  readonly lane: number;
  readonly life: number;
  readonly squad?: number;
}

/** All of a game's state, as plain data. With its level, it is enough to play on. */
export interface World {
  readonly version: 1;
  readonly seed: number;
  tick: number;
  /** Planning work granted each tick. */
  quota: number;
  tuning?: Tuning;
  outcome: Outcome;
  gold: number;
  lives: number;
  /** How many waves have been started. */
  wave: number;
  waveRunning: boolean;
  /** Creeps of the running wave that have yet to enter, soonest first. */
  arrivals: readonly Arrival[];
  assault?: Assault;
  /** Oldest first. Replaced, never changed in place. */
  strains?: readonly LivingStrain[];
  /** How many creeps a sandbox keeps on the field, and the share of one that is due to enter. */
  crowd: number;
  crowdDue: number;
  nextId: number;
  /** What has been bought since the last wave ended, and can still be undone. Replaced, never changed in place. */
  purchases?: readonly { readonly cell: Cell; readonly cost: number }[];
  /** How many purchases have been made during this wave. Kept only in a level that has a `rushMarkup`. */
  rushCount?: number;
  /** Towers and creeps are in order of id. */
  towers: Tower[];
  creeps: Creep[];
  shots: Shot[];
}

/** A copy that shares only immutable values. It is ten times faster than `structuredClone`. */
export function copyWorld(world: World): World {
  const { assault } = world;
  return {
    ...world,
    towers: world.towers.map((tower) => (tower.boat ? { ...tower, boat: { ...tower.boat } } : { ...tower })),
    creeps: world.creeps.map((creep) => ({ ...creep })),
    shots: world.shots.map((shot) => ({ ...shot })),
    ...(assault && { assault: { ...assault, squads: assault.squads.map((squad) => ({ ...squad })) } }),
  };
}

/** How far a creep can go in this tick, given how chilled it is. */
export function getCellsPerTick(creep: Creep): number {
  const row = getCreepRow(creep);
  return computeChilledSpeed(row.cellsPerSecond * SECONDS_PER_TICK, creep.chill, row.takes.chill);
}

export function findTowerAt(world: World, cell: Cell): Tower | undefined {
  return world.towers.find((tower) => isSameCell(tower.cell, cell));
}

export function findCreepById({ creeps }: World, id: number): Creep | undefined {
  let low = 0;
  let high = creeps.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (creeps[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low < creeps.length && creeps[low].id === id ? creeps[low] : undefined;
}
