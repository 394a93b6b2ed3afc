import { assertNoOptions } from "../core/arguments.ts";
import { Scheduler } from "../core/scheduler.ts";
import { type Watcher, WatcherList } from "../core/watcher.ts";
import { CrowdAgent, type CrowdContext } from "./agent.ts";
import { Budget } from "./budget.ts";
import {
  assertFixedOptionsUnchanged,
  assertCrowdChange,
  assertInsideGrid,
  assertCrowdOptions,
  assertPosition,
  formatFixedOptions,
} from "./checks.ts";
import { Evolution } from "./evolution.ts";
import { FieldRoutes } from "./field-routes.ts";
import { createViralPlanner, type LanePlannerFactory } from "./lane.ts";
import { LegSearch } from "./leg-search.ts";
import type { Crowd, CrowdChange, CrowdOptions, CrowdPoint, CrowdUnit } from "./options.ts";
import { Scorer } from "./scorer.ts";
import { SharedRoutes } from "./shared-routes.ts";
import { Terrain } from "./terrain.ts";
import type { Waypoint } from "./waypoint.ts";

/** The most work in one turn: about 0.1 ms, in which a unit can score a few routes. */
const TURN_WORK = 4000;
/** The fraction of a quota that a stale field gets while agents or evolution are also awake. */
const FIELD_QUOTA_FRACTION = 0.5;
/** The work to test whether a wall blocks one unit's route. */
const FOLLOW_WORK = 8;

/** Gives every unit on a grid a legal route to the goal at once, and improves them all within one budget. */
export function createCrowd<Unit extends CrowdUnit = CrowdUnit>(options: CrowdOptions<Unit>): Crowd<Unit> {
  assertNoOptions("createCrowd: the second argument", arguments[1]);
  return new GridCrowd(options, createViralPlanner);
}

/** Spends each frame's budget: on repairs first, then on the field, then evenly on agents' turns and evolution. */
export class GridCrowd<Unit extends CrowdUnit> implements Crowd<Unit> {
  private readonly options: CrowdOptions<Unit>;
  private readonly fixedOptions: Readonly<Record<string, string>>;
  private readonly budget: Budget;
  private readonly context: CrowdContext;
  private readonly agents = new Map<Unit, CrowdAgent>();
  private readonly scheduler = new Scheduler<CrowdAgent>(TURN_WORK);
  private readonly evolution: Evolution | null;
  private readonly watchers = new WatcherList();
  private repairedWallVersion: number;
  /** Whether the scores may have changed since the agents were last woken. */
  private hasPendingChange = false;
  /** The work of agents' turns minus that of evolution, counted while both were awake. */
  private agentWorkSurplus = 0;
  private isUpdating = false;

  /** @param createPlanner Null disables the `evolveLane` rounds. */
  constructor(options: CrowdOptions<Unit>, createPlanner: LanePlannerFactory | null) {
    assertCrowdOptions(options);
    this.options = options;
    this.fixedOptions = formatFixedOptions(options);
    const budget = (this.budget = new Budget(options));
    const terrain = new Terrain(options, budget);
    this.context = {
      terrain,
      fieldRoutes: new FieldRoutes(terrain),
      sharedRoutes: new SharedRoutes(terrain, new LegSearch(terrain)),
      scorer: options.score
        ? new Scorer((points, unit) => options.score!(points, unit as Unit), budget)
        : null,
      suspendedAgents: new Map(),
      frame: 0,
      wake: (agent) => this.wake(agent),
    };
    this.evolution = options.score
      ? new Evolution(this.context, options.seed ?? 0, createPlanner, () => this.offerSharedRoutes())
      : null;
    this.repairedWallVersion = terrain.wallVersion;
  }

  add(unit: Unit): void {
    assertPosition("a unit", unit);
    assertInsideGrid("the unit", unit.x, unit.y, this.context.terrain);
    const agent = this.agents.getOrInsertComputed(unit, () => new CrowdAgent(unit, this.context));
    this.runBetweenFrames(() => agent.syncPosition());
    this.wake(agent);
  }

  remove(unit: Unit): void {
    const agent = this.agents.get(unit);
    if (!agent) return;
    this.agents.delete(unit);
    this.scheduler.remove(agent);
    this.context.suspendedAgents.delete(agent);
    this.evolution?.remove(agent);
  }

  routeOf(unit: Unit): CrowdPoint[] | null {
    return this.getLegalRoute(unit)?.toPoints() ?? null;
  }

  nextPointOf(unit: Unit): CrowdPoint | null {
    const route = this.getLegalRoute(unit);
    return route && [route.x, route.y];
  }

  notify(change?: CrowdChange): void {
    if (change !== undefined) assertCrowdChange(change);
    if (this.isUpdating) throw new Error("score must not call notify");
    assertFixedOptionsUnchanged(this.options, this.fixedOptions);
    // A change anywhere can alter any unit's best route, and only `score` can tell which.
    this.hasPendingChange = this.evolution !== null;
    this.runBetweenFrames(() => this.context.terrain.readCells(change));
  }

  update(): void {
    const { budget, watchers, scheduler, evolution } = this;
    if (this.isUpdating) throw new Error("score must not call update");
    this.isUpdating = true;
    this.context.frame++;
    watchers.begin();
    budget.beginFrame();
    try {
      this.runPhase("repair", () => this.repairRoutes());
      budget.chargeRepairs();
      if (!this.context.fieldRoutes.isCurrent) this.runPhase("field", () => this.refreshField());
      while ((scheduler.awake > 0 || evolution?.awake) && budget.allowsStep) this.runTurn();
    } finally {
      this.isUpdating = false;
      const work = budget.endFrame();
      const awake = Math.max(scheduler.awake, evolution?.awake ?? 0);
      watchers.endFrame({
        quota: budget.quota,
        work,
        awake,
        units: this.agents.size,
        budgetMs: budget.budgetMs,
      });
    }
  }

  watch(watcher: Watcher): () => void {
    return this.watchers.watch(watcher);
  }

  private getLegalRoute(unit: Unit): Waypoint | null {
    assertPosition("a unit", unit);
    const agent = this.agents.get(unit);
    if (!agent) throw new RangeError("this unit is not in the crowd: call add(unit) first");
    agent.syncPosition();
    return agent.follower.route;
  }

  /** `routeOf` would repair each blocked route anyway. Repairing here charges the work to the frame's budget. */
  private repairRoutes(): void {
    const { wallVersion } = this.context.terrain;
    if (this.repairedWallVersion !== wallVersion) {
      for (const agent of this.agents.values()) agent.syncPosition();
      this.budget.work += FOLLOW_WORK * this.agents.size;
    }
    this.repairedWallVersion = wallVersion;
    if (this.hasPendingChange) this.wakeAll();
  }

  /** The field gets its fraction of the quota even after an overrun, so that a slow `score` cannot starve it. */
  private refreshField(): void {
    const { budget, scheduler, evolution } = this;
    const fraction = scheduler.awake > 0 || evolution?.awake ? FIELD_QUOTA_FRACTION : 1;
    const work = Math.max(budget.remainingWork, budget.quota * (1 - FIELD_QUOTA_FRACTION)) * fraction;
    if (this.context.fieldRoutes.refresh(work)) this.wakeAll();
  }

  /** Gives one turn to the agents or to evolution, whichever has had less work. */
  private runTurn(): void {
    const { budget, scheduler, evolution } = this;
    const grant = Math.min(TURN_WORK, budget.remainingWork);
    const isContested = scheduler.awake > 0 && Boolean(evolution?.awake);
    if (isContested ? this.agentWorkSurplus <= 0 : scheduler.awake > 0) {
      const [suspendedAgent] = this.context.suspendedAgents.keys();
      const work = this.runPhase("share", () =>
        suspendedAgent ? suspendedAgent.advance(grant) : scheduler.run(grant),
      );
      if (isContested) this.agentWorkSurplus += work;
      return;
    }
    const workLimit = budget.work + grant;
    const work = this.runPhase("evolve", () => {
      do evolution!.step();
      while (evolution!.awake > 0 && budget.work < workLimit && budget.allowsStep);
    });
    if (isContested) this.agentWorkSurplus -= work;
  }

  private wake(agent: CrowdAgent): void {
    // `score` may have removed the unit in the middle of its turn.
    if (this.agents.get(agent.unit as Unit) !== agent) return;
    agent.invalidate();
    this.scheduler.wake(agent);
    this.evolution?.wake(agent);
  }

  private wakeAll(): void {
    this.hasPendingChange = false;
    for (const agent of this.agents.values()) this.wake(agent);
  }

  private offerSharedRoutes(): void {
    for (const agent of this.agents.values()) {
      if (agent.status === "searching") continue;
      agent.status = "searching";
      this.scheduler.wake(agent);
    }
  }

  /** Calls `run`, reports it to the watchers as the phase `name`, and returns its work. */
  private runPhase(name: string, run: () => void): number {
    const startWork = this.budget.work;
    run();
    this.watchers.lap(name, this.budget.work - startWork);
    return this.budget.work - startWork;
  }

  private runBetweenFrames(run: () => void): void {
    this.watchers.begin();
    this.runPhase("repair", run);
  }
}
