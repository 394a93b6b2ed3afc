import { Command, Option } from "commander";
import { planHeights } from "../../../experiments/heights/route-scorer.ts";
import { MAX_HEIGHTMAP_MEGABYTES, parseHeightmap } from "../../../formats/images/heightmap.ts";
import { formatCount } from "../../../formats/plural.ts";
import { HEIGHT_PLANNERS, type HeightPlannerName } from "../../../planners/core/planner-names.ts";
import { DEFAULT_WEIGHTS, type HeightPoint } from "../../../planners/heights/problem.ts";
import { parseCellArgument, createRangeParser, createIntegerParser } from "../arguments.ts";
import { readFile, UserError } from "../../io/files.ts";
import { type FlagUsers, warnOfIgnoredFlags } from "../ignored-flags.ts";
import { printOutput } from "../../io/terminal.ts";

/** The options that only some planners read. */
const FLAG_USERS: FlagUsers<HeightPlannerName> = {
  seed: ["divide", "paper-divide", "paper-single"],
  stride: ["divide", "coarse"],
};

interface HeightsOptions {
  from: HeightPoint;
  to: HeightPoint;
  planner: HeightPlannerName;
  climb: number;
  seed: number;
  stride?: number;
  json?: boolean;
}

export function createPlanHeightsCommand(): Command {
  return new Command("heights")
    .description("plan a climber's route over a heightmap")
    .argument("<PNG>", "a heightmap: the brighter, the higher")
    .requiredOption("--from <X,Y>", "the start, in pixels", parseCellArgument)
    .requiredOption("--to <X,Y>", "the goal", parseCellArgument)
    .addOption(new Option("--planner <NAME>").choices(HEIGHT_PLANNERS).default(HEIGHT_PLANNERS[0]))
    .option(
      "--climb <W>",
      "the cost of climbing from black to white, in pixels walked",
      createRangeParser(0, 1e6),
      DEFAULT_WEIGHTS.climb,
    )
    .option("--seed <S>", "names the random stream", createIntegerParser(0), 1)
    .option(
      "--stride <N>",
      "pixels between the nodes of the coarse grid (default: chosen for the field)",
      createIntegerParser(1, 4096),
    )
    .option("--json", "print one JSON value")
    .action(runPlanHeights);
}

function runPlanHeights(file: string, options: HeightsOptions, command: Command): void {
  warnOfIgnoredFlags(command, options.planner, FLAG_USERS);
  const field = readFile(file, MAX_HEIGHTMAP_MEGABYTES, parseHeightmap);
  for (const flag of ["from", "to"] as const) {
    const [x, y] = options[flag];
    if (x < field.width && y < field.height) continue;
    throw new UserError(`${file}: --${flag} ${x},${y} is outside the ${field.width} × ${field.height} image`);
  }
  const plan = planHeights(
    { field, start: options.from, goal: options.to, weights: { climb: options.climb } },
    { planner: options.planner, seed: options.seed, stride: options.stride },
  );
  if (options.json) return printOutput(JSON.stringify(plan));
  const { points, cost, samples, terms } = plan;
  printOutput(
    `cost ${cost.toFixed(1)}: ${terms.distance.toFixed(1)} pixels and a climb of ${terms.climb.toFixed(3)}, from ${formatCount(samples, "sample")}`,
  );
  printOutput(
    `route ${points.map((point) => `(${point.map((coordinate) => Number(coordinate.toFixed(2))).join(", ")})`).join(" ")}`,
  );
}
