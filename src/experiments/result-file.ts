// One run of a lab experiment, as the browser stores it. It holds the jobs' raw outputs, and no statistic derived from them.
import * as z from "zod";
import { type BotName, BOTS } from "../bots/bots.ts";
import { assertFormat, boundedList, validate, createVersionSchema } from "../formats/reading.ts";
import { paperGenesSchema } from "../formats/sea/genome-file.ts";
import { WAVE_PLANNER_CHOICES } from "../sim/world/level.ts";
import type { runLandscape } from "./heights/experiment.ts";
import type { TrainingRun } from "./sea/trainer.ts";
import { LAYOUT_NAMES } from "./viral/layouts.ts";
import { RATES, type Trial, VARIANT_NAMES } from "./viral/trials.ts";
import { WAVE_LEVELS } from "./waves/cases.ts";
import { WAVE_VARIANTS, type WaveTrial, type WaveVariant } from "./waves/trials.ts";

export const RESULT_FORMAT = "siegestrain-result";

const MAX_DATE_MS = 8.64e15;
const countSchema = z.int().min(1);
const scoreSchema = z.strictObject({
  expansions: z.number(),
  cost: z.number(),
  closeness: z.number(),
  failures: z.number(),
});
const routeSchema = z.array(z.tuple([z.number(), z.number()]));

const viralTrialSchema: z.ZodType<Trial> = z.strictObject({
  kind: z.enum(["static", "reset", "restart"]),
  layout: z.enum(LAYOUT_NAMES),
  variant: z.enum(VARIANT_NAMES),
  rates: z.enum(RATES),
  run: countSchema,
  fitness: z.number(),
  optimum: z.number(),
  generation: z.number(),
  evaluations: z.number(),
  ms: z.number(),
});

const trainingRunSchema: z.ZodType<TrainingRun> = z.strictObject({
  genes: paperGenesSchema,
  score: scoreSchema,
  curve: z.array(z.strictObject({ fittest: scoreSchema, mean: scoreSchema })).min(1),
});

const landscapeSchema: z.ZodType<ReturnType<typeof runLandscape>> = z.strictObject({
  generations: z.number(),
  singleGenerations: z.number(),
  divided: z.number(),
  single: z.number(),
  single24: z.number(),
  mended: z.number(),
  routes: z.strictObject({ divided: routeSchema, single: routeSchema, mended: routeSchema }),
});

const waveTrialSchema: z.ZodType<WaveTrial> = z.strictObject({
  level: z.enum(WAVE_LEVELS),
  bot: z.enum(Object.keys(BOTS) as BotName[]),
  opponent: z.enum(WAVE_PLANNER_CHOICES),
  run: z.int().min(0),
  wave: z.int().min(0),
  variant: z.enum(Object.keys(WAVE_VARIANTS) as WaveVariant[]),
  lives: z.number(),
  score: z.number(),
  expectedLives: z.number(),
  expectedScore: z.number(),
  rollouts: z.number(),
  searchMs: z.number(),
  playMs: z.number(),
});

const headerSchema = z.strictObject({
  format: z.literal(RESULT_FORMAT),
  version: createVersionSchema(1),
  startedAtMs: z.int().min(0).max(MAX_DATE_MS),
  /** False if the run was cancelled or interrupted. */
  isFinished: z.boolean(),
});

/** `runs` counts the runs in `outputs`. It is fractional if the last run is incomplete. */
const settingsSchema = z.strictObject({ runs: z.number().positive(), seed: z.int().min(0) });

const createListSchema = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  boundedList(item).refine((items) => items.length > 0, "expected at least one item");

const resultSchema = z.discriminatedUnion("experiment", [
  headerSchema.extend({
    experiment: z.literal("viral"),
    settings: settingsSchema.extend({ generations: countSchema }),
    outputs: createListSchema(viralTrialSchema),
  }),
  headerSchema.extend({
    experiment: z.literal("gamma"),
    settings: settingsSchema.extend({
      population: countSchema,
      generations: countSchema,
      preset: z.enum(["paper", "paper-literal"]).optional(),
    }),
    outputs: createListSchema(trainingRunSchema),
  }),
  headerSchema.extend({
    experiment: z.literal("heights"),
    settings: settingsSchema.extend({ population: countSchema }),
    outputs: createListSchema(landscapeSchema),
  }),
  headerSchema.extend({
    experiment: z.literal("waves"),
    settings: settingsSchema,
    outputs: createListSchema(waveTrialSchema),
  }),
]);

export type ResultFile = z.output<typeof resultSchema>;
export type ExperimentName = ResultFile["experiment"];
export type ExperimentResult<Name extends ExperimentName> = Extract<ResultFile, { experiment: Name }>;

export function parseResult(data: unknown): ResultFile {
  assertFormat(data, RESULT_FORMAT, "a result of the lab");
  // The header comes first, so that an experiment from a newer version is reported as a newer version.
  validate(headerSchema.loose(), data);
  return validate(resultSchema, data);
}
