import type { EvolutionRound } from "./round.ts";
import type { Steps } from "./slices.ts";
import { findNearestLeg } from "./waypoint.ts";

const ATTEMPT_COUNT = 24;
/** Two routes are spliced where they come within this many cells of each other. */
const MAX_SPLICE_DISTANCE_CELLS = 8;

/**
 * Crossover with other units' routes: joins a prefix of `round.best` to the tail of a shared route. Routes to one goal
 * converge, so this lets distant units share their results.
 */
export function* spliceSharedRoutes(round: EvolutionRound): Steps {
  const { random, legSearch } = round;
  const { sharedRoutes, terrain } = round.context;
  for (let attempt = 0; attempt < ATTEMPT_COUNT && sharedRoutes.count > 0; attempt++) {
    const sharedRoute = sharedRoutes.pickRandom(random);
    const bends = round.best.getWindow();
    const bendIndex = random.nextInt(bends.length - 1);
    const { x, y, cell } = bends[bendIndex];
    const { end, distance } = findNearestLeg(sharedRoute, sharedRoute, x, y);
    terrain.budget.work += sharedRoute.windowCount;
    const linkBends =
      distance <= MAX_SPLICE_DISTANCE_CELLS &&
      end !== bends[bendIndex + 1] &&
      legSearch.searchLocal(cell, end.cell, round.usesCost);
    if (linkBends)
      yield* round.evaluate(
        end.prepend([...bends.slice(0, bendIndex + 1).map((bend) => bend.cell), ...linkBends]),
      );
    yield;
  }
}
