import { Command, Option } from "commander";
import { type LanePlan, createLoneCreep, planLane } from "../../../experiments/lanes/lone-creep.ts";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "../../../formats/level/file.ts";
import { LANE_PLANNERS, type LanePlannerName } from "../../../planners/core/planner-names.ts";
import { LatticeTooLargeError } from "../../../planners/lanes/exhaustive.ts";
import { CREEPS, type CreepType, CREEP_TYPES_BY_LANE_KIND } from "../../../sim/content/creeps.ts";
import { LANE_MODULES } from "../../../sim/navigation/lanes.ts";
import { createPositiveNumberParser, createIntegerParser } from "../arguments.ts";
import { readGameFile, UserError } from "../../io/files.ts";
import { type FlagUsers, warnOfIgnoredFlags } from "../ignored-flags.ts";
import { printDiagnostic, printOutput } from "../../io/terminal.ts";

/** The paper's first frame: 400 generations of 8. */
const DEFAULT_EVALUATIONS = 3200;

/** The options that only some planners read. */
const FLAG_USERS: FlagUsers<LanePlannerName> = {
  width: ["beam"],
  virus: ["paper"],
  customMutation: ["paper"],
  seed: ["viral", "paper"],
};

interface LanesOptions {
  planner: LanePlannerName;
  creep: CreepType;
  life?: number;
  evaluations?: number;
  seed: number;
  width: number;
  virus: boolean;
  customMutation: boolean;
  json?: boolean;
}

export function createPlanLanesCommand(): Command {
  return new Command("lanes")
    .description("plan one creep's route along a level's first land lane")
    .argument("<LEVEL>", "a level file, or the ID of a shipped level")
    .addOption(new Option("--planner <NAME>").choices(LANE_PLANNERS).default(LANE_PLANNERS[0]))
    .addOption(new Option("--creep <TYPE>").choices(CREEP_TYPES_BY_LANE_KIND.land).default("grunt"))
    .option("--life <N>", "the creep's full life (default: its type's)", createPositiveNumberParser(1e9))
    .option(
      "--evaluations <N>",
      `the work allowed, baseline searches included (default: ${DEFAULT_EVALUATIONS} for viral and paper; the others finish)`,
      createIntegerParser(1, 1e9),
    )
    .option("--seed <S>", "names the planner's random stream", createIntegerParser(0), 1)
    .option("--width <N>", "beam: states kept at each waypoint", createIntegerParser(1, 1024), 4)
    .option("--no-virus", "paper: leave out the viral infection")
    .option("--no-custom-mutation", "paper: mutate to any waypoint, not to a neighbour")
    .option("--json", "print one JSON value")
    .action(runPlanLanes);
}

function runPlanLanes(file: string, options: LanesOptions, command: Command): void {
  warnOfIgnoredFlags(command, options.planner, FLAG_USERS);
  const level = readGameFile(file, MAX_LEVEL_MEGABYTES, parseLevel);
  if (!level.lanes.some(({ kind }) => LANE_MODULES[kind].hasLines))
    throw new UserError(`${file}: has no land lane`);
  const life = options.life ?? CREEPS[options.creep].life;
  const isGenetic = options.planner === "viral" || options.planner === "paper";
  const evaluations = options.evaluations ?? (isGenetic ? DEFAULT_EVALUATIONS : Infinity);
  const { planner, seed, width, virus, customMutation } = options;
  let plan: LanePlan;
  try {
    plan = planLane(createLoneCreep(level, options.creep, life), evaluations, {
      planner,
      seed,
      width,
      virus,
      customMutation,
    });
  } catch (error) {
    throw error instanceof LatticeTooLargeError ? new UserError(`${file}: ${error.message}`) : error;
  }
  if (plan.fallback)
    printDiagnostic(`${options.planner} found no open route in time, so this is the shortest one`);
  printOutput(options.json ? JSON.stringify(plan) : formatPlan(plan, life));
}

function formatPlan(
  { route, points, fitness, life, overkill, distance, evaluations }: LanePlan,
  fullLife: number,
): string {
  const death = life > 0 ? "" : ` (it dies, with ${overkill.toFixed(1)} overkill)`;
  return [
    `route        ${route.join(" ")}`,
    `points       ${points.map((point) => `(${point.join(", ")})`).join(" ")}`,
    `life         ${life.toFixed(1)} of ${fullLife}${death}`,
    `distance     ${distance.toFixed(2)} cells`,
    `fitness      ${fitness.toFixed(4)}`,
    `evaluations  ${evaluations}`,
  ].join("\n");
}
