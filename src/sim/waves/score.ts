// The enemy's score for one creep's outcome, in lives. Rollouts and the real game use the same formulas.

/** Fractions of `livesTaken`: the bonus for leaking with full life, and the score for dying at the goal. */
const HEALTH_SHARE = 0.1;
const NEAR_MISS_SHARE = 0.7;

/** `livesTaken`, plus a small bonus in proportion to `lifeShare`. */
export function computeLeakScore(livesTaken: number, lifeShare: number): number {
  return livesTaken * (1 + HEALTH_SHARE * lifeShare);
}

/**
 * A partial score for `progress`, which gives the search a gradient even when no creep can leak. It rises steeply near
 * the goal, so a few creeps that get far outscore many that get halfway.
 */
export function computeDeathScore(livesTaken: number, cellsLeft: number, laneCells: number): number {
  const progress = Math.max(0, 1 - cellsLeft / laneCells);
  const squared = progress * progress;
  return livesTaken * NEAR_MISS_SHARE * squared * squared;
}
