import type { Random } from "../planners/core/random.ts";
import { isSameCell } from "../sim/world/level.ts";
import type { FireModel, Purchase } from "./purchases.ts";
import type { RouteGraph } from "./route-graph.ts";

/** The number of purchases, the best by `estimateGain`, that are evaluated exactly. */
const SHORTLIST_SIZE = 40;
/** Added to each `cost` when purchases are ranked, because good building sites are limited. */
const SITE_COST_GOLD = 60;
/** Each purchase's value is raised at random by up to this fraction, so that results vary between drafts and seeds. */
const VALUE_NOISE = 0.1;

/** A list of purchases that a bot could make, in order. */
export type Draft = readonly Purchase[];

/**
 * A creep's threat to the player, given `loss`, the fraction of its life that it loses. The least damaged creeps
 * dominate.
 */
function computeThreat(loss: number): number {
  const inverse = 1 / (1 + loss);
  return inverse * inverse;
}

export function excludePurchaseCell(
  purchases: readonly Purchase[],
  excluded: Pick<Purchase, "cell">,
): Purchase[] {
  return purchases.filter(({ cell }) => !isSameCell(cell, excluded.cell));
}

/** Chooses the purchases that most damage a set of creeps, each modelled by one entry of `graphs`. */
export class Drafter {
  graphs: RouteGraph[] = [];
  private readonly existingFires: readonly (FireModel | undefined)[];
  private readonly random: Random;

  constructor(existingFires: readonly (FireModel | undefined)[], random: Random) {
    this.existingFires = existingFires;
    this.random = random;
  }

  computeDraftThreat(draft: Draft): number {
    return this.computeLosses(draft).reduce((sum, loss) => sum + computeThreat(loss), 0);
  }

  /** Greedily extends `partialDraft` with the best purchase, until none is both affordable and useful. */
  buildDraft(purchases: readonly Purchase[], gold: number, partialDraft: Draft = []): Draft {
    const best = this.findBestPurchase(
      purchases.filter(({ cost }) => cost <= gold),
      partialDraft,
    );
    if (!best) return partialDraft;
    return this.buildDraft([...excludePurchaseCell(purchases, best), ...best.upgrades], gold - best.cost, [
      ...partialDraft,
      best,
    ]);
  }

  /** The purchase that lowers the threat against `draft` most per gold. Undefined if none lowers it. */
  findBestPurchase(purchases: readonly Purchase[], draft: Draft): Purchase | undefined {
    const losses = this.computeLosses(draft);
    const rankPurchases = (
      candidates: readonly Purchase[],
      computeLossAfter: (graph: RouteGraph, purchase: Purchase, loss: number) => number,
    ): Purchase[] =>
      candidates
        .map((purchase) => {
          const gain = this.graphs.reduce(
            (sum, graph, graphIndex) =>
              sum +
              computeThreat(losses[graphIndex]) -
              computeThreat(computeLossAfter(graph, purchase, losses[graphIndex])),
            0,
          );
          const noise = 1 + VALUE_NOISE * this.random.nextFloat();
          return { purchase, value: (gain * noise) / (purchase.cost + SITE_COST_GOLD) };
        })
        .filter(({ value }) => value > 0)
        .sort((a, b) => b.value - a.value)
        .map(({ purchase }) => purchase);
    const rankedByEstimate = rankPurchases(
      purchases,
      (graph, purchase, loss) => loss + graph.estimateGain(purchase),
    );
    return rankPurchases(rankedByEstimate.slice(0, SHORTLIST_SIZE), (graph, purchase) => {
      graph.applyPurchase(purchase);
      const loss = graph.computeLoss();
      graph.applyPurchase(purchase, -1);
      return loss;
    })[0];
  }

  /** Resets `graphs` to `existingFires` plus `draft`, and returns the fraction of its life that each creep loses. */
  private computeLosses(draft: Draft): number[] {
    return this.graphs.map((graph) => {
      graph.reset();
      for (const after of this.existingFires) graph.applyPurchase({ before: undefined, after });
      for (const purchase of draft) graph.applyPurchase(purchase);
      return graph.updateFlows();
    });
  }
}
