import type { SquadPlan } from "../../planners/waves/problem.ts";
import { decodeHaltLine, decodeHaltTicks, decodePauseTicks } from "../wave-search/timing-genes.ts";
import type { Squad } from "../../sim/waves/state.ts";

/** A squad in a rollout: its orders as they stand at each moment, and what it has scored. */
export class RolloutSquad {
  genes: ArrayLike<number> = [];
  haltLine = 0;
  haltTicks = 0;
  haltEndTick = 0;
  waitLeftTicks = 0;
  /** The pause that its latest orders asked for. */
  pauseTicks = 0;
  score = 0.5;
  livesTaken = 0;
  /** The real squad as it was at the snapshot. */
  readonly source: Squad;
  /** The length of its lane's shortest route. */
  readonly laneCells: number;
  /** Whether none of its creeps will have entered by the time that the plan takes effect. */
  readonly isUnentered: boolean;
  private readonly snapshotGenes: Uint8Array;

  constructor(source: Squad, laneCells: number, isUnentered: boolean) {
    this.source = source;
    this.laneCells = laneCells;
    this.isUnentered = isUnentered;
    this.snapshotGenes = Uint8Array.from(source.orders.route);
  }

  reset(snapshotTick: number): void {
    const { orders, haltEndTick, waitLeftTicks } = this.source;
    this.genes = this.snapshotGenes;
    this.haltLine = orders.haltLine;
    this.haltTicks = orders.haltTicks;
    this.haltEndTick = haltEndTick === 0 ? 0 : Math.max(1, haltEndTick - snapshotTick);
    this.waitLeftTicks = waitLeftTicks;
    this.score = this.livesTaken = 0;
  }

  applyOrders({ route, timing }: SquadPlan): void {
    if (decodeHaltLine(timing) !== this.haltLine) this.haltEndTick = 0;
    this.genes = route;
    this.haltLine = decodeHaltLine(timing);
    this.haltTicks = decodeHaltTicks(timing);
    this.pauseTicks = Math.min(decodePauseTicks(timing), this.waitLeftTicks);
    this.waitLeftTicks -= this.pauseTicks;
  }

  /**
   * Starts the halt unless it has started. Returns the first tick in which a creep that reaches `haltLine` at `tick`
   * moves again.
   */
  beginHalt(tick: number): number {
    if (this.haltEndTick === 0 && this.haltTicks > 0) {
      const ticks = Math.min(this.haltTicks, this.waitLeftTicks);
      this.waitLeftTicks -= ticks;
      this.haltEndTick = tick + 1 + ticks;
    }
    return this.haltEndTick;
  }
}
