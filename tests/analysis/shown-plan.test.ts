import { expect, test } from "vitest";
import { PlayerSession } from "../../src/match/session/player-session.ts";
import { formatNumberRanges, placeRouteTags, sampleRoute } from "../../src/analysis/summaries/route-tags.ts";
import { createShownPlan, getQueuedCreeps } from "../../src/analysis/summaries/shown-plan.ts";
import { describeStrain } from "../../src/analysis/summaries/strain-text.ts";
import { encodeTiming } from "../../src/ai/wave-search/timing-genes.ts";
import { FORMATIONS, createDefaultOrders } from "../../src/sim/waves/orders.ts";
import { createLandLevel, runUntil, startSimulation } from "../fixtures/games.ts";
import { repeatUntil, repeatWhile } from "../fixtures/loops.ts";

const WAVE = { groups: [{ creep: "grunt", count: 6, spacingSeconds: 1 }] };
const LEVEL = createLandLevel({ wavePlanner: "viral", waves: [WAVE, WAVE] });

/** Three squads of two, due 2 s apart, with these changes to their orders. */
function createPlanWithOrders(...orders) {
  const sim = startSimulation(LEVEL);
  sim.apply({ type: "startWave" });
  sim.world.assault.squads.forEach((squad, index) => (squad.orders = { ...squad.orders, ...orders[index] }));
  return createShownPlan(sim, null, false);
}

test("squads are numbered in their order of entry", () => {
  const { squads } = createPlanWithOrders({ delayTicks: 180, formation: FORMATIONS.indexOf("closed") });
  expect(squads.map(({ number, index, entryTicks }) => [number, index, entryTicks])).toEqual([
    [1, 1, [120, 180]],
    [2, 0, [180, 189]],
    [3, 2, [240, 300]],
  ]);
});

test("a wave that is called early is shown by itself", () => {
  const sim = startSimulation(LEVEL);
  sim.apply({ type: "setQuota", quota: 0 });
  sim.apply({ type: "startWave" });
  runUntil(sim, () => sim.world.creeps.length === 3);
  expect(getQueuedCreeps(createShownPlan(sim, null, false)).map(({ squad }) => squad)).toEqual([2]);
  runUntil(sim, () => sim.apply({ type: "startWave" }) === null);
  expect(createShownPlan(sim, null, false).squads.map(({ index }) => index)).toEqual([3, 4, 5]);
});

test("squads on one route share a tag, which stands on that route and on no other", () => {
  const plan = createPlanWithOrders({ route: [1, 0, 1] }, { route: [1, 2, 1] }, { route: [1, 0, 1] });
  const tags = placeRouteTags(plan, 2);
  expect(tags.map(({ squads }) => squads.map(({ number }) => number))).toEqual([[1, 3], [2]]);
  const routes = tags.map(({ squads }) => sampleRoute(plan.sim, squads[0].placeholderCreep, 0.5).map(String));
  expect(tags.map(({ position }) => routes.map((points) => points.includes(String(position))))).toEqual([
    [true, false],
    [false, true],
  ]);
  expect(formatNumberRanges([1, 2, 3, 5, 7, 8])).toBe("1–3, 5, 7–8");
});

test("a strain is described by the genes that it carries", () => {
  const describeGenes = (route, timing = [null, null, null, null, null]) =>
    describeStrain(LEVEL, { lane: 0, line: 0, route, timing }).replaceAll("\u00a0", " ");
  const orders = {
    ...createDefaultOrders([]),
    delayTicks: 90,
    formation: FORMATIONS.indexOf("closed"),
    haltTicks: 120,
  };
  expect(describeGenes([0, 0, 1], encodeTiming({ dueTick: 60 }, orders))).toBe(
    "Keeps north, leaves at 2.5 s, bunches up, halts 2 s",
  );
  expect([[2, 2, 2], [1, 1, 1], [0, 2], []].map((route) => describeGenes(route))).toEqual([
    "Keeps south",
    "Keeps to the middle",
    "Changes sides",
    "Changes little",
  ]);
});

test("a session shows the forecast until the muster ends, and then the same orders from the real game", () => {
  const session = new PlayerSession(LEVEL, 1);
  const getShownOrders = () => session.plan.squads.map(({ squad, strain }) => [squad.orders, strain?.look]);
  session.issue({ type: "setQuota", quota: 10_000 });
  session.issue({ type: "build", tower: "gun", cell: [10, 3] });
  repeatUntil(
    () => session.plan?.isSettled,
    () => session.advanceFrame(0),
  );
  const forecast = getShownOrders();
  session.issue({ type: "startWave" });
  repeatWhile(
    () => session.match.world.assault.isMustering,
    () => {
      expect(session.plan.forecast).not.toBeNull();
      session.advanceFrame(17);
    },
  );
  expect(session.plan.sim).toBe(session.match.sim);
  expect(getShownOrders()).toEqual(forecast);
});
