import { expect, test } from "vitest";
import { summariseWave } from "../../src/analysis/summaries/wave-summary.ts";
import { PlannedSimulation } from "../../src/ai/planned-simulation.ts";
import { FORMATIONS, MAX_WAIT_TICKS } from "../../src/sim/waves/orders.ts";
import { buildTower, createLandLevel, runUntil, startSimulation } from "../fixtures/games.ts";

const getSummary = (sim) => summariseWave(sim, (look) => `Look${look}`);
const WAVE = {
  groups: [
    { creep: "runner", count: 4, spacingSeconds: 1 },
    { creep: "brute", count: 1, delaySeconds: 4 },
  ],
};

/** A finished wave of two runner squads, due at 0 and 2 s, and a brute at 4 s. Each is as listed but for its changes. */
function createFinishedWave(...changes) {
  const sim = startSimulation(createLandLevel({ wavePlanner: "viral", waves: [WAVE, WAVE] }));
  sim.apply({ type: "startWave" });
  Object.assign(sim.world, { waveRunning: false, arrivals: [], strains: [{ id: 7, look: 2 }] });
  sim.world.assault.squads.forEach((squad, index) => {
    const { orders, ...rest } = changes[index] ?? {};
    Object.assign(squad, { score: 0.1, baselineScore: 0.1, orders: { ...squad.orders, ...orders } }, rest);
  });
  return sim;
}
const withDelay = (seconds, rest = {}) => ({ orders: { delayTicks: 60 * seconds }, ...rest });
const withFormation = (name) => ({ orders: { formation: FORMATIONS.indexOf(name) } });
const halted = { waitLeftTicks: MAX_WAIT_TICKS - 90 };

test.each([
  [[], "tried no trick of timing"],
  [[withDelay(0.25)], "varied their timing"],
  [[{}, {}, withDelay(3)], "held a squad back"],
  [[withDelay(4), withDelay(2)], "sent 3 squads in together"],
  [[withDelay(6), withDelay(6)], "sent brute creeps in before runner creeps and held 2 squads back"],
  [[withFormation("closed"), withFormation("loose")], "bunched a squad up and spread a squad out"],
  [[halted, halted], "told 2 squads to halt"],
  // A squad of one has no spacing to change, and a squad that died before its halt never halted.
  [[{ orders: { haltTicks: 120 } }, {}, withFormation("closed")], "tried no trick of timing"],
])("orders %j are summarised as “%s”", (changes, expectedText) => {
  expect(getSummary(createFinishedWave(...changes))).toBe(`They ${expectedText}, but no squad got through.`);
});

test.each([
  [{ livesTaken: 2, score: 2.1, strain: 7 }, {}, ", and it worked: the Look2 strain took 2 lives."],
  [
    { livesTaken: 2, score: 2.1, strain: 7 },
    { livesTaken: 1 },
    ", and it worked: the Look2 strain took 2 of 3 lives.",
  ],
  [{ livesTaken: 1, score: 1.1, strain: 7 }, { livesTaken: 2 }, ", and it worked: they took 3 lives."],
  // These would have got through anyway.
  [{ livesTaken: 1, score: 1.1, baselineScore: 1.1 }, {}, ", and they took 1 life."],
  // One squad's gain was another's loss.
  [{ livesTaken: 2, score: 2.1 }, { baselineScore: 2.1 }, ", and they took 2 lives."],
  [{ score: 0.9 }, {}, ", which got them nearer, but no squad got through."],
])("results %j and %j end in “%s”", (first, second, expectedText) => {
  expect(getSummary(createFinishedWave({ ...halted, ...first }, second))).toBe(
    `They told a squad to halt${expectedText}`,
  );
});

test("the summary claims no success without a baseline score", () => {
  const noBaseline = { baselineScore: 0 };
  const sim = createFinishedWave(
    { ...halted, ...noBaseline, livesTaken: 2, score: 2 },
    noBaseline,
    noBaseline,
  );
  expect(getSummary(sim)).toBe("They told a squad to halt, and they took 2 lives.");
});

test("of many tactics, those of the squads that took lives are named", () => {
  const sim = createFinishedWave({ ...withFormation("closed"), livesTaken: 1 }, halted, withDelay(3));
  expect(getSummary(sim)).toMatch(/^They bunched a squad up and held a squad back,/);
});

test("a lost game leaves out the orders of a squad that never entered", () => {
  const sim = createFinishedWave({ ...halted, livesTaken: 2 }, {}, withDelay(6));
  Object.assign(sim.world, { waveRunning: true, outcome: "lost", arrivals: [{ squad: 2 }] });
  expect(getSummary(sim)).toBe("They told a squad to halt, and they took 2 lives.");
});

test("there is no summary once the wave planner is off", () => {
  const sim = createFinishedWave(halted);
  sim.world.tuning = { waves: "off" };
  expect(getSummary(sim)).toBeNull();
});

test("a real wave's summary has the lives lost, and is the same from the saved world and after building", () => {
  const sim = startSimulation(createLandLevel({ wavePlanner: "viral", waves: [WAVE, WAVE] }));
  sim.apply({ type: "setQuota", quota: 10_000 });
  buildTower(sim, "gun", 10, 3);
  expect(getSummary(sim)).toBeNull();
  sim.apply({ type: "startWave" });
  expect(getSummary(sim)).toBeNull();
  runUntil(sim, () => !sim.world.waveRunning);
  const summary = getSummary(sim);
  expect(summary).toMatch(new RegExp(` ${20 - sim.world.lives} lives.$`));
  expect(buildTower(sim, "gun", 10, 7)).toBeNull();
  expect(getSummary(new PlannedSimulation(sim.level, JSON.parse(JSON.stringify(sim.world))))).toBe(summary);
});
