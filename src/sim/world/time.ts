export const TICKS_PER_SECOND = 60;
export const SECONDS_PER_TICK = 1 / TICKS_PER_SECOND;

/**
 * The quota is the planning work that one tick grants, and the budget is the time that the work is meant to fit in.
 * Levels and headless runs pin the quota at this value, so that everyone meets the same enemy on any machine.
 */
export const PINNED_QUOTA = 80_000;
export const PINNED_BUDGET_MS = 2;
export const MAX_QUOTA = 10_000_000;
export const MIN_BUDGET_MS = 0.1;
export const MAX_BUDGET_MS = 6;
