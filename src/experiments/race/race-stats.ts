import type { Match } from "../../match/loop/match.ts";
import { DropTimer } from "../../match/loop/drop-timer.ts";

/** How one creep's crossing ended. */
export interface CreepResult {
  /** A share of full life; 0 if it died. */
  readonly lifeLeft: number;
  /** In cells. */
  readonly walked: number;
}

/** Plays one side of a race and keeps its figures. It reads the game and never a planner, so every planner is measured alike. */
export class RaceStats {
  /** By creep id: the creeps that have finished on this side and not yet on the other side. */
  readonly results = new Map<number, CreepResult>();
  /** For each built tower that made creeps replan: the ticks until the last of them had finished. */
  readonly settlingTicks: number[] = [];
  work = 0;
  planningMs = 0;
  private readonly match: Match;
  private readonly drops: DropTimer;

  constructor(match: Match) {
    this.match = match;
    // Only the creeps' own planners are timed.
    this.drops = new DropTimer(match.world, { isPlanDue: false });
  }

  /** How many built towers some creep is still replanning for. */
  get unsettledCount(): number {
    return this.drops.unsettledCount;
  }

  /** Call it just after a tower has been built. */
  onDrop(): void {
    this.drops.onDrop(this.match.ai!.planning);
  }

  tick(): void {
    const { match } = this;
    const previousCreeps = [...match.world.creeps];
    match.tick();
    const { work, planningMs } = match.meter.takeStats();
    this.work += work;
    this.planningMs += planningMs;

    const remainingCreeps = new Set(match.world.creeps);
    for (const creep of previousCreeps) {
      if (remainingCreeps.has(creep)) continue;
      this.results.set(creep.id, {
        lifeLeft: Math.max(0, creep.life) / creep.fullLife,
        walked: creep.walked,
      });
    }
    this.drops.afterTick(match.ai!.planning, this.settlingTicks);
  }
}
