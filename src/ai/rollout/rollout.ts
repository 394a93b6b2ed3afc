import type { WavePlan } from "../../planners/waves/problem.ts";
import type { Trait } from "../../sim/content/traits.ts";
import { computeEntryTick } from "../../sim/waves/orders.ts";
import { decodeDelayTicks, decodeFormation, getTraitGene } from "../wave-search/timing-genes.ts";
import type { Battlefield } from "./battlefield.ts";
import { Combat } from "./combat.ts";
import type { RolloutCreep } from "./creep.ts";
import { Movement } from "./movement.ts";
import type { Snapshot } from "./snapshot.ts";
import { PHASE } from "./timeline.ts";

// V8 folds the constants of a module, as it cannot fold imports.
const { CREEP, SHOT, TOWER } = PHASE;

/** A slice of a rollout ends after about this much work. */
const SLICE_WORK = 2000;
const EFFORT_PER_WORK = 16;
const RESET_EFFORT = 800;
const CREEP_RESET_EFFORT = 30;

/**
 * Plays the rest of a wave from a snapshot, to score a plan. It follows the real rules tick for tick, but does
 * nothing in a tick in which no creep, shot or tower has an event, which makes it far quicker.
 *
 * Until the snapshot's `orderTick`, squads keep the orders that they have, because the game moves on while the
 * search runs. The plan takes effect then, as it will in the game.
 */
export class Rollout {
  readonly snapshot: Snapshot;
  private readonly field: Battlefield;
  private readonly movement: Movement;
  private readonly combat: Combat;
  /** [creep, carrier] for each creep that followed a carrier at the snapshot. */
  private readonly infectedPairs: readonly (readonly [RolloutCreep, RolloutCreep])[];
  private readonly creepsById: ReadonlyMap<number | undefined, RolloutCreep>;
  private readonly traits: readonly Trait[];

  /** @param traits The traits that a plan's trait genes index. */
  constructor(snapshot: Snapshot, traits: readonly Trait[] = []) {
    this.traits = traits;
    this.snapshot = snapshot;
    const field = (this.field = snapshot.field);
    this.movement = new Movement(field, snapshot.orderTick);
    this.combat = new Combat(field, snapshot.shots);
    this.creepsById = new Map(
      field.creeps.flatMap((creep) => (creep.source ? [[creep.source.id, creep]] : [])),
    );
    this.infectedPairs = field.creeps.flatMap((creep) => {
      const carrier = this.creepsById.get(creep.source?.carrier);
      return carrier ? [[creep, carrier] as const] : [];
    });
  }

  /** The lives taken in the last `play`. */
  get livesTaken(): number {
    return this.snapshot.squads.reduce((sum, squad) => sum + squad.livesTaken, 0);
  }

  /** Yields the work of each slice, and returns the plan's score. */
  *play(plan: WavePlan): Generator<number, number> {
    const { field } = this;
    this.reset();
    while (field.remainingCount > 0) {
      this.playSlice(plan);
      const work = Math.ceil(field.effort / EFFORT_PER_WORK);
      field.effort = 0;
      yield work;
    }
    return this.snapshot.squads.reduce((sum, squad) => sum + squad.score, 0);
  }

  private reset(): void {
    const { field, movement, snapshot } = this;
    field.reset();
    field.effort = RESET_EFFORT + CREEP_RESET_EFFORT * field.creeps.length;
    field.timeline.scheduleOrders(snapshot.orderTick);
    this.combat.reset();
    for (const squad of snapshot.squads) squad.reset(snapshot.tick);
    for (const creep of field.creeps) {
      creep.reset(snapshot.tick);
      creep.entryTick = snapshot.entryTicks[creep.index];
      if (creep.source) movement.enter(creep, -1);
      // A creep on the field gets an event at tick 0, which alerts the towers in reach.
      if (creep.source) field.timeline.scheduleCreep(creep.index, 0);
      else if (creep.entryTick < snapshot.orderTick) movement.schedule(creep, -1);
    }
    for (const [creep, carrier] of this.infectedPairs) creep.carrier = carrier;
    for (const tower of field.towers) {
      if (!tower.isBeam) continue;
      tower.target = this.creepsById.get(tower.source.target) ?? null;
      tower.heat = tower.source.heat;
      tower.beamAppliedTick = -1;
    }
  }

  private playSlice(plan: WavePlan): void {
    const { field, movement, combat } = this;
    const { creeps, towers, timeline } = field;
    while (field.remainingCount > 0 && field.effort < SLICE_WORK * EFFORT_PER_WORK) {
      const index = timeline.popEvent();
      const tick = timeline.now >> 2;
      const phase = timeline.now & 3;
      if (phase === CREEP) movement.advance(creeps[index], tick);
      else if (phase === TOWER) combat.fire(towers[index], tick);
      else if (phase === SHOT) combat.landShot(index, tick);
      else this.applyOrders(plan, tick);
    }
  }

  /** Applies `plan` just before `tick`, as squads/squads.ts applies orders in the real game. */
  private applyOrders(plan: WavePlan, tick: number): void {
    const { field, movement, snapshot } = this;
    snapshot.squads.forEach((squad, squadIndex) => squad.applyOrders(plan[squadIndex]));
    for (const creep of field.creeps) {
      const { squad } = creep;
      if (creep.slot === -2) continue;
      if (creep.slot >= 0) {
        if (!field.isJammed(creep.x + creep.vx * (tick - 1), creep.y + creep.vy * (tick - 1))) {
          creep.genes = (creep.carrier && creep.carrier.slot >= 0 ? creep.carrier : creep).squad.genes;
          if (squad.pauseTicks > 0) creep.waitEndTick = Math.max(creep.waitEndTick, tick + squad.pauseTicks);
          creep.updateVelocity(tick - 1);
        }
        continue;
      }
      if (squad.isUnentered) {
        const { timing } = plan[snapshot.squadIndices[creep.index]];
        const sourceSquad = squad.source;
        if (getTraitGene(timing) > 0) creep.setTrait(this.traits[getTraitGene(timing) - 1], false);
        creep.entryTick =
          snapshot.startTick +
          computeEntryTick(
            sourceSquad,
            decodeDelayTicks(sourceSquad, timing),
            decodeFormation(timing),
            snapshot.memberIndices[creep.index],
          );
      } else creep.entryTick += squad.pauseTicks;
      movement.schedule(creep, tick - 1);
    }
  }
}
