import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import type { Match } from "./match.ts";
import type { FrameStats } from "./meter.ts";
import { backWithSignals } from "./signal-fields.ts";

export const SPEEDS = [1, 2, 4] as const;
export type Speed = (typeof SPEEDS)[number];

/** How many frames' statistics are kept. */
export const FRAME_HISTORY = 240;

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** `elapsedMs` is clamped to this, so that a stall is never followed by a burst of ticks. */
const MAX_FRAME_MS = 50;
/** A frame starts no further tick once its ticks have taken this long. */
const TICKS_DEADLINE_MS = 12;

/** Turns frames of any length into fixed ticks. When the ticks do not fit, the game slows down. */
export class Loop {
  speed: Speed = 1;
  paused = false;
  /** The statistics of the latest frames that ran a tick, oldest first. */
  readonly frames: FrameStats[] = [];
  /** From 0 to 1: the interpolation factor between positions before and after the last tick. */
  blend = 0;
  private readonly match: Match;

  constructor(match: Match) {
    this.match = match;
    backWithSignals<Loop>(this, "speed", "paused");
  }

  get isRunning(): boolean {
    return !this.paused && !this.match.isOver;
  }

  advanceFrame(elapsedMs: number): void {
    // A replay of an unfinished game pauses at its end.
    this.paused ||= this.match.isOver && this.match.world.outcome === "unfinished";
    if (!this.isRunning) return;
    const { meter } = this.match;
    const dueTicks = (this.blend % 1) + (Math.min(elapsedMs, MAX_FRAME_MS) * this.speed) / TICK_MS;
    this.blend = dueTicks % 1;
    if (dueTicks < 1) return;

    const deadline = meter.clock() + TICKS_DEADLINE_MS;
    for (let ticks = Math.floor(dueTicks); ticks > 0 && this.isRunning; ticks--) {
      this.match.tick();
      if (meter.clock() >= deadline) break;
    }
  }

  /** Pauses, and runs one tick. */
  step(): void {
    this.paused = true;
    this.blend = 1;
    if (!this.match.isOver) this.match.tick();
  }

  /**
   * Returns the frame's statistics, and appends them to `frames` if a tick ran. Otherwise `drops` carries over to the
   * next frame.
   */
  endFrame(): FrameStats {
    const { meter } = this.match;
    const stats = meter.takeStats();
    if (stats.ticks === 0) meter.stats.drops = stats.drops;
    else if (this.frames.push(stats) > FRAME_HISTORY) this.frames.shift();
    return stats;
  }
}
