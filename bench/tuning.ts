// Whether tuned waves tell the herder from the static bot on seeds that the tuner never played. The control is the estimate.
import { playBot } from "../src/bots/bots.ts";
import { importFile } from "../src/import/import-file.ts";
import { tuneWaves } from "../src/levels/tuning/tune-waves.ts";
import { Match } from "../src/match/loop/match.ts";
import { createMeadowFiles } from "../tests/fixtures/painted-meadow.ts";
import { hasData, readData } from "../tests/fixtures/public-data.ts";
import { atLeast, round, type Section } from "./report.ts";

const PUBLIC_MAPS = [
  "tiled/td/monsterwar/level1.tmj",
  "tiled/td/flutter-basic-td/level1.tmx",
  "heightmaps/raylib-rgb8-128.png",
  "movingai/plunderisle.map",
];

function measureLivesLeft(level, seed): number[] {
  return (["herder", "static"] as const).map((bot) => {
    const match = new Match(level, seed);
    playBot(match, bot, Infinity);
    return match.world.lives;
  });
}

export function measureWaveTuning(seed: number): Section {
  const referencedFiles = createMeadowFiles();
  const maps = [
    ["meadow.tmx", referencedFiles.get("meadow.tmx")] as const,
    ...PUBLIC_MAPS.filter(hasData).map((path) => [path, readData(path)] as const),
  ];
  // The tuner plays seeds 1 and 2.
  const unseenSeed = seed + 2;
  const results = maps.map(([map, bytes]) => {
    const { level } = importFile(map, bytes, { companions: referencedFiles });
    const before = process.cpuUsage();
    const { isTuned, changes } = tuneWaves(level);
    const seconds = round(process.cpuUsage(before).user / 1e6, 0);
    const [estimate, tuned] = [level, { ...level, ...changes }].map((variant) =>
      measureLivesLeft(variant, unseenSeed),
    );
    console.error(`${map}: ${[isTuned, seconds, estimate.join("/"), tuned.join("/")].join(" ")}`);
    return { map, isTuned, seconds, estimate, tuned };
  });
  const countHerderOnlyWins = (waves) =>
    results.filter((result) => result[waves][0] > 0 && result[waves][1] === 0).length;
  return {
    title: `Tuned waves: the lives that herder / static keep on seed ${unseenSeed}`,
    rows: results.map(({ map, isTuned, seconds, estimate, tuned }) => ({
      map,
      "goal met": isTuned ? "yes" : "no",
      "CPU s": seconds,
      estimate: estimate.join(" / "),
      tuned: tuned.join(" / "),
    })),
    targets: [
      atLeast("maps where the goal is met", results.filter(({ isTuned }) => isTuned).length, maps.length),
      atLeast(
        "maps where only herder wins, against the estimate",
        countHerderOnlyWins("tuned"),
        countHerderOnlyWins("estimate"),
      ),
    ],
  };
}
