import * as z from "zod";
import { HEIGHT_PLANNERS } from "../../planners/core/planner-names.ts";
import { LANE_PLANNERS } from "../../planners/core/planner-names.ts";
import { SEA_PLANNERS } from "../../planners/core/planner-names.ts";
import { isTuningValidFor } from "../../sim/world/tuning.ts";
import { getBlockedCells, TARGETINGS, TOWERS } from "../../sim/content/towers.ts";
import { createNavigator } from "../../sim/navigation/lanes.ts";
import { type Level, WAVE_PLANNER_CHOICES } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { REFUSALS } from "../../sim/building/refusals.ts";
import { isOnPatrol } from "../../sim/navigation/sea/patrol.ts";
import { getSea } from "../../sim/navigation/sea/sea.ts";
import { MAX_QUOTA } from "../../sim/world/time.ts";
import { fitsLane } from "../../sim/waves/waves.ts";
import type { LaneNavigator } from "../../sim/navigation/lane-navigator.ts";
import { findTowerAt, type World } from "../../sim/world/world.ts";
import { assertLanesOpen, validateTowerCells, validateTowerForms } from "../level/checks.ts";
import { cellSchema, creepTypeSchema, towerLevelSchema, towerTypeSchema } from "../level/schema.ts";
import { formatCount } from "../plural.ts";
import { FormatError, boundedList, createVersionSchema } from "../reading.ts";
import { assaultSchema, validateAssault, strainsSchema, traitSchema } from "./assault-schema.ts";

const nonNegativeInteger = z.int().min(0);
const nonNegativeNumber = z.number().min(0);
const fraction = z.number().min(0).max(1);

export const seedSchema = nonNegativeInteger;
export const tickSchema = nonNegativeInteger.max(LIMITS.ticks);
export const quotaSchema = nonNegativeInteger.max(MAX_QUOTA);
export const crowdSchema = nonNegativeInteger.max(LIMITS.crowd);
export const lifeSchema = z.number().positive().max(1e9);

export const routeSchema = boundedList(nonNegativeInteger).refine((route) => route.length > 0, "is empty");

export const tuningSchema = z
  .strictObject({
    waves: z.enum(WAVE_PLANNER_CHOICES),
    lanes: z.enum(LANE_PLANNERS),
    crossoverRate: fraction,
    mutationRate: fraction,
    sea: z.enum(SEA_PLANNERS),
    heights: z.enum(HEIGHT_PLANNERS),
    heedless: z.boolean(),
  })
  .partial();

const movementFields = {
  x: z.number(),
  y: z.number(),
  lastX: z.number(),
  lastY: z.number(),
  route: routeSchema,
};
const steering = z.strictObject({ headingX: z.number(), headingY: z.number(), pace: fraction });

const tower = z.strictObject({
  id: nonNegativeInteger,
  type: towerTypeSchema,
  cell: cellSchema,
  level: towerLevelSchema,
  isAlternative: z.boolean().optional(),
  invested: nonNegativeInteger,
  sold: z.boolean(),
  cooldownTicks: nonNegativeInteger,
  target: nonNegativeInteger,
  heat: fraction,
  targeting: z.enum(TARGETINGS).optional(),
  isKnown: z.boolean().optional(),
  boat: steering
    .extend({ ...movementFields, beat: z.tuple([nonNegativeInteger, nonNegativeInteger]) })
    .optional(),
});

const creep = z.strictObject({
  id: nonNegativeInteger,
  type: creepTypeSchema,
  lane: nonNegativeInteger,
  ...movementFields,
  ...steering.partial().shape,
  line: nonNegativeInteger,
  walked: nonNegativeNumber,
  fullLife: lifeSchema,
  life: lifeSchema,
  shield: nonNegativeNumber,
  calmSeconds: nonNegativeNumber,
  chill: fraction.lt(1),
  chillTicks: nonNegativeInteger,
  poisonDps: nonNegativeNumber,
  poisonTicks: nonNegativeInteger,
  beamDps: nonNegativeNumber,
  beamHeat: nonNegativeNumber,
  carrier: nonNegativeInteger.optional(),
  squad: nonNegativeInteger.optional(),
  waitEndTick: nonNegativeInteger.optional(),
  trait: traitSchema.optional(),
  isCured: z.boolean().optional(),
});

const shot = z.strictObject({
  type: towerTypeSchema,
  level: towerLevelSchema,
  isAlternative: z.boolean().optional(),
  from: z.tuple([z.number(), z.number()]),
  target: nonNegativeInteger,
  x: z.number(),
  y: z.number(),
  ticksLeft: nonNegativeInteger,
});

export const worldSchema: z.ZodType<World> = z.strictObject({
  version: createVersionSchema(1),
  seed: seedSchema,
  tick: tickSchema,
  quota: quotaSchema,
  tuning: tuningSchema.optional(),
  outcome: z.enum(["unfinished", "won", "lost"]),
  gold: nonNegativeInteger,
  lives: nonNegativeInteger,
  wave: nonNegativeInteger,
  waveRunning: z.boolean(),
  arrivals: boundedList(
    z.strictObject({
      tick: nonNegativeInteger,
      type: creepTypeSchema,
      lane: nonNegativeInteger,
      life: lifeSchema,
      squad: nonNegativeInteger.optional(),
    }),
  ),
  assault: assaultSchema.optional(),
  strains: strainsSchema.optional(),
  crowd: crowdSchema,
  crowdDue: fraction,
  nextId: nonNegativeInteger,
  purchases: boundedList(z.strictObject({ cell: cellSchema, cost: nonNegativeInteger })).optional(),
  rushCount: nonNegativeInteger.optional(),
  towers: boundedList(tower, LIMITS.towers),
  creeps: boundedList(creep),
  shots: boundedList(shot),
});

/** Throws unless `world` is consistent with `level`. */
export function validateWorld(world: World, level: Level, path: readonly (string | number)[]): void {
  const throwError = (cause: string, ...field: (string | number)[]): never => {
    throw new FormatError(cause, [...path, ...field]);
  };
  const finishedWaveCount = world.wave - Number(world.waveRunning);
  const remainingWaveCount = level.waves.length - finishedWaveCount;
  const canContinue = remainingWaveCount > 0 || (level.waves.length === 0 && world.wave === 0);
  if (finishedWaveCount < 0 || (world.outcome === "unfinished" && !canContinue)) {
    throwError(`does not fit a level of ${formatCount(level.waves.length, "wave")}`, "wave");
  }
  if (!isTuningValidFor(world.tuning ?? {}, level)) throwError(REFUSALS.tooManyRoutes, "tuning");
  validateTowerCells(level, world.towers, [...path, "towers"]);
  validateTowerForms(world.shots, [...path, "shots"]);
  const invalidPurchaseIndex = world.purchases?.findIndex(({ cell }) => !findTowerAt(world, cell)) ?? -1;
  if (invalidPurchaseIndex >= 0)
    throwError("no tower stands there", "purchases", invalidPurchaseIndex, "cell");
  assertLanesOpen(level, world.towers, path);
  for (const list of ["arrivals", "creeps"] as const) {
    const invalidLaneIndex = world[list].findIndex(({ type, lane }) => !fitsLane(level, type, lane));
    if (invalidLaneIndex >= 0)
      throwError("the level has no such lane for its type", list, invalidLaneIndex, "lane");
  }
  validateAssault(world, level, path);
  const navigators: LaneNavigator[] = [];
  const getNavigator = (lane: number): LaneNavigator =>
    (navigators[lane] ??= createNavigator(level, lane, getBlockedCells(world.towers)));
  const invalidRouteIndex = world.creeps.findIndex(
    (storedCreep) => !getNavigator(storedCreep.lane).isValidCreep(storedCreep),
  );
  if (invalidRouteIndex >= 0)
    throwError("does not follow its lane to the goal", "creeps", invalidRouteIndex, "route");
  const invalidBoatIndex = world.towers.findIndex(({ type, boat }) =>
    TOWERS[type].launchesBoat ? !boat || !isOnPatrol(getSea(level), boat) : boat,
  );
  if (invalidBoatIndex >= 0)
    throwError("a harbour, and no other tower, has a boat on its beat", "towers", invalidBoatIndex, "boat");
}
