import { spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { Command, Option } from "commander";
import { createIntegerParser } from "../src/cli/commands/arguments.ts";
import { hasData } from "../tests/fixtures/public-data.ts";
import { measureLargestBattle } from "./battle.ts";
import { measureBrowserFrames } from "./browser.ts";
import { measureCrowdControls } from "./crowd-controls.ts";
import { measureDrawing } from "./drawing.ts";
import { measureEndurance } from "./endurance.ts";
import { measureGridCrowd, measureGridEasystar, measureGridMaze } from "./grid-crowd.ts";
import { measureHeightsConvergence } from "./heights-convergence.ts";
import { measureGridPoison, measureGridPoisonWalk } from "./grid-poison.ts";
import { measureHeightsCrowd } from "./heights-crowd.ts";
import { measureHeightsQuality } from "./heights-quality.ts";
import { measureLaneCrowd } from "./lane-crowd.ts";
import { measureEqualTime } from "./lane-equal-time.ts";
import { measureLargeLattice, measureSmallLattice } from "./lane-quality.ts";
import { measureLaneRace } from "./lane-race.ts";
import { measureLaneSpeed } from "./lane-speed.ts";
import { measureCrowdMemory } from "./memory.ts";
import { measurePlayback, measureSaveGrowth } from "./replays.ts";
import { isRegression, printSection } from "./report.ts";
import { measureSeaDamage } from "./sea-damage.ts";
import { measureSeaFleet } from "./sea-fleet.ts";
import { measureSeaHidden } from "./sea-hidden.ts";
import { measureSeaScenarios } from "./sea-scenarios.ts";
import { measureSeaTraining } from "./sea-training.ts";
import { measureTracing } from "./tracing.ts";
import { measureWaveCrowd } from "./wave-crowd.ts";
import { measureWaveLives } from "./wave-lives.ts";
import { measureWaveStrains } from "./wave-strains.ts";
import { measureWaveTuning } from "./tuning.ts";
import { measureWavePlanners } from "./waves.ts";

/** Wraps a part so that it is skipped, with a message, where the public maps are missing. */
function skipWithoutMaps(measure) {
  return (seed) => {
    if (hasData("movingai")) return measure(seed);
    console.error("Skipped a part: it needs the Moving AI maps in $SIEGESTRAIN_DATA/movingai.");
    return [];
  };
}

const PARTS = {
  "wave-lives": async () => [await measureWaveLives()],
  waves: measureWavePlanners,
  "wave-crowd": (seed) => [measureWaveCrowd(seed)],
  strains: (seed) => [measureWaveStrains(seed)],
  playback: (seed) => [measurePlayback(seed)],
  saves: (seed) => [measureSaveGrowth(seed)],
  tuning: (seed) => [measureWaveTuning(seed)],
  crowd: (seed) => [measureLaneCrowd(seed)],
  grid: (seed) => [measureGridCrowd(seed), measureGridMaze(seed)],
  "grid-easystar": (seed) => [measureGridEasystar(seed)],
  "grid-poison": measureGridPoison,
  "grid-poison-walk": (seed) => [measureGridPoisonWalk(seed)],
  climbers: (seed) => [measureHeightsCrowd(seed)],
  thousand: measureLargestBattle,
  controls: (seed) => [measureCrowdControls(seed)],
  speed: (seed) => [measureLaneSpeed(seed)],
  time: measureEqualTime,
  race: async (seed) => [await measureLaneRace(seed)],
  browser: async () => [await measureBrowserFrames()],
  drawing: () => measureDrawing(),
  endurance: (seed) => [measureEndurance(seed)],
  "ship-memory": (seed) => [measureCrowdMemory("ships", seed)],
  "climber-memory": (seed) => [measureCrowdMemory("climbers", seed)],
  small: (seed) => [measureSmallLattice(6, seed), measureSmallLattice(14, seed)],
  large: (seed) => [measureLargeLattice(seed)],
  training: measureSeaTraining,
  hidden: (seed) => [measureSeaHidden(seed)],
  damage: measureSeaDamage,
  heights: (seed) => [measureHeightsQuality(seed)],
  tracing: () => [measureTracing()],
  convergence: (seed) => [measureHeightsConvergence(seed)],
  fleet: skipWithoutMaps((seed) => [measureSeaFleet(seed)]),
  scenarios: skipWithoutMaps(measureSeaScenarios),
};

/** The parts behind the README's figures. */
const HEADLINE_PARTS = ["wave-lives", "wave-crowd", "playback", "small"];

const { json, seed, only, full } = new Command("npm run bench --")
  .description("Measures the planners against their targets. Exits with 1 for a regression.")
  .option("--full", "run every part, and not only the headline ones")
  .option("--json", "print one JSON value")
  .option("--seed <S>", "draws the layouts", createIntegerParser(0), 1)
  .addOption(new Option("--only <part...>", "run only these parts").choices(Object.keys(PARTS)))
  .parse()
  .opts();

/** Each part gets a fresh process: V8 slows a call site that has seen many classes of planner, which would skew later parts. */
function runInChildProcess(part: string) {
  const flags = [...process.execArgv, process.argv[1], "--json", "--seed", String(seed), "--only", part];
  return JSON.parse(
    spawnSync(process.execPath, flags, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).stdout,
  ).sections;
}

const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`;
if (!json) console.log(`Seed ${seed}, ${machine}`);
const sections = [];
const parts = only ?? (full ? Object.keys(PARTS) : HEADLINE_PARTS);
for (const part of parts) {
  if (json && parts.length > 1) console.error(`measuring ${part}`);
  for (const section of parts.length === 1 ? await PARTS[part](seed) : runInChildProcess(part)) {
    sections.push(section);
    if (!json) printSection(section);
  }
}
const met = !sections.some((section) => section.targets.some(isRegression));
if (json) console.log(JSON.stringify({ seed, machine, met, sections }, null, 2));
process.exitCode = met ? 0 : 1;
