import { formatValue } from "./arguments.ts";

/** The target for the mean tick, as a fraction of `budgetMs`. It leaves room for ticks above the mean. */
const HEADROOM = 0.8;
/**
 * The time per unit of work is averaged over about this many full ticks. A browser's timer may be as coarse as 1 ms, so
 * one sample is noisy, but the errors cancel in a sum.
 */
const AVERAGING_TICKS = 60;
/** The minimum relative change of `quota`. A game may record each change, so smaller ones are skipped. */
const DEAD_BAND = 0.05;
/** A tick longer than this many budgets plus `COARSEST_TIMER_MS` is an outlier: a pause, not the cost of work. */
const OUTLIER_BUDGETS = 3;
const COARSEST_TIMER_MS = 1;
/** After this many consecutive outliers, work really has become slower, and the running averages are reset. */
const RESET_OUTLIER_COUNT = 3;
/** A fitness function may take any time, so without `quotaPerMs` the quota starts here and at most doubles per tick. */
const INITIAL_QUOTA = 100;

/** Converts a budget in milliseconds to a quota of work, from the recent time per unit of work. */
export class Governor {
  private currentBudgetMs = 0;
  private weightedWork = 0;
  private weightedMs = 0;
  private maxQuota: number;
  private outlierCount = 0;
  private currentQuota = 0;

  /** @param quotaPerMs The quota that suits a budget of 1 ms, if that is roughly known. */
  constructor(budgetMs: number, quotaPerMs?: number) {
    this.maxQuota = quotaPerMs === undefined ? INITIAL_QUOTA : Infinity;
    if (quotaPerMs !== undefined) {
      // Initialise the averages with one synthetic tick at `quotaPerMs`.
      this.weightedWork = assertPositive("quotaPerMs", quotaPerMs) * budgetMs;
      this.weightedMs = HEADROOM * budgetMs;
    }
    this.budgetMs = budgetMs;
  }

  get budgetMs(): number {
    return this.currentBudgetMs;
  }

  set budgetMs(budgetMs: number) {
    this.currentBudgetMs = assertPositive("budgetMs", budgetMs);
    this.updateQuota();
  }

  /** The work that the next tick should be granted. */
  get quota(): number {
    return this.currentQuota;
  }

  /** Records the `work` charged for one tick's planning, and its duration `ms`. */
  observe(work: number, ms: number): void {
    if (!(work >= 0 && work < Infinity && ms >= 0))
      throw new RangeError(`work and ms must be 0 or more, not ${work} and ${ms}`);
    if (work === 0) return;
    const outlierThresholdMs = OUTLIER_BUDGETS * this.currentBudgetMs + COARSEST_TIMER_MS;
    this.outlierCount = ms > outlierThresholdMs ? this.outlierCount + 1 : 0;
    const shouldReset = this.outlierCount >= RESET_OUTLIER_COUNT;
    const decay = shouldReset ? 0 : Math.max(0.5, 1 - work / (this.computeIdealQuota() * AVERAGING_TICKS));
    this.weightedWork = this.weightedWork * decay + work;
    this.weightedMs = this.weightedMs * decay + (shouldReset ? ms : Math.min(ms, outlierThresholdMs));
    this.maxQuota = Math.max(this.maxQuota, 2 * work);
    this.updateQuota();
  }

  private updateQuota(): void {
    const idealQuota = this.computeIdealQuota();
    if (Math.abs(idealQuota - this.currentQuota) > DEAD_BAND * idealQuota) this.currentQuota = idealQuota;
  }

  private computeIdealQuota(): number {
    const affordableWork =
      this.weightedMs > 0
        ? (HEADROOM * this.currentBudgetMs * this.weightedWork) / this.weightedMs
        : Infinity;
    return Math.max(1, Math.round(Math.min(this.maxQuota, affordableWork, Number.MAX_SAFE_INTEGER)));
  }
}

function assertPositive(name: string, value: number): number {
  if (!(value > 0 && value < Infinity))
    throw new RangeError(`${name} must be above 0, not ${formatValue(value)}`);
  return value;
}
