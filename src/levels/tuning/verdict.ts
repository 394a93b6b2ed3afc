// Scores and describes the results of the bots' games on a set of waves.
import { formatCount } from "../../formats/plural.ts";
import type { Wave } from "../../sim/world/level.ts";
import type { TrialBot, TrialGame } from "./trial-game.ts";

/** The first is the one that `simulate` plays by default. The second shows whether its result was luck. */
export const SEEDS = [1, 2] as const;

/** A set of waves, and the games that have been played on it. */
export interface Round {
  readonly waves: readonly Wave[];
  /** In the order of `SEEDS`. */
  readonly games: Record<TrialBot, TrialGame[]>;
}

export interface Verdict {
  /** Whether, on the first seed, the herder wins and the static bot loses. */
  readonly isTuned: boolean;
  readonly message: string;
}

export const TOO_LARGE: Verdict = {
  isTuned: false,
  message:
    "the waves are not tuned: the bots would take too long on a level of this size, so they are an estimate. `simulate --bot herder` shows whether it can be won",
};

/** 1 for the expected outcome (`herder` wins, `static` loses), -1 for the opposite, and 0 if the game was not played. */
function scoreOutcome({ games }: Round, bot: TrialBot, seedIndex: number, lives: number): number {
  const game = games[bot].at(seedIndex);
  return game ? (game.livesLost < lives === (bot === "herder") ? 1 : -1) : 0;
}

export function isSeparated(round: Round, seedIndex: number, lives: number): boolean {
  return (
    scoreOutcome(round, "herder", seedIndex, lives) + scoreOutcome(round, "static", seedIndex, lives) === 2
  );
}

/** Higher is better. A level that can be won comes first, then one that needs skill, and then one where neither is luck. */
export function scoreRound(round: Round, lives: number): number {
  const getScore = (bot: TrialBot, seedIndex: number): number => scoreOutcome(round, bot, seedIndex, lives);
  const [herderShare, staticShare] = [round.games.herder, round.games.static].map((games) =>
    Math.min(1.5, (games.at(0)?.livesLost ?? 0) / lives),
  );
  if (getScore("herder", 0) < 1) return -round.games.herder[0].livesLost - lives;
  if (getScore("static", 0) < 1) return 100 + lives + staticShare - 2 * herderShare;
  return (
    1e7 +
    8 * getScore("herder", 1) +
    4 * getScore("static", 1) +
    lives / 2 +
    4 * staticShare -
    8 * herderShare
  );
}

export function buildVerdict(round: Round, lives: number): Verdict {
  const describeOutcome = (bot: TrialBot, seedIndex: number): string => {
    const { livesLost, waves } = round.games[bot][seedIndex];
    if (livesLost < lives)
      return `${bot} wins with ${lives - livesLost} of ${formatCount(lives, "life", "lives")}`;
    let remainingLives = lives;
    return `${bot} loses to wave ${1 + waves.findIndex((wave) => (remainingLives -= wave.livesLost) <= 0)}`;
  };
  const describeOutcomes = (seedIndex: number): string =>
    (["herder", "static"] as const)
      .filter((bot) => round.games[bot][seedIndex])
      .map((bot) => describeOutcome(bot, seedIndex))
      .join(", and ");
  if (isSeparated(round, 0, lives)) {
    const secondSeedOutcomes = describeOutcomes(1);
    return {
      isTuned: true,
      message: `tuned the waves: ${describeOutcomes(0)}${secondSeedOutcomes && ` (on seed ${SEEDS[1]}, ${secondSeedOutcomes})`}`,
    };
  }
  const advice =
    scoreOutcome(round, "herder", 0, lives) < 1
      ? "It may not be winnable; add building ground near the road"
      : round.games.static.length === 0
        ? "There was no time to try a naive defence on a level of this size"
        : "The level can be won, but no waves were found that only the better defence holds. That is usual where creeps cannot dodge, as on a road one cell wide: widen the lane (on import, with --road-width 3 or the road width setting), or add a second way";
  return { isTuned: false, message: `the waves could not be tuned: ${describeOutcomes(0)}. ${advice}` };
}
