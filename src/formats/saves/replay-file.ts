import * as z from "zod";
import type { Command } from "../../sim/commands.ts";
import { TARGETINGS } from "../../sim/content/towers.ts";
import { DECISION_PHASES, PHASE_BY_DECISION_TYPE } from "../../sim/decisions.ts";
import type { Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { RULES_VERSION } from "../../sim/world/world.ts";
import { completeLevel } from "../level/file.ts";
import { cellSchema, creepTypeSchema, levelSchema, towerTypeSchema } from "../level/schema.ts";
import {
  assertFormat,
  FormatError,
  getFileFormat,
  uncheckedList,
  validate,
  createVersionSchema,
  withFieldPath,
} from "../reading.ts";
import {
  type Checkpoint,
  fromStoredCheckpoints,
  storedCheckpointSchema,
  toStoredCheckpoints,
} from "./checkpoints.ts";
import { decisionSchema, type TimedDecision } from "./decision-schema.ts";
import { type Block, assertUnpackedSize, packList, unpackList } from "./packed-list.ts";
import {
  validateWorld,
  crowdSchema,
  lifeSchema,
  quotaSchema,
  seedSchema,
  tickSchema,
  tuningSchema,
} from "./world-schema.ts";

export const REPLAY_FORMAT = "siegestrain-replay";
export const MAX_REPLAY_MEGABYTES = 64;

/** A command, and the tick that it came just before. */
export type TimedCommand = Command & { readonly tick: number };

/** The start of a game that release 0.1.0 recorded, without its decisions. `migrateReplay` derives them. */
export interface UnmigratedPart {
  /** The part ends at tick `ticks`, after this many commands, in a world whose hash is `hash`. */
  readonly commandCount: number;
  readonly ticks: number;
  readonly hash: string;
}

export interface Replay {
  readonly format: typeof REPLAY_FORMAT;
  readonly version: 2;
  /** The `RULES_VERSION` that it was played under. */
  readonly rules: number;
  readonly level: Level;
  readonly seed: number;
  readonly commands: readonly TimedCommand[];
  /** A running game packs its older decisions to save memory. Read them through `expandBlocks`. */
  readonly decisions: readonly (TimedDecision | Block)[];
  readonly checkpoints: readonly Checkpoint[];
  /** The tick at which the recording ended, and the world's hash then. */
  readonly ticks: number;
  readonly hash: string;
  /** How many rollouts the planners finished while it was recorded, in parts that were later rewound too. */
  readonly rollouts: number;
  /** All of a version 1 replay, or the start of a version 1 game that has been continued. */
  readonly unmigrated?: UnmigratedPart;
}

const timed = z.strictObject({ tick: tickSchema });

export const commandSchema = z.discriminatedUnion("type", [
  timed.extend({ type: z.literal("build"), tower: towerTypeSchema, cell: cellSchema }),
  timed.extend({ type: z.literal("upgrade"), cell: cellSchema, isAlternative: z.boolean().optional() }),
  timed.extend({ type: z.literal("sell"), cell: cellSchema }),
  timed.extend({ type: z.literal("startWave") }),
  timed.extend({ type: z.literal("undo") }),
  timed.extend({ type: z.literal("setTargeting"), cell: cellSchema, targeting: z.enum(TARGETINGS) }),
  timed.extend({
    type: z.literal("setQuota"),
    quota: quotaSchema,
    budgetMs: z.number().positive().optional(),
  }),
  timed.extend({ type: z.literal("setTuning"), tuning: tuningSchema }),
  timed.extend({ type: z.literal("restartPlanners") }),
  timed.extend({ type: z.literal("setCrowd"), size: crowdSchema }),
  timed.extend({ type: z.literal("spawn"), creep: creepTypeSchema, lane: z.int().min(0), life: lifeSchema }),
]);

const version1Schema = z.strictObject({
  format: z.literal(REPLAY_FORMAT),
  version: createVersionSchema(1, 2),
  rules: z.int().min(0),
  level: levelSchema,
  seed: seedSchema,
  commands: uncheckedList,
  checkpoints: uncheckedList,
  ticks: tickSchema,
  hash: z.string(),
});

const version2Schema = version1Schema.extend({
  decisions: uncheckedList,
  rollouts: z.int().min(0),
  unmigrated: z
    .strictObject({ commandCount: z.int().min(0), ticks: tickSchema, hash: z.string() })
    .optional(),
});

/** A command from outside the program, as a replay stores it. Any `tick` is ignored. */
export function parseCommand(data: unknown): Command {
  const isObject = typeof data === "object" && data !== null;
  const parsed: Command & { tick?: number } = validate(commandSchema, isObject ? { ...data, tick: 0 } : data);
  delete parsed.tick;
  return parsed;
}

export function isReplay(data: unknown): boolean {
  return getFileFormat(data) === REPLAY_FORMAT;
}

/** Turns a replay file's JSON, of any version, into a replay, or throws a `FormatError`. */
export function parseReplay(data: unknown): Replay {
  assertFormat(data, REPLAY_FORMAT, "a replay");
  const isVersion1 = (data as { version?: unknown }).version === 1;
  const file = isVersion1
    ? { ...validate(version1Schema, data), decisions: [], rollouts: 0 }
    : validate(version2Schema, data);
  const level = withFieldPath("level", () => completeLevel(file.level));
  assertUnpackedSize([file.commands, file.decisions, file.checkpoints].flat());
  const commands = unpackList("commands", file.commands, commandSchema);
  const decisions = unpackList("decisions", file.decisions, decisionSchema);
  const { ticks, hash } = file;
  const replay: Replay = {
    ...file,
    version: 2,
    level,
    commands,
    decisions,
    checkpoints: fromStoredCheckpoints(
      unpackList("checkpoints", file.checkpoints, storedCheckpointSchema, LIMITS.waves),
    ),
    ...(isVersion1 &&
      file.rules === RULES_VERSION && { unmigrated: { commandCount: commands.length, ticks, hash } }),
  };
  validateCommands(replay);
  validateDecisions(decisions, replay);
  validateCheckpoints(replay);
  return replay;
}

/** The replay as its file's JSON, with its long lists packed. */
export function toStoredReplay(replay: Replay): object {
  return {
    ...replay,
    commands: packList(replay.commands),
    decisions: packList(replay.decisions),
    checkpoints: packList(toStoredCheckpoints(replay.checkpoints)),
  };
}

export function encodeReplay(replay: Replay): string {
  return `${JSON.stringify(toStoredReplay(replay))}\n`;
}

function validateCommands({ commands, ticks, unmigrated }: Replay): void {
  commands.forEach(({ tick }, index) => {
    const path = ["commands", index, "tick"];
    if (tick < commands[index - 1]?.tick)
      throw new FormatError(
        `is earlier than the command before (${tick} < ${commands[index - 1].tick})`,
        path,
      );
    if (tick > ticks) throw new FormatError(`is after the replay's end at tick ${ticks}`, path);
  });
  if (!unmigrated) return;
  const { commandCount } = unmigrated;
  if (
    commandCount > commands.length ||
    unmigrated.ticks < commands[commandCount - 1]?.tick ||
    unmigrated.ticks > (commands[commandCount]?.tick ?? ticks)
  )
    throw new FormatError(
      `${commandCount} commands by tick ${unmigrated.ticks} do not fit the replay's ${commands.length} commands and ${ticks} ticks`,
      ["unmigrated"],
    );
}

function validateDecisions(decisions: readonly TimedDecision[], { ticks, unmigrated }: Replay): void {
  let previousOrder = (unmigrated?.ticks ?? 0) * DECISION_PHASES.length;
  decisions.forEach(({ tick, type }, index) => {
    const path = ["decisions", index, "tick"];
    const order = tick * DECISION_PHASES.length + DECISION_PHASES.indexOf(PHASE_BY_DECISION_TYPE[type]);
    if (order < previousOrder)
      throw new FormatError(`is earlier than the decision before (a ${type} decision at tick ${tick})`, path);
    if (tick >= ticks) throw new FormatError(`is not before the replay's end at tick ${ticks}`, path);
    previousOrder = order;
  });
}

function validateCheckpoints({ checkpoints, commands, level }: Replay): void {
  checkpoints.forEach(({ command, world }, index) => {
    if (commands[command]?.type !== "startWave" || commands[command].tick !== world.tick)
      throw new FormatError(`is not a startWave at tick ${world.tick}`, ["checkpoints", index, "command"]);
    validateWorld(world, level, ["checkpoints", index, "world"]);
  });
}
