import { findSquadStrain } from "../../../analysis/summaries/shown-plan.ts";
import { CREEP_TYPES, type CreepType, CREEP_TYPES_BY_LANE_KIND } from "../../../sim/content/creeps.ts";
import type { Creep, World } from "../../../sim/world/world.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import { HEX } from "../../art/palette.ts";
import { NO_STRAIN_COLOUR, STRAIN_ART } from "../../art/strain-art.ts";

/** The sideways spacing between routes of different styles, so that all are visible on a shared leg. */
const OFFSET_CELLS = 0.07;

/** There is one instance of each style, so styles can be compared by identity and used as keys. */
export interface RouteStyle {
  readonly colour: number;
  readonly offsetCells: number;
  /** The strain's index into `STRAIN_ART`, if this is a strain's style. */
  readonly look?: number;
}

const TYPE_STYLES = Object.fromEntries(
  CREEP_TYPES.map((type) => {
    const laneTypes = Object.values(CREEP_TYPES_BY_LANE_KIND).find((types) => types.includes(type))!;
    const offsetCells = (laneTypes.indexOf(type) - (laneTypes.length - 1) / 2) * OFFSET_CELLS;
    return [type, { colour: HEX[CREEP_ART[type].colour], offsetCells }];
  }),
) as Record<CreepType, RouteStyle>;

const NO_STRAIN_STYLE: RouteStyle = { colour: HEX[NO_STRAIN_COLOUR], offsetCells: 0 };

/**
 * Offsets alternate between the two sides of the true route, so the first looks, which are used most, are nearest to
 * it.
 */
const STRAIN_STYLES = STRAIN_ART.map(({ colour }, look): RouteStyle => ({
  colour: HEX[colour],
  offsetCells: (look % 2 ? 1 : -1) * (1 + (look >> 1)) * OFFSET_CELLS,
  look,
}));

/** A creep in a squad has its strain's style, and any other creep has its type's. */
export function getRouteStyle(world: World, { type, squad }: Pick<Creep, "type" | "squad">): RouteStyle {
  if (squad === undefined) return TYPE_STYLES[type];
  const strain = findSquadStrain(world, world.assault!.squads[squad]);
  return strain ? STRAIN_STYLES[strain.look] : NO_STRAIN_STYLE;
}
