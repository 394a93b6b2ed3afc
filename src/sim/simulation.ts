import { moveBoats } from "./combat/boats.ts";
import { stepCombat } from "./combat/combat.ts";
import { applyCommand, type Command } from "./commands.ts";
import { CREEPS } from "./content/creeps.ts";
import { getBlockedCells } from "./content/towers.ts";
import type { SimContext } from "./context.ts";
import { advanceEffects } from "./combat/damage.ts";
import { applyDecision, type Decision, type DecisionSource } from "./decisions.ts";
import type { GameEvent } from "./events.ts";
import { spreadCarrierRoutes } from "./combat/interference.ts";
import { createNavigator } from "./navigation/lanes.ts";
import { isSandbox, type Level } from "./world/level.ts";
import type { RulesObserver } from "./observer.ts";
import type { Refusal } from "./building/refusals.ts";
import { SpatialGrid } from "./combat/spatial-grid.ts";
import { recordCreepOutcome, REPLANS } from "./waves/assault.ts";
import { onQueenDied } from "./waves/cures.ts";
import { followOrders } from "./waves/steering.ts";
import { checkWaveEnd, spawnArrivals } from "./waves/waves.ts";
import type { LaneNavigator, WaypointListener } from "./navigation/lane-navigator.ts";
import { getCellsPerTick, type Creep, isWaiting, type World } from "./world/world.ts";

/** A world and its derived state. It takes commands and decisions, advances in fixed ticks, and emits events. */
export class Simulation implements SimContext, WaypointListener {
  readonly level: Level;
  readonly world: World;
  /** By lane. */
  readonly navigators: readonly LaneNavigator[];
  readonly spatialGrid: SpatialGrid;
  /** Without one, creeps keep to their fallback routes, and a muster never ends. */
  decisionSource: DecisionSource | null = null;
  observer: RulesObserver | null = null;
  listener: ((event: GameEvent) => void) | null = null;

  constructor(level: Level, world: World) {
    this.level = level;
    this.world = world;
    this.spatialGrid = new SpatialGrid(level);
    const towerCells = getBlockedCells(world.towers);
    this.navigators = level.lanes.map((_, lane) => createNavigator(level, lane, towerCells));
  }

  apply(command: Command): Refusal | null {
    return applyCommand(this, command);
  }

  /** Only the `decisionSource` calls this, in the decision's own phase. */
  applyDecision(decision: Decision): void {
    applyDecision(this, decision);
  }

  /** Advances one tick. */
  step(): void {
    const { world } = this;
    if (world.outcome !== "unfinished") return;
    this.decisionSource?.decide("beforeSpawning");
    spawnArrivals(this);
    spreadCarrierRoutes(this);
    this.decisionSource?.decide("afterSpawning");

    for (const creep of world.creeps) {
      if (isWaiting(creep, world.tick)) [creep.lastX, creep.lastY] = [creep.x, creep.y];
      else this.navigators[creep.lane].move(creep, getCellsPerTick(creep), this);
      advanceEffects(creep);
    }
    this.removeCreeps("leaked", (creep) => creep.route.length === 0 && creep.life > 0);
    moveBoats(this);
    stepCombat(this);
    this.removeCreeps("died", (creep) => creep.life <= 0);
    checkWaveEnd(this);
    world.tick++;
  }

  reroute(creep: Creep, route: readonly number[]): void {
    if (route === creep.route) return;
    creep.route = route;
    this.listener?.({ type: "rerouted", creep });
  }

  onWaypointReached(creep: Creep, waypoint: number): boolean {
    this.observer?.onWaypointReached(creep, waypoint);
    return followOrders(this, creep, waypoint);
  }

  onDefenceChanged(): void {
    const { assault, waveRunning } = this.world;
    if (assault && waveRunning && !assault.isMustering) assault.replansDue = REPLANS;
    this.observer?.onDefenceChanged();
  }

  private removeCreeps(outcome: "leaked" | "died", shouldRemove: (creep: Creep) => boolean): void {
    const { world } = this;
    const queens: Creep[] = [];
    let keptCount = 0;
    for (const creep of world.creeps) {
      if (!shouldRemove(creep)) {
        world.creeps[keptCount++] = creep;
        continue;
      }
      if (!isSandbox(this.level)) {
        if (outcome === "died") world.gold += CREEPS[creep.type].bounty;
        else world.lives = Math.max(0, world.lives - CREEPS[creep.type].livesTaken);
      }
      recordCreepOutcome(this, creep, outcome);
      if (outcome === "died" && CREEPS[creep.type].isQueen) queens.push(creep);
      this.observer?.onCreepRemoved(creep);
      this.listener?.({ type: outcome, creep });
    }
    world.creeps.length = keptCount;
    for (const queen of queens) onQueenDied(this, queen);
  }
}
