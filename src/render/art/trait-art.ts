// Each trait's appearance. Its rules are the row of the same harm in sim/content/traits.ts.
import type { Harm } from "../../sim/content/creeps.ts";
import type { Colour } from "./palette.ts";

export interface TraitArt {
  /** The colour of the tower whose harm the armour stops: gun, cannon, venom, beam or frost. */
  readonly colour: Colour;
  /** An icon of that harm, as SVG path data to fill, within `EMBLEM_VIEW_BOX`. */
  readonly emblem: string;
}

export const EMBLEM_VIEW_BOX = "-10 -10 20 20";

/** A bullet, a bomb, a drop, a ray that glances off a mirror, and a snowflake. */
export const TRAIT_ART: Readonly<Record<Harm, TraitArt>> = {
  pierce: { colour: "gold", emblem: "M0-10Q4.6-6 4.6 0V4.5H-4.6V0Q-4.6-6 0-10ZM-5.6 6H5.6V9.5H-5.6Z" },
  blast: {
    colour: "coral",
    emblem:
      "M-1.5-5A7.2 7.2 0 0 1-1.5 9.4 7.2 7.2 0 0 1-1.5-5ZM.6-3.6 4.6-7.6 4-10 10-10 10-4 7.6-4.6 3.6-.6Z",
  },
  poison: { colour: "acid", emblem: "M0-10Q7-1 7 2.8A7 7 0 0 1-7 2.8Q-7-1 0-10Z" },
  beam: { colour: "mint", emblem: "M-10-6.5-6.8-9 0-1 6.8-9 10-6.5 0 5ZM-9 5.5H9V9.5H-9Z" },
  chill: {
    colour: "ice",
    emblem: "M-1.7-10H1.7V10H-1.7ZM7.8-6.5 9.5-3.5-7.8 6.5-9.5 3.5ZM-9.5-3.5-7.8-6.5 9.5 3.5 7.8 6.5Z",
  },
};
