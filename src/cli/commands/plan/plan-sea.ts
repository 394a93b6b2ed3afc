import { Command, Option } from "commander";
import { type SeaPlan, createSeaRouter } from "../../../experiments/sea/plan-route.ts";
import { formatCount } from "../../../formats/plural.ts";
import { decodeJson, decodeText } from "../../../formats/reading.ts";
import { MAX_GENOME_MEGABYTES, parseGenome } from "../../../formats/sea/genome-file.ts";
import { parseScenarios } from "../../../formats/sea/moving-ai.ts";
import { SEA_MAP_MEGABYTES, type SeaMap } from "../../../import/sea-map.ts";
import type { Chart } from "../../../planners/core/geometry/chart.ts";
import { SEA_PLANNERS, type SeaPlannerName } from "../../../planners/core/planner-names.ts";
import { isGenomePreset } from "../../../planners/sea/genome.ts";
import { parseCellArgument } from "../arguments.ts";
import { readFile, UserError } from "../../io/files.ts";
import { startProgress } from "../../io/progress.ts";
import { readSeaMap } from "../../io/sea-files.ts";
import { printDiagnostic, printOutput } from "../../io/terminal.ts";

/** A scenario file with fewer queries than this is over too soon for a progress bar. */
const LONG_RUN_QUERIES = 500;

interface SeaOptions {
  from?: [number, number];
  to?: [number, number];
  scen?: string;
  planner?: SeaPlannerName;
  genome?: string;
  entities?: string;
  json?: boolean;
}

export function createPlanSeaCommand(): Command {
  return new Command("sea")
    .description("plan a ship's route across a map")
    .argument("<MAP>", "a Moving AI .map file, or a colour-coded PNG")
    .option("--from <X,Y>", "the start (default: the PNG's green mark)", parseCellArgument)
    .option("--to <X,Y>", "the goal (default: the PNG's red mark)", parseCellArgument)
    .addOption(
      new Option("--scen <FILE>", "plan every query of a Moving AI scenario file").conflicts(["from", "to"]),
    )
    .addOption(
      new Option("--planner <NAME>", "(default: gamma, or the genome's preset)").choices(SEA_PLANNERS),
    )
    .option("--genome <FILE>", "a genome from `train`, in place of the shipped one")
    .option(
      "--entities <FILE>",
      "boats to keep clear of (default: NAME.entities.json beside the map, if any)",
    )
    .option("--json", "print one JSON value")
    .action(runPlanSea);
}

function runPlanSea(file: string, options: SeaOptions): void {
  const map = readSeaMap(file, options.entities);
  const genome =
    options.genome &&
    readFile(options.genome, MAX_GENOME_MEGABYTES, (bytes) => parseGenome(decodeJson(bytes)));
  const planner = options.planner ?? (genome ? genome.preset : "gamma");
  if (genome && !isGenomePreset(planner)) {
    throw new UserError(`${options.genome}: --planner ${planner} has no genes, so it cannot use a genome`);
  }
  const createRouter = (chart: Chart): ReturnType<typeof createSeaRouter> => {
    const [scaleX, scaleY] = [chart.width / map.chart.width, chart.height / map.chart.height];
    const boats = map.entities.map((boat) => ({ ...boat, x: boat.x * scaleX, y: boat.y * scaleY }));
    return createSeaRouter(chart, boats, { planner, genome: genome ? genome.genes : undefined });
  };

  if (options.scen === undefined) {
    const plan = createRouter(map.chart)(
      resolveEndpoint(file, map, "from", options),
      resolveEndpoint(file, map, "to", options),
    );
    // `course` is the released name of the smoothed route, in the JSON and in the text.
    const points = plan.course.map((point) => `(${point.join(", ")})`).join(" ");
    printOutput(
      options.json ? JSON.stringify(plan) : `${formatPlan(plan)}${plan.reached ? `\ncourse ${points}` : ""}`,
    );
    return;
  }
  const queries = readFile(options.scen, SEA_MAP_MEGABYTES, (bytes) =>
    parseScenarios(decodeText(bytes), map.chart),
  );
  const charts = new Set(queries.map(({ chart }) => chart));
  const routers = new Map([...charts].map((chart) => [chart, createRouter(chart)]));
  for (const { width, height } of [...charts].filter((chart) => chart !== map.chart)) {
    const size = `${map.chart.width} × ${map.chart.height}`;
    printDiagnostic(`the map is ${size}, and is scaled to the scenario's ${width} × ${height}`);
  }
  const bar = queries.length >= LONG_RUN_QUERIES ? startProgress(queries.length, "queries") : null;
  const lines = queries.map(({ chart, start, goal, optimalLength }, index) => {
    const plan = routers.get(chart)!(start, goal);
    bar?.increment();
    return options.json
      ? JSON.stringify(plan)
      : `${index + 1}: ${formatPlan(plan)}; the file's optimum is ${optimalLength}`;
  });
  bar?.stop();
  printOutput(options.json ? `[${lines.join()}]` : lines.join("\n"));
}

function resolveEndpoint(
  file: string,
  { chart, start, goal }: SeaMap,
  flag: "from" | "to",
  options: SeaOptions,
): number {
  const flagCell = options[flag];
  const [marked, mark] = flag === "from" ? [start, "start"] : [goal, "goal"];
  if (!flagCell) {
    if (marked === undefined)
      throw new UserError(`${file}: marks no ${mark}, so give --${flag} X,Y or --scen FILE`);
    return marked;
  }
  if (flagCell[0] < chart.width && flagCell[1] < chart.height) return chart.getCell(...flagCell);
  throw new UserError(
    `${file}: --${flag} ${flagCell.join()} is off the ${chart.width} × ${chart.height} map`,
  );
}

function formatPlan({ reached, reason, length, cost, expansions }: SeaPlan): string {
  if (!reached) return `not reached after ${formatCount(expansions, "expansion")}: ${reason}`;
  return `length ${length.toFixed(2)}, cost ${cost.toFixed(1)}, ${formatCount(expansions, "expansion")}`;
}
