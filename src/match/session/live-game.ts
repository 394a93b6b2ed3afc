import { batch, computed, type ReadonlySignal, signal } from "@preact/signals-core";
import type { Clock, FrameStats } from "../loop/meter.ts";

/** The interval at which `sample` updates a value that changes in every frame. Faster changes cannot be read. */
const SAMPLE_EVERY_MS = 125;

/**
 * Notifies the page of changes to the game. The world is plain data, mutated in place, so it emits nothing. Instead
 * each drawn frame is published as a signal. A `selector` reruns after every frame, and notifies its subscribers only
 * if its result differs.
 * `live.read(() => world.gold)` in a component returns the gold, and renders the component again when it changes.
 * Results are compared with `===`, so select a number, a string, or an object that is replaced when it changes.
 */
export class LiveGame {
  private readonly frame = signal<FrameStats | null>(null);
  private readonly sampledFrame = signal<FrameStats | null>(null);
  private readonly clock: Clock;
  private sampledAtMs = -Infinity;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** A signal of a value in the game, at most one frame old. */
  select<Value>(selector: () => Value): ReadonlySignal<Value> {
    return createTriggeredSignal(this.frame, selector);
  }

  /** The value now. The calling component or effect runs again after any frame that changes it. */
  read<Value>(selector: () => Value): Value {
    return this.select(selector).value;
  }

  /**
   * Like `read`, for a value that changes constantly: while the game runs, `selector` reruns only every
   * `SAMPLE_EVERY_MS`.
   */
  sample<Value>(selector: () => Value): Value {
    return createTriggeredSignal(this.sampledFrame, selector).value;
  }

  /** Calls `listener` now and after every drawn frame, until the returned function is called. */
  onFrame(listener: () => void): () => void {
    return this.frame.subscribe(listener);
  }

  publish(frame: FrameStats, isRunning: boolean): void {
    const nowMs = this.clock();
    batch(() => {
      this.frame.value = frame;
      if (isRunning && nowMs - this.sampledAtMs < SAMPLE_EVERY_MS) return;
      this.sampledAtMs = nowMs;
      this.sampledFrame.value = frame;
    });
  }
}

function createTriggeredSignal<Value>(
  trigger: ReadonlySignal<unknown>,
  selector: () => Value,
): ReadonlySignal<Value> {
  return computed(() => {
    // Reading `trigger.value` subscribes to it.
    void trigger.value;
    return selector();
  });
}
