import { Command, Option } from "commander";
import { escapeControlCharacters } from "../../formats/reading.ts";
import { IMPORT_MEGABYTES, type Imported, type ImportOptions } from "../../import/import-file.ts";
import { ROAD_WIDTH } from "../../import/tiled/road.ts";
import { type ImportAttempt, attemptImport } from "../../import/kept-answers.ts";
import { type TuningResult, tuneWaves } from "../../levels/tuning/tune-waves.ts";
import type { Cell } from "../../sim/world/level.ts";
import { parseCellArgument, createRangeParser } from "./arguments.ts";
import { printFindings, formatLevelWarnings } from "./check.ts";
import { createReferencedFileReader } from "../io/referenced-files.ts";
import { assertWritableOutput, readFile, UserError } from "../io/files.ts";
import { warnOfIgnoredFlags } from "./ignored-flags.ts";
import { getAnswersPath, saveAnswers, readAnswers } from "./import-answers.ts";
import { formatQuestion } from "./import-question.ts";
import { LevelOutput, type LevelOutputFlags } from "../io/level-output.ts";
import { DelayedProgress } from "../io/progress.ts";

const KIND_NAMES: Partial<Record<Imported["kind"], string>> = {
  picture: "a PNG image",
  tiled: "a Tiled map",
};

interface ImportFlags extends LevelOutputFlags {
  roadWidth?: number;
  as?: ImportOptions["picture"];
  road?: string[];
  start?: Cell[];
  goal?: Cell[];
  build?: string[];
  project?: string;
  tune: boolean;
  json?: boolean;
}

const collectTiles = (text: string, previous: string[] = []): string[] => [
  ...previous,
  ...text.split(",").flatMap((name) => name.trim() || []),
];
const collectCells = (text: string, previous: Cell[] = []): Cell[] => [...previous, parseCellArgument(text)];

export function createImportCommand(): Command {
  return new Command("import")
    .description("make a level from a Tiled map, an LDtk project, a grid, a heightmap or a sea map")
    .argument(
      "<FILE>",
      "a Tiled .tmx, .tmj or .json, an .ldtk, a grid in CSV or text, a PNG image, or a Moving AI .map",
    )
    .requiredOption(
      "-o, --output <LEVEL>",
      "the level file to write; if it came from this map, its name, towers and edited waves are kept",
    )
    .option(
      "--road-width <CELLS>",
      `how wide the lines are where a map paints no road (default: ${ROAD_WIDTH.default}), or one of a single cell`,
      createRangeParser(ROAD_WIDTH.min, ROAD_WIDTH.max),
    )
    .addOption(
      new Option("--as <KIND>", "what a PNG or a grid shows (default: judged from its content)").choices([
        "heights",
        "sea",
        "tiles",
      ]),
    )
    .option(
      "--road <TILES>",
      "which tiles are road: their numbers, or a grid's values, with commas",
      collectTiles,
    )
    .option("--start <X,Y>", "a cell where enemies enter; repeat it for each entrance", collectCells)
    .option("--goal <X,Y>", "a cell where enemies leave (default: the road's other ends)", collectCells)
    .option("--build <TILES>", "the only tiles that towers may stand on", collectTiles)
    .option("--level <NAME|N>", "which level of an LDtk project, or which grid of a file")
    .option(
      "--project <DIRECTORY>",
      "where the map may read tilesets, templates and pictures (default: its own project)",
    )
    .option("--no-tune", "keep the first estimate of the waves, and do not have the bots play them")
    .option("--keep", "treat the output as this map's level: replace its ground and lanes, and keep the rest")
    .option("--force", "replace the output even if that drops edits, another level or another kind of file")
    .option("--json", "print one JSON value")
    .action(runImport);
}

function runImport(file: string, flags: ImportFlags, command: Command): void {
  const { output, roadWidth, as, force, json, road, start, goal, build } = flags;
  assertWritableOutput(output, [file, getAnswersPath(file)]);
  const bytes = readFile(file, IMPORT_MEGABYTES, (bytes) => bytes);
  const levelOutput = new LevelOutput(file, flags);
  const storedAnswers = readAnswers(file, force);
  const answers = { road, starts: start, goals: goal, build, level: flags.level };
  const options = {
    roadWidth,
    picture: as,
    companions: createReferencedFileReader(file, flags.project),
    answers,
  };
  const importMap = (): Extract<ImportAttempt, { imported: Imported }> => {
    const attempt = attemptImport(
      file,
      bytes,
      { ...options, ...levelOutput.getImportOptions() },
      storedAnswers,
    );
    if ("imported" in attempt) return attempt;
    const { error, question } = attempt;
    throw new UserError(
      `${escapeControlCharacters(file)}: ${question ? formatQuestion(error, question, attempt.answers) : error}`,
    );
  };
  let attempt = importMap();
  if (!levelOutput.matchSource(attempt.imported)) attempt = importMap();
  const { imported } = attempt;
  const { read, guessed, leftOut, warnings, view } = imported;
  const dropped = levelOutput.confirmDroppedFields(imported);
  warnOfIgnoredImportFlags(command, imported);
  const tuned = flags.tune ? tuneWithProgress(imported) : undefined;
  if (tuned) (tuned.isTuned ? read : warnings).push(tuned.message);
  const level = { ...imported.level, ...tuned?.changes };
  warnings.push(...formatLevelWarnings(level));
  const written = [
    levelOutput.write(level),
    ...(view ? saveAnswers({ path: file, bytes }, storedAnswers, attempt.answers, imported) : []),
  ];
  const findings = { read, guessed, leftOut, dropped, warnings, written, tuned: tuned?.isTuned ?? false };
  printFindings(
    level,
    `wrote ${written[0]}`,
    { ...findings, ...(!json && { guessAdvice: formatOverrideHint(imported) }) },
    json,
  );
}

function formatOverrideHint({ kind, view, levels }: Imported): string | undefined {
  const flags = [
    ...(view ? ["--road TILE", "--start X,Y", "--goal X,Y", "--build TILE"] : []),
    ...(levels ? ["--level NAME"] : []),
    ...(kind === "picture" || kind === "grid" ? ["--as KIND"] : []),
  ];
  return flags.length > 0 ? `to overrule a guess: ${flags.join(", ")}` : undefined;
}

function warnOfIgnoredImportFlags(command: Command, { kind, view }: Imported): void {
  const name = KIND_NAMES[kind] ?? "a file of this kind";
  const getUsers = (isUsed: boolean, usual: string): string[] => [isUsed ? name : usual];
  const tileUsers = getUsers(view !== undefined, "a map of tiles");
  warnOfIgnoredFlags(command, name, {
    as: getUsers(kind === "grid", KIND_NAMES.picture!),
    roadWidth: getUsers(view !== undefined, KIND_NAMES.tiled!),
    level: getUsers(kind === "ldtk" || kind === "grid", "an LDtk project"),
    ...{ road: tileUsers, start: tileUsers, goal: tileUsers, build: tileUsers },
  });
}

/** Undefined for a level whose waves are the file's or the designer's own. */
function tuneWithProgress({ level, tuning }: Imported): TuningResult | undefined {
  if (!tuning) return undefined;
  using progress = new DelayedProgress(level.waves.length, "waves");
  return tuneWaves(level, {
    ...tuning,
    onProgress: ({ game, wavesDone, activity }) =>
      progress.report(wavesDone, `tuning the waves, game ${game}: ${activity} (--no-tune skips this)`),
  });
}
