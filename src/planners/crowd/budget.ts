import { Governor } from "../core/governor.ts";
import { WorkAccount } from "../core/work-account.ts";

const DEFAULT_BUDGET_MS = 2;
/** The rate at which a timed `score` is charged, and the basis of the governor's initial estimate. */
const WORK_PER_MS = 40_000;
/** Planning stops at this fraction of `budgetMs`, even if quota remains. The rest is for the step in progress. */
const DEADLINE_FRACTION = 0.85;
/** Repairs always run, but are charged at most this fraction of `quota`, or constant change would stop planning. */
const MAX_REPAIR_FRACTION = 0.5;
/** Under a fixed quota, `score` is charged as if it took about 0.1 µs for each cell of the route. */
const SCORE_WORK = 20;
const SCORE_WORK_PER_CELL = 4;
/** The most routes that one step scores. */
export const SCORES_PER_STEP = 2;
/** The weight of the latest call in the mean time of `score`. */
const SCORE_MEAN_WEIGHT = 0.25;

/** The planners' only clock. Under a fixed quota it is never read. */
// oxlint-disable-next-line no-restricted-globals
const readClockMs = (): number => performance.now();

/**
 * Counts a crowd's work, and says when a frame has had enough: at a fixed quota, or at the one that a governor
 * finds for `budgetMs`. A step is never cut short, so what it runs over by is taken from the next frames.
 */
export class Budget {
  /** The total work so far. Every operation adds its own work to it. */
  work = 0;
  /** The quota of the current frame. */
  quota = 0;
  readonly budgetMs: number | undefined;
  private readonly fixedQuota: number;
  private readonly governor: Governor | null;
  /** The values of `work` at which the current frame began and must stop, and at which the last one ended. */
  private frameStartWork = 0;
  private workLimit = 0;
  private lastFrameEndWork = 0;
  private readonly account = new WorkAccount();
  private startMs = 0;
  private meanScoreMs = 0;
  private hasScored = false;

  constructor({ quota, budgetMs = DEFAULT_BUDGET_MS }: { quota?: number; budgetMs?: number }) {
    this.budgetMs = quota === undefined ? budgetMs : undefined;
    this.fixedQuota = quota ?? 0;
    this.governor = this.budgetMs ? new Governor(budgetMs, WORK_PER_MS / 2) : null;
  }

  get remainingWork(): number {
    return this.workLimit - this.work;
  }

  /** Whether the frame has time for a step that does not score. */
  get hasTime(): boolean {
    return this.hasTimeFor(0);
  }

  /**
   * Whether the frame has work and time for any step. Its first `score` needs no time in reserve, or a slow `score`
   * would never be called.
   */
  get allowsStep(): boolean {
    return this.remainingWork > 0 && this.hasTimeFor(this.hasScored ? SCORES_PER_STEP * this.meanScoreMs : 0);
  }

  beginFrame(): void {
    this.quota = this.governor?.quota ?? this.fixedQuota;
    this.frameStartWork = this.work;
    this.workLimit = this.work + this.quota - this.account.debt;
    this.hasScored = false;
    if (this.governor) this.startMs = readClockMs();
  }

  /** Call after the frame's repairs. With a `governor`, the work of calls made since the last frame is charged too. */
  chargeRepairs(): void {
    const repairWork = this.work - (this.governor ? this.lastFrameEndWork : this.frameStartWork);
    this.workLimit =
      this.work + this.quota - this.account.debt - Math.min(repairWork, MAX_REPAIR_FRACTION * this.quota);
  }

  /** Returns the frame's work. */
  endFrame(): number {
    const work = this.work - this.frameStartWork;
    this.account.closeFrame(this.remainingWork);
    this.lastFrameEndWork = this.work;
    this.governor?.observe(work, readClockMs() - this.startMs);
    return work;
  }

  /** Calls `score` for a route of `lengthCells`, and adds its cost to `work`. */
  runChargedScore(lengthCells: number, score: () => number): number {
    this.hasScored = true;
    if (!this.governor) {
      this.work += SCORE_WORK + Math.ceil(SCORE_WORK_PER_CELL * lengthCells);
      return score();
    }
    const startMs = readClockMs();
    const result = score();
    // A call far slower than `meanScoreMs` was probably paused, so its time is capped. If `score` really is that slow,
    // the mean soon grows.
    const ms = Math.min(readClockMs() - startMs, 4 * this.meanScoreMs + this.governor.budgetMs);
    this.meanScoreMs += SCORE_MEAN_WEIGHT * (ms - this.meanScoreMs);
    this.work += SCORE_WORK + Math.ceil(WORK_PER_MS * ms);
    return result;
  }

  private hasTimeFor(ms: number): boolean {
    return !this.governor || readClockMs() - this.startMs + ms < DEADLINE_FRACTION * this.governor.budgetMs;
  }
}
