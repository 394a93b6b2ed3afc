import type { AgentGroup, PlanningSetup, TowerChange } from "../agent.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { LandAgent, type SharedRoutes } from "./land-agent.ts";
import { LandNavigator } from "../../../sim/navigation/land/land-navigator.ts";
import { LaneTable } from "./lane-table.ts";

/** The agents of creeps on land lanes. They share one table for each lane, and their best routes by lane and type. */
export class LandAgentGroup implements AgentGroup<LandAgent> {
  /** By lane; null for a lane of another kind. */
  readonly tables: readonly (LaneTable | null)[];
  private readonly setup: PlanningSetup;
  private readonly sharedRoutes = new Map<string, SharedRoutes>();

  constructor(setup: PlanningSetup) {
    this.setup = setup;
    const hazards = setup.getHazards();
    this.tables = setup.navigators.map((navigator) =>
      navigator instanceof LandNavigator ? new LaneTable(navigator, hazards) : null,
    );
  }

  get isCurrent(): boolean {
    return this.tables.every((table) => table?.isCurrent ?? true);
  }

  createAgent(creep: Creep): LandAgent {
    const key = `${creep.lane} ${creep.type}`;
    return new LandAgent(creep, this.setup, this.tables[creep.lane]!, this.sharedRoutes.getOrInsert(key, []));
  }

  /** A creep plans again if it has yet to pass the tower. */
  onTowerChanged(change: TowerChange, agents: readonly LandAgent[]): LandAgent[] {
    const hazards = this.setup.getHazards();
    const lastLines = this.tables.map((table) => table?.onChange(change, hazards) ?? -1);
    const nearestLines = this.tables.map((table) => table?.lattice.findNearestLine(change.x, change.y));
    const affectedAgents = agents.filter(({ creep }) => creep.line <= lastLines[creep.lane]);
    for (const agent of affectedAgents) agent.nearestLine = nearestLines[agent.creep.lane];
    return affectedAgents;
  }

  refresh(work: number): number {
    let spentWork = 0;
    for (const table of this.tables) spentWork += table?.refresh(work - spentWork) ?? 0;
    return spentWork;
  }
}
