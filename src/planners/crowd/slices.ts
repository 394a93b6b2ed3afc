// A route through a large maze has over 100,000 bends, so no step may traverse a whole route. An operation either
// runs in slices or reads only the route's first `WINDOW_BENDS` bends.
import type { Budget } from "./budget.ts";

/** An operation that yields between steps. A step does a bounded amount of work, and scores at most two routes. */
export type Steps<Result = void> = Generator<void, Result>;

/** Evolution changes, and route sharing searches, only this many bends from the start of a route. */
export const WINDOW_BENDS = 1024;
/** About 0.1 ms. */
const SLICE_WORK = 4000;

/** Calls `iterate` until it returns false, and yields whenever it has added `SLICE_WORK` to `budget.work`. */
export function* repeatInSlices(budget: Budget, iterate: () => boolean): Steps {
  for (let sliceEnd = budget.work + SLICE_WORK; iterate();) {
    if (budget.work < sliceEnd) continue;
    yield;
    sliceEnd = budget.work + SLICE_WORK;
  }
}

/** Runs all of `steps` at once. */
export function runToCompletion<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
