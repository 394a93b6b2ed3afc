// Applies a `plan` decision: new orders, traits and strains for some squads.
import type { Trait } from "../content/traits.ts";
import type { SimContext } from "../context.ts";
import { setAssaultStart } from "./assault.ts";
import { applyOrders, type NewOrders } from "./squads.ts";
import type { Orders, StrainGenes } from "./state.ts";
import { storeStrain } from "./strains.ts";
import { findStrainWithTrait } from "./traits.ts";

export interface StrainChoice extends StrainGenes {
  /**
   * The id of the living strain that these genes descend from. A negative number labels a new strain instead, and
   * all squads with that label in one decision share it.
   */
  readonly lineage: number;
}

/** What a plan changes in one squad. An absent field leaves the squad as it is. */
export interface SquadDecision {
  /** An index into `assault.squads`. */
  readonly squad: number;
  /** The squad's expected score on its own best route, against which its strain is evaluated. */
  readonly baselineScore?: number;
  readonly orders?: Orders;
  /** With `orders`: how long its creeps stand still from now. */
  readonly pauseTicks?: number;
  /** A living trait, for a squad that has yet to enter. The squad then carries that trait's strain. */
  readonly trait?: Trait;
  /** Null for no strain. It is ignored for a squad that has a trait. */
  readonly strain?: StrainChoice | null;
}

export function applyPlan(sim: SimContext, decisions: readonly SquadDecision[]): void {
  const { world } = sim;
  const assault = world.assault!;
  const isOpening = assault.isMustering;
  if (isOpening) setAssaultStart(world, world.tick);
  else if (assault.replansDue > 0) assault.replansDue--;

  const newStrainIds = new Map<number, number>();
  const changes: NewOrders[] = [];
  const infected: number[] = [];
  for (const { squad: squadIndex, baselineScore, orders, pauseTicks = 0, trait, strain } of decisions) {
    const squad = assault.squads[squadIndex];
    const previousStrainId = squad.strain;
    squad.baselineScore = baselineScore ?? squad.baselineScore;
    if (orders) changes.push({ squad: squadIndex, orders, pauseTicks });
    if (trait) Object.assign(squad, { trait, strain: findStrainWithTrait(world, trait)!.id });
    else if (strain !== undefined && !squad.trait)
      squad.strain = strain ? adoptStrain(sim, strain, newStrainIds) : 0;
    if (squad.strain !== 0 && squad.strain !== previousStrainId) infected.push(squadIndex);
  }
  if (changes.length > 0) applyOrders(sim, changes);
  if (changes.length > 0 || isOpening)
    sim.listener?.({ type: "ordersGiven", isOpening, squads: changes.map(({ squad }) => squad), infected });
}

/**
 * Returns the id of the living strain that takes these genes, or 0 if none does.
 * @param newStrainIds By negative `lineage`: the ids that earlier squads of this decision were given.
 */
function adoptStrain(sim: SimContext, choice: StrainChoice, newStrainIds: Map<number, number>): number {
  const { lineage } = choice;
  if (lineage < 0) {
    newStrainIds.set(lineage, storeStrain(sim, choice, newStrainIds.get(lineage)));
    return newStrainIds.get(lineage)!;
  }
  // A strain that died during the search is not revived, and a strain with a trait can be carried only by squads with
  // that trait.
  const ancestor = sim.world.strains?.find(({ id }) => id === lineage);
  return ancestor && !ancestor.trait ? storeStrain(sim, choice, lineage) : 0;
}
