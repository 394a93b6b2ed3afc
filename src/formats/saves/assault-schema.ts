// The wave planner's part of a stored world.
import * as z from "zod";
import { HARMS } from "../../sim/content/creeps.ts";
import { TOP_RANK } from "../../sim/content/traits.ts";
import type { Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { REPLANS } from "../../sim/waves/assault.ts";
import {
  areOrdersWithinLane,
  FORMATIONS,
  MAX_DELAY_TICKS,
  MAX_HALT_TICKS,
  MAX_WAIT_TICKS,
  TIMING_GENE_COUNT,
  STEP_TICKS,
} from "../../sim/waves/orders.ts";
import { MAX_SQUADS_IN_GROUP } from "../../sim/waves/squads.ts";
import { type Assault, DEATH_CAUSES, type LivingStrain, MAX_STRAINS } from "../../sim/waves/state.ts";
import { fitsLane } from "../../sim/waves/waves.ts";
import type { World } from "../../sim/world/world.ts";
import { creepTypeSchema } from "../level/schema.ts";
import { FormatError, boundedList } from "../reading.ts";

const nonNegativeInteger = z.int().min(0);
const genes = z.array(nonNegativeInteger.lt(LIMITS.waypointsPerLine)).max(LIMITS.linesPerLane);
/** Past the last creep of the longest group that a level can have. */
const MAX_DUE_TICKS = 1e7;
/** In one assault, if every wave of the largest level is called early. */
export const MAX_SQUADS = LIMITS.waves * LIMITS.groupsPerWave * MAX_SQUADS_IN_GROUP;

export const traitSchema = z.strictObject({
  harm: z.enum(HARMS),
  rank: nonNegativeInteger.min(1).max(TOP_RANK),
});

export const ordersSchema = z.strictObject({
  route: genes,
  delayTicks: nonNegativeInteger.max(MAX_DELAY_TICKS).multipleOf(STEP_TICKS),
  formation: nonNegativeInteger.lt(FORMATIONS.length),
  haltLine: nonNegativeInteger.lt(LIMITS.linesPerLane),
  haltTicks: nonNegativeInteger.max(MAX_HALT_TICKS).multipleOf(STEP_TICKS),
});

const squad = z.strictObject({
  type: creepTypeSchema,
  lane: nonNegativeInteger,
  count: nonNegativeInteger.min(1).max(LIMITS.creepsPerWave),
  life: z.number().positive().max(1e9),
  dueTick: nonNegativeInteger.max(MAX_DUE_TICKS),
  spacingTicks: z.number().min(0).max(3600),
  orders: ordersSchema,
  haltEndTick: nonNegativeInteger,
  waitLeftTicks: nonNegativeInteger.max(MAX_WAIT_TICKS),
  strain: nonNegativeInteger,
  trait: traitSchema.optional(),
  curedCount: nonNegativeInteger.optional(),
  isCured: z.boolean().optional(),
  livesTaken: nonNegativeInteger,
  score: z.number(),
  baselineScore: z.number(),
});

export const strainGenesSchema = z.strictObject({
  lane: nonNegativeInteger,
  line: nonNegativeInteger.max(LIMITS.linesPerLane),
  route: genes,
  // The largest gene is a departure time. The wave planner throws on a gene that overflows its arrays.
  timing: z.array(nonNegativeInteger.max(MAX_DUE_TICKS).nullable()).length(TIMING_GENE_COUNT),
});

export const bredTraitSchema = strainGenesSchema.extend({ trait: traitSchema, parent: nonNegativeInteger });

const strain = strainGenesSchema.extend({
  id: nonNegativeInteger,
  look: nonNegativeInteger.lt(MAX_STRAINS),
  bornWave: nonNegativeInteger,
  infectability: nonNegativeInteger.max(100),
  trait: traitSchema.optional(),
});

export const assaultSchema: z.ZodType<Assault> = z.strictObject({
  isMustering: z.boolean(),
  startTick: nonNegativeInteger,
  replansDue: nonNegativeInteger.max(REPLANS),
  squads: boundedList(squad, MAX_SQUADS),
  isBreedingDue: z.boolean().optional(),
  bred: z.array(bredTraitSchema).max(HARMS.length).optional(),
  deaths: boundedList(
    z.strictObject({ strain, cause: z.enum(DEATH_CAUSES), wave: nonNegativeInteger }),
  ).optional(),
});

export const strainsSchema: z.ZodType<readonly LivingStrain[]> = z
  .array(strain.extend({ infectability: nonNegativeInteger.min(1).max(100) }))
  .max(MAX_STRAINS);

/** Throws unless the squads fit the level, and every creep and arrival fits its squad. */
export function validateAssault(world: World, level: Level, path: readonly (string | number)[]): void {
  const throwError = (cause: string, ...field: (string | number)[]): never => {
    throw new FormatError(cause, [...path, ...field]);
  };
  const squads = world.assault?.squads ?? [];
  const lastWaitTick = world.tick + MAX_WAIT_TICKS + 1;
  for (const [squadIndex, { type, lane, orders, haltEndTick }] of squads.entries()) {
    if (!fitsLane(level, type, lane))
      throwError("the level has no such lane for its type", "assault", "squads", squadIndex, "lane");
    if (!areOrdersWithinLane(orders, level.lanes[lane]))
      throwError("do not fit the lines of its lane", "assault", "squads", squadIndex, "orders");
    if (haltEndTick > lastWaitTick)
      throwError("is further off than a squad may wait", "assault", "squads", squadIndex, "haltEndTick");
  }
  for (const list of ["arrivals", "creeps"] as const) {
    const mismatchIndex = world[list].findIndex(
      ({ squad: index, type, lane }) =>
        index !== undefined && (squads[index]?.type !== type || squads[index].lane !== lane),
    );
    if (mismatchIndex >= 0) throwError("names no squad of its type and lane", list, mismatchIndex, "squad");
  }
  const squadlessIndex = world.creeps.findIndex(({ trait, squad: index }) => trait && index === undefined);
  if (squadlessIndex >= 0)
    throwError("only a creep in a squad has a trait", "creeps", squadlessIndex, "trait");
  if (world.assault?.isBreedingDue && !(world.waveRunning && world.wave < level.waves.length))
    throwError("there is no next wave to breed for", "assault", "isBreedingDue");
  const overlongWaitIndex = world.creeps.findIndex(({ waitEndTick = 0 }) => waitEndTick > lastWaitTick);
  if (overlongWaitIndex >= 0)
    throwError("is further off than a squad may wait", "creeps", overlongWaitIndex, "waitEndTick");
}
