// Has the bots play a level's suggested waves, and changes the creeps' life until `herder` wins and `static` does not.
// A game takes seconds, so there are few: one to measure what the herder's towers hold, and then rounds that
// confirm the result, or correct it wave by wave.
import type { Level } from "../../sim/world/level.ts";
import { markTuned, scaleWaveToughness } from "./suggested-waves.ts";
import { findHoldingLimit, LEAK_LIVES } from "./holding-limit.ts";
import { playTrial, type TrialBot, type TrialGame } from "./trial-game.ts";
import {
  isSeparated,
  scoreRound,
  type Round,
  SEEDS,
  TOO_LARGE,
  type Verdict,
  buildVerdict,
} from "./verdict.ts";
import { WorkLimitError, WorkBudget } from "./work-budget.ts";

/**
 * `MAX_WORK` is the hard limit. Once the goal is met, no round starts after `MARGIN_SHARE` of it, or twice that if the
 * herder lost on another seed.
 */
const MAX_WORK = 80e6;
const MARGIN_SHARE = 0.2;
/** Tuning aborts if any of the first game's `OPENING_WAVES` takes more than this share of the work limit. */
const MAX_WAVE_SHARE = 0.05;
const OPENING_WAVES = 2;
/** What measuring the waves and playing a round take, as multiples of the herder's first game. */
const [MEASURING_GAMES, ROUND_GAMES] = [0.4, 1.6];
const MAX_ROUNDS = 8;
/** A wave's life as a share of what the herder's towers hold, from first to last. It builds more when it must. */
const [FIRST_SHARE, LAST_SHARE] = [0.65, 1.08];
/** The margin that is aimed for, as the share of the level's lives that each bot loses. */
const [HERDER_LOSS, STATIC_LOSS] = [0.3, 1.25];
/** Scales `factors` if the static bot loses early in its first game, to give the herder a wider margin. */
const EARLY_LOSS_FACTOR = 0.8;
const HARDEN_FACTOR = 1.13;
/** The factor of a wave that leaked is divided by a value in this range, which rises with the lives lost. */
const [MIN_EASE_DIVISOR, MAX_EASE_DIVISOR] = [1.07, 1.3];
/** The opening waves are never made harder, so that a player has time to learn the ground. */
const GENTLE_WAVES = 2;
/** Where the two bots do almost alike, fewer lives can still tell them apart. */
const LIFE_SHARES = [1, 0.75, 0.5, 0.25];

export interface TuningResult extends Verdict {
  /** The fields to replace in the level. */
  readonly changes: Partial<Pick<Level, "waves" | "lives" | "tuned">>;
}

export interface TuningProgress {
  /** From 1. There are about four games, and more if the waves need correcting. */
  readonly game: number;
  readonly bot: TrialBot;
  /** How many of its waves are over. */
  readonly wavesDone: number;
  readonly activity: string;
  /** What the result would be if the tuning stopped now, once that meets the goal. */
  readonly best?: TuningResult;
}

export interface TuningOptions {
  /** The designer has set the number of lives, so it stays. */
  readonly keepsLives?: boolean;
  readonly maxWork?: number;
  /** Is called for each wave that is played. */
  readonly onProgress?: (progress: TuningProgress) => void;
}

/** Deterministic: the same `level` always gets the same waves. */
export function tuneWaves(level: Level, options: TuningOptions = {}): TuningResult {
  const tuner = new WaveTuner(level, options);
  try {
    tuner.run();
  } catch (error) {
    if (!(error instanceof WorkLimitError)) throw error;
  }
  return tuner.getBestResult();
}

/** Whether the game was lost with more than a quarter of its waves still to come. */
function isEarlyLoss({ waves }: TrialGame, lives: number): boolean {
  return (
    waves.slice(0, Math.ceil(0.75 * waves.length) - 1).reduce((sum, wave) => sum + wave.livesLost, 0) >= lives
  );
}

class WaveTuner {
  private readonly level: Level;
  private readonly options: TuningOptions;
  private readonly budget: WorkBudget;
  private readonly rounds: Round[] = [];
  /** By wave: the factor on its suggested life, and the lowest at which it has got by the herder. */
  private factors: number[];
  private readonly ceilings: number[];
  private gameCount = 0;

  constructor(level: Level, options: TuningOptions) {
    [this.level, this.options] = [level, options];
    this.budget = new WorkBudget(options.maxWork ?? MAX_WORK);
    this.factors = level.waves.map(() => 1);
    this.ceilings = level.waves.map(() => Infinity);
  }

  run(): void {
    const { level, budget } = this;
    const firstGame = this.playNextSeed(this.beginRound(), "herder");
    const gameWork = budget.spent;
    if (budget.remaining > (MEASURING_GAMES + ROUND_GAMES) * gameWork) {
      this.factors = level.waves.map((_, wave) => this.computeInitialFactor(firstGame, wave));
      do {
        const factors = this.factors.join();
        if (this.playRound() || this.factors.join() === factors) break;
      } while (
        this.rounds.length <= MAX_ROUNDS &&
        budget.remaining > ROUND_GAMES * gameWork &&
        !this.isGoodEnough()
      );
    }
    const { round } = this.findBestRound()!;
    if (round.games.static.length === 0) this.playNextSeed(round, "static");
  }

  getBestResult(): TuningResult {
    const choice = this.findBestRound();
    if (!choice) return { ...TOO_LARGE, changes: {} };
    const { round, lives } = choice;
    const { waves, tuned } = markTuned({ ...this.level, waves: round.waves, lives }, this.options.keepsLives);
    const { isTuned, message } = buildVerdict(round, lives);
    const livesNote =
      lives < this.level.lives
        ? `. Lives are cut from ${this.level.lives} to ${lives}, to tell the two apart`
        : "";
    return { isTuned, message: message + livesNote, changes: { waves, lives, tuned } };
  }

  private computeInitialFactor(game: TrialGame, wave: number): number {
    const { level } = this;
    this.reportProgress("herder", level.waves.length, `measuring what its towers hold of wave ${wave + 1}`);
    const share = FIRST_SHARE + ((LAST_SHARE - FIRST_SHARE) * wave) / (level.waves.length - 1);
    return share * findHoldingLimit(level, game, wave, this.budget);
  }

  /** Returns whether the present waves meet the goal on every seed. If not, it corrects them. */
  private playRound(): boolean {
    const { lives } = this.level;
    const round = this.beginRound();
    for (const seed of SEEDS.keys()) {
      if (seed > 0 && this.isGoodEnough()) return true;
      // The static bot's game is the cheaper, so it alone is played until the waves are hard enough to test the herder.
      const staticGame = this.playNextSeed(round, "static");
      if (this.gameCount === 2 && isEarlyLoss(staticGame, lives)) {
        this.factors = this.factors.map((factor) => factor * EARLY_LOSS_FACTOR);
        return false;
      }
      const isFarTooEasy =
        seed === 0 && staticGame.livesLost < lives && this.ceilings.every((ceiling) => ceiling === Infinity);
      const herderGame =
        isFarTooEasy && this.rounds.length < MAX_ROUNDS / 2 ? undefined : this.playNextSeed(round, "herder");
      const hasMargin =
        herderGame &&
        herderGame.livesLost <= HERDER_LOSS * lives &&
        staticGame.livesLost >= STATIC_LOSS * lives;
      if (seed === 0 ? hasMargin : isSeparated(round, seed, lives)) continue;
      this.adjustFactors(staticGame, herderGame);
      return false;
    }
    return true;
  }

  /** Eases the waves that got by the herder, and hardens the others if the static bot would then do too well. */
  private adjustFactors(staticGame: TrialGame, herderGame: TrialGame | undefined): void {
    const { level, ceilings } = this;
    const herderLost = herderGame?.livesLost ?? 0;
    const isTooHard = herderLost > HERDER_LOSS * level.lives;
    const isTooEasy = staticGame.livesLost - (isTooHard ? herderLost : 0) < STATIC_LOSS * level.lives;
    this.factors = this.factors.map((factor, wave) => {
      const lost = herderGame?.waves[wave].livesLost ?? 0;
      if (lost >= LEAK_LIVES) ceilings[wave] = Math.min(ceilings[wave], factor);
      if (lost > 0 && isTooHard)
        return factor / (MIN_EASE_DIVISOR + (MAX_EASE_DIVISOR - MIN_EASE_DIVISOR) * Math.min(1, lost / 10));
      if (lost > 0 || !isTooEasy || wave < GENTLE_WAVES) return factor;
      return Math.min(factor * HARDEN_FACTOR, Math.sqrt(factor * ceilings[wave]));
    });
  }

  private beginRound(): Round {
    const waves = this.level.waves.map((wave, index) => scaleWaveToughness(wave, this.factors[index]));
    this.rounds.push({ waves, games: { herder: [], static: [] } });
    return this.rounds.at(-1)!;
  }

  /** Plays the bot's next seed. */
  private playNextSeed({ waves, games }: Round, bot: TrialBot): TrialGame {
    const { level, budget } = this;
    const isFirst = ++this.gameCount === 1;
    let shownWave = -1;
    const game = playTrial(
      { ...level, waves },
      {
        bot,
        seed: SEEDS[games[bot].length],
        // The herder plays every wave, to show which are too hard. The static bot only has to lose clearly.
        lives: bot === "herder" ? Number.MAX_SAFE_INTEGER : 2 * level.lives,
        onWork: (work, wave) => {
          budget.spend(work);
          if (isFirst && wave < OPENING_WAVES && budget.spent > MAX_WAVE_SHARE * (wave + 1) * budget.limit)
            throw new WorkLimitError();
          if (wave !== shownWave && wave < waves.length)
            this.reportProgress(bot, wave, `${bot} plays wave ${wave + 1}`);
          shownWave = wave;
        },
      },
    );
    games[bot].push(game);
    return game;
  }

  private isGoodEnough(): boolean {
    const { round, lives } = this.findBestRound()!;
    const { spent, limit } = this.budget;
    const wasLuck = round.games.herder.some(({ livesLost }) => livesLost >= lives);
    return isSeparated(round, 0, lives) && spent > (wasLuck ? 2 : 1) * MARGIN_SHARE * limit;
  }

  /** The best of the rounds that the herder has played, and the number of lives that suits it. */
  private findBestRound(): { round: Round; lives: number } | undefined {
    const shares = this.options.keepsLives ? [1] : LIFE_SHARES;
    return this.rounds
      .filter(({ games }) => games.herder.length > 0)
      .flatMap((round) => shares.map((share) => ({ round, lives: Math.ceil(share * this.level.lives) })))
      .filter(({ round, lives }) => lives === this.level.lives || isSeparated(round, 0, lives))
      .sort((a, b) => scoreRound(b.round, b.lives) - scoreRound(a.round, a.lives))[0];
  }

  private reportProgress(bot: TrialBot, wavesDone: number, activity: string): void {
    const best = this.getBestResult();
    this.options.onProgress?.({
      game: this.gameCount,
      bot,
      wavesDone,
      activity,
      ...(best.isTuned && { best }),
    });
  }
}
