import type { VNode } from "preact";
import { formatRank } from "../../../analysis/summaries/trait-text.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { EMBLEM_VIEW_BOX, TRAIT_ART } from "../../../render/art/trait-art.ts";
import type { Harm } from "../../../sim/content/creeps.ts";
import type { Trait } from "../../../sim/content/traits.ts";

/** A style that sets `--harm` to the colour of a harm. */
export function getHarmStyle(harm: Harm): { "--harm": string } {
  return { "--harm": PALETTE[TRAIT_ART[harm].colour] };
}

export function HarmMark({ harm }: { harm: Harm }): VNode {
  return (
    <svg class="harm-mark" style={getHarmStyle(harm)} viewBox={EMBLEM_VIEW_BOX} aria-hidden="true">
      <path d={TRAIT_ART[harm].emblem} />
    </svg>
  );
}

/** Each harm's mark and name. */
export function HarmChips({ harms }: { harms: readonly Harm[] }): VNode {
  return (
    <>
      {harms.map((harm) => (
        <span class="harm-chip" style={getHarmStyle(harm)}>
          <HarmMark harm={harm} /> {harm}{" "}
        </span>
      ))}
    </>
  );
}

/** The mark of the harm that a trait stops, on a shield, and then the trait's rank if it is asked for. */
export function TraitMark({ trait, hasRank = false }: { trait: Trait; hasRank?: boolean }): VNode {
  return (
    <span class="trait-mark" style={getHarmStyle(trait.harm)} aria-hidden="true">
      <span>
        <HarmMark harm={trait.harm} />
      </span>
      {hasRank && formatRank(trait)}
    </span>
  );
}
