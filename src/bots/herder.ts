import type { TowerType } from "../sim/content/towers.ts";
import { computeEarlyBonus, findStartRefusal } from "../sim/waves/waves.ts";
import { Builder } from "./builder.ts";
import { dropTowerOnRoutes } from "./dropping.ts";
import type { ForecastingGame, Turn } from "./game.ts";
import { simulateWave } from "./wave-simulation.ts";

/** A wave is called early only if the current towers would stop it with its life multiplied by this. */
const EARLY_CALL_LIFE_FACTOR = 1.5;
/** Gold reserved for one or two drops, capped at `MAX_RESERVE_SHARE` of `world.gold`. */
const DROP_RESERVE_GOLD = 130;
const MAX_RESERVE_SHARE = 0.5;
/** Drops wait until a creep has walked this far, when the wave has fewer alternative routes left. */
const DROP_WAIT_CELLS = 9;
const DROP_AHEAD_CELLS = 5;

/**
 * Builds where the enemy takes most damage after replanning. In mid-wave it drops towers if the wave's plan would cost
 * lives. Otherwise it saves its gold, and calls the next wave early if that is safe.
 */
export function createHerder(game: ForecastingGame, types: readonly TowerType[]): Turn {
  const { world } = game;
  /** Null until the wave's plan has been simulated, and reset to null after each drop. */
  let isLeaking: boolean | null = null;
  let lastCheckedWave = 0;
  return () => {
    if (!world.waveRunning) {
      isLeaking = null;
      const reserve = Math.min(DROP_RESERVE_GOLD, MAX_RESERVE_SHARE * world.gold);
      return new Builder(game, { types, reserve }).spendBudget();
    }
    if (world.creeps.length === 0 || world.assault?.replansDue) return;
    isLeaking ??= simulateWave(game, []).livesLost > 0;
    if (isLeaking) {
      const isCommitted = world.creeps.some(({ walked }) => walked >= DROP_WAIT_CELLS);
      if (isCommitted && dropTowerOnRoutes(game, types, DROP_AHEAD_CELLS)) isLeaking = null;
    } else if (lastCheckedWave < world.wave && !findStartRefusal(game) && computeEarlyBonus(world) > 0) {
      lastCheckedWave = world.wave;
      if (simulateWave(game, [{ type: "startWave" }], EARLY_CALL_LIFE_FACTOR).livesLost > 0) return;
      game.issue({ type: "startWave" });
      isLeaking = null;
    }
  };
}
