import { TURN_WORK } from "../agents/planning.ts";
import type { Command } from "../../sim/commands.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../sim/content/creeps.ts";
import { isSandbox, type Level } from "../../sim/world/level.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { PlannedSimulation } from "../planned-simulation.ts";
import { createWaveArrivals, CROWD_TOUGHNESS, spawnCreep } from "../../sim/waves/waves.ts";
import { type Arrival, copyWorld, type Creep, type World } from "../../sim/world/world.ts";
import { WorkAccount } from "../../planners/core/work-account.ts";

type ArrivalKind = Omit<Arrival, "tick">;

/** The routes that creeps would take after a command, computed incrementally. It never modifies the real game. */
export interface RouteForecast {
  readonly refusal: Refusal | null;
  /** The copy of the game that the routes are in. */
  readonly sim: PlannedSimulation;
  /** Copies of the world's creeps, then `upcomingCreeps`, each with the best route found so far. */
  readonly creeps: readonly Creep[];
  /** Placeholder creeps at the starts, for those that have not entered. They exist only in the forecast. */
  readonly upcomingCreeps: readonly Creep[];
  readonly isSettled: boolean;
  /** Whether the routes are stable enough to display. */
  readonly isNearlySettled: boolean;
  advance(work: number): this;
}

/**
 * Each creep's route as its own planner finds it, without the wave planner. It plans on a copy of the world that is
 * never stepped, with separate tables and random streams.
 */
export class Forecast implements RouteForecast {
  readonly refusal: Refusal | null;
  /** One creep at the start for each type and lane that is still to come. */
  readonly upcomingCreeps: readonly Creep[];
  readonly sim: PlannedSimulation;
  private readonly account = new WorkAccount();
  /** Work spent on planners, excluding the building of their tables. */
  private plannerWork = 0;

  /** @param command Null to forecast the current state. */
  constructor(level: Level, world: World, command: Command | null) {
    this.sim = new PlannedSimulation(level, copyWorld(world), "forecast");
    this.refusal = command && this.sim.apply(command);
    this.sim.ai.suspendPlanners();
    this.upcomingCreeps = findUpcomingArrivals(level, world).map((kind) => spawnCreep(this.sim, kind));
  }

  get creeps(): readonly Creep[] {
    return this.sim.world.creeps;
  }

  get isSettled(): boolean {
    return this.sim.ai.planning.awakeCount === 0;
  }

  /** Whether every creep has had a few turns of planning, after which few routes are still to change. */
  get isNearlySettled(): boolean {
    return (
      this.isSettled ||
      (this.plannerWork >= 3 * TURN_WORK * this.creeps.length && !this.sim.ai.planning.isAwaitingRoutes)
    );
  }

  /**
   * Plans in turns of `TURN_WORK` and carries the remainder over, so the result does not depend on how `work` is
   * sliced.
   */
  advance(work: number): this {
    this.account.deposit(work);
    while (this.account.balance >= TURN_WORK && !this.isSettled) {
      this.account.charge(TURN_WORK);
      const { planning } = this.sim.ai;
      const { hasCurrentTables } = planning;
      const work = planning.run(TURN_WORK);
      if (hasCurrentTables) this.plannerWork += work;
    }
    return this;
  }
}

/** The toughest creep of each type on each lane, among those of this wave or else the next. */
function findUpcomingArrivals(level: Level, world: World): ArrivalKind[] {
  if (isSandbox(level)) {
    return level.lanes.flatMap(({ kind }, lane) =>
      CREEP_TYPES_BY_LANE_KIND[kind]
        .filter((type) => CREEPS[type].crowdWeight > 0)
        .map((type) => ({ type, lane, life: CREEPS[type].life * CROWD_TOUGHNESS })),
    );
  }
  if (world.outcome !== "unfinished") return [];
  const kinds = new Map<string, ArrivalKind>();
  for (const arrival of world.waveRunning
    ? world.arrivals
    : createWaveArrivals(level, level.waves[world.wave], 0)) {
    const key = `${arrival.lane} ${arrival.type}`;
    if (arrival.life > (kinds.get(key)?.life ?? 0)) kinds.set(key, arrival);
  }
  return [...kinds.values()];
}
