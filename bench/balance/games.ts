// One game of a shipped level, described by plain data so that another process can play it.
import { type BotFactory, playBot } from "../../src/bots/bots.ts";
import { Builder } from "../../src/bots/builder.ts";
import { createNest, NEST_SITE_COUNT } from "../../src/bots/fixed-strategies.ts";
import { findSitesNearLaneEnds } from "../../src/bots/sites.ts";
import { Match } from "../../src/match/loop/match.ts";
import { LIMITS } from "../../src/sim/world/limits.ts";
import { loadShippedLevel } from "../../tests/fixtures/games.ts";
import { recordTracks, computeSecondRouteShare } from "./routes.ts";

const WIDE_NEST_SITES = 40;

const CONTROLS: Record<string, BotFactory> = {
  /** Builds as the herder does, but spends all before each wave and does nothing during it. */
  prebuilder: (game, types) => () => game.world.waveRunning || new Builder(game, { types }).spendBudget(),
  /** A nest that builds against the routes that single creeps would take, and never rehearses the wave planner. */
  "blind nest"(game, types) {
    const options = {
      types,
      cells: findSitesNearLaneEnds(game.level, "start", NEST_SITE_COUNT),
      assumedTuning: { waves: "off" },
    };
    return () => game.world.waveRunning || new Builder(game, options).spendBudget();
  },
  "wide nest": (game, types) => createNest(game, types, WIDE_NEST_SITES),
};

/** Repeats another game's `purchases` in order, each as soon as its wave is reached and it is affordable. */
function createCopier(purchases): BotFactory {
  return (game) => {
    const queue = [...purchases];
    const isDue = ({ wave }) => wave + Number(game.world.waveRunning) <= game.world.wave;
    return () => {
      while (
        queue.length > 0 &&
        isDue(queue[0]) &&
        !["gold", "onCreep"].includes(game.issue(queue[0].command))
      )
        queue.shift();
    };
  };
}

/**
 * @param bot The name of a shipped bot or of a control, or the `purchases` of another game.
 * @param changes Fields that replace the level's own.
 * @param quota Replaces the enemy's default work per tick.
 */
export default function playGame({
  id,
  bot,
  seed,
  changes = {},
  types = undefined,
  heedless = false,
  quota = undefined,
}) {
  const level = { ...loadShippedLevel(id), ...changes };
  const match = new Match(level, seed);
  const { world } = match;
  if (heedless) match.issue({ type: "setTuning", tuning: { heedless } });
  if (quota !== undefined) match.issue({ type: "setQuota", quota });
  const tracks = recordTracks(match);
  const player = Array.isArray(bot) ? createCopier(bot) : (CONTROLS[bot] ?? bot);
  playBot(match, player, LIMITS.ticks, types);
  const purchases = [];
  let wave = 0;
  for (const command of match.toReplay().commands)
    if (command.type === "startWave") wave++;
    else purchases.push({ wave, command });
  return {
    won: world.outcome === "won",
    livesLost: level.lives - world.lives,
    towers: world.towers,
    purchases,
    secondRouteShare: computeSecondRouteShare(level, tracks),
  };
}
