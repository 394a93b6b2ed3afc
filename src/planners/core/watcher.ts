import { formatValue } from "./arguments.ts";

/** The statistics that a crowd or a scheduler reports at the end of a frame's planning. */
export interface FrameReport {
  /** The work that the frame was granted. */
  readonly quota: number;
  /** The work that it was charged. */
  readonly work: number;
  /** The number of planners that are still searching. */
  readonly awake: number;
  /** A crowd's number of units. */
  readonly units?: number;
  /** The budget of a crowd that has one. */
  readonly budgetMs?: number;
}

/** Receives planning events, so that it can time them with its own clock. A watcher affects no result. */
export interface Watcher {
  /** Called when planning starts: for a frame, or for a call between frames, which counts towards the next frame. */
  begin(): void;
  /** The time since the last `begin` or `lap` belongs to `phase`, which was charged `work`. */
  lap(phase: string, work: number): void;
  endFrame(report: FrameReport): void;
}

/** A crowd or a scheduler. */
export interface Watchable {
  /** Returns a function that unsubscribes `watcher`. */
  watch(watcher: Watcher): () => void;
}

/** Forwards each call to all registered watchers. */
export class WatcherList implements Watcher, Watchable {
  /** Copied on write, so a watcher may unsubscribe during a call. */
  private watchers: readonly Watcher[] = [];

  watch(watcher: Watcher): () => void {
    for (const method of ["begin", "lap", "endFrame"] as const) {
      if (typeof watcher?.[method] !== "function")
        throw new TypeError(
          `watcher.${method} must be a function, not ${formatValue(watcher?.[method])}; a watcher has begin, lap and endFrame`,
        );
    }
    this.watchers = [...this.watchers, watcher];
    return () => {
      this.watchers = this.watchers.filter((registeredWatcher) => registeredWatcher !== watcher);
    };
  }

  begin(): void {
    for (const watcher of this.watchers) watcher.begin();
  }

  lap(phase: string, work: number): void {
    for (const watcher of this.watchers) watcher.lap(phase, work);
  }

  endFrame(report: FrameReport): void {
    for (const watcher of this.watchers) watcher.endFrame(report);
  }
}
