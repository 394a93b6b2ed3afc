// Turns a search's results into decisions. It changes neither the search nor the world.
import { hasSameGenes } from "../../planners/waves/plan.ts";
import type { Strain } from "../../planners/waves/problem.ts";
import { getFounder } from "../../planners/waves/strains.ts";
import type { Decision } from "../../sim/decisions.ts";
import type { SquadDecision, StrainChoice } from "../../sim/waves/plan.ts";
import { routeToGenes } from "../../sim/waves/squads.ts";
import { findStrainWithTrait } from "../../sim/waves/traits.ts";
import type { World } from "../../sim/world/world.ts";
import type { PlanSearch } from "./plan-search.ts";
import { decodeOrders, decodePauseTicks, stripTraitGene } from "./timing-genes.ts";

/** Squads change orders only for a gain of `SWITCH_LIVES` plus `SWITCH_SHARE` of their score, to prevent oscillation. */
const SWITCH_LIVES = 0.02;
const SWITCH_SHARE = 0.02;

/**
 * The decision that ends `search`. It holds the best plan's orders if that is an opening plan or beats `currentPlan` by
 * the margin.
 */
export function createPlanDecision(world: Readonly<World>, search: PlanSearch): Decision {
  const { isMustering, squads } = world.assault!;
  const { best, currentPlan } = search;
  const isImprovement =
    best && currentPlan && best.score > currentPlan.score * (1 + SWITCH_SHARE) + SWITCH_LIVES;
  // To the player a strain and its descendants are one strain, which changes a little from wave to wave.
  const lineages = new Map(search.strainIds);
  const createStrainChoice = (strain: Strain): StrainChoice => ({
    lineage: lineages.getOrInsert(getFounder(strain), search.strainIds.size - lineages.size - 1),
    lane: strain.lane,
    line: strain.line,
    route: strain.route,
    timing: stripTraitGene(strain.timing),
  });
  const decisions = search.setup.view.squads.flatMap(({ index }, planIndex): SquadDecision[] => {
    const baselineScore = search.baselineScores[planIndex] ?? null;
    const decision = { squad: index, ...(baselineScore !== null && { baselineScore }) };
    const genes = best?.plan[planIndex];
    if (!genes || !(isMustering || (isImprovement && !hasSameGenes(genes, currentPlan.plan[planIndex]))))
      return baselineScore === null ? [] : [decision];
    const pauseTicks = decodePauseTicks(genes.timing);
    const change = {
      ...decision,
      orders: decodeOrders(squads[index], genes),
      ...(pauseTicks > 0 && { pauseTicks }),
    };
    const trait = search.getSquadTrait(genes);
    if (trait && findStrainWithTrait(world, trait)) return [{ ...change, trait }];
    return [
      squads[index].trait
        ? change
        : { ...change, strain: genes.strain ? createStrainChoice(genes.strain) : null },
    ];
  });
  return { type: "plan", squads: decisions };
}

/**
 * A decision that gives squads their baseline routes, without scoring them by rollout. Null if they already have those
 * routes.
 * @param firstIndex The first index of `search.baselineRoutes` to use.
 */
export function createBaselineRoutesDecision(
  world: Readonly<World>,
  search: PlanSearch,
  firstIndex: number,
): Decision | null {
  const { view, navigators } = search.setup;
  const squads = search.baselineRoutes.slice(firstIndex).flatMap((baselineRoute, offset): SquadDecision[] => {
    const { index } = view.squads[firstIndex + offset];
    const { lane, orders } = world.assault!.squads[index];
    const route = routeToGenes(navigators[lane], baselineRoute, orders.route);
    return route.join() === orders.route.join() ? [] : [{ squad: index, orders: { ...orders, route } }];
  });
  return squads.length > 0 ? { type: "plan", squads } : null;
}
