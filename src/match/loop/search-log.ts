import type { Strain } from "../../planners/waves/problem.ts";
import { getFounder } from "../../planners/waves/strains.ts";
import type { World } from "../../sim/world/world.ts";
import type { PlanSearch } from "../../ai/wave-search/plan-search.ts";
import type { LivingStrain, Orders } from "../../sim/waves/state.ts";

/** How many searches are kept. The latest opening search is always among them. */
export const MAX_SEARCHES = 8;

/** A search's work and time so far, at the end of one tick. */
export interface SearchCost {
  readonly work: number;
  readonly ms: number;
}

/** One search of the wave planner, with its timing and outcome, which the simulation does not track. */
export interface SearchRecord {
  readonly search: PlanSearch;
  readonly wave: number;
  /** 0 for a wave's opening search. Its replans count from 1. */
  readonly replan: number;
  /** A zero entry, then one for each tick in which the search did work. */
  readonly costs: SearchCost[];
  /** Maps each founder strain of the search to the world's strain. */
  readonly livingStrains: Map<Strain, LivingStrain>;
  /** A search is abandoned if the defence or the planners change, or the wave ends, before its plan is due. */
  outcome: "pending" | "committed" | "abandoned";
  /** Whether it had a scored plan to offer when it ended. */
  hadPlan: boolean;
  /** How many squads got new orders when it was committed. */
  orderedSquadCount: number;
}

/** What the wave planner did in one tick. */
export interface SearchProgress {
  readonly record: SearchRecord;
  readonly work: number;
  readonly rollouts: number;
  readonly generations: number;
}

/** Keeps the wave planner's last few searches. It always runs, so a profiler that is opened late has them too. */
export class SearchLog {
  /** Oldest first. */
  readonly records: SearchRecord[] = [];
  private readonly world: World;
  // Values from before the current tick.
  private orders: readonly Orders[] = [];
  private searchesDue = 0;
  private rollouts = 0;
  private generations = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** Whether an opening plan or a replan is still to be committed. */
  get isPlanDue(): boolean {
    return this.countSearchesDue() > 0;
  }

  /** @param search `waveAgent.search`. */
  beforeTick(search: PlanSearch | null): void {
    const { world } = this;
    const lastRecord = this.records.at(-1);
    this.searchesDue = this.countSearchesDue();
    if (!lastRecord) return;
    if (lastRecord.outcome === "pending" && lastRecord.search !== search) lastRecord.outcome = "abandoned";
    if (lastRecord.outcome === "pending") {
      this.orders = world.assault!.squads.map((squad) => squad.orders);
      lastRecord.hadPlan = lastRecord.search.currentPlan !== null;
    }
    this.rollouts = lastRecord.search.rolloutCount;
    this.generations = lastRecord.search.planner?.generations ?? 0;
  }

  /** @param ms The time that the tick spent on the wave planner. Returns null if no search worked. */
  afterTick(search: PlanSearch | null, ms: number): SearchProgress | null {
    const { world } = this;
    let record = this.records.at(-1);
    if (record?.outcome === "pending") {
      if (!world.waveRunning) record.outcome = "abandoned";
      else if (this.countSearchesDue() < this.searchesDue) this.markCommitted(record);
      else if (record.search !== search) record.outcome = "abandoned";
    }
    if (!search) return null;
    if (record?.search !== search) record = this.addRecord(search);

    const cost = record.costs.at(-1)!;
    const [work, rollouts] = [search.spentWork - cost.work, search.rolloutCount - this.rollouts];
    // A rollout's last step costs nothing, so a tick can finish one without work.
    if (work === 0 && rollouts === 0) return null;
    record.costs.push({ work: search.spentWork, ms: cost.ms + ms });
    const generations = (search.planner?.generations ?? 0) - this.generations;
    return { record, work, rollouts, generations };
  }

  private countSearchesDue(): number {
    const { assault, waveRunning } = this.world;
    return assault && waveRunning ? Number(assault.isMustering) + assault.replansDue : 0;
  }

  private addRecord(search: PlanSearch): SearchRecord {
    const { records } = this;
    const { wave, assault } = this.world;
    const { orderTick, strains } = search.setup;
    const lastRecord = records.at(-1);
    const record: SearchRecord = {
      search,
      wave,
      replan: orderTick === 0 ? 0 : (lastRecord?.wave === wave ? lastRecord.replan : 0) + 1,
      costs: [{ work: 0, ms: 0 }],
      livingStrains: new Map(
        [...search.strainIds].map(([strain, id]) => [
          strain,
          strains.find((candidate) => candidate.id === id)!,
        ]),
      ),
      // With no quota, an opening search is committed in the tick that starts it.
      outcome: orderTick === 0 && !assault!.isMustering ? "committed" : "pending",
      hadPlan: false,
      orderedSquadCount: 0,
    };
    this.rollouts = this.generations = 0;
    if (records.push(record) > MAX_SEARCHES)
      records.splice(records.findLastIndex(({ replan }) => replan === 0) === 0 ? 1 : 0, 1);
    return record;
  }

  private markCommitted(record: SearchRecord): void {
    const { assault, strains } = this.world;
    const { best, setup } = record.search;
    record.outcome = "committed";
    for (const [planIndex, { index }] of setup.view.squads.entries()) {
      const squad = assault!.squads[index];
      if (squad.orders === this.orders[index]) continue;
      record.orderedSquadCount++;
      const strain = best?.plan[planIndex].strain;
      const livingStrain = strains?.find(({ id }) => id === squad.strain);
      if (strain && livingStrain) record.livingStrains.set(getFounder(strain), livingStrain);
    }
  }
}
