import { createWaveView } from "../rollout/snapshot.ts";
import { copyWorld } from "../../sim/world/world.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { createBaselineRoutesDecision, createPlanDecision } from "./plan-decisions.ts";
import type { SearchContext } from "./search-context.ts";
import { PlanSearch } from "./plan-search.ts";
import { getLivingTraits } from "../../sim/waves/traits.ts";

/** The first replan after a change is short, so that the wave answers at once. The last is long. */
export const SHORT_SEARCH_TICKS = 15;
export const LONG_SEARCH_TICKS = 75;
/** The opening plan gets the work of this many ticks, at the quota that the wave was called under. */
export const MUSTER_TICKS = 120;
/** If the quota falls meanwhile, the wave leaves after this long with the best plan so far. */
const MAX_MUSTER_TICKS = 3 * MUSTER_TICKS;

/** Connects a wave to the wave planner: starts a search when one is due, and submits its plan. */
export class WaveAgent {
  /** The search under way, or else the last one. */
  search: PlanSearch | null = null;
  private readonly context: SearchContext;
  /** The tick at which the search under way ends, or null if none is. */
  private deadline: number | null = null;
  private isStale = false;
  /**
   * A quota can be too small to score even one plan by `deadline`. The search then continues until each squad has its
   * baseline route, and this counts the routes submitted. Otherwise it is null.
   */
  private lateRouteCount: number | null = null;
  /** The work that the last tick granted. */
  private lastGrantedWork = 0;

  constructor(context: SearchContext) {
    this.context = context;
  }

  /** Whether `advance` has work to do. */
  get isSearching(): boolean {
    return this.lateRouteCount !== null || (this.deadline !== null && !this.search!.isFinished);
  }

  /** Makes the search under way start again, from the world as it is at the next tick. */
  invalidate(): void {
    this.isStale = true;
  }

  /** Call it before anything else in a tick. */
  beginTick(): void {
    const { world } = this.context;
    const { assault } = world;
    // Clear `lateRouteCount` when `creeps` and `arrivals` are empty. Otherwise `Breeder` gets no quota, and the wave
    // never ends.
    const hasNoCreeps = world.creeps.length === 0 && world.arrivals.length === 0;
    if (this.isStale || hasNoCreeps) this.lateRouteCount = null;
    if (!assault || !world.waveRunning) this.deadline = null;
    else {
      const isDue =
        this.deadline !== null &&
        (world.tick >= this.deadline || (assault.isMustering && this.search!.isFinished));
      if (isDue && !this.isStale) this.commitPlan(this.search!);
      if (this.lateRouteCount !== null) this.submitLateRoutes(this.search!, this.lateRouteCount);
      const needsSearch = assault.isMustering || assault.replansDue > 0;
      if (needsSearch && (this.deadline === null || this.isStale)) this.startSearch();
    }
    this.isStale = false;
  }

  /** Returns the work done. */
  advance(work: number): number {
    this.lastGrantedWork = work;
    return this.isSearching ? this.search!.advance(work) : 0;
  }

  private startSearch(): void {
    const { level, world, navigators, planning, submit } = this.context;
    const assault = world.assault!;
    const { isMustering } = assault;
    const planner = getWavePlannerName(level, world);
    if (!planner || ![...world.arrivals, ...world.creeps].some(({ squad }) => squad !== undefined)) {
      submit(isMustering ? { type: "start", startTick: world.tick } : { type: "cancelReplans" });
      this.deadline = null;
      return;
    }

    // An opening plan must depend on the world alone, so only a search in mid-wave inherits from one that was cut short.
    const interruptedSearch = !isMustering && this.deadline !== null ? this.search : null;
    const deadline = (this.deadline = this.computeNextDeadline());
    // A wave that was called early waits for this search, if it has yet to start.
    if (!isMustering && assault.startTick >= world.tick && assault.startTick < deadline && interruptedSearch)
      submit({ type: "start", startTick: deadline });
    const view = createWaveView(copyWorld(world));
    const ticks = isMustering ? MUSTER_TICKS : deadline - world.tick;
    const workLimit = ticks * world.quota * (level.searchEffort ?? 1);
    const search: PlanSearch = new PlanSearch({
      level,
      navigators,
      planning,
      // The opening plan treats the muster as taking 0 ticks.
      view: isMustering ? { ...view, tick: view.startTick } : view,
      strains: world.strains ?? [],
      // Traits are chosen before a wave sets out, so that the forecast can show them.
      traits: isMustering || assault.startTick >= deadline ? getLivingTraits(world) : [],
      inheritedGenes: interruptedSearch?.getBestGenesBySquad() ?? new Map(),
      planner,
      seed: `${world.seed} wave ${world.wave} ${isMustering ? "opening" : world.tick - assault.startTick}`,
      orderTick: isMustering ? 0 : deadline - world.tick,
      // If the quota falls or is shared, `deadline` comes before `workLimit` is spent. A muster waits for all of
      // `workLimit`.
      getRemainingWork: () =>
        Math.min(
          workLimit - search.spentWork,
          isMustering ? Infinity : (deadline - world.tick) * this.lastGrantedWork,
        ),
    });
    this.search = search;
    this.lastGrantedWork = world.quota;
    if (isMustering && workLimit === 0) this.commitPlan(search);
  }

  private computeNextDeadline(): number {
    const { tick, assault } = this.context.world;
    if (assault!.isMustering) return tick + MAX_MUSTER_TICKS;
    if (assault!.replansDue === 1) return tick + LONG_SEARCH_TICKS;
    // A short search that restarts keeps its `deadline`, so that repeated changes cannot postpone the replan
    // indefinitely.
    const isShort =
      this.deadline !== null && this.deadline > tick && this.search!.setup.orderTick <= SHORT_SEARCH_TICKS;
    return isShort ? this.deadline! : tick + SHORT_SEARCH_TICKS;
  }

  private commitPlan(search: PlanSearch): void {
    const { world, submit } = this.context;
    this.deadline = null;
    submit(createPlanDecision(world, search));
    if (!search.best && world.assault!.replansDue === 0 && world.quota > 0) this.lateRouteCount = 0;
  }

  private submitLateRoutes(search: PlanSearch, submittedCount: number): void {
    const decision = createBaselineRoutesDecision(this.context.world, search, submittedCount);
    if (decision) this.context.submit(decision);
    const foundCount = search.baselineRoutes.length;
    this.lateRouteCount = foundCount < search.setup.view.squads.length ? foundCount : null;
  }
}
