// Short descriptions of traits and strain deaths.
import { RANKS, type Trait, TRAITS } from "../../sim/content/traits.ts";
import type { StrainDeath } from "../../sim/waves/state.ts";

const NUMERALS = ["I", "II", "III"];
const LIST_FORMAT = new Intl.ListFormat("en-GB");

export const DEATH_TEXT: Readonly<Record<StrainDeath["cause"], string>> = {
  failed: "it failed its hosts, or found none",
  displaced: "a newer strain took its place",
  outbred: "its armour no longer paid",
  cured: "you cured half of its hosts",
  queen: "you killed its queen",
};

export const formatPercent = (share: number): string => `${Math.round(100 * share)}%`;
/** Such as "gun, cannon and beam". */
export const formatList = (items: readonly string[]): string => LIST_FORMAT.format(items);
export const formatRank = ({ rank }: Trait): string => NUMERALS[rank - 1];

/** Such as "Plated II". */
export function formatTraitName(trait: Trait): string {
  return `${TRAITS[trait.harm].name}\u00a0${formatRank(trait)}`;
}

/** Such as "50% of pierce". */
export function describeTraitResistance({ harm, rank }: Trait): string {
  return `${formatPercent(RANKS[rank - 1].stops)} of ${harm}`;
}

/** Such as "16% slower". */
export function describeTraitCost({ harm, rank }: Trait): string {
  return `${formatPercent(RANKS[rank - 1].costs)} ${TRAITS[harm].paidIn === "speed" ? "slower" : "less life"}`;
}
