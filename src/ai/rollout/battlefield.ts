import { computeDeathScore, computeLeakScore } from "../../sim/waves/score.ts";
import type { RolloutCreep } from "./creep.ts";
import type { Reach } from "./legs.ts";
import { Timeline } from "./timeline.ts";
import type { RolloutTower } from "./tower.ts";

/**
 * A rollout's beam damage can be off by one tick, so with beams present a creep that leaks with less than this share of
 * its life scores 0.
 */
const BEAM_TOLERANCE_LIFE_SHARE = 0.01;

/** The state that `Movement` and `Combat` share in one rollout: creeps, towers and the event queue. */
export class Battlefield {
  readonly creeps: readonly RolloutCreep[];
  readonly towers: readonly RolloutTower[];
  readonly jammers: readonly Reach[];
  readonly timeline: Timeline;
  /** The creeps on the field, in no order: the first `onFieldCount` of these. */
  readonly onField: RolloutCreep[];
  onFieldCount = 0;
  /** The number of creeps that have neither died nor leaked. */
  remainingCount = 0;
  /** Work done since it was last collected, in sixteenths of a unit. */
  effort = 0;
  private readonly hasBeams: boolean;

  constructor(
    creeps: readonly RolloutCreep[],
    towers: readonly RolloutTower[],
    jammers: readonly Reach[],
    shotCount: number,
  ) {
    this.creeps = creeps;
    this.towers = towers;
    this.jammers = jammers;
    this.hasBeams = towers.some(({ isBeam }) => isBeam);
    this.timeline = new Timeline(Math.max(creeps.length, towers.length, shotCount));
    this.onField = [...creeps];
  }

  reset(): void {
    this.timeline.clear();
    this.onFieldCount = 0;
    this.remainingCount = this.creeps.length;
    for (const tower of this.towers) tower.reset();
  }

  isJammed(x: number, y: number): boolean {
    const { jammers } = this;
    for (let index = 0; index < jammers.length; index++) {
      const { centreX, centreY, reachCells } = jammers[index];
      if ((x - centreX) * (x - centreX) + (y - centreY) * (y - centreY) < reachCells * reachCells)
        return true;
    }
    return false;
  }

  add(creep: RolloutCreep): void {
    this.onField[(creep.slot = this.onFieldCount++)] = creep;
  }

  /** Call when `creep` enters the reach of `tower`. Schedules the tower for the first tick in which it can fire. */
  alertTower(tower: RolloutTower, creep: RolloutCreep, tick: number): void {
    if (tower.track && !creep.isShip) return;
    tower.addNearCreep(creep);
    if (tower.isAwake) return;
    tower.isAwake = true;
    this.timeline.scheduleTower(tower.index, tower.readyTick > tick ? tower.readyTick : tick);
  }

  kill(creep: RolloutCreep, tick: number): void {
    const { squad } = creep;
    squad.score += computeDeathScore(creep.livesTaken, creep.cellsLeft - creep.speed * tick, squad.laneCells);
    this.remove(creep, tick);
    if (!creep.isQueen || !creep.trait) return;
    for (const otherCreep of this.creeps)
      if (otherCreep.trait?.harm === creep.trait.harm) otherCreep.cure(tick);
  }

  leak(creep: RolloutCreep, tick: number): void {
    creep.applyPoisonDamage(tick);
    if (this.hasBeams && creep.life < BEAM_TOLERANCE_LIFE_SHARE * creep.fullLife)
      return this.remove(creep, tick);
    creep.squad.score += computeLeakScore(creep.livesTaken, creep.life / creep.fullLife);
    creep.squad.livesTaken += creep.livesTaken;
    this.remove(creep, tick);
  }

  private remove(creep: RolloutCreep, tick: number): void {
    const last = this.onField[--this.onFieldCount];
    this.onField[(last.slot = creep.slot)] = last;
    creep.slot = -2;
    creep.stop(tick);
    this.remainingCount--;
  }
}
