import { Scheduler } from "../../planners/core/scheduler.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import type { LaneKind } from "../../sim/navigation/lane-kind.ts";
import type { Probe } from "../probe.ts";
import type { Creep, Tower } from "../../sim/world/world.ts";
import type { Agent, AgentGroup, PlanningSetup, PlanningTotals } from "./agent.ts";
import { HeightAgentGroup } from "./heights/height-agent-group.ts";
import { LandAgentGroup } from "./land/land-agent-group.ts";
import { SeaAgentGroup } from "./sea/sea-agent-group.ts";
import { WorkAccount } from "../../planners/core/work-account.ts";

const AGENT_GROUPS: Readonly<Record<LaneKind, new (setup: PlanningSetup) => AgentGroup>> = {
  land: LandAgentGroup,
  sea: SeaAgentGroup,
  heights: HeightAgentGroup,
};

/**
 * The maximum work of one agent turn: about 40 µs, in which a land planner can run its baseline searches and a few
 * generations.
 */
export const TURN_WORK = 2000;
/** The distance from a cell's centre to its corner, √½. */
const CELL_RADIUS = 0.71;
/**
 * Work to check one creep's route against a changed tower and wake its agent. It is deducted from the next tick's
 * quota.
 */
const WAKE_WORK = 15;

/** All planner state of one game: an agent for each creep, their shared tables, and the scheduler that gives them turns. */
export class Planning {
  /** One for each kind of lane that the level has. */
  readonly groups = new Map<LaneKind, AgentGroup>();
  readonly totals: PlanningTotals;
  private readonly setup: PlanningSetup;
  private readonly scheduler = new Scheduler<Agent>(TURN_WORK);
  private readonly agents = new Map<Creep, Agent>();
  private readonly account = new WorkAccount();
  private suspendedCreeps: ReadonlySet<Creep> = new Set();

  constructor(setup: PlanningSetup) {
    this.setup = setup;
    this.totals = setup.totals;
    for (const kind of new Set(setup.level.lanes.map((lane) => lane.kind)))
      this.groups.set(kind, new AGENT_GROUPS[kind](setup));
  }

  /** How many planners have work to do. */
  get awakeCount(): number {
    return this.scheduler.awake;
  }

  /** Whether the shared tables include every tower change. */
  get hasCurrentTables(): boolean {
    return this.groups.values().every((group) => group.isCurrent ?? true);
  }

  /** Whether an agent that is not suspended has yet to produce a route for the latest change. */
  get isAwaitingRoutes(): boolean {
    return this.agents.values().some((agent) => agent.isAwaitingRoute && !this.isSuspended(agent.creep));
  }

  /** Whether the creep's planner is searching and not suspended. */
  isAwake(creep: Creep): boolean {
    return this.agents.get(creep)?.status === "searching" && !this.isSuspended(creep);
  }

  /** See `setSuspendedCreeps`. */
  isSuspended(creep: Creep): boolean {
    return this.suspendedCreeps.has(creep);
  }

  getAgent(creep: Creep): Agent | undefined {
    return this.agents.get(creep);
  }

  /** Creates an agent that is not scheduled. The caller must advance it. */
  createAgent(creep: Creep): Agent {
    return this.groups.get(this.getLaneKind(creep))!.createAgent(creep);
  }

  /** A creep whose squad's orders steer it needs no planner of its own. */
  add(creep: Creep): void {
    if (creep.squad !== undefined && this.setup.navigators[creep.lane].steering) return;
    const agent = this.createAgent(creep);
    this.agents.set(creep, agent);
    this.scheduler.wake(agent);
  }

  remove(creep: Creep): void {
    this.unscheduleAgent(creep);
    this.agents.delete(creep);
  }

  /**
   * The planners of `creeps` get no work, so those creeps keep their routes, however stale. Previously suspended creeps
   * that are not in `creeps` replan.
   */
  setSuspendedCreeps(creeps: ReadonlySet<Creep>): void {
    const previousCreeps = this.suspendedCreeps;
    this.suspendedCreeps = creeps;
    for (const creep of creeps) if (!previousCreeps.has(creep)) this.unscheduleAgent(creep);
    for (const creep of previousCreeps)
      if (!creeps.has(creep) && this.agents.has(creep)) this.wakeAgent(this.agents.get(creep)!);
  }

  /** Call when `tower` is built, sold or changed. Each `AgentGroup` selects its affected agents. */
  onTowerChanged(tower: Tower): void {
    const rangeCells = getTowerRange(this.setup.level, tower);
    const radius = Math.max(tower.boat ? 0 : rangeCells, CELL_RADIUS);
    const change = { x: tower.cell[0] + 0.5, y: tower.cell[1] + 0.5, radius, rangeCells };
    this.account.charge(WAKE_WORK * this.agents.size);
    this.wakeAffected((group, agents) => group.onTowerChanged(change, agents));
  }

  onBoatsMoved(): void {
    this.wakeAffected((group, agents) => group.onBoatsMoved?.(agents) ?? []);
  }

  onWaypointReached(creep: Creep, waypoint: number): void {
    const agent = this.agents.get(creep);
    if (agent?.shouldWakeAt?.(waypoint)) this.wakeAgent(agent);
  }

  /** Spends one tick's quota, on the shared tables first and then on agents' turns. Returns the work done. */
  run(quota: number, probe?: Probe): number {
    const grantedWork = quota - this.account.debt;
    probe?.recordDebtPayment(Math.min(quota, this.account.debt));
    let spentWork = this.awakeCount > 0 ? this.refreshTables(grantedWork) : 0;
    if (spentWork > 0) probe?.recordTableRefresh(grantedWork, spentWork);
    spentWork += this.scheduler.run(
      grantedWork - spentWork,
      probe &&
        ((agent, grant, _, chargedWork) =>
          probe.recordTurn(agent.phase, agent.creep, grant, chargedWork, agent.sharedWork ?? 0)),
    );
    this.account.closeFrame(grantedWork - spentWork);
    return spentWork;
  }

  /** Updates the shared tables for about `work`, and returns the work done. */
  refreshTables(work: number): number {
    let spentWork = 0;
    for (const group of this.groups.values()) spentWork += group.refresh?.(work - spentWork) ?? 0;
    return spentWork;
  }

  private unscheduleAgent(creep: Creep): void {
    const agent = this.agents.get(creep);
    if (agent) this.scheduler.remove(agent);
  }

  private getLaneKind(creep: Creep): LaneKind {
    return this.setup.level.lanes[creep.lane].kind;
  }

  /** Agents wake in order of entry, whatever their kind, because that order breaks the scheduler's ties. */
  private wakeAffected(notify: (group: AgentGroup, agents: readonly Agent[]) => readonly Agent[]): void {
    const allAgents = [...this.agents.values()];
    const getAgentsOfKind = (kind: LaneKind): Agent[] =>
      allAgents.filter(({ creep }) => this.getLaneKind(creep) === kind);
    const affectedAgents = new Set(
      [...this.groups].flatMap(([kind, group]) => notify(group, getAgentsOfKind(kind))),
    );
    for (const agent of allAgents) if (affectedAgents.has(agent)) this.wakeAgent(agent);
  }

  private wakeAgent(agent: Agent): void {
    agent.invalidate();
    if (!this.suspendedCreeps.has(agent.creep)) this.scheduler.wake(agent);
  }
}
