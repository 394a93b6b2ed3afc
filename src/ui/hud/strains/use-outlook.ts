import { useMemo } from "preact/hooks";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { buildTraitOutlook, type TraitOutlook } from "../../../analysis/summaries/trait-outlook.ts";

/** The next wave's traits. The calling component is rendered again whenever they may have changed. */
export function useOutlook({ match, live }: PlayerSession): TraitOutlook | null {
  const { world } = match;
  const inputs = [
    () => world.wave,
    () => world.outcome,
    () => world.tuning,
    () => world.strains,
    () => world.arrivals.length === 0,
    () => world.assault?.isMustering,
    () => world.assault?.isBreedingDue,
  ].map((selector) => live.read<unknown>(selector));
  return useMemo(() => buildTraitOutlook(match), [match, ...inputs]);
}
