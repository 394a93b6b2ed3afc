import { TURN_WORK } from "../agents/planning.ts";
import type { Command } from "../../sim/commands.ts";
import type { Level } from "../../sim/world/level.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { PlannedSimulation } from "../planned-simulation.ts";
import { createPlanDecision } from "../wave-search/plan-decisions.ts";
import type { PlanSearch } from "../wave-search/plan-search.ts";
import { spawnCreep } from "../../sim/waves/waves.ts";
import { copyWorld, type Creep, type World } from "../../sim/world/world.ts";
import type { RouteForecast } from "./forecast.ts";

/** During the search, the published plan is refreshed after this much work, about 25 ms. More often would flicker. */
const REFRESH_WORK = 1_000_000;

/**
 * The plan that the wave planner would make after a command. It runs the game's own search, with the same random stream
 * and work, on a copy of the world that is never stepped. So between waves the result is exactly the opening plan, and
 * in mid-wave it is the first replan after the command.
 */
export class WaveForecast implements RouteForecast {
  readonly refusal: Refusal | null;
  /** Null if no search is due, and the squads will keep their orders. */
  readonly search: PlanSearch | null;
  /** A game with the best plan so far applied to its `assault`, `arrivals` and `strains`. */
  sim!: PlannedSimulation;
  /** One creep at the start for each squad that has creeps still to enter, in their order of entry. */
  upcomingCreeps: readonly Creep[] = [];
  private readonly searchSim: PlannedSimulation;
  private publishedAtWork = 0;
  private publishedScore: number | undefined;

  /** @param command Null to forecast the current state. */
  constructor(level: Level, world: World, command: Command | null) {
    const searchSim = (this.searchSim = new PlannedSimulation(level, copyWorld(world)));
    this.refusal = command && searchSim.apply(command);
    if (!world.waveRunning) searchSim.apply({ type: "startWave" });
    searchSim.ai.waveAgent.beginTick();
    this.search = searchSim.ai.waveAgent.isSearching ? searchSim.ai.waveAgent.search : null;
    this.publishBestPlan();
  }

  get creeps(): readonly Creep[] {
    return this.sim.world.creeps;
  }

  get isSettled(): boolean {
    return this.search?.isFinished ?? true;
  }

  /**
   * An opening plan is displayed as it evolves. A mid-wave search is so short that its intermediate plans would only
   * flicker.
   */
  get isNearlySettled(): boolean {
    return this.isSettled || (this.searchSim.world.assault!.isMustering && this.publishedScore !== undefined);
  }

  advance(work: number): this {
    const { search } = this;
    if (!search || search.isFinished) return this;
    search.advance(Math.max(work, TURN_WORK));
    const isDue =
      this.publishedScore === undefined || search.spentWork >= this.publishedAtWork + REFRESH_WORK;
    if (search.isFinished || (isDue && search.best?.score !== this.publishedScore)) this.publishBestPlan();
    return this;
  }

  private publishBestPlan(): void {
    const { search, searchSim } = this;
    const sim = (this.sim = new PlannedSimulation(searchSim.level, copyWorld(searchSim.world), "forecast"));
    if (search) sim.applyDecision(createPlanDecision(sim.world, search));
    sim.ai.suspendPlanners();
    const firstArrivals = sim.world.arrivals.filter(
      ({ squad }, arrivalIndex, arrivals) =>
        arrivals.findIndex((arrival) => arrival.squad === squad) === arrivalIndex,
    );
    this.upcomingCreeps = firstArrivals.map((arrival) => {
      const creep = spawnCreep(sim, arrival);
      // Orders do not steer a ship or a climber, so it is shown on its probe creep's route.
      const planIndex = search?.setup.view.squads.findIndex(({ index }) => index === arrival.squad) ?? -1;
      if (!sim.navigators[creep.lane].steering)
        creep.route = search?.baselineRoutes[planIndex] ?? creep.route;
      return creep;
    });
    this.publishedAtWork = search?.spentWork ?? 0;
    this.publishedScore = search?.best?.score;
  }
}
