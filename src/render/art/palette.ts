import palette from "../../../assets/palette.json" with { type: "json" };
import type { Phase } from "../../match/loop/meter.ts";

/** Every colour of the sprites, the field and the page. */
export const PALETTE = palette;
export type Colour = keyof typeof PALETTE;

export const PHASE_COLOURS: Record<Phase, Colour> = {
  lanes: "mint",
  sea: "sky",
  heights: "gold",
  waves: "acid",
  breeding: "rose",
  forecast: "lilac",
  rules: "coral",
  drawing: "iron",
};
/** Colours that are used in rotation, for the phases of a ship's search and for a climber's levels of subdivision. */
export const PHASE_SHADES: readonly Colour[] = ["gold", "rose", "ice"];
export const SUBDIVISION_COLOURS: readonly Colour[] = ["gold", "rose", "mint"];

/** `PALETTE` as 0xRRGGBB numbers, for Phaser. */
export const HEX = Object.fromEntries(
  Object.entries(PALETTE).map(([name, css]) => [name, Number.parseInt(css.slice(1), 16)]),
) as Record<Colour, number>;
