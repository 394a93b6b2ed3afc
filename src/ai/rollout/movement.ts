import { RELEASE_CELLS } from "../../sim/content/creeps.ts";
import { ALL_STATS } from "../../sim/content/towers.ts";
import type { Battlefield } from "./battlefield.ts";
import type { RolloutCreep } from "./creep.ts";
import type { Junction, Leg } from "./legs.ts";
import { TIMELINE_TICKS } from "./timeline.ts";

/**
 * The interval between a creep's events is at most the shortest chill, so a new chill cannot expire before the next
 * event.
 */
const MAX_EVENT_INTERVAL_TICKS = Math.min(
  TIMELINE_TICKS - 1,
  ...ALL_STATS.filter(({ chill }) => chill > 0).map(({ lingerTicks }) => lingerTicks),
);
/** A creep that is this near to a waypoint has reached it. */
const ARRIVAL_CELLS = 1e-9;
const EVENT_EFFORT = 42;
const WAYPOINT_EFFORT = 32;

/**
 * Moves a rollout's creeps by the rules of squads/steering.ts. A creep has an event only when it enters, comes
 * within a tower's reach, reaches a waypoint or changes speed.
 */
export class Movement {
  private readonly field: Battlefield;
  private readonly orderTick: number;
  private readonly carriers: readonly RolloutCreep[];

  constructor(field: Battlefield, orderTick: number) {
    this.orderTick = orderTick;
    this.field = field;
    this.carriers = field.creeps.filter((creep) => creep.infectsWithinCells > 0);
  }

  /** Schedules the next event of `creep`, after `tick`. The creep must have no pending event. */
  schedule(creep: RolloutCreep, tick: number): void {
    let nextTick = tick + MAX_EVENT_INTERVAL_TICKS;
    if (creep.slot === -1) nextTick = Math.min(creep.entryTick, tick + TIMELINE_TICKS - 1);
    else if (creep.speed === 0) nextTick = Math.min(nextTick, creep.waitEndTick - 1);
    else {
      const markTick =
        (creep.leg.marks![creep.markIndex] - ARRIVAL_CELLS - creep.legDistance) / creep.speed + 1;
      if (markTick < nextTick) nextTick = markTick | 0;
      if (creep.chillEndTick > tick && creep.chillEndTick < nextTick) nextTick = creep.chillEndTick;
    }
    // New orders may change its speed, so it needs an event at `orderTick`.
    if (tick < this.orderTick && nextTick > this.orderTick) nextTick = this.orderTick;
    this.field.timeline.scheduleCreep(creep.index, nextTick > tick ? nextTick : tick + 1);
  }

  /** Puts `creep` on its first leg at the end of `tick`. */
  enter(creep: RolloutCreep, tick: number): void {
    this.field.add(creep);
    this.ensureTraced(creep.leg);
    creep.updateVelocity(tick);
  }

  /** Handles a creep's event: processes the marks and waypoints that it has passed by the end of `tick`. */
  advance(creep: RolloutCreep, tick: number): void {
    const { field } = this;
    if (creep.slot === -2) return;
    field.effort += EVENT_EFFORT;
    if (creep.slot === -1) {
      if (tick < creep.entryTick) return this.schedule(creep, tick);
      this.enter(creep, tick - 1);
    }
    if (tick >= creep.goneTick) return field.kill(creep, creep.goneTick);
    let hasChanged = creep.speed === 0 || tick === creep.chillEndTick;
    for (let legDistance = creep.legDistance + creep.speed * tick; ;) {
      const { leg } = creep;
      const { towers } = leg;
      const marks = leg.marks!;
      let { markIndex } = creep;
      for (; markIndex < towers.length && marks[markIndex] < legDistance; markIndex++)
        field.alertTower(field.towers[towers[markIndex]], creep, tick);
      creep.markIndex = markIndex;
      if (legDistance < leg.length - ARRIVAL_CELLS) break;
      if (leg.isLast) return field.leak(creep, tick);

      field.effort += WAYPOINT_EFFORT;
      creep.leg = this.ensureTraced(
        leg.junction ? this.chooseNextLeg(creep, leg, leg.junction, tick) : leg.next!,
      );
      creep.markIndex = 0;
      legDistance = creep.waitEndTick > tick + 1 ? 0 : legDistance - leg.length;
      creep.legDistance = legDistance - creep.speed * tick;
      hasChanged = true;
    }
    if (hasChanged) creep.updateVelocity(tick);
    this.schedule(creep, tick);
  }

  /** Returns the leg that `creep` takes from `junction`. Sets `waitEndTick` if its squad halts there. */
  private chooseNextLeg(creep: RolloutCreep, leg: Leg, junction: Junction, tick: number): Leg {
    const { squad } = creep;
    const x = leg.x + leg.stepX * leg.length;
    const y = leg.y + leg.stepY * leg.length;
    if (!this.field.isJammed(x, y)) {
      if (this.carriers.length > 0 && creep.infectsWithinCells === 0)
        creep.carrier = this.findCarrier(creep, x, y, tick);
      creep.genes = (creep.carrier ?? creep).squad.genes;
      if (squad.haltLine === junction.line) creep.waitEndTick = squad.beginHalt(tick);
    }
    const { genes } = creep;
    if (!genes) return leg.next!;
    const gene = junction.line + 1 < genes.length ? genes[junction.line + 1] : 0;
    const exit = junction.exits[gene];
    return (exit === undefined ? junction.lane.createExitLeg(junction, gene) : exit) ?? leg.next!;
  }

  private findCarrier(creep: RolloutCreep, x: number, y: number, tick: number): RolloutCreep | null {
    if (creep.carrier && this.isInCarrierRange(creep.carrier, x, y, RELEASE_CELLS, tick))
      return creep.carrier;
    let earliestCarrier: RolloutCreep | null = null;
    for (const carrier of this.carriers) {
      const isEarlier = earliestCarrier === null || carrier.entryTick < earliestCarrier.entryTick;
      const sharesLane = carrier.squad.source.lane === creep.squad.source.lane;
      if (isEarlier && sharesLane && this.isInCarrierRange(carrier, x, y, carrier.infectsWithinCells, tick))
        earliestCarrier = carrier;
    }
    return earliestCarrier;
  }

  private isInCarrierRange(
    carrier: RolloutCreep,
    x: number,
    y: number,
    rangeCells: number,
    tick: number,
  ): boolean {
    if (carrier.slot < 0 || tick > carrier.goneTick) return false;
    const carrierX = carrier.x + carrier.vx * tick;
    const carrierY = carrier.y + carrier.vy * tick;
    return (
      (carrierX - x) * (carrierX - x) + (carrierY - y) * (carrierY - y) < rangeCells * rangeCells &&
      !this.field.isJammed(carrierX, carrierY)
    );
  }

  private ensureTraced(leg: Leg): Leg {
    if (leg.marks === null) this.field.effort += 16 * leg.trace(this.field.towers);
    return leg;
  }
}
