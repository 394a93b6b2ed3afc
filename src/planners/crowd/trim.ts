import type { EvolutionRound } from "./round.ts";
import type { Steps } from "./slices.ts";
import { isSameRoute } from "./waypoint.ts";

/** The maximum number of bends that one round tries to remove. */
const MAX_ATTEMPTS = 12;

/** Removes each new bend of `round.best` that the score does not need. Every detour and lane adds some. */
export function* trimBends(round: EvolutionRound): Steps {
  const initialCells = new Set(round.initialRoute.getWindow().map(({ cell }) => cell));
  for (
    let bendIndex = 1, attempt = 0;
    attempt < MAX_ATTEMPTS && !isSameRoute(round.best, round.initialRoute);
    attempt++
  ) {
    const { best } = round;
    yield* best.refreshCost();
    const bends = best.getWindow();
    const isNearChange = (index: number): boolean =>
      [-1, 0, 1].some((offset) => !initialCells.has(bends[index + offset].cell));
    const canRemove = (index: number): boolean =>
      bends[index + 1].isLegalFrom(bends[index - 1].x, bends[index - 1].y);
    while (bendIndex < bends.length - 1 && !(isNearChange(bendIndex) && canRemove(bendIndex))) bendIndex++;
    if (bendIndex >= bends.length - 1) return;
    yield* round.evaluate(bends[bendIndex + 1].prepend(bends.slice(0, bendIndex).map(({ cell }) => cell)));
    if (round.best === best) bendIndex++;
    yield;
  }
}
