import { createWorld } from "../../sim/world/create-world.ts";
import type { Level } from "../../sim/world/level.ts";
import { PlannedSimulation } from "../../ai/planned-simulation.ts";
import { scaleWaveToughness } from "./suggested-waves.ts";
import type { TrialGame } from "./trial-game.ts";
import { PLANNING_COST, estimateTickCost, type WorkBudget } from "./work-budget.ts";

/** A tenth of a game's quota. Nothing is built in these simulations, so there is little to plan. */
const QUOTA = 8000;
const SEED = 0;
/** A wave that takes fewer lives than this was held. */
export const LEAK_LIVES = 2;
/** The search scales the factor by `STEPS` until it brackets the limit, then bisects down to the ratio `PRECISION`. */
const STEPS = [1.5, 1.5, 2.25, 5];
const PRECISION = 1.12;

/**
 * The largest factor on creep life at which the towers recorded in `game` still hold `wave`. Each trial simulates only
 * that wave, with no bot, and costs about a fiftieth of the game.
 */
export function findHoldingLimit(level: Level, game: TrialGame, wave: number, budget: WorkBudget): number {
  const { towers, livesLost } = game.waves[wave];
  const isHeldAtFactor = (factor: number): boolean =>
    isHeld(
      { ...level, towers, lives: LEAK_LIVES, waves: [scaleWaveToughness(level.waves[wave], factor)] },
      budget,
    );
  const wasHeld = livesLost < LEAK_LIVES;
  // `near` is on the game's side of the limit, and `far` beyond it.
  let [near, far] = [1, 1];
  for (const step of STEPS) {
    far = wasHeld ? near * step : near / step;
    if (isHeldAtFactor(far) !== wasHeld) break;
    near = far;
  }
  while (Math.max(near / far, far / near) > PRECISION) {
    const middle = Math.sqrt(near * far);
    if (isHeldAtFactor(middle) === wasHeld) near = middle;
    else far = middle;
  }
  return Math.min(near, far);
}

function isHeld(level: Level, budget: WorkBudget): boolean {
  const sim = new PlannedSimulation(level, { ...createWorld(level, SEED), quota: QUOTA });
  const { world } = sim;
  sim.apply({ type: "startWave" });
  while (world.outcome === "unfinished") budget.spend(PLANNING_COST * sim.step() + estimateTickCost(world));
  return world.outcome === "won";
}
