import { expect, test } from "vitest";
import { createLanePlanner, mountProfiler, Scheduler } from "../../src/index.ts";
import { computeChartScaleMs } from "../../src/overlay/chart.ts";
import { FrameLog, MAX_LOGGED_FRAMES, MAX_SEPARATE_SLICES } from "../../src/overlay/frame-log.ts";

const REPORT = { quota: 100, work: 90, awake: 1 };

/** A `FrameLog` whose clock moves only when `advanceClock` is called. */
function createLogWithFakeClock() {
  let nowMs = 0;
  return { log: new FrameLog(() => nowMs), spend: (ms) => (nowMs += ms) };
}

const getTraceEvents = (log, ph) =>
  JSON.parse(log.serialiseTrace("test")).traceEvents.filter((event) => event.ph === ph);

test("a frame includes the repairs before it, and excludes time outside planning", () => {
  const { log, spend: advanceClock } = createLogWithFakeClock();
  const recordPhase = (name, ms) => {
    log.begin();
    advanceClock(ms);
    log.lap(name, 10);
    advanceClock(100);
  };
  recordPhase("search", 1);
  log.endFrame(REPORT);
  recordPhase("repair", 3);
  recordPhase("search", 2);
  log.endFrame({ ...REPORT, quota: Infinity, units: 7 });

  expect(log.phases).toEqual(["search", "repair"]);
  expect(log.summariseFrames(2)).toMatchObject({ meanMs: 3, p99: 5, worstMs: 5, phaseMs: [1.5, 1.5] });
  expect(log.summariseFrames(1).meanMs).toBe(5);
  expect(getTraceEvents(log, "X").map(({ name, ts, dur }) => [name, ts, dur])).toEqual([
    ["search", 0, 1000],
    ["repair", 101_000, 3000],
    ["search", 204_000, 2000],
  ]);
  expect(getTraceEvents(log, "C").map(({ args }) => args)).toEqual([
    { granted: 100, used: 90 },
    { planners: 1 },
    { used: 90 },
    { planners: 1 },
    { units: 7 },
  ]);
});

test("slices with the same timestamp do not overlap in the trace", () => {
  const { log, spend: advanceClock } = createLogWithFakeClock();
  for (const ms of [0, 0, 1]) {
    advanceClock(ms);
    log.lap("search", 1);
  }
  log.endFrame(REPORT);
  expect(getTraceEvents(log, "X").map(({ ts, dur }) => [ts, ts + dur].join("-"))).toEqual([
    "0-1",
    "1-2",
    "2-1000",
  ]);
});

test("the log caps its frames and slices, and keeps exact totals", () => {
  const { log, spend: advanceClock } = createLogWithFakeClock();
  const scheduler = new Scheduler(10);
  scheduler.watch(log);
  scheduler.wake({ status: "searching", advance: (work) => (advanceClock(0.5), work) });
  for (let frame = 0; frame < MAX_LOGGED_FRAMES + 5; frame++) scheduler.run(1000);

  expect(log.frames).toHaveLength(MAX_LOGGED_FRAMES);
  const { slices, totalMs, report } = log.frames.at(-1);
  expect(slices).toHaveLength(MAX_SEPARATE_SLICES);
  const sumSliceField = (field) => slices.reduce((sum, slice) => sum + slice[field], 0);
  expect([sumSliceField("work"), sumSliceField("turns"), totalMs]).toEqual([1000, 100, 50]);
  expect(report).toEqual({ quota: 1000, work: 1000, awake: 1 });
});

test("watching a scheduler changes no result, and each watcher stops independently", () => {
  const runPlanner = (logs) => {
    const scheduler = new Scheduler(500);
    const [stop] = logs.map((log) => scheduler.watch(log));
    const fitness = (route) => route.reduce((sum, option, line) => sum + ((option * (line + 3)) % 7), 0);
    const planner = createLanePlanner({ lineSizes: Array(12).fill(9), fitness });
    scheduler.wake(planner);
    const chargedWork = [scheduler.run(3000)];
    stop?.();
    return [...chargedWork, scheduler.run(3000), ...planner.best];
  };
  const logs = [createLogWithFakeClock().log, createLogWithFakeClock().log];
  expect(runPlanner(logs)).toEqual(runPlanner([]));
  expect(logs.map((log) => log.frames.length)).toEqual([1, 2]);
});

test("the chart's scale is twice the budget, or else fits the frames", () => {
  expect([
    computeChartScaleMs(3, 50),
    computeChartScaleMs(undefined, 0),
    computeChartScaleMs(undefined, 2.1),
  ]).toEqual([6, 0.5, 4]);
});

test.each([
  [{}, {}, /source must be a crowd or a Scheduler, not an object/],
  [undefined, {}, /source must be a crowd or a Scheduler, not undefined/],
  [new Scheduler(1), { corner: "middle" }, /corner must be one of top-left/],
  [new Scheduler(1), { budgetMs: 0 }, /budgetMs must be a number above 0/],
  [new Scheduler(1), {}, /needs a page/],
])(
  "mountProfiler throws a descriptive error for invalid arguments or a missing page (%#)",
  (source, options, message) => {
    expect(() => mountProfiler(source, options)).toThrow(message);
  },
);
