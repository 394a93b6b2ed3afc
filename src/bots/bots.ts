import type { Match } from "../match/loop/match.ts";
import type { TowerType } from "../sim/content/towers.ts";
import { isSandbox, getOfferedTowers } from "../sim/world/level.ts";
import { Builder } from "./builder.ts";
import { blockSideRoutes } from "./funnel.ts";
import { type ForecastingGame, createBotGame, type Turn } from "./game.ts";
import { createHerder } from "./herder.ts";
import { createAmbush, createNest } from "./fixed-strategies.ts";

/** Ticks between a bot's turns during a wave, and throughout a sandbox. */
const TURN_TICKS = 30;

/** Called once for each game. A built-in bot builds only towers in `types`. */
export type BotFactory = (game: ForecastingGame, types: readonly TowerType[]) => Turn;

const createBetweenWavesBot =
  (build: (game: ForecastingGame, types: readonly TowerType[]) => void): BotFactory =>
  (game, types) =>
  () => {
    if (!game.world.waveRunning) build(game, types);
  };

/** The built-in bots. They issue only player commands, and have no level-specific logic. */
export const BOTS = {
  idle: (): Turn => () => {},
  /** Optimises its towers against an enemy that always takes the shortest route. */
  static: createBetweenWavesBot((game, types) =>
    new Builder(game, { types, assumedTuning: { heedless: true } }).spendBudget(),
  ),
  /** Blocks side routes to force every creep through one choke point, then builds like `herder`. */
  funnel: createBetweenWavesBot((game, types) => {
    blockSideRoutes(game);
    new Builder(game, { types }).spendBudget();
  }),
  herder: createHerder,
  nest: createNest,
  ambush: createAmbush,
} satisfies Record<string, BotFactory>;

export type BotName = keyof typeof BOTS;

/** Plays until the game ends or reaches `lastTick`. Issues `startWave` if the bot's turn between waves did not. */
export function playBot(
  match: Match,
  bot: BotName | BotFactory,
  lastTick: number,
  types: readonly TowerType[] = getOfferedTowers(match.sim.level),
  onForecast?: () => void,
): void {
  const { world, sim } = match;
  const hasWaves = !isSandbox(sim.level);
  // The built-in bots plan for waves, so they are idle in a sandbox.
  const createBot = typeof bot === "string" ? BOTS[hasWaves ? bot : "idle"] : bot;
  const takeTurn = createBot(createBotGame(match, onForecast), types);
  for (let waveTickCount = 0; world.outcome === "unfinished" && world.tick < lastTick; waveTickCount++) {
    const isBetweenWaves = hasWaves && !world.waveRunning;
    if (isBetweenWaves) waveTickCount = 0;
    if (waveTickCount % TURN_TICKS === 0) takeTurn();
    if (isBetweenWaves && !world.waveRunning) match.issue({ type: "startWave" });
    match.tick();
  }
}
