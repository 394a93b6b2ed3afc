import type { CreepType } from "../../sim/content/creeps.ts";
import { PLANNING_PHASES, type PlanningPhase, type Probe } from "../../ai/probe.ts";
import type { Creep } from "../../sim/world/world.ts";

/** Milliseconds since some fixed moment. */
export type Clock = () => number;

export const PHASES = [...PLANNING_PHASES, "forecast", "rules", "drawing"] as const;
export type Phase = (typeof PHASES)[number];

export interface Slice {
  readonly phase: Phase;
  readonly startMs: number;
  endMs: number;
}

/**
 * One grant of work. For a planner that is still searching, `used` is the whole grant, since it keeps the remainder as
 * credit.
 */
export interface Turn extends Slice {
  readonly granted: number;
  readonly used: number;
}

/** The turn of one unit's planner. */
export interface PlannerTurn extends Turn {
  readonly id: number;
  readonly type: CreepType;
}

/** The turn of a search that runs wave rollouts. There is at most one in a tick. */
export interface SearchTurn extends Turn {
  readonly rollouts: number;
}

/** The wave planner's turn. */
export interface WaveTurn extends SearchTurn {
  readonly search: "opening" | "replan";
}

/** The cost of a sequence of ticks and commands: on the page, one frame. */
export class FrameStats {
  /** The first tick that it covers. */
  tick = 0;
  ticks = 0;
  readonly ms: Record<Phase, number> = {
    lanes: 0,
    sea: 0,
    heights: 0,
    waves: 0,
    breeding: 0,
    forecast: 0,
    rules: 0,
    drawing: 0,
  };
  /** The budget and the quota of all those ticks together. */
  budgetMs = 0;
  quota = 0;
  work = 0;
  /** The part of `work` that bred traits. */
  breedingWork = 0;
  /** Quota withheld to pay for work that is not in `work`: waking planners, or an earlier frame's overrun. */
  repaid = 0;
  /** The part of `work` that ran over a tick's quota, and that no later tick of this frame has repaid. */
  borrowed = 0;
  generations = 0;
  expansions = 0;
  rollouts = 0;
  /** Planners still awake at the end, the wave planner and the breeder among them. */
  queue = 0;
  /** Towers built, upgraded or sold, and such changes undone. */
  drops = 0;
  /** The slices, the turns and `settleTicks` are filled only while the meter is detailed. */
  slices: Slice[] = [];
  readonly turns: PlannerTurn[] = [];
  readonly waveTurns: WaveTurn[] = [];
  readonly breedingTurns: SearchTurn[] = [];
  /** Work on what all units of a kind share: the land lanes' tables, and the sea's risk and goal fields. */
  readonly tableTurns: Turn[] = [];
  /** For each tower drop whose replanning ended here, the ticks that it took. */
  readonly settleTicks: number[] = [];

  /** Never negative. `work + repaid + unused - borrowed` is `quota`. */
  get unused(): number {
    return this.quota + this.borrowed - this.work - this.repaid;
  }

  get planningMs(): number {
    return this.ms.lanes + this.ms.sea + this.ms.heights + this.ms.waves + this.ms.breeding;
  }
}

/** The probe that a match is timed with. */
export class Meter implements Probe {
  readonly clock: Clock;
  /** Whether to record each slice of time and each planner's turn, as the profiler needs. */
  isDetailed = false;
  /** Accumulates until `takeStats`. */
  stats = new FrameStats();
  private lastMs = 0;
  /** The debt that planners have repaid in the tick under way. */
  private tickRepaid = 0;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  begin(): void {
    this.lastMs = this.clock();
  }

  /** Charges the time since the last `begin` or `recordLap` to a phase. */
  recordLap(phase: Phase): void {
    const { lastMs, stats } = this;
    this.begin();
    stats.ms[phase] += this.lastMs - lastMs;
    if (!this.isDetailed) return;
    const lastSlice = stats.slices.at(-1);
    if (lastSlice?.phase === phase && lastSlice.endMs === lastMs) lastSlice.endMs = this.lastMs;
    else stats.slices.push({ phase, startMs: lastMs, endMs: this.lastMs });
  }

  recordTurn(
    phase: PlanningPhase,
    { id, type }: Creep,
    granted: number,
    used: number,
    sharedWork: number,
  ): void {
    const startMs = this.lastMs;
    this.recordLap(phase);
    if (!this.isDetailed) return;
    const { stats, lastMs: endMs } = this;
    // `sharedWork` comes first in a turn. It is not timed separately, so it gets a proportional share of the turn's
    // time.
    const splitMs = sharedWork > 0 ? startMs + ((endMs - startMs) * sharedWork) / used : startMs;
    const sharedGrant = Math.min(granted, sharedWork);
    if (sharedWork > 0)
      stats.tableTurns.push({ phase, startMs, endMs: splitMs, granted: sharedGrant, used: sharedWork });
    if (sharedWork === 0 || used > sharedWork)
      stats.turns.push({
        phase,
        startMs: splitMs,
        endMs,
        id,
        type,
        granted: granted - sharedGrant,
        used: used - sharedWork,
      });
  }

  recordTableRefresh(granted: number, used: number): void {
    const startMs = this.lastMs;
    this.recordLap("lanes");
    if (this.isDetailed)
      this.stats.tableTurns.push({ phase: "lanes", startMs, endMs: this.lastMs, granted, used });
  }

  recordBreeding(granted: number, used: number, rollouts: number): void {
    const { stats, lastMs: startMs } = this;
    this.recordLap("breeding");
    stats.breedingWork += used;
    stats.rollouts += rollouts;
    if (this.isDetailed)
      stats.breedingTurns.push({ phase: "breeding", startMs, endMs: this.lastMs, granted, used, rollouts });
  }

  recordDebtPayment(work: number): void {
    this.tickRepaid += work;
  }

  /** Updates `work`, `repaid` and `borrowed` at the end of a tick. */
  countWork(quota: number, work: number): void {
    const { stats } = this;
    // Quota that one planner repays may be spent by another, so only unspent quota counts as withheld.
    const withheld = Math.min(this.tickRepaid, Math.max(0, quota - work));
    const repaidWithinFrame = Math.min(withheld, stats.borrowed);
    stats.work += work;
    stats.repaid += withheld - repaidWithinFrame;
    stats.borrowed += Math.max(0, work - quota) - repaidWithinFrame;
    this.tickRepaid = 0;
  }

  /** Attaches `turn` to the latest slice of the `waves` phase. */
  recordWaveTurn(turn: Omit<WaveTurn, keyof Slice>): void {
    const slice = this.isDetailed && this.stats.slices.findLast(({ phase }) => phase === "waves");
    if (slice) this.stats.waveTurns.push({ ...slice, ...turn });
  }

  takeStats(): FrameStats {
    const { stats } = this;
    this.stats = new FrameStats();
    return stats;
  }
}

/** The smallest increment of `clock`, in milliseconds. Busy-waits for 4 increments. */
export function measureClockResolution(clock: Clock): number {
  let minStepMs = Infinity;
  for (let stepCount = 0, previousMs = clock(); stepCount < 4;) {
    const now = clock();
    if (now === previousMs) continue;
    minStepMs = Math.min(minStepMs, now - previousMs);
    previousMs = now;
    stepCount++;
  }
  return minStepMs;
}
