import * as fc from "fast-check";
import { expect, test } from "vitest";
import { validate } from "../../src/formats/reading.ts";
import { validateWorld, worldSchema } from "../../src/formats/saves/world-schema.ts";
import { Match } from "../../src/match/loop/match.ts";
import { TOWER_TYPES } from "../../src/sim/content/towers.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { isJammed } from "../../src/sim/combat/interference.ts";
import { MAX_DELAY_TICKS, MAX_WAIT_TICKS } from "../../src/sim/waves/orders.ts";
import { isWaiting } from "../../src/sim/world/world.ts";
import { buildTower, createLandLevel, runTicks, runUntil, startSimulation } from "../fixtures/games.ts";
import {
  finishWave,
  MIXED_DEFENCE,
  MIXED_WAVE,
  startFirstWave,
  SMALL_QUOTA,
  createTowers,
  createWaveLevel,
} from "../fixtures/waves.ts";
import { playToEnd } from "../fixtures/replays.ts";

const LEVEL = createWaveLevel([MIXED_WAVE, MIXED_WAVE], MIXED_DEFENCE);
const getOrders = ({ world }) => world.assault.squads.map(({ orders }) => orders);

function recordOrderEvents(sim) {
  const events = [];
  sim.listener = (event) => event.type === "ordersGiven" && events.push({ ...event, tick: sim.world.tick });
  return events;
}

test("where only a decoy gets anyone through, the planner finds it, and the enemy without it does not", () => {
  // One corridor under one beam. The beam locks onto the first creep, and kills any creep that passes alone.
  const createDecoyLevel = (wavePlanner) =>
    createLandLevel(
      {
        wavePlanner,
        towers: createTowers(["beam", 10, 4, 2]),
        waves: [
          {
            groups: [
              { creep: "runner", toughness: 0.6 },
              { creep: "brute", delaySeconds: 0, toughness: 0.5 },
            ],
          },
        ],
      },
      [[[5.5, 5.5]], [[15.5, 5.5]]],
    );
  const playGroups = (groups) =>
    finishWave(startFirstWave({ ...createDecoyLevel("viral"), waves: [{ groups, reward: 0 }] }));
  expect(createDecoyLevel("off").waves[0].groups.map((group) => playGroups([group]))).toEqual([0, 0]);
  expect(finishWave(startFirstWave(createDecoyLevel("off")))).toBe(0);

  const sim = startFirstWave(createDecoyLevel("viral"));
  const [runner, brute] = sim.world.assault.squads;
  expect(runner.orders.delayTicks + runner.orders.haltTicks).toBeGreaterThan(0);
  expect([finishWave(sim), runner.livesTaken, brute.livesTaken]).toEqual([1, 1, 0]);
});

test("the opening plan is the same however long the player waited, and however the work is spread over ticks", () => {
  const late = startSimulation(LEVEL);
  late.apply({ type: "setQuota", quota: SMALL_QUOTA });
  runTicks(late, 137);
  late.apply({ type: "startWave" });
  late.step();
  // The search has its allowance by now, so these only change how it is sliced.
  for (let tick = 0; late.world.assault.isMustering; tick++) {
    expect(tick).toBeLessThan(10_000);
    late.apply({ type: "setQuota", quota: [17, 5000, 900][tick % 3] });
    late.step();
  }
  const immediate = startFirstWave(LEVEL);
  expect([getOrders(late), late.world.strains]).toEqual([getOrders(immediate), immediate.world.strains]);
  expect(finishWave(late)).toBe(finishWave(immediate));
  expect(getOrders(startFirstWave(LEVEL, 2))).not.toEqual(getOrders(immediate));
});

test("a plan has no halt or bend that gains nothing", () => {
  // Every route passes these towers at the second line, and nothing is in range after the third.
  const towers = createTowers(...[0, 2, 4, 6, 8, 10].map((row) => ["gun", 6, row]));
  for (const seed of [1, 2, 3]) {
    const orders = getOrders(startFirstWave(createWaveLevel([MIXED_WAVE], towers), seed, 20_000));
    expect(orders.some(({ delayTicks }) => delayTicks > 0)).toBe(true);
    expect(orders.filter(({ haltLine, haltTicks }) => haltLine > 2 && haltTicks > 0)).toEqual([]);
    const hasStraightEnd = ({ route }) => Math.abs(route[4] - 2) <= Math.abs(route[3] - 2);
    expect(orders.filter((squadOrders) => !hasStraightEnd(squadOrders))).toEqual([]);
  }
});

test("a wave keeps its plan, and uses no planning work, while the defence is unchanged", () => {
  const sim = startFirstWave(LEVEL);
  const [before, events] = [getOrders(sim), recordOrderEvents(sim)];
  expect(Math.max(...runTicks(sim, 300))).toBe(0);
  // It knows nothing of a new mine, so it has nothing to answer.
  expect(buildTower(sim, "mine", 10, 10)).toBeNull();
  finishWave(sim);
  expect([getOrders(sim), events]).toEqual([before, []]);
});

test.each([
  ["built", { type: "build", tower: "gun", cell: [15, 4] }],
  ["upgraded", { type: "upgrade", cell: [11, 4] }],
  ["sold", { type: "sell", cell: [9, 6] }],
  ["aimed anew", { type: "setTargeting", cell: [9, 6], targeting: "last" }],
])("a tower that is %s triggers two searches, after which planning stops", (_, command) => {
  const sim = startFirstWave(LEVEL);
  runTicks(sim, 60);
  const [{ rolloutCount }, events] = [sim.ai, recordOrderEvents(sim)];
  expect(sim.apply(command)).toBeNull();
  const workByTick = runTicks(sim, 200);
  expect(sim.ai.rolloutCount).toBeGreaterThan(rolloutCount + 20);
  expect([Math.max(...workByTick.slice(91)), events.length <= 2]).toEqual([0, true]);
});

test("replanning after a drop takes more lives than keeping the opening plan", () => {
  const sumLivesTaken = (keepsPlan) =>
    [1, 2, 3].reduce((sum, seed) => {
      const sim = startFirstWave(LEVEL, seed, 8000);
      if (keepsPlan) sim.apply({ type: "setTuning", tuning: { waves: "off" } });
      runTicks(sim, 30);
      for (const row of [0, 4, 10]) expect(buildTower(sim, "cannon", 15, row)).toBeNull();
      return sum + finishWave(sim);
    }, 0);
  expect(sumLivesTaken(false)).toBeGreaterThan(sumLivesTaken(true));
});

test("a jammed creep follows new orders only after it leaves the jammer's range", () => {
  const sim = startFirstWave(createWaveLevel([[{ creep: "grunt" }]], createTowers(["jammer", 5, 4, 3])));
  const [creep] = sim.world.creeps;
  runUntil(sim, () => creep.x > 4.6);
  const { route } = creep;
  expect(buildTower(sim, "gun", 14, 4)).toBeNull();
  runUntil(sim, () => sim.world.assault.replansDue === 0);
  const ordered = sim.world.assault.squads[0].orders.route;
  expect([isJammed(sim, creep.x, creep.y), creep.route, ordered[3] === 2]).toEqual([true, route, false]);
  runUntil(sim, () => creep.x > 10.6);
  expect(sim.navigators[0].lattice.getGene(creep.route[0])).toBe(ordered[3]);
});

test("with no quota at all, a wave still enters at once and takes a legal route", () => {
  const sim = startFirstWave(createWaveLevel([MIXED_WAVE], createTowers(["wall", 10, 5])), 1, 0);
  expect([sim.world.tick, finishWave(sim), sim.ai.rolloutCount]).toEqual([1, 13, 0]);
});

test("when the quota is too small to score one plan in time, squads still get their own best routes", () => {
  const sim = startFirstWave(createWaveLevel([[{ creep: "grunt", count: 6, delaySeconds: 30 }]]));
  sim.apply({ type: "setQuota", quota: 20 });
  expect(buildTower(sim, "gun", 10, 4)).toBeNull();
  runUntil(sim, () => sim.world.assault.replansDue === 0);
  expect([sim.ai.waveAgent.search.best, getOrders(sim)[0].route[2]]).toEqual([null, 2]);
  runUntil(sim, () => !sim.ai.waveAgent.isSearching);
  expect(getOrders(sim).map(({ route }) => route[2])).toEqual([3, 3, 3]);
});

test("a search that has no quota left does not keep a wave from ending, though traits are still to be bred", () => {
  const wave = [{ creep: "grunt", count: 6 }];
  const sim = startFirstWave(createWaveLevel([wave, wave], [], { traitPurse: 1 }));
  sim.apply({ type: "setQuota", quota: 1 });
  expect(buildTower(sim, "gun", 10, 4)).toBeNull();
  runUntil(sim, () => sim.world.assault.replansDue === 0);
  sim.apply({ type: "setQuota", quota: 0 });
  expect([sim.ai.waveAgent.isSearching, sim.world.assault.isBreedingDue]).toEqual([true, true]);
  runUntil(sim, () => sim.world.arrivals.length === 0 && sim.world.creeps.length === 0);
  runTicks(sim, 200);
  expect(sim.world.waveRunning).toBe(false);
});

test("a build at the end of the muster does not discard the plan of a wave that was called early", () => {
  const countPlannedSquads = (interrupts) => {
    const sim = startFirstWave(LEVEL, 1, 8000);
    runUntil(sim, () => sim.world.arrivals.length === 0);
    sim.apply({ type: "startWave" });
    runTicks(sim, 74);
    if (interrupts) expect(buildTower(sim, "wall", 4, 0)).toBeNull();
    runUntil(sim, () => sim.world.tick > sim.world.assault.startTick);
    return getOrders(sim)
      .slice(-6)
      .filter(({ delayTicks, route }) => delayTicks > 0 || route.join() !== "2,2,2,2,2").length;
  };
  expect(
    [countPlannedSquads(false), countPlannedSquads(true)].map((plannedCount) => plannedCount >= 3),
  ).toEqual([true, true]);
});

test("a level without the planner has none of its fields in its world", () => {
  const sim = startFirstWave({ ...LEVEL, wavePlanner: undefined });
  runTicks(sim, 200);
  expect(JSON.stringify(sim.world)).not.toMatch(/assault|strain|squad|wait/);
});

const cell = fc.tuple(fc.integer({ min: 4, max: 16 }), fc.integer({ min: 0, max: 10 }));
const command = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      type: fc.constant("build"),
      tower: fc.constantFrom("wall", "wall", ...TOWER_TYPES),
      cell,
    }),
  },
  fc.record({
    type: fc.constantFrom("sell", "upgrade"),
    cell: fc.constantFrom(...MIXED_DEFENCE.map((tower) => tower.cell)),
  }),
  { weight: 2, arbitrary: fc.constantFrom({ type: "startWave" }, { type: "restartPlanners" }) },
  fc.record({
    type: fc.constant("setTuning"),
    tuning: fc.record({ waves: fc.constantFrom("off", "climb", "viral") }),
  }),
);

test("whatever the player does, waits are bounded, no order turns a creep back, and the game saves and replays", async () => {
  const wave = [...MIXED_WAVE, { creep: "carrier", delaySeconds: 1, toughness: 0.4 }];
  const level = createWaveLevel([wave, wave, wave], MIXED_DEFENCE);
  const playAndCheck = (seed, steps) => {
    const match = new Match(level, seed);
    const { sim, world } = match;
    const [waitTicks, routeLengths] = [new Map(), new Map()];
    const tickAndCheck = () => {
      for (const creep of world.creeps)
        if (isWaiting(creep, world.tick)) waitTicks.set(creep, (waitTicks.get(creep) ?? 0) + 1);
      // Only a tower that cuts a creep off may lengthen its route, and that happens between ticks.
      for (const creep of world.creeps) routeLengths.set(creep, creep.route.length);
      match.tick();
      if (world.creeps.some((creep) => creep.route.length > routeLengths.get(creep)))
        throw new Error("a creep turned back");
    };
    for (const nextCommand of [{ type: "setQuota", quota: 1500 }, { type: "startWave" }])
      match.issue(nextCommand);
    for (const [ticks, nextCommand] of steps) {
      for (let remainingTicks = ticks; remainingTicks > 0; remainingTicks--) tickAndCheck();
      match.issue(nextCommand);
      const stored = validate(worldSchema, JSON.parse(JSON.stringify(world)));
      validateWorld(stored, level, []);
      expect(hashWorld(stored)).toBe(hashWorld(world));
    }
    for (let remainingTicks = 6000; world.waveRunning && remainingTicks > 0; remainingTicks--) tickAndCheck();
    expect(world.waveRunning).toBe(false);
    expect(Math.max(0, ...waitTicks.values())).toBeLessThanOrEqual(MAX_WAIT_TICKS);
    expect(
      Math.max(0, ...(sim.world.assault?.squads ?? []).map(({ orders }) => orders.delayTicks)),
    ).toBeLessThanOrEqual(MAX_DELAY_TICKS);
    expect(playToEnd(match.toReplay())).toEqual(world);
  };
  const steps = fc.array(fc.tuple(fc.nat(120), command), { minLength: 25, maxLength: 40 });
  await fc.assert(fc.property(fc.nat(1000), steps, playAndCheck), {
    seed: 1,
    numRuns: Number(process.env.RUNS ?? 8),
    endOnFailure: true,
  });
});
