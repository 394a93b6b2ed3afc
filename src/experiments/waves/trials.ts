import type { BotName } from "../../bots/bots.ts";
import type { Clock } from "../../match/loop/meter.ts";
import { Random } from "../../planners/core/random.ts";
import { createWorld } from "../../sim/world/create-world.ts";
import type { Level, WavePlannerChoice } from "../../sim/world/level.ts";
import { PlannedSimulation } from "../../ai/planned-simulation.ts";
import { PINNED_BUDGET_MS, PINNED_QUOTA } from "../../sim/world/time.ts";
import { CASE_LIVES, sampleWaveCases, WAVE_LEVELS, type WaveCase } from "./cases.ts";
import { sampleDrops } from "./drops.ts";

interface Variant {
  readonly label: string;
  readonly planner: WavePlannerChoice;
  /** The quota is pinned at what this budget nominally buys. */
  readonly budgetMs?: number;
  /** Whether towers are dropped in mid-wave, and if so whether the wave may answer. */
  readonly drops?: "replan" | "keep";
}

const VARIANTS = {
  viral: { label: "Viral GA", planner: "viral" },
  genetic: { label: "GA without viruses", planner: "genetic" },
  climb: { label: "Hill climber", planner: "climb" },
  "climb-viral": { label: "Hill climber with viruses", planner: "climb-viral" },
  random: { label: "Random plans", planner: "random" },
  off: { label: "Wave planner off", planner: "off" },
  "0.1ms": { label: "Viral GA at 0.1 ms", planner: "viral", budgetMs: 0.1 },
  "6ms": { label: "Viral GA at 6 ms", planner: "viral", budgetMs: 6 },
  replan: { label: "Towers dropped, replanning", planner: "viral", drops: "replan" },
  keep: { label: "Towers dropped, opening plan kept", planner: "viral", drops: "keep" },
} satisfies Record<string, Variant>;

export type WaveVariant = keyof typeof VARIANTS;
export const WAVE_VARIANTS: Readonly<Record<WaveVariant, Variant>> = VARIANTS;

/**
 * Runs take turns among these defences. Half are built against the viral GA, and half against the enemy without it.
 * The static bot's are left out: nearly every creep gets past them, whatever plans its wave.
 */
const DEFENCES: readonly Pick<WaveJob, "bot" | "opponent">[] = [
  { bot: "herder", opponent: "off" },
  { bot: "herder", opponent: "viral" },
  { bot: "funnel", opponent: "off" },
  { bot: "funnel", opponent: "viral" },
];

/** One bot's game of one level, and every variant on the waves drawn from it. It is plain data. */
export interface WaveJob {
  readonly id: string;
  readonly level: Level;
  readonly bot: BotName;
  /** The enemy that the bot built against. */
  readonly opponent: WavePlannerChoice;
  readonly run: number;
  readonly seed: string;
}

/** One variant on one wave, played in the real rules. */
export interface WaveTrial {
  readonly level: string;
  readonly bot: BotName;
  /** The enemy that the bot built against. */
  readonly opponent: WavePlannerChoice;
  readonly run: number;
  readonly wave: number;
  readonly variant: WaveVariant;
  readonly lives: number;
  /**
   * `score` is the squads' actual total, and the `expected` fields are the opening plan's rollout. All 0 with the
   * planner off.
   */
  readonly score: number;
  readonly expectedLives: number;
  readonly expectedScore: number;
  /** Of the opening search. */
  readonly rollouts: number;
  readonly searchMs: number;
  /** The time that the rules then took to play the wave. */
  readonly playMs: number;
}

export function createWaveJobs(getLevel: (id: string) => Level, runs: number, seed: number): WaveJob[] {
  return Array.from({ length: runs }, (_, run) =>
    WAVE_LEVELS.map((id) => ({
      id,
      level: getLevel(id),
      ...DEFENCES[run % DEFENCES.length],
      run: run + 1,
      seed: `${seed} ${run} ${id}`,
    })),
  ).flat();
}

/** The job's cases, each with the seed of its games. It takes as long as the bot's game. */
export function sampleJobCases({
  level,
  bot,
  opponent,
  seed,
}: WaveJob): (WaveCase & { readonly seed: number })[] {
  const random = new Random(`waves ${seed}`);
  return sampleWaveCases(level, bot, opponent, random).map((waveCase) => ({
    ...waveCase,
    seed: random.nextInt(1e9),
  }));
}

export function runWaveJob(job: WaveJob, clock: Clock = () => performance.now()): WaveTrial[] {
  const { id, bot, opponent, run } = job;
  return sampleJobCases(job).flatMap(({ level, wave, seed }) =>
    (Object.keys(VARIANTS) as WaveVariant[]).map((variant) => ({
      level: id,
      bot,
      opponent,
      run,
      wave,
      variant,
      ...playWave(level, WAVE_VARIANTS[variant], seed, clock),
    })),
  );
}

/** @param level Of one wave, with `CASE_LIVES`. */
export function playWave(
  level: Level,
  { planner, budgetMs = PINNED_BUDGET_MS, drops }: Omit<Variant, "label">,
  seed: number,
  clock: Clock,
): Omit<WaveTrial, "level" | "bot" | "opponent" | "run" | "wave" | "variant"> {
  const quota = Math.round((PINNED_QUOTA * budgetMs) / PINNED_BUDGET_MS);
  const sim = new PlannedSimulation(
    { ...level, wavePlanner: planner },
    { ...createWorld(level, seed), quota },
  );
  const { world } = sim;
  sim.apply({ type: "startWave" });
  const startMs = clock();
  while (world.assault?.isMustering) sim.step();
  const openedMs = clock();
  const { rolloutCount } = sim.ai;
  const opening = sim.ai.waveAgent.search?.best;

  // Both arms have the same opening plan, and so meet the same drops.
  let pending = drops ? sampleDrops(sim, new Random(`drops ${seed}`)) : [];
  if (drops === "keep") sim.apply({ type: "setTuning", tuning: { waves: "off" } });
  while (world.outcome === "unfinished") {
    // A drop that a passing creep prevents is tried again in the next tick.
    if (pending.length > 0)
      pending = pending.filter(
        ({ tick, tower, cell }) =>
          world.tick < world.assault!.startTick + tick || sim.apply({ type: "build", tower, cell }),
      );
    sim.step();
  }
  return {
    lives: CASE_LIVES - world.lives,
    score: world.assault?.squads.reduce((sum, squad) => sum + squad.score, 0) ?? 0,
    expectedLives: opening?.lives ?? 0,
    expectedScore: opening?.score ?? 0,
    rollouts: rolloutCount,
    searchMs: openedMs - startMs,
    playMs: clock() - openedMs,
  };
}
