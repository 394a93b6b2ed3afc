import type { Level } from "../sim/world/level.ts";
import { Simulation } from "../sim/simulation.ts";
import type { World } from "../sim/world/world.ts";
import { EnemyAi } from "./enemy-ai.ts";

/** The rules with live planners, and nothing recorded or timed: for forecasts, rehearsals and experiments. */
export class PlannedSimulation extends Simulation {
  readonly ai: EnemyAi;

  /** @param stream See `EnemyAiOptions`. */
  constructor(level: Level, world: World, stream?: string) {
    super(level, world);
    this.decisionSource = this.ai = new EnemyAi(this, { stream });
  }

  /** Returns the planning work of the tick. */
  override step(): number {
    this.ai.tickWork = 0;
    super.step();
    return this.ai.tickWork;
  }
}
