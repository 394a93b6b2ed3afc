import * as z from "zod";
import { CREEP_TYPES } from "../../sim/content/creeps.ts";
import { TOP_LEVEL, TOWER_TYPES } from "../../sim/content/towers.ts";
import { MAX_PURSE } from "../../sim/content/traits.ts";
import { LANE_KINDS } from "../../sim/navigation/lane-kind.ts";
import { LANDS, MAX_RUSH_MARKUP, MAX_SEARCH_EFFORT, WAVE_PLANNER_CHOICES } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { createVersionSchema } from "../reading.ts";
import { genomeSchema } from "../sea/genome-file.ts";
import { backdropSchema } from "./backdrop.ts";

export const cellSchema = z.tuple([z.int(), z.int()], "expected [column, row]");
export const towerTypeSchema = z.enum(TOWER_TYPES);
export const towerLevelSchema = z.int().min(1).max(TOP_LEVEL);
export const creepTypeSchema = z.enum(CREEP_TYPES);

/**
 * Truncates a list after its first invalid item, since an invalid grid would otherwise produce an issue for each cell.
 * Unlike `boundedList`, it can be converted to JSON Schema.
 */
function stopAtFirstError<List extends z.ZodArray<z.ZodType>>(list: List): z.ZodType<z.output<List>> {
  return z.preprocess((data) => {
    const invalidIndex = Array.isArray(data)
      ? data.findIndex((item) => !list.element.safeParse(item).success)
      : -1;
    return invalidIndex < 0 ? data : (data as unknown[]).slice(0, invalidIndex + 1);
  }, list);
}

const point = z
  .tuple([z.number(), z.number()], "expected [x, y]")
  .describe("[x, y], in cells from the top left");
const side = z.int().min(1).max(LIMITS.sideCells);
const gold = z.int().min(0).max(1e9);
const lives = z.int().min(1).max(1e6);
const laneId = z.string().min(1).max(LIMITS.nameCharacters);

const lane = z.strictObject({
  id: laneId.optional().describe("The name that waves use: lane-1, lane-2 and so on by default"),
  kind: z.enum(LANE_KINDS).default("land"),
  start: point,
  goal: point,
  lines: stopAtFirstError(
    z.array(z.array(point).min(1).max(LIMITS.waypointsPerLine)).max(LIMITS.linesPerLane),
  )
    .optional()
    .describe("For a land lane. A route takes one waypoint of each line, in order"),
});

const group = z.strictObject({
  creep: creepTypeSchema,
  count: z.int().min(1).max(LIMITS.creepsPerWave).default(1),
  lane: laneId.optional().describe("A lane's id: by default the first that suits the creep"),
  delaySeconds: z.number().min(0).max(600).default(0).describe("From the wave's start to the first creep"),
  spacingSeconds: z.number().min(0).max(60).default(1).describe("From one creep to the next"),
  toughness: z.number().min(0.01).max(10_000).default(1).describe("Multiplies the creep's life"),
});

const wave = z.strictObject({
  groups: z.array(group).min(1).max(LIMITS.groupsPerWave),
  reward: gold.default(0).describe("Gold paid at the wave's end"),
});

/** The shape of a level file. Constraints between fields are validated in checks.ts. */
export const levelSchema = z.strictObject({
  version: createVersionSchema(1),
  name: z.string().min(1).max(LIMITS.nameCharacters),
  description: z.string().max(LIMITS.descriptionCharacters).default(""),
  width: side,
  height: side,
  terrain: z
    .array(z.string())
    .max(LIMITS.sideCells)
    .optional()
    .describe("One string a row: . grass, = paving, + bridge, # rock, ^ forest, ~ water, : fog"),
  water: z
    .array(z.string())
    .min(1)
    .max(LIMITS.waterSide)
    .optional()
    .describe("Finer water: rows of ~ and ., a whole number of marks to a cell"),
  heights: stopAtFirstError(
    z
      .array(z.array(z.number().min(0).max(1)).min(2).max(LIMITS.heightsSide))
      .min(2)
      .max(LIMITS.heightsSide),
  )
    .optional()
    .describe("Rows of any size, stretched from corner to corner"),
  genome: genomeSchema.optional().describe("A genome file, inline, for the level's ships"),
  lanes: z.array(lane).min(1).max(LIMITS.lanes),
  towers: z
    .array(
      z.strictObject({
        type: towerTypeSchema,
        cell: cellSchema,
        level: towerLevelSchema.default(1),
        isAlternative: z.boolean().optional().describe("It has the second of its two top forms"),
      }),
    )
    .max(LIMITS.towers)
    .default([]),
  tools: z
    .array(towerTypeSchema)
    .min(1)
    .max(TOWER_TYPES.length)
    .optional()
    .describe("The towers that the player may build: all by default"),
  gold: gold.default(200),
  lives: lives.default(20),
  waves: z.array(wave).max(LIMITS.waves).default([]).describe("A level without waves is a sandbox"),
  tuned: z
    .strictObject({ digest: z.string().max(16), gold, lives })
    .optional()
    .describe(
      "Written when the bots tune the waves, so that an import can tell whether they were edited since",
    ),
  wavePlanner: z
    .enum(WAVE_PLANNER_CHOICES)
    .optional()
    .describe("What plans each wave as a whole: off by default"),
  searchEffort: z
    .number()
    .min(0)
    .max(MAX_SEARCH_EFFORT)
    .optional()
    .describe("Multiplies the work of the wave planner's searches: 1 by default"),
  traitPurse: z
    .int()
    .min(0)
    .max(MAX_PURSE)
    .optional()
    .describe("The most that the ranks of the strains' traits add up to: 0 by default"),
  rushMarkup: z
    .number()
    .min(0)
    .max(MAX_RUSH_MARKUP)
    .optional()
    .describe("The share of the list price that each purchase during a wave adds to the next: 0 by default"),
  land: z.enum(LANDS).optional().describe("How the ground is drawn: plain grass and cobbles by default"),
  backdrop: backdropSchema
    .optional()
    .describe("A picture that is drawn in place of the ground. It changes no rule"),
  crowd: z.int().min(0).max(LIMITS.crowd).optional().describe("How many creeps a sandbox keeps on the field"),
});

/** A level that is a file of its own may tell text editors where its JSON Schema is. */
export const levelFileSchema = levelSchema
  .extend({ $schema: z.string().optional() })
  .meta({ title: "Siegestrain level" });
