// Each strain's appearance. A living strain's `look` is an index into `STRAIN_ART`.
import type { Colour } from "./palette.ts";

export interface StrainArt {
  /** Describes the shape of `mark`, so that a strain named in text can be found on the field. */
  readonly name: string;
  readonly colour: Colour;
  /** SVG path data to fill, within `MARK_VIEW_BOX`. `new Path2D(mark)` draws the same shape on a canvas. */
  readonly mark: string;
}

/** A mark's maximum extent from the origin. */
export const MARK_RADIUS = 10;
export const MARK_VIEW_BOX = "-10 -10 20 20";

/** The colour of a squad that carries no strain. */
export const NO_STRAIN_COLOUR: Colour = "white";

/**
 * The first entries are used most, so they differ most. Each `mark` has a distinct shape, so colour is not needed to
 * tell them apart.
 */
export const STRAIN_ART: readonly StrainArt[] = [
  {
    name: "Star",
    colour: "gold",
    mark: "M0-10 3-3.3 10-2.6 4.8 2.3 6.2 9.3 0 5.7-6.2 9.3-4.8 2.3-10-2.6-3-3.3Z",
  },
  {
    name: "Ring",
    colour: "ice",
    mark: "M0-9A9 9 0 0 1 0 9 9 9 0 0 1 0-9ZM0-4.4A4.4 4.4 0 0 0 0 4.4 4.4 4.4 0 0 0 0-4.4Z",
  },
  { name: "Fang", colour: "rose", mark: "M-9-7.5H9L0 10Z" },
  { name: "Cross", colour: "acid", mark: "M-3.2-9.5H3.2V-3.2H9.5V3.2H3.2V9.5H-3.2V3.2H-9.5V-3.2H-3.2Z" },
  { name: "Moon", colour: "lilac", mark: "M3-9.2A9.4 9.4 0 1 0 9 4.5 7.6 7.6 0 0 1 3-9.2Z" },
  { name: "Bolt", colour: "coral", mark: "M-2.5-10H6.5L2.5-3.5H8.5L-4.5 10-2 2H-8Z" },
  { name: "Gem", colour: "mint", mark: "M0-10 8 0 0 10-8 0Z" },
  { name: "Crown", colour: "sky", mark: "M-9.5-7-4.4-1 0-9 4.4-1 9.5-7 7.5 7.5H-7.5Z" },
];
