import { expect, test } from "vitest";
import { Match } from "../../../src/match/loop/match.ts";
import { PlayerSession } from "../../../src/match/session/player-session.ts";
import { formatFramesCsv, formatTrace } from "../../../src/analysis/profiling/profile.ts";
import { createLanePlanner } from "../../../src/planners/lanes/create.ts";
import { BLOCKED_PENALTY } from "../../../src/ai/agents/land/creep-problem.ts";
import { computeFitnessSeries } from "../../../src/ui/profiler/creep-view.tsx";
import { describeSettling } from "../../../src/ui/profiler/summary-view.tsx";
import { describeSearchOutcome } from "../../../src/ui/profiler/waves-view.tsx";
import { createLandLevel } from "../../fixtures/games.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

function stepFrames(session, frameCount) {
  for (let frame = 0; frame < frameCount; frame++) {
    session.loop.step();
    session.endFrame();
  }
}

test("the trace and the CSV cover the same frames, even with the profiler closed", () => {
  const session = new PlayerSession(createLandLevel(), 1);
  session.issue({ type: "spawn", creep: "grunt", lane: 0, life: 100 });
  stepFrames(session, 30);
  const { frames } = session.loop;
  const { traceEvents } = JSON.parse(formatTrace(frames));
  const rows = formatFramesCsv(frames).trim().split("\n").slice(1);
  const ticks = traceEvents.filter(({ name }) => name === "frame").map(({ args }) => args.tick);
  expect(ticks).toHaveLength(30);
  expect(rows.map((row) => parseInt(row))).toEqual(ticks);
  expect(traceEvents.some(({ name }) => name === "grunt")).toBe(true);
});

test("describeSettling reports each state from before a drop until the planners settle", () => {
  const session = new PlayerSession(createLandLevel(), 1);
  session.setBudget(null);
  const dropTower = (cell) => expect(session.issue({ type: "build", tower: "gun", cell })).toBe(true);
  expect(describeSettling(session)).toBe("no drop in these frames");
  dropTower([8, 8]);
  expect(describeSettling(session)).toBe("no planner was woken");
  session.issue({ type: "spawn", creep: "grunt", lane: 0, life: 100 });
  dropTower([8, 4]);
  expect(describeSettling(session)).toBe("still settling");
  stepFrames(session, 10);
  expect(describeSettling(session)).toMatch(/^(1 tick|[2-9] ticks)$/);
});

test("a blocked route is excluded from the fitness plot", () => {
  const planner = createLanePlanner({ lineSizes: [3, 3], fitness: () => -BLOCKED_PENALTY });
  planner.advance(Infinity);
  const { best, median } = computeFitnessSeries(planner.progress);
  expect(new Set([...best, ...median])).toEqual(new Set([NaN]));
  expect(computeFitnessSeries([[4, 3, 1, -BLOCKED_PENALTY]])).toEqual({ best: [4], median: [2] });
});

test("a search's outcome text distinguishes too little work from giving orders", () => {
  const outcomes = [1, 4000].map((quota) => {
    const match = new Match(
      createLandLevel({ wavePlanner: "viral", waves: [{ groups: [{ creep: "grunt" }] }] }),
      1,
    );
    match.issue({ type: "setQuota", quota });
    match.issue({ type: "startWave" });
    repeatWhile(
      () => match.world.assault.isMustering,
      () => match.tick(),
    );
    return describeSearchOutcome(match.searches.records[0]);
  });
  expect(outcomes).toEqual(["Too little work to score a plan in time.", "Gave orders to 1 of 1 squad."]);
});
