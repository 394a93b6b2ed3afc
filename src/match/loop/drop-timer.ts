import type { Planning } from "../../ai/agents/planning.ts";
import type { Creep, World } from "../../sim/world/world.ts";
import type { SearchLog } from "./search-log.ts";

/**
 * Counts the ticks from each tower drop until it has settled: the planners that it woke are asleep, and the wave
 * planner's last replan is committed.
 */
export class DropTimer {
  private readonly world: World;
  private readonly searches: Pick<SearchLog, "isPlanDue">;
  private unsettledDrops: { readonly tick: number; awakeCreeps: Creep[] }[] = [];

  constructor(world: World, searches: Pick<SearchLog, "isPlanDue">) {
    this.world = world;
    this.searches = searches;
  }

  get unsettledCount(): number {
    return this.unsettledDrops.length;
  }

  /** A drop that triggers no planning is not timed, since it would not measure planner speed. */
  onDrop(planning: Planning): void {
    const { world } = this;
    const awakeCreeps = world.creeps.filter((creep) => planning.isAwake(creep));
    if (awakeCreeps.length > 0 || this.searches.isPlanDue)
      this.unsettledDrops.push({ tick: world.tick, awakeCreeps });
  }

  /** @param settleTicks Receives the duration of each drop that has just settled. */
  afterTick(planning: Planning, settleTicks: number[]): void {
    if (this.unsettledDrops.length === 0) return;
    const { world } = this;
    this.unsettledDrops = this.unsettledDrops.filter((drop) => {
      drop.awakeCreeps = drop.awakeCreeps.filter((creep) => planning.isAwake(creep));
      const isSettled = drop.awakeCreeps.length === 0 && !this.searches.isPlanDue;
      if (isSettled) settleTicks.push(world.tick - drop.tick);
      return !isSettled;
    });
  }
}
