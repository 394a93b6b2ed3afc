import { type Percentiles, computePercentiles } from "../planners/core/percentiles.ts";
import { TraceRecorder } from "../planners/core/trace.ts";
import type { FrameReport, Watcher } from "../planners/core/watcher.ts";

/** Ten seconds at 60 frames a second. */
export const MAX_LOGGED_FRAMES = 600;
/**
 * Beyond this many slices in a frame, consecutive turns of one phase are merged, so that a thousand planners allocate
 * little.
 */
export const MAX_SEPARATE_SLICES = 64;
/** A coarse timer gives many slices zero duration, and a trace viewer would nest those inside their neighbours. */
const MIN_TRACED_MS = 0.001;

interface Slice {
  readonly phase: string;
  readonly startMs: number;
  endMs: number;
  work: number;
  turns: number;
}

export interface LoggedFrame {
  readonly report: FrameReport;
  readonly endMs: number;
  readonly slices: readonly Slice[];
  /** The time of each phase, in the order of `FrameLog.phases`. It omits phases first seen after this frame. */
  readonly phaseMs: readonly number[];
  readonly totalMs: number;
}

export interface FrameSummary extends Percentiles {
  readonly meanMs: number;
  readonly worstMs: number;
  /** The mean of each phase, in the order of `FrameLog.phases`. */
  readonly phaseMs: readonly number[];
}

/** A `Watcher` that times planning and stores the latest `MAX_LOGGED_FRAMES` frames. */
export class FrameLog implements Watcher {
  /** Oldest first. */
  readonly frames: LoggedFrame[] = [];
  /** In the order in which they were first seen. */
  readonly phases: string[] = [];
  private slices: Slice[] = [];
  private lapStartMs: number;
  private readonly nowMs: () => number;
  private readonly onFrame: () => void;

  /** @param onFrame Called after each frame has been logged. */
  constructor(nowMs: () => number, onFrame: () => void = () => {}) {
    this.nowMs = nowMs;
    this.onFrame = onFrame;
    this.lapStartMs = nowMs();
  }

  begin(): void {
    this.lapStartMs = this.nowMs();
  }

  lap(phase: string, work: number): void {
    const startMs = this.lapStartMs;
    const endMs = (this.lapStartMs = this.nowMs());
    const lastSlice = this.slices.at(-1);
    if (
      this.slices.length >= MAX_SEPARATE_SLICES &&
      lastSlice?.phase === phase &&
      lastSlice.endMs === startMs
    ) {
      lastSlice.endMs = endMs;
      lastSlice.work += work;
      lastSlice.turns++;
    } else this.slices.push({ phase, startMs, endMs, work, turns: 1 });
  }

  endFrame(report: FrameReport): void {
    const { slices, phases } = this;
    const phaseMs = phases.map(() => 0);
    let totalMs = 0;
    for (const { phase, startMs, endMs } of slices) {
      if (!phases.includes(phase)) phaseMs[phases.push(phase) - 1] = 0;
      phaseMs[phases.indexOf(phase)] += endMs - startMs;
      totalMs += endMs - startMs;
    }
    this.frames.push({ report: { ...report }, endMs: this.nowMs(), slices, phaseMs, totalMs });
    if (this.frames.length > MAX_LOGGED_FRAMES) this.frames.shift();
    this.slices = [];
    this.onFrame();
  }

  /** Statistics of the latest `frameCount` frames, including idle ones. */
  summariseFrames(frameCount: number): FrameSummary {
    const frames = this.frames.slice(-frameCount);
    const totals = frames.map((frame) => frame.totalMs);
    const computeMean = (readValue: (frame: LoggedFrame) => number): number =>
      frames.reduce((sum, frame) => sum + readValue(frame), 0) / (frames.length || 1);
    return {
      ...computePercentiles(totals),
      meanMs: computeMean((frame) => frame.totalMs),
      worstMs: Math.max(0, ...totals),
      phaseMs: this.phases.map((_, phaseIndex) => computeMean((frame) => frame.phaseMs[phaseIndex] ?? 0)),
    };
  }

  /** `frames` as JSON in Chrome's trace event format. */
  serialiseTrace(title: string): string {
    const recorder = new TraceRecorder(title);
    let lastEndMs = -Infinity;
    for (const { report, endMs, slices } of this.frames) {
      for (const { phase, work, turns, ...slice } of slices) {
        const startMs = Math.max(slice.startMs, lastEndMs);
        lastEndMs = Math.max(slice.endMs, startMs + MIN_TRACED_MS);
        recorder.slice(phase, startMs, lastEndMs, { work, turns });
      }
      // JSON has no Infinity, so an unlimited quota is left out.
      const quotaFields = Number.isFinite(report.quota) && { granted: report.quota };
      recorder.counter("work", endMs, { ...quotaFields, used: report.work });
      recorder.counter("queue", endMs, { planners: report.awake });
      if (report.units !== undefined) recorder.counter("crowd", endMs, { units: report.units });
    }
    return JSON.stringify(recorder);
  }
}
