import { Command } from "commander";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "../../formats/level/file.ts";
import { formatCount } from "../../formats/plural.ts";
import { assertFileSize } from "../../formats/reading.ts";
import {
  encodeReplay,
  isReplay,
  parseReplay,
  MAX_REPLAY_MEGABYTES,
} from "../../formats/saves/replay-file.ts";
import type { Match } from "../../match/loop/match.ts";
import type { FrameStats } from "../../match/loop/meter.ts";
import { formatFramesCsv, formatTrace } from "../../analysis/profiling/profile.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { readGameFile } from "../io/files.ts";
import { isUserBot, warnOfIgnoredGameFlags, addGameOptions } from "./game-options.ts";
import { playLevel, type PlayOptions, playReplay, getGameResult } from "./headless-game.ts";
import { OutputFile } from "../io/output-file.ts";
import { createCsvOutputKind, createForceOption, REPLAY_OUTPUT, TRACE_OUTPUT } from "../io/outputs.ts";
import { printOutput } from "../io/terminal.ts";

/** Five minutes. A busy trace of that length is about as much as DevTools opens. */
const TRACED_TICKS = 300 * TICKS_PER_SECOND;

const FRAMES_OUTPUT = createCsvOutputKind("a table of frames", "tick", "ticks");
const isCsv = (path: string): boolean => /\.csv$/i.test(path);

interface SimulateOptions extends PlayOptions {
  trace?: string;
  json?: boolean;
}

export function createSimulateCommand(): Command {
  const command = new Command("simulate")
    .description("play a level or a replay without a screen")
    .argument("<LEVEL|REPLAY>", "a level file, a replay file, or the ID of a shipped level");
  return addGameOptions(command)
    .option("--record <FILE>", "write a replay of the game")
    .option(
      "--trace <FILE>",
      `time each of the last ${TRACED_TICKS} ticks, as a Chrome trace, or as CSV if FILE ends in .csv`,
    )
    .addOption(createForceOption())
    .option("--json", "print one JSON value")
    .action(runSimulate);
}

async function runSimulate(file: string, options: SimulateOptions, command: Command): Promise<void> {
  const levelOrReplay = readGameFile(file, MAX_REPLAY_MEGABYTES, (data, bytes) => {
    if (isReplay(data)) return parseReplay(data);
    assertFileSize(bytes, MAX_LEVEL_MEGABYTES);
    return parseLevel(data);
  });
  const isLevel = !("commands" in levelOrReplay);
  if (isLevel) warnOfIgnoredGameFlags(command, levelOrReplay, options);
  const { trace, record } = options;
  const inputs = isUserBot(options.bot) ? [file, options.bot] : [file];
  const traceKind = trace && isCsv(trace) ? FRAMES_OUTPUT : TRACE_OUTPUT;
  const traceFile = trace
    ? new OutputFile(trace, traceKind, command, record ? [...inputs, record] : inputs)
    : null;
  const replayFile = record && isLevel ? new OutputFile(record, REPLAY_OUTPUT, command, inputs) : null;
  const frames: FrameStats[] = [];
  const setUpTracing = (match: Match): void => {
    match.meter.isDetailed = Boolean(trace);
    if (trace)
      match.afterTick = () => void (frames.push(match.meter.takeStats()) > TRACED_TICKS && frames.shift());
  };
  const match = isLevel
    ? await playLevel(levelOrReplay, options, setUpTracing)
    : await playReplay(file, levelOrReplay, options, setUpTracing);
  replayFile?.write(encodeReplay(match.toReplay()));
  traceFile?.write(traceKind === FRAMES_OUTPUT ? formatFramesCsv(frames) : formatTrace(frames));
  const result = getGameResult(match);
  const { outcome, ticks, lives, gold, hash } = result;
  if (options.json) printOutput(JSON.stringify(result));
  else
    printOutput(
      `${outcome} after ${formatCount(ticks, "tick")}, with ${formatCount(lives, "life", "lives")} and ${gold} gold (state hash ${hash})`,
    );
}
