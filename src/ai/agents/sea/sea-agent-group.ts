import type { AgentGroup, PlanningSetup, TowerChange } from "../agent.ts";
import type { CreepType } from "../../../sim/content/creeps.ts";
import type { Creep, Ship } from "../../../sim/world/world.ts";
import { getSea } from "../../../sim/navigation/sea/sea.ts";
import { SeaAgent } from "./sea-agent.ts";
import { SeaTable } from "./sea-table.ts";
import { getSeaNavigator } from "../../../sim/navigation/sea/sea-navigator.ts";

/** The agents of ships. Ships of one type share a table of the sea's risk, whatever their lane. */
export class SeaAgentGroup implements AgentGroup<SeaAgent> {
  private readonly setup: PlanningSetup;
  private readonly tables = new Map<CreepType, SeaTable>();

  constructor(setup: PlanningSetup) {
    this.setup = setup;
  }

  createAgent(ship: Creep): SeaAgent {
    const { setup, tables } = this;
    const { level } = setup;
    const table = tables.getOrInsertComputed(ship.type, (type) => new SeaTable(level, type, setup));
    return new SeaAgent(ship as Ship, setup, table, getSeaNavigator(level, level.lanes[ship.lane]).goal);
  }

  /** Every ship plans again if the tower can reach the sea. */
  onTowerChanged({ x, y, rangeCells }: TowerChange, agents: readonly SeaAgent[]): readonly SeaAgent[] {
    const reachesSea =
      this.tables.size > 0 && getSea(this.setup.level).findNearestWater([x, y], rangeCells + 1) >= 0;
    if (reachesSea) for (const table of this.tables.values()) table.onTowerChanged();
    return reachesSea ? agents : [];
  }

  /** A ship that is still searching is not restarted, or it would never finish under a small quota. */
  onBoatsMoved(agents: readonly SeaAgent[]): SeaAgent[] {
    for (const table of this.tables.values()) table.onBoatsMoved();
    return agents.filter((agent) => !agent.isAwaitingRoute);
  }
}
