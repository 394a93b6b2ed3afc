import type { Threat } from "../../../planners/heights/problem.ts";
import type { AgentGroup, PlanningSetup, TowerChange } from "../agent.ts";
import type { CreepType } from "../../../sim/content/creeps.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { HeightAgent } from "./height-agent.ts";
import type { HeightNavigator } from "../../../sim/navigation/heights/height-navigator.ts";
import { createThreats } from "./pixels.ts";

/** The agents of climbers. Climbers of one type share one `Threat` list. */
export class HeightAgentGroup implements AgentGroup<HeightAgent> {
  private readonly setup: PlanningSetup;
  private readonly threatsByType = new Map<CreepType, readonly Threat[]>();

  constructor(setup: PlanningSetup) {
    this.setup = setup;
  }

  createAgent(creep: Creep): HeightAgent {
    const navigator = this.setup.navigators[creep.lane] as HeightNavigator;
    return new HeightAgent(creep, this.setup, navigator, () => this.getThreats(creep.type));
  }

  /** A climber plans again if the tower touches its route. */
  onTowerChanged(change: TowerChange, agents: readonly HeightAgent[]): HeightAgent[] {
    this.threatsByType.clear();
    return agents.filter((agent) => agent.recordChange(change));
  }

  private getThreats(type: CreepType): readonly Threat[] {
    return this.threatsByType.getOrInsertComputed(type, () => createThreats(this.setup.getHazards(), type));
  }
}
