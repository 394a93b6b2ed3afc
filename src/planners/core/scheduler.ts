import FlatQueue from "flatqueue";
import { assertNoOptions, formatValue } from "./arguments.ts";
import type { PlannerStatus } from "./contract.ts";
import { type Watchable, type Watcher, WatcherList } from "./watcher.ts";

/** A planner, with an optional deadline for its answer. */
export interface Task {
  readonly status: PlannerStatus;
  /** Ticks until the unit must next act on its plan, or below 0 if that is overdue. A task without it is always due. */
  ticksToDecision?(): number;
  /** Runs for `work` units and returns the work spent, which may exceed `work` because of bookkeeping. */
  advance(work: number): number;
}

interface QueueEntry<TaskType> {
  readonly task: TaskType;
  /** The tick by which the task should have its next turn. */
  readonly dueTick: number;
  /** Work granted since the task was last woken. */
  grantedWork: number;
}

/** The cap on `ticksToDecision()`. Each turn that a task has taken also defers its next turn by this many ticks. */
const HORIZON_TICKS = 60;

/**
 * Divides each tick's quota among the awake tasks, earliest due first.
 * After a change, every task gets a first turn before any gets a second, lowest `ticksToDecision()` first: an anytime
 * search gains far more from early work than from late work. A waiting task's due tick is never postponed, so no task
 * starves. Settled tasks leave the queue, so they cost nothing.
 */
export class Scheduler<TaskType extends Task = Task> implements Watchable {
  private readonly turnWork: number;
  private readonly entries = new Map<TaskType, QueueEntry<TaskType>>();
  /** May hold stale entries that are no longer in `entries`. `run` discards them when they are popped. */
  private readonly queue = new FlatQueue<QueueEntry<TaskType>>();
  private readonly watchers = new WatcherList();
  private currentTick = 0;

  /** @param turnWork The most work that a task is granted in one turn. */
  constructor(turnWork: number) {
    if (!(turnWork > 0)) throw new RangeError(`turnWork must be above 0, not ${formatValue(turnWork)}`);
    assertNoOptions("Scheduler: the second argument", arguments[1]);
    this.turnWork = turnWork;
  }

  get awake(): number {
    return this.entries.size;
  }

  /** Queues a task that is new or whose problem has changed. */
  wake(task: TaskType): void {
    if (typeof task?.advance !== "function")
      throw new TypeError(`task must have an advance method, as a planner has, but is ${formatValue(task)}`);
    const dueTick = this.computeDueTick(task, 0);
    const queuedEntry = this.entries.get(task);
    if (queuedEntry && queuedEntry.dueTick <= dueTick) queuedEntry.grantedWork = 0;
    else this.enqueue({ task, dueTick, grantedWork: 0 });
  }

  remove(task: TaskType): void {
    this.entries.delete(task);
  }

  /** Reports each `run` to `watcher` as a frame, and each turn as a lap, until the returned function is called. */
  watch(watcher: Watcher): () => void {
    return this.watchers.watch(watcher);
  }

  /**
   * Runs one tick, and returns the work charged. Only the last turn's bookkeeping can exceed `quota`. A task may be
   * removed or woken during the call. If a task throws, the tick ends and the task stays queued.
   * @param onTurn Called after each turn. The `charged` values sum to the return value.
   */
  run(
    quota: number,
    onTurn?: (task: TaskType, granted: number, spent: number, charged: number) => void,
  ): number {
    if (typeof quota !== "number" || Number.isNaN(quota))
      throw new TypeError(`quota must be a number, not ${formatValue(quota)}`);
    let chargedWork = 0;
    this.watchers.begin();
    while (chargedWork < quota) {
      const entry = this.queue.pop();
      if (!entry) break;
      const { task } = entry;
      if (this.entries.get(task) !== entry) continue;

      const grant = Math.min(this.turnWork, quota - chargedWork);
      try {
        const spentWork = task.advance(grant);
        // A task that is still searching keeps unspent work as credit, so it is charged the whole `grant`.
        const charge = task.status === "settled" ? spentWork : Math.max(grant, spentWork);
        chargedWork += charge;
        onTurn?.(task, grant, spentWork, charge);
        this.watchers.lap("search", charge);
      } finally {
        if (this.entries.get(task) === entry) this.endTurn(entry, grant);
      }
    }
    this.currentTick++;
    this.watchers.endFrame({ quota, work: chargedWork, awake: this.awake });
    return chargedWork;
  }

  private endTurn({ task, grantedWork: previousWork }: QueueEntry<TaskType>, grant: number): void {
    const grantedWork = previousWork + grant;
    if (task.status === "settled") return void this.entries.delete(task);
    let dueTick = this.currentTick;
    try {
      dueTick = this.computeDueTick(task, grantedWork);
    } finally {
      // Enqueue even if `ticksToDecision` throws. Otherwise the task would count as awake and never get a turn.
      this.enqueue({ task, dueTick, grantedWork });
    }
  }

  private computeDueTick(task: Task, grantedWork: number): number {
    const turnCount = grantedWork / this.turnWork;
    return (
      this.currentTick + Math.min(task.ticksToDecision?.() || 0, HORIZON_TICKS) + turnCount * HORIZON_TICKS
    );
  }

  private enqueue(entry: QueueEntry<TaskType>): void {
    this.entries.set(entry.task, entry);
    this.queue.push(entry, entry.dueTick);
  }
}
