import { createWaveView } from "../rollout/snapshot.ts";
import { copyWorld } from "../../sim/world/world.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { extractFormationGenes } from "./timing-genes.ts";
import { PlanSearch } from "./plan-search.ts";
import type { SearchContext } from "./search-context.ts";
import { createSquadArrivals, createSquads } from "../../sim/waves/squads.ts";
import type { BredTrait } from "../../sim/waves/state.ts";
import { findStrainWithTrait, listAffordableTraits } from "../../sim/waves/traits.ts";

/** Breeding gets the work of this many ticks. If the quota falls meanwhile, it stops after three times as long. */
const BREEDING_TICKS = 45;
const MAX_BREEDING_TICKS = 3 * BREEDING_TICKS;

/**
 * Breeds the next wave's traits as the current wave starts, in the first ticks that the wave planner leaves free. It
 * searches for the next wave's plan against the current towers, with every trait that `traitPurse` allows, and keeps
 * the traits that the best plan uses. So traits counter the latest defence, and the player sees them in time to
 * respond.
 */
export class Breeder {
  /** The search under way, or else the last one. */
  search: PlanSearch | null = null;
  private readonly context: SearchContext;
  private elapsedTicks = 0;

  constructor(context: SearchContext) {
    this.context = context;
  }

  get isDue(): boolean {
    const { assault } = this.context.world;
    return assault?.isBreedingDue === true && !assault.isMustering && assault.replansDue === 0;
  }

  invalidate(): void {
    this.search = null;
  }

  /** One tick of breeding. Returns the work done. */
  advance(work: number): number {
    const search = (this.search ??= this.startSearch());
    const spentWork = search?.advance(work) ?? 0;
    if (search && !search.isFinished && ++this.elapsedTicks < MAX_BREEDING_TICKS) return spentWork;
    this.context.submit({ type: "breed", ...(search?.best && { traits: this.extractBredTraits(search) }) });
    return spentWork;
  }

  /** Null if the wave planner has been turned off. */
  private startSearch(): PlanSearch | null {
    const { level, world, navigators, planning } = this.context;
    const planner = getWavePlannerName(level, world);
    if (!planner) return null;
    this.elapsedTicks = 0;
    const squads = createSquads(this.context, level.waves[world.wave]);
    const workLimit = BREEDING_TICKS * world.quota * (level.searchEffort ?? 1);
    const search: PlanSearch = new PlanSearch({
      level,
      navigators,
      planning,
      view: createWaveView({
        ...copyWorld(world),
        assault: { isMustering: true, startTick: world.tick, replansDue: 0, squads },
        arrivals: squads.flatMap((squad, squadIndex) => createSquadArrivals(squad, squadIndex, world.tick)),
        creeps: [],
        shots: [],
      }),
      strains: world.strains ?? [],
      traits: listAffordableTraits(level.traitPurse ?? 0),
      inheritedGenes: new Map(),
      planner,
      seed: `${world.seed} wave ${world.wave} breeding`,
      orderTick: 0,
      getRemainingWork: () => workLimit - search.spentWork,
    });
    return search;
  }

  /**
   * Each trait gets the route and formation of the first squad that has it. Its rank rises by at most 1 a wave, so the
   * player can anticipate it. The search still tries higher ranks, since a low rank may not change the number of hits
   * that kill.
   */
  private extractBredTraits(search: PlanSearch): BredTrait[] {
    const { plan } = search.best!;
    return search.getPlanTraits(plan).map((trait) => {
      const hostIndex = plan.findIndex((genes) => search.getSquadTrait(genes) === trait);
      const parent = findStrainWithTrait(this.context.world, trait);
      return {
        trait: { harm: trait.harm, rank: Math.min(trait.rank, (parent?.trait!.rank ?? 0) + 1) },
        parent: parent?.id ?? 0,
        lane: search.setup.view.squads[hostIndex].squad.lane,
        line: 0,
        route: [...plan[hostIndex].route],
        timing: extractFormationGenes(plan[hostIndex].timing),
      };
    });
  }
}
