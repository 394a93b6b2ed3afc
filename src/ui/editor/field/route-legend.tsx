import type { VNode } from "preact";
import type { DraftRoute } from "../../../editor/draft-analysis.ts";
import { CREEP_ART } from "../../../render/art/creep-art.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";

/** The legend that maps each route colour to its creep type. */
export function RouteLegend({ routes }: { routes: readonly DraftRoute[] }): VNode | null {
  if (routes.length === 0) return null;
  return (
    <p class="route-legend quiet">
      Routes:
      {[...new Set(routes.map(({ type }) => type))].map((type) => (
        <span style={{ "--tone": PALETTE[CREEP_ART[type].colour] }}>{CREEPS[type].name}</span>
      ))}
    </p>
  );
}
