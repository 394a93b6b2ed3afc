import { assertOptionalType } from "./arguments.ts";

/** One entry of Chrome's trace event format. Times are in microseconds. */
export interface TraceEvent {
  readonly name: string;
  readonly cat: string;
  readonly ph: "X" | "C" | "I" | "M";
  readonly pid: number;
  readonly tid: number;
  readonly ts: number;
  readonly dur?: number;
  readonly args: Readonly<Record<string, string | number>>;
}

/** Rounding both endpoints, and not the duration, keeps a nested slice inside its parent. */
const toMicroseconds = (ms: number): number => Math.round(ms * 1000);

/**
 * Collects a trace that Chrome's Performance panel and Perfetto open: save `JSON.stringify(recorder)`. It reads no
 * clock. Times are milliseconds from any fixed origin, and slices must be nested or disjoint.
 */
export class TraceRecorder {
  private readonly events: TraceEvent[] = [];

  constructor(title: string = "Siegestrain") {
    assertOptionalType("title", title, "string");
    this.addEvent("M", "process_name", 0, { name: title });
    this.addEvent("M", "thread_name", 0, { name: "Main" });
  }

  slice(name: string, startMs: number, endMs: number, args: TraceEvent["args"] = {}): void {
    this.addEvent("X", name, startMs, args, toMicroseconds(endMs) - toMicroseconds(startMs));
  }

  counter(name: string, atMs: number, values: Readonly<Record<string, number>>): void {
    this.addEvent("C", name, atMs, values);
  }

  mark(name: string, atMs: number): void {
    this.addEvent("I", name, atMs, {});
  }

  toJSON(): { traceEvents: readonly TraceEvent[] } {
    return { traceEvents: this.events };
  }

  private addEvent(
    ph: TraceEvent["ph"],
    name: string,
    atMs: number,
    args: TraceEvent["args"],
    dur?: number,
  ): void {
    this.events.push({ name, cat: "siegestrain", ph, pid: 1, tid: 1, ts: toMicroseconds(atMs), dur, args });
  }
}
