import { WorkAccount } from "./work-account.ts";

/** A settled planner has nothing left to try, and takes no work until `notify` is called. */
export type PlannerStatus = "searching" | "settled";

/**
 * The interface of every planner. Its budget is in units of work, never in time, and the same total work gives the same
 * `best` however it is sliced. `News` describes a change to the problem.
 */
export interface Planner<Answer, News> {
  readonly status: PlannerStatus;
  /** The best answer so far. The planner may mutate it: copy it to keep it. */
  readonly best: Answer;
  /** Searches for `work` units and returns the work spent. A remainder too small for a step carries over. */
  advance(work: number): number;
  /** Reports that the problem has changed. Invalidates every score and resumes the search. */
  notify(news?: News): void;
}

/**
 * Implements `advance` for a search made of small atomic steps. Work accumulates in `credit` until it covers
 * `getMaxStepWork()`.
 */
export abstract class SteppedPlanner {
  status: PlannerStatus = "searching";
  private readonly account = new WorkAccount();

  /** An upper bound on the work of the next `step`. */
  abstract getMaxStepWork(): number;

  /** Runs one step and returns its actual work, which is above 0. */
  abstract step(): number;

  advance(work: number): number {
    const { account } = this;
    account.deposit(work);
    let spentWork = 0;
    try {
      while (this.status === "searching" && account.balance >= this.getMaxStepWork()) {
        const stepWork = this.step();
        account.charge(stepWork);
        spentWork += stepWork;
      }
    } catch (error) {
      // Credit is discarded, so that the next call cannot overrun its grant.
      account.reset();
      throw error;
    }
    if (this.status === "settled") account.reset();
    return spentWork;
  }
}
