import assert from "node:assert/strict";
import type { Simulation } from "../../src/sim/simulation.ts";
import { MAX_WAIT_TICKS } from "../../src/sim/waves/orders.ts";
import { TICKS_PER_SECOND } from "../../src/sim/world/time.ts";
import type { Creep } from "../../src/sim/world/world.ts";

/** A squad may be ordered to wait. Nothing else keeps a creep in one place for long. */
const MAX_STILL_TICKS = MAX_WAIT_TICKS + 2 * TICKS_PER_SECOND;
/** Several times what the slowest creep needs to cross one of the soak's levels, uphill and chilled. */
const MAX_TRIP_TICKS = 300 * TICKS_PER_SECOND;
/** Longer than a muster, a squad's longest delay and a level's longest together. */
const MAX_EMPTY_TICKS = 30 * TICKS_PER_SECOND;

/** Fails if a creep stands still, never arrives or has no legal route, or if a wave sends nothing and never ends. */
export class StuckWatch {
  private readonly sim: Simulation;
  private readonly tracks = new WeakMap<Creep, { enteredTick: number; movedTick: number; route?: unknown }>();
  private busyTick: number;

  constructor(sim: Simulation) {
    this.sim = sim;
    this.busyTick = sim.world.tick;
  }

  /** @param isFieldChanged Whether a route that has not been replaced may yet have been cut. */
  check(isFieldChanged: boolean): void {
    const { tick, creeps, waveRunning } = this.sim.world;
    if (!waveRunning || creeps.length > 0) this.busyTick = tick;
    if (tick - this.busyTick > MAX_EMPTY_TICKS) assert.fail("the wave is stuck: it runs on an empty field");
    for (const creep of creeps) {
      const track = this.tracks.getOrInsert(creep, { enteredTick: tick, movedTick: tick });
      if (creep.x !== creep.lastX || creep.y !== creep.lastY) track.movedTick = tick;
      if (tick - track.movedTick > MAX_STILL_TICKS) failStuckCreep(creep, "it stands still");
      if (tick - track.enteredTick > MAX_TRIP_TICKS) failStuckCreep(creep, "it never arrives");
      if (
        (isFieldChanged || creep.route !== track.route) &&
        !this.sim.navigators[creep.lane].isValidCreep(creep)
      )
        failStuckCreep(creep, "it has no legal route");
      track.route = creep.route;
    }
  }
}

function failStuckCreep({ type, id, x, y }: Creep, cause: string): never {
  assert.fail(`${type} ${id} at ${x}, ${y} is stuck: ${cause}`);
}
