import { isTuningValidFor, type Tuning } from "./world/tuning.ts";
import { buildTower, sellTower, setTargeting, undoPurchase, upgradeTower } from "./building/building.ts";
import type { CreepType } from "./content/creeps.ts";
import type { Targeting, TowerType } from "./content/towers.ts";
import type { SimContext } from "./context.ts";
import { type Cell, isSandbox } from "./world/level.ts";
import type { Refusal } from "./building/refusals.ts";
import { fitsLane, spawnCreep, startWave } from "./waves/waves.ts";

/** Everything that a player, a bot or the page can do to a game. For the enemy's side, see decisions.ts. */
export type Command =
  | { readonly type: "build"; readonly tower: TowerType; readonly cell: Cell }
  | { readonly type: "upgrade"; readonly cell: Cell; readonly isAlternative?: boolean }
  | { readonly type: "sell"; readonly cell: Cell }
  | { readonly type: "setTargeting"; readonly cell: Cell; readonly targeting: Targeting }
  | { readonly type: "undo" }
  | { readonly type: "startWave" }
  /** `budgetMs` is the budget that a governor chose this quota for. The rules ignore it, and a replay shows it. */
  | { readonly type: "setQuota"; readonly quota: number; readonly budgetMs?: number }
  | { readonly type: "setTuning"; readonly tuning: Tuning }
  /** Planner state is never stored, so this must be issued when a world is saved or loaded in mid-wave. */
  | { readonly type: "restartPlanners" }
  /** These two are for sandboxes. */
  | { readonly type: "setCrowd"; readonly size: number }
  | { readonly type: "spawn"; readonly creep: CreepType; readonly lane: number; readonly life: number };

/** Carries out a command between two ticks. A refused command changes nothing. */
export function applyCommand(sim: SimContext, command: Command): Refusal | null {
  const { world, level } = sim;
  if (world.outcome !== "unfinished") return "gameOver";
  switch (command.type) {
    case "build":
      return buildTower(sim, command.tower, command.cell);
    case "upgrade":
      return upgradeTower(sim, command.cell, command.isAlternative ?? false);
    case "sell":
      return sellTower(sim, command.cell);
    case "setTargeting":
      return setTargeting(sim, command.cell, command.targeting);
    case "undo":
      return undoPurchase(sim);
    case "startWave":
      return startWave(sim);
    case "setQuota":
      world.quota = command.quota;
      return null;
    case "setTuning":
      if (!isTuningValidFor(command.tuning, level)) return "tooManyRoutes";
      world.tuning = command.tuning;
      sim.onDefenceChanged();
      sim.observer?.restart();
      return null;
    case "restartPlanners":
      sim.observer?.restart();
      return null;
    case "setCrowd":
      if (!isSandbox(level)) return "sandboxOnly";
      world.crowd = command.size;
      for (const creep of world.creeps.splice(command.size)) sim.observer?.onCreepRemoved(creep);
      return null;
    case "spawn":
      if (!isSandbox(level)) return "sandboxOnly";
      if (!fitsLane(level, command.creep, command.lane)) return "noSuchLane";
      spawnCreep(sim, { type: command.creep, lane: command.lane, life: command.life });
      return null;
  }
}
