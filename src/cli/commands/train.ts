import { resolve } from "node:path";
import { Command, Option } from "commander";
import { generateTrainingMap } from "../../experiments/sea/coasts.ts";
import { computeBaselineScore, type Score, type TrainingMap } from "../../experiments/sea/route-scorer.ts";
import { sortByCloseness, sortByFitness, rankRuns } from "../../experiments/sea/trainer.ts";
import { formatCount } from "../../formats/plural.ts";
import { encodeGenome } from "../../formats/sea/genome-file.ts";
import { type GenomePreset, GENOME_PRESETS } from "../../planners/core/planner-names.ts";
import { createIntegerParser } from "./arguments.ts";
import { UserError } from "../io/files.ts";
import { warnOfIgnoredFlags } from "./ignored-flags.ts";
import { OutputFile } from "../io/output-file.ts";
import { createForceOption, GENOME_OUTPUT } from "../io/outputs.ts";
import { getDefaultEntitiesPath, readTrainingMap, TRAINING_MAPS, UNSEEN_MAPS } from "../io/sea-files.ts";
import { formatTable } from "../io/table.ts";
import { printOutput } from "../io/terminal.ts";
import { fitInParallel, type RunOptions, trainInParallel, addRunOptions } from "../workers/training-pool.ts";

const DEFAULT_RUNS = 4;
/** On open maps alone, `gamma` would not learn to use a goal field. The paper presets cannot route around a coast. */
const DEFAULT_COASTS = { gamma: 8, paper: 0, "paper-literal": 0 };

interface TrainOptions extends RunOptions {
  output?: string;
  preset: GenomePreset;
  entities?: string[];
  unseen?: string[];
  coasts?: number;
  ships?: number;
  closenessOnly?: boolean;
}

export function createTrainCommand(): Command {
  const collectFiles = (file: string, files: string[] = []): string[] => [...files, file];
  const command = new Command("train")
    .description("evolve a GAMMA that sails the way that routes were drawn")
    .argument("[MAP...]", "colour-coded PNGs, each with a blue route (default: the shipped three)")
    .option("-o, --output <GENOME>", "write the winner here")
    .addOption(createForceOption())
    .addOption(new Option("--preset <NAME>").choices(GENOME_PRESETS).default(GENOME_PRESETS[0]))
    .option(
      "--entities <FILE>",
      "boats on the training maps: once for all, or once for each (default: NAME.entities.json beside a map, if any)",
      collectFiles,
    )
    .option(
      "--unseen <MAP>",
      "a map to choose the best run on; repeat for more (default: the shipped two)",
      collectFiles,
    )
    .option(
      "--coasts <N>",
      `random coasts to add to the training maps, and as many to the unseen (default: ${DEFAULT_COASTS.gamma}; 0 for the other presets)`,
      createIntegerParser(0, 1000),
    )
    .option(
      "--ships <N>",
      "charge for a goal field, shared by this many ships (default: it is free)",
      createIntegerParser(1),
    )
    .addOption(
      new Option(
        "--closeness-only",
        "follow the drawn routes whatever they cost, by hill climbing in place of the GA (for a paper preset)",
      ).conflicts(["population", "generations", "coasts"]),
    );
  return addRunOptions(command, DEFAULT_RUNS).action(runTrain);
}

async function runTrain(mapArguments: string[], options: TrainOptions, command: Command): Promise<void> {
  warnOfIgnoredFlags(command, options.preset, { ships: ["gamma"] });
  const { preset, output, population, generations, entities = [], ships = Infinity } = options;
  if (options.closenessOnly && preset === "gamma")
    throw new UserError("--closeness-only requires --preset paper or paper-literal, not gamma");
  const paths = mapArguments.length > 0 ? mapArguments : TRAINING_MAPS;
  if (entities.length > 1 && entities.length !== paths.length) {
    throw new UserError(
      `--entities is given ${entities.length} times for ${formatCount(paths.length, "map")}; give it once, or once for each`,
    );
  }
  const drawn = paths.map((path, index) => readDrawnMap(path, entities[index] ?? entities[0]));
  const unseenPaths = options.unseen ?? UNSEEN_MAPS;
  const sharedPath = paths.find((path) =>
    unseenPaths.some((unseenPath) => resolve(unseenPath) === resolve(path)),
  );
  if (sharedPath)
    throw new UserError(`${sharedPath}: is both a training map and an unseen one; give others with --unseen`);
  // The routes on the shipped unseen maps say nothing about the style of the user's own.
  const ignoresRoutes = mapArguments.length > 0 && !options.unseen;
  const unseen = unseenPaths.map((path) => ({
    ...readTrainingMap(path),
    ...(ignoresRoutes && { drawn: [] }),
  }));
  const inputs = [
    ...entities,
    ...[...paths, ...unseenPaths].flatMap((path) => [path, getDefaultEntitiesPath(path)]),
  ];
  const genomeFile = output ? new OutputFile(output, GENOME_OUTPUT, command, inputs) : null;

  const createCoasts = (purpose: string): TrainingMap[] =>
    Array.from({ length: options.coasts ?? DEFAULT_COASTS[preset] }, (_, index) =>
      generateTrainingMap(`${options.seed} ${purpose} ${index}`),
    );
  const training = { preset, maps: [...drawn, ...createCoasts("training")], population, generations, ships };
  unseen.push(...createCoasts("unseen"));
  const trained = await (options.closenessOnly ? fitInParallel : trainInParallel)(training, options);
  const [winner] = rankRuns(
    training,
    trained,
    unseen,
    options.closenessOnly ? sortByCloseness : sortByFitness,
  );
  const savedPath = genomeFile?.write(encodeGenome(preset, winner.genes));

  const scores = { training: winner.score, unseen: winner.unseen };
  const astar = {
    training: computeBaselineScore(training.maps, "astar"),
    unseen: computeBaselineScore(unseen, "astar"),
  };
  if (options.json)
    return printOutput(JSON.stringify({ preset, run: winner.run, genes: winner.genes, scores, astar }));
  const hasRoutes = { training: true, unseen: unseen.some((map) => map.drawn.length > 0) };
  const buildRow = (set: keyof typeof scores, name: string, score: Score): object => ({
    "": `${set}: ${name}`,
    ...score,
    closeness: hasRoutes[set] ? score.closeness : "-",
  });
  printOutput(`Run ${winner.run} of ${options.runs} did best on the unseen maps.\n`);
  printOutput(
    formatTable(
      (["training", "unseen"] as const).flatMap((set) => [
        buildRow(set, "winner", scores[set]),
        buildRow(set, "A*", astar[set]),
      ]),
    ),
  );
  printOutput(
    savedPath ? `\nIt is saved as ${savedPath}.` : `\n${encodeGenome(preset, winner.genes).trimEnd()}`,
  );
}

function readDrawnMap(path: string, entities: string | undefined): TrainingMap {
  const map = readTrainingMap(path, entities);
  if (map.drawn.length === 0) throw new UserError(`${path}: has no blue route to learn from`);
  return map;
}
