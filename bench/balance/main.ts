import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { Tinypool } from "tinypool";
import { createIntegerParser } from "../../src/cli/commands/arguments.ts";
import { CAMPAIGN } from "../../src/levels/campaign/campaign.ts";
import { printSection } from "../report.ts";
import { checkControls, checkDrops, checkWavePlanner, checkRecipes, checkRoutes } from "./campaign-rules.ts";
import { checkTowers, checkTraits } from "./tower-rules.ts";

const PARTS = {
  recipes: checkRecipes,
  towers: checkTowers,
  planner: checkWavePlanner,
  traits: checkTraits,
  controls: checkControls,
  drops: checkDrops,
  routes: checkRoutes,
};

const { json, seeds, firstSeed, only, part, processes } = new Command("npm run balance --")
  .description("Plays the campaign with the bots at normal difficulty. Exits with 1 if it is out of balance.")
  .option("--json", "print one JSON value")
  .option("--seeds <N>", "games for each bot and level", createIntegerParser(1), 3)
  .option("--first-seed <S>", "the seed of the first of those games", createIntegerParser(0), 1)
  .option("--processes <N>", "games to play at once", createIntegerParser(1), availableParallelism())
  .addOption(new Option("--only <level...>", "play only these levels").choices(CAMPAIGN))
  .addOption(new Option("--part <name...>", "check only these rules").choices(Object.keys(PARTS)))
  .parse()
  .opts();

// Processes, not threads, because only they inherit the loader that runs TypeScript.
const pool = new Tinypool({
  filename: new URL("./games.ts", import.meta.url).href,
  runtime: "child_process",
  execArgv: process.execArgv,
  minThreads: processes,
  maxThreads: processes,
});
/** Several parts ask for the same game, which is played once. */
const resultCache = new Map();

function playOnce(game) {
  const key = JSON.stringify(game);
  const logResult = (result) => {
    const bot = Array.isArray(game.bot) ? "a copied defence" : game.bot;
    console.error(`${game.id}, seed ${game.seed}: ${bot} loses ${result.livesLost} lives`);
    return result;
  };
  return resultCache.getOrInsertComputed(key, () => pool.run(game).then(logResult));
}

/** Plays `game` on every seed. `game` may be a function of the seed's index. */
function playAllSeeds(game) {
  const getGame = typeof game === "function" ? game : () => game;
  return Promise.all(
    Array.from({ length: seeds }, (_, seedIndex) =>
      playOnce({ ...getGame(seedIndex), seed: firstSeed + seedIndex }),
    ),
  );
}

const sections = [];
for (const name of part ?? Object.keys(PARTS)) {
  sections.push(await PARTS[name](only ?? CAMPAIGN, playAllSeeds));
  if (!json) printSection(sections.at(-1));
}
await pool.destroy();
const met = sections.every((section) => section.targets.every((target) => target.met));
if (json) console.log(JSON.stringify({ met, sections }, null, 2));
process.exitCode = met ? 0 : 1;
