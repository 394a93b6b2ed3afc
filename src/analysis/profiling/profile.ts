import { type Percentiles, computePercentiles } from "../../planners/core/percentiles.ts";
import { TraceRecorder } from "../../planners/core/trace.ts";
import { PLANNING_PHASES } from "../../ai/probe.ts";
import { type FrameStats, type Phase, PHASES } from "../../match/loop/meter.ts";

/** Planning percentiles cover only frames with `work > 0`, since idle frames would dominate them. */
export function summariseFrames(frames: readonly FrameStats[]): Record<Phase | "planning", Percentiles> {
  const busyFrames = frames.filter((frame) => frame.work > 0);
  const phases = PHASES.map((phase, phaseIndex) => [
    phase,
    computePercentiles(
      (phaseIndex < PLANNING_PHASES.length ? busyFrames : frames).map((frame) => frame.ms[phase]),
    ),
  ]);
  return {
    ...Object.fromEntries(phases),
    planning: computePercentiles(busyFrames.map((frame) => frame.planningMs)),
  };
}

/**
 * Slices nest: a frame contains its phases, and a planning phase the turns of units, shared tables, wave planner and
 * breeder. `frames` must come from a `Meter` with `isDetailed` set.
 */
export function formatTrace(frames: readonly FrameStats[]): string {
  const trace = new TraceRecorder();
  const hasRollouts = frames.some((frame) => frame.rollouts > 0);
  for (const frame of frames) {
    const { slices, tick, ticks, budgetMs, quota, work, repaid, queue } = frame;
    const { startMs } = slices[0];
    trace.slice("frame", startMs, slices.at(-1)!.endMs, { tick, ticks, budgetMs, repaid });
    for (const slice of slices) trace.slice(slice.phase, slice.startMs, slice.endMs);
    for (const { type, id, granted, used, ...turn } of frame.turns)
      trace.slice(type, turn.startMs, turn.endMs, { id, granted, used });
    for (const { granted, used, ...turn } of frame.tableTurns)
      trace.slice("tables", turn.startMs, turn.endMs, { granted, used });
    for (const { search, startMs, endMs, granted, used, rollouts } of frame.waveTurns)
      trace.slice(search, startMs, endMs, { granted, used, rollouts });
    for (const { startMs, endMs, granted, used, rollouts } of frame.breedingTurns)
      trace.slice("breeder", startMs, endMs, { granted, used, rollouts });
    trace.counter("work", startMs, { granted: quota, used: work });
    trace.counter("queue", startMs, { planners: queue });
    if (hasRollouts) trace.counter("rollouts", startMs, { finished: frame.rollouts });
    if (frame.drops > 0) trace.mark("tower drop", startMs);
  }
  return JSON.stringify(trace);
}

const createPhaseColumn = (phase: Phase): Column => [`${phase}_ms`, (frame) => frame.ms[phase].toFixed(3)];

type Column = readonly [name: string, read: (frame: FrameStats) => number | string];

/** A new column goes last, so that a program which reads them by position keeps working. */
const COLUMNS: readonly Column[] = [
  ["tick", (frame) => frame.tick],
  ["ticks", (frame) => frame.ticks],
  ...(["lanes", "sea", "heights", "forecast", "rules", "drawing"] as const).map(createPhaseColumn),
  ["budget_ms", (frame) => frame.budgetMs.toFixed(3)],
  ["work_granted", (frame) => frame.quota],
  ["work_used", (frame) => frame.work],
  ["generations", (frame) => frame.generations],
  ["expansions", (frame) => frame.expansions],
  ["queue", (frame) => frame.queue],
  ["drops", (frame) => frame.drops],
  createPhaseColumn("waves"),
  ["rollouts", (frame) => frame.rollouts],
  ["work_repaid", (frame) => frame.repaid],
  createPhaseColumn("breeding"),
  ["work_breeding", (frame) => frame.breedingWork],
];

export function formatFramesCsv(frames: readonly FrameStats[]): string {
  const rows = [
    COLUMNS.map(([name]) => name),
    ...frames.map((frame) => COLUMNS.map(([, read]) => read(frame))),
  ];
  return rows.map((row) => `${row.join()}\n`).join("");
}
