// Trait information for the player: the next wave's possible traits, why they were bred, and which towers counter them.
import type { Harm } from "../../sim/content/creeps.ts";
import { TOP_LEVEL, type TowerForm, TOWERS } from "../../sim/content/towers.ts";
import type { Trait } from "../../sim/content/traits.ts";
import { type Level, getOfferedTowers } from "../../sim/world/level.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { CURED_SHARE } from "../../sim/waves/cures.ts";
import type { StrainDeath } from "../../sim/waves/state.ts";
import { getLivingTraits, getPendingTraits } from "../../sim/waves/traits.ts";
import type { World } from "../../sim/world/world.ts";
import { computeHarmShares, getTowerHarms } from "./harm-shares.ts";
import type { Match } from "../../match/loop/match.ts";

export interface UpcomingTrait {
  readonly trait: Trait;
  /** The trait's rank in the previous wave, or 0. */
  readonly previousRank: number;
  /** The share of `trait.harm` in the defence at the start of the previous wave, when the trait was bred. */
  readonly bredShare: number;
}

export interface TraitOutlook {
  /** The next wave to set out, counted from 1. */
  readonly wave: number;
  /** While this is set, `traits` is empty. */
  readonly isBreeding: boolean;
  /** The highest rank first. */
  readonly traits: readonly UpcomingTrait[];
}

/** A trait carried by squads of the running assault. */
export interface ActiveTrait {
  readonly trait: Trait;
  readonly hostCount: number;
  /** How many more hosts must be cured to end the strain. */
  readonly curesLeft: number;
  readonly death: StrainDeath | undefined;
}

/** The traits that a wave would choose from if it were called now. */
export function getNextWaveTraits(world: World): Trait[] {
  return getPendingTraits(world)?.map(({ trait }) => trait) ?? getLivingTraits(world);
}

/** Null if no remaining wave can have a trait. */
export function buildTraitOutlook({ sim: { level, world }, waveStarts }: Match): TraitOutlook | null {
  const isMustering = world.assault?.isMustering === true;
  const wave = world.wave + Number(!isMustering);
  const hasTraits = level.traitPurse && getWavePlannerName(level, world);
  if (!hasTraits || wave > level.waves.length || world.outcome !== "unfinished") return null;
  // A wave called before breeding finishes uses the living traits, so those are shown once it can be called.
  if (world.assault?.isBreedingDue && !isMustering && world.arrivals.length > 0)
    return { wave, isBreeding: true, traits: [] };

  const previousWaveStart = waveStarts.find((start) => start.world.wave === wave - 2)?.world;
  const shares = computeHarmShares(level, previousWaveStart?.towers ?? []);
  const traits = getNextWaveTraits(world).map((trait) => ({
    trait,
    previousRank:
      (previousWaveStart &&
        getNextWaveTraits(previousWaveStart).find(({ harm }) => harm === trait.harm)?.rank) ??
      0,
    bredShare: shares[trait.harm],
  }));
  return { wave, isBreeding: false, traits: traits.sort((a, b) => b.trait.rank - a.trait.rank) };
}

/** One for each strain with a trait that has hosts in the running assault or, between waves, in the last. */
export function getActiveTraits({ assault }: World): ActiveTrait[] {
  const armouredSquads = assault?.squads.filter(({ trait }) => trait) ?? [];
  return [...new Set(armouredSquads.map(({ strain }) => strain))].map((id) => {
    const squads = armouredSquads.filter(({ strain }) => strain === id);
    const hostCount = squads.reduce((sum, { count }) => sum + count, 0);
    const totalCured = squads.reduce((sum, { curedCount = 0 }) => sum + curedCount, 0);
    return {
      trait: squads.at(-1)!.trait!,
      hostCount,
      curesLeft: Math.max(0, Math.ceil(CURED_SHARE * hostCount) - totalCured),
      death: assault!.deaths?.find(({ strain }) => strain.id === id),
    };
  });
}

/**
 * The level's towers that cure, or that have a damage type which `traits` do not resist. A resisted tower is listed in
 * its alternative top form, if that form qualifies.
 */
export function findCounterTowers(level: Level, traits: readonly Trait[]): TowerForm[] {
  const isUnresisted = (harm: Harm): boolean =>
    harm !== "chill" && !traits.some((trait) => trait.harm === harm);
  return getOfferedTowers(level).flatMap((type) => {
    const { cures, topForms } = TOWERS[type];
    const forms: TowerForm[] = [{ type, level: 1 }];
    if (topForms) forms.push({ type, level: TOP_LEVEL, isAlternative: true });
    return forms.find((form) => cures || getTowerHarms(form).some(isUnresisted)) ?? [];
  });
}
