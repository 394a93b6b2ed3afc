// Each reader that we wrote, the ways to damage its input, and a first use of what it gives.
import { readdirSync, readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { encode } from "fast-png";
import { parseHeightmap } from "../../src/formats/images/heightmap.ts";
import { parseLevel } from "../../src/formats/level/file.ts";
import { decodeLevelFragment } from "../../src/formats/level/link.ts";
import { decodeJson, decodeText } from "../../src/formats/reading.ts";
import { parseAnswers } from "../../src/formats/saves/answers-file.ts";
import { parseBackup } from "../../src/formats/saves/backup-file.ts";
import { parseDraft } from "../../src/formats/saves/draft-file.ts";
import { parseGame } from "../../src/formats/saves/game-file.ts";
import { parseProgress } from "../../src/formats/saves/progress-file.ts";
import { parseReplay } from "../../src/formats/saves/replay-file.ts";
import { parseSettings } from "../../src/formats/saves/settings-file.ts";
import { parseEntities } from "../../src/formats/sea/entities-file.ts";
import { parseGenome } from "../../src/formats/sea/genome-file.ts";
import { parseScenarios } from "../../src/formats/sea/moving-ai.ts";
import { createSeaRouter } from "../../src/experiments/sea/plan-route.ts";
import { parseResult } from "../../src/experiments/result-file.ts";
import { parseSketchProject } from "../../src/experiments/sea/sketch-file.ts";
import { exportTiled } from "../../src/levels/export/to-tiled.ts";
import { importFile } from "../../src/import/import-file.ts";
import { parseSeaMap } from "../../src/import/sea-map.ts";
import { Match } from "../../src/match/loop/match.ts";
import { ReplayMatch } from "../../src/match/replay/replay-match.ts";
import { readJson } from "../../tests/fixtures/games.ts";
import { PLAIN_LDTK } from "../../tests/fixtures/ldtk-projects.ts";
import { createLevelLink } from "../../tests/fixtures/mutations.ts";
import { formatMovingAiMap, createSeaPng } from "../../tests/fixtures/sea-maps.ts";
import { toFileBytes, PLAIN_TMJ, PLAIN_TMX, ZSTD_ROAD } from "../../tests/fixtures/tiled-maps.ts";
import {
  createDamagedBytes,
  createDamagedJson,
  createDamagedPackedTmx,
  createDamagedPng,
  createDamagedText,
} from "./damage.ts";

const SAMPLES = new URL("../../tests/samples/", import.meta.url);
/** Enough for creeps to enter and for their planners to start. */
const TRIAL_TICKS = 5;

const readSamples = (kind: string) =>
  readdirSync(SAMPLES)
    .filter((name) => name.startsWith(`${kind}-`))
    .map((name) => readJson(`tests/samples/${name}`));

function playTrialTicks(match: Match): void {
  match.issue({ type: "startWave" });
  for (let tick = 0; tick < TRIAL_TICKS; tick++) match.tick();
}

/** A version 1 replay is opened as a saved game is, because its migration would take as long as the whole game. */
function playReplay(replay): void {
  const checkpoint = replay.checkpoints.at(-1);
  if (!replay.unmigrated) new ReplayMatch(replay, checkpoint).playToEnd();
  else if (checkpoint) playTrialTicks(Match.resume(replay, checkpoint.world, checkpoint.command));
}

const playLevel = (level) => playTrialTicks(new Match(level, 1));
const playSave = ({ replay, world }) => playTrialTicks(Match.resume(replay, world));
const playImport = (bytes) => playLevel(parseLevel(importFile("Soak", bytes).level));
const createJsonReader = (kind: string, parse, use = (read) => read) => ({
  inputs: createDamagedJson(...readSamples(kind)),
  read: (bytes) => use(parse(decodeJson(bytes))),
});

const BAY = ["S..~....##..", "...~~~..##..", "..##.~~.....", "..##..~~~~~G"];
const BAY_MAP = formatMovingAiMap(BAY.map((row) => row.replace(/[SG~]/g, ".")));
const { chart } = parseSeaMap(toFileBytes(BAY_MAP));
const planSeaRoute = (entities, options, query = { chart, start: 0, goal: chart.getCell(11, 3) }) =>
  createSeaRouter(query.chart, entities, options)(query.start, query.goal);
const BEND = ["0000000000", "S1111000E0", "0000111110", "0000000000"].map((row) => [...row]);
const FULL_LEVEL = parseLevel(readJson("tests/samples/level-v1-full.json"));
const SLOPE = {
  width: 8,
  height: 8,
  channels: 1,
  data: Uint8Array.from({ length: 64 }, (_, index) => index % 4),
};

/** `read` must return, or throw a `FormatError`. */
export const READERS: Record<
  string,
  { inputs: fc.Arbitrary<Uint8Array>; read: (bytes: Uint8Array) => void }
> = {
  level: createJsonReader("level", parseLevel, playLevel),
  link: {
    inputs: fc.oneof(
      createDamagedText(readFileSync(new URL("link-v1.txt", SAMPLES), "utf8")),
      createDamagedJson(FULL_LEVEL).map((bytes) => toFileBytes(createLevelLink(deflateSync(bytes)))),
      createDamagedBytes(deflateSync(toFileBytes(FULL_LEVEL))).map((bytes) =>
        toFileBytes(createLevelLink(bytes)),
      ),
    ),
    read: (bytes) => playLevel(decodeLevelFragment(Buffer.from(bytes).toString("latin1"))),
  },
  replay: createJsonReader("replay", parseReplay, (replay) => playReplay(replay)),
  game: createJsonReader("game", parseGame, playSave),
  backup: createJsonReader("backup", parseBackup, ({ games }) => games.forEach(playSave)),
  draft: createJsonReader("draft", parseDraft),
  answers: createJsonReader("answers", parseAnswers),
  progress: createJsonReader("progress", parseProgress),
  settings: createJsonReader("settings", parseSettings),
  result: createJsonReader("result", parseResult),
  sketch: {
    inputs: createDamagedJson(...readSamples("sketch")),
    read: (bytes) => parseSketchProject(decodeText(bytes)),
  },
  genome: createJsonReader("genome", parseGenome, ({ preset, genes }) =>
    planSeaRoute([], { planner: preset, genome: genes }),
  ),
  entities: {
    inputs: createDamagedJson([{ x: 5, y: 1.5, heading: 90 }]),
    read: (bytes) => planSeaRoute(parseEntities(decodeJson(bytes), chart), {}),
  },
  tmx: {
    inputs: fc.oneof(
      createDamagedText(PLAIN_TMX),
      createDamagedText(exportTiled(FULL_LEVEL, "tmx")),
      createDamagedPackedTmx("zlib", deflateSync),
      createDamagedPackedTmx("gzip", gzipSync),
      createDamagedPackedTmx("zstd", () => ZSTD_ROAD),
    ),
    read: playImport,
  },
  tmj: { inputs: createDamagedJson(PLAIN_TMJ, JSON.parse(exportTiled(FULL_LEVEL, "tmj"))), read: playImport },
  ldtk: { inputs: createDamagedJson(PLAIN_LDTK), read: playImport },
  grid: {
    inputs: fc.oneof(
      ...[",", " ", ""].map((separator) =>
        createDamagedText(`Bend\n${BEND.map((row) => row.join(separator)).join("\n")}`),
      ),
      createDamagedJson({ width: BEND[0].length, map: BEND }),
    ),
    read: playImport,
  },
  "height-grid": { inputs: createDamagedText("1,5;2,5;4;7\n2;3,25;6;9\n1;2;5,5;8\n"), read: playImport },
  heightmap: {
    inputs: fc.oneof(
      createDamagedPng(
        encode({ ...SLOPE, depth: 16, data: Uint16Array.from(SLOPE.data, (step) => step << 14) }),
      ),
      createDamagedPng(encode({ ...SLOPE, palette: [0, 80, 160, 240].map((grey) => [grey, grey, grey]) })),
    ),
    read: (bytes) => parseHeightmap(bytes) && playImport(bytes),
  },
  "sea-png": {
    inputs: createDamagedPng(createSeaPng(BAY)),
    read: (bytes) => parseSeaMap(bytes) && playImport(bytes),
  },
  "moving-ai": {
    inputs: createDamagedText(BAY_MAP),
    read: (bytes) => parseSeaMap(bytes) && playImport(bytes),
  },
  scenarios: {
    inputs: createDamagedText("version 1\n0\tbay.map\t12\t4\t0\t0\t11\t3\t12.24\n"),
    read: (bytes) => parseScenarios(decodeText(bytes), chart).forEach((query) => planSeaRoute([], {}, query)),
  },
};
