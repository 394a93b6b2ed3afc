// Simulates a wave on a copy of the game, as a player can by rewinding and retrying.
import type { Command } from "../sim/commands.ts";
import { PlannedSimulation } from "../ai/planned-simulation.ts";
import { copyWorld } from "../sim/world/world.ts";
import type { BotGame } from "./game.ts";

/** The enemy's work per simulated tick: an eighth of the default quota. */
const SIMULATION_QUOTA = 10_000;
/** Defences are compared with creep life multiplied by this, because a wave that they all stop cannot rank them. */
const RISK_LIFE_FACTOR = 1.4;
/** The weight of `score` relative to `livesLost`. A weight of 1 would penalise any defence near the goal. */
const NEAR_MISS_WEIGHT = 0.3;

export interface WaveSimulationResult {
  readonly livesLost: number;
  /** The wave's score, which also counts how near to the goal the killed creeps came. */
  readonly score: number;
}

/**
 * Applies `commands`, then simulates until the running wave ends. The seed differs from the real game's, so the result
 * is a possible outcome and not the actual one.
 * @param lifeFactor Multiplies the life of waves that have not started.
 */
export function simulateWave(
  { level, world }: BotGame,
  commands: readonly Command[],
  lifeFactor: number = 1,
): WaveSimulationResult {
  const waves = level.waves.map((wave) => ({
    ...wave,
    groups: wave.groups.map((group) => ({ ...group, toughness: group.toughness * lifeFactor })),
  }));
  const lives = Number.MAX_SAFE_INTEGER;
  const quota = Math.min(world.quota, SIMULATION_QUOTA);
  // Later waves are omitted, so that no work is spent on breeding their traits.
  const lastWave = world.wave + Number(commands.some(({ type }) => type === "startWave"));
  const sim = new PlannedSimulation(
    { ...level, waves: waves.slice(0, lastWave) },
    { ...copyWorld(world), seed: world.seed + 1, quota, lives },
  );
  delete sim.world.assault?.isBreedingDue;
  for (const command of commands) sim.apply(command);
  while (sim.world.waveRunning) sim.step();
  const livesLost = lives - sim.world.lives;
  return {
    livesLost,
    score: sim.world.assault?.squads.reduce((sum, { score }) => sum + score, 0) ?? livesLost,
  };
}

/** A risk score for the next wave after `commands`, for ranking defences. Lower is safer. */
export function estimateNextWaveRisk(game: BotGame, commands: readonly Command[]): number {
  const { livesLost, score } = simulateWave(game, [...commands, { type: "startWave" }], RISK_LIFE_FACTOR);
  return livesLost + NEAR_MISS_WEIGHT * score;
}
