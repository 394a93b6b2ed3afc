import { TARGETINGS, RANK_TOLERANCE, TOWERS } from "../../sim/content/towers.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import type { Level } from "../../sim/world/level.ts";
import type { Tower } from "../../sim/world/world.ts";
import type { RolloutCreep } from "./creep.ts";
import type { Reach } from "./legs.ts";
import { Weapon } from "./weapon.ts";
import { computePoisonRank, isInBoatArc } from "../../sim/combat/formulas.ts";

const [FIRST, LAST, STRONGEST] = (["first", "last", "strongest"] as const).map((targeting) =>
  TARGETINGS.indexOf(targeting),
);
// V8 folds the constants of a module, as it cannot fold imports.
const RANK_EPSILON = RANK_TOLERANCE;

/** A patrol boat's x, y, headingX and headingY, for each tick from the snapshot on. After `loopStart` it repeats. */
export interface BoatTrack {
  readonly poses: Float64Array;
  readonly loopStart: number;
  /** A disc that contains every position in `poses`. */
  readonly extent: Reach;
}

/** A tower in a rollout. It sleeps until a creep enters its reach, and then looks only at the creeps that have. */
export class RolloutTower implements Reach {
  /** The first `nearCount` entries are the creeps that entered its reach and that `selectTarget` has not removed. */
  readonly nearCreeps: RolloutCreep[] = [];
  nearCount = 0;
  /** Whether it has an event on the timeline. */
  isAwake = false;
  /** The first tick in which it may fire. */
  readyTick = 0;
  /** A beam's target, its heat from 0 to 1, and the tick up to which its damage has been applied. */
  target: RolloutCreep | null = null;
  heat = 0.5;
  beamAppliedTick = 0;

  readonly index: number;
  readonly centreX: number;
  readonly centreY: number;
  readonly reachCells: number;
  private readonly reachSquared: number;
  private readonly rangeSquared: number;
  readonly weapon: Weapon;
  readonly isBeam: boolean;
  readonly isPulse: boolean;
  readonly flightTicks: number;
  /** How many of its shots can be in the air at once. */
  readonly maxShots: number;
  readonly track: BoatTrack | null;
  readonly source: Tower;
  private readonly targeting: number;
  private readonly hasDefaultTargeting: boolean;
  /** By creep: 1 if it is in `nearCreeps`. */
  private readonly isNear: Uint8Array;

  constructor(index: number, level: Level, source: Tower, track: BoatTrack | null, creepCount: number) {
    const { delivery, flightTicks } = TOWERS[source.type];
    const rangeCells = getTowerRange(level, source);
    this.index = index;
    this.centreX = track?.extent.centreX ?? source.cell[0] + 0.5;
    this.centreY = track?.extent.centreY ?? source.cell[1] + 0.5;
    this.reachCells = rangeCells + (track?.extent.reachCells ?? 0);
    this.reachSquared = this.reachCells * this.reachCells;
    this.rangeSquared = rangeCells * rangeCells;
    this.weapon = new Weapon(source);
    this.isBeam = delivery === "beam";
    this.isPulse = delivery === "pulse";
    // Even the quickest shot lands in the tick after it is fired.
    this.flightTicks = Math.max(1, flightTicks);
    this.maxShots = Math.ceil(this.flightTicks / this.weapon.cooldownTicks);
    this.track = track;
    this.source = source;
    this.targeting = TARGETINGS.indexOf(source.targeting ?? "first");
    this.hasDefaultTargeting =
      this.targeting === FIRST && !track && this.weapon.poisonDps === 0 && !this.weapon.cures;
    this.isNear = new Uint8Array(creepCount);
  }

  reset(): void {
    while (this.nearCount > 0) this.isNear[this.nearCreeps[--this.nearCount].index] = 0;
    this.isAwake = false;
    this.readyTick = Math.max(0, this.source.cooldownTicks - 1);
    this.target = null;
  }

  addNearCreep(creep: RolloutCreep): void {
    if (this.isNear[creep.index] === 1) return;
    this.isNear[creep.index] = 1;
    this.nearCreeps[this.nearCount++] = creep;
  }

  canReach(creep: RolloutCreep, tick: number): boolean {
    const dx = creep.x + creep.vx * tick - this.centreX;
    const dy = creep.y + creep.vy * tick - this.centreY;
    return tick < creep.goneTick && dx * dx + dy * dy < this.reachSquared;
  }

  /** Removes the creeps that are out of reach or gone from `nearCreeps`, and returns the one with the lowest rank. */
  selectTarget(tick: number): RolloutCreep | null {
    const { nearCreeps, hasDefaultTargeting } = this;
    let target: RolloutCreep | null = null;
    let minRank = Infinity;
    let count = this.nearCount;
    for (let nearIndex = count - 1; nearIndex >= 0; nearIndex--) {
      const creep = nearCreeps[nearIndex];
      if (!this.canReach(creep, tick)) {
        this.isNear[creep.index] = 0;
        nearCreeps[nearIndex] = nearCreeps[--count];
        continue;
      }
      const rank =
        creep.rankOffset +
        (hasDefaultTargeting ? creep.cellsLeft - creep.speed * tick : this.computeTargetRank(creep, tick));
      if (
        rank < minRank - RANK_EPSILON ||
        (target !== null && rank < minRank + RANK_EPSILON && isOlder(creep, target))
      ) {
        minRank = rank;
        target = creep;
      }
    }
    this.nearCount = count;
    return target;
  }

  /**
   * The lowest rank is targeted, as in the rules. Infinity for a creep outside a boat's arc, or one that a cure cannot
   * affect.
   */
  private computeTargetRank(creep: RolloutCreep, tick: number): number {
    const { track, targeting, weapon } = this;
    if (weapon.cures && !creep.isCurable) return Infinity;
    let dx = creep.x + creep.vx * tick - this.centreX;
    let dy = creep.y + creep.vy * tick - this.centreY;
    if (track) {
      const { poses, loopStart } = track;
      const poseOffset =
        4 * (tick < loopStart ? tick : loopStart + ((tick - loopStart) % ((poses.length >> 2) - loopStart)));
      dx += this.centreX - poses[poseOffset];
      dy += this.centreY - poses[poseOffset + 1];
      if (
        dx * dx + dy * dy >= this.rangeSquared ||
        !isInBoatArc(dx, dy, poses[poseOffset + 2], poses[poseOffset + 3])
      )
        return Infinity;
    }
    const offset = computePoisonRank(weapon.poisonDps, weapon.lingerTicks, creep.poisonEndTick - tick);
    if (targeting === FIRST) return offset + (creep.cellsLeft - creep.speed * tick);
    if (targeting === LAST) return offset - (creep.cellsLeft - creep.speed * tick);
    if (targeting !== STRONGEST) return offset + Math.sqrt(dx * dx + dy * dy);
    creep.applyPoisonDamage(tick);
    return offset - creep.life - creep.computeShield(tick);
  }
}

/** Whether `creep` has a lower id than `otherCreep` in the real game. */
function isOlder(creep: RolloutCreep, otherCreep: RolloutCreep): boolean {
  return (
    creep.entryTick < otherCreep.entryTick ||
    (creep.entryTick === otherCreep.entryTick && creep.index < otherCreep.index)
  );
}
