import type { VNode } from "preact";
import { PALETTE } from "../../../render/art/palette.ts";
import { MARK_VIEW_BOX, NO_STRAIN_COLOUR, STRAIN_ART } from "../../../render/art/strain-art.ts";
import type { LivingStrain } from "../../../sim/waves/state.ts";

export const getStrainName = (look: number): string => STRAIN_ART[look].name;

/** A style that sets `--strain` to the colour of a strain, or of a squad that has none. */
export function getStrainStyle(strain: LivingStrain | undefined): { "--strain": string } {
  return { "--strain": PALETTE[strain ? STRAIN_ART[strain.look].colour : NO_STRAIN_COLOUR] };
}

/** The SVG is keyed by `strain.look`, so its animation restarts when the squad's strain changes. */
export function StrainMark({ strain }: { strain: LivingStrain | undefined }): VNode {
  return (
    <span class="strain-mark" style={getStrainStyle(strain)}>
      {strain && (
        <svg key={strain.look} viewBox={MARK_VIEW_BOX} aria-hidden="true">
          <path d={STRAIN_ART[strain.look].mark} />
        </svg>
      )}
    </span>
  );
}
