// The infectability rule of Galam, Remedio and Dias, section IV-C. The planners and the rules both apply it.

/** In percent. */
export const INITIAL_INFECTABILITY = 30;
export const INFECTABILITY_STEP = 5;

/** Returns `infectability` plus `INFECTABILITY_STEP` (at most 100) if `hasImprovedHost`, and otherwise minus it. */
export function adjustInfectability(infectability: number, hasImprovedHost: boolean): number {
  return Math.min(100, infectability + (hasImprovedHost ? 1 : -1) * INFECTABILITY_STEP);
}
