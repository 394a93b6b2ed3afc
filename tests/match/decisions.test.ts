import { afterEach, expect, test, vi } from "vitest";
import { EnemyAi } from "../../src/ai/enemy-ai.ts";
import { PlanSearch } from "../../src/ai/wave-search/plan-search.ts";
import { parseGame } from "../../src/formats/saves/game-file.ts";
import { parseReplay } from "../../src/formats/saves/replay-file.ts";
import { Rerun } from "../../src/analysis/compare/rerun.ts";
import { Match } from "../../src/match/loop/match.ts";
import { ReplayMatch } from "../../src/match/replay/replay-match.ts";
import { SteppedPlanner } from "../../src/planners/core/contract.ts";
import { createWorld } from "../../src/sim/world/create-world.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { Simulation } from "../../src/sim/simulation.ts";
import { readCorpusFile } from "../fixtures/corpus.ts";
import { createLandLevel, readJson } from "../fixtures/games.ts";
import { migrateIfNeeded } from "../fixtures/replays.ts";
import { repeatUntil, repeatWhile } from "../fixtures/loops.ts";

/** It has every type of decision. */
const readSample = () => readJson("tests/samples/replay-v2.json");
const readMigrated = (fileName) => migrateIfNeeded(parseReplay(readCorpusFile(fileName).replay));

afterEach(() => vi.restoreAllMocks());

test("recordings reach their hashes with every planner replaced by one that throws", () => {
  const replays = [
    parseReplay(readSample()),
    parseGame(readJson("tests/samples/game-v2.json")).replay,
    readMigrated("game-ships-resumed-mid-wave.json"),
    readMigrated("game-climbers-resumed-mid-wave.json"),
  ];
  const throwError = () => {
    throw new Error("a planner ran");
  };
  vi.spyOn(EnemyAi.prototype, "restart").mockImplementation(throwError);
  for (const { prototype } of [PlanSearch, SteppedPlanner])
    vi.spyOn(prototype, "advance").mockImplementation(throwError);
  for (const replay of replays) {
    expect(hashWorld(new ReplayMatch(replay).playToEnd().world)).toBe(replay.hash);
    expect(() => new ReplayMatch(replay, undefined, true)).toThrow("a planner ran");
  }
  expect(new Set(replays[0].decisions.map(({ type }) => type)).size).toBe(5);
});

test.each([
  "game-ships-resumed-mid-wave.json",
  "game-climbers-resumed-mid-wave.json",
  "game-sandbox-resumed.json",
])("in %s, the planners change the world only through decisions", (fileName) => {
  const { level, seed, commands, ticks } = parseReplay(readCorpusFile(fileName).replay);
  const sim = new Simulation(level, createWorld(level, seed));
  let expectedState;
  let decisionCount = 0;
  const expectUnchanged = () => expect(JSON.stringify(sim.world) === expectedState).toBe(true);
  const ai = new EnemyAi(sim, {
    submit(decision) {
      expectUnchanged();
      sim.applyDecision(decision);
      expectedState = JSON.stringify(sim.world);
      decisionCount++;
    },
  });
  sim.decisionSource = {
    decide(phase) {
      expectedState = JSON.stringify(sim.world);
      ai.decide(phase);
      expectUnchanged();
    },
  };
  for (const command of [...commands, { tick: ticks, type: "restartPlanners" }]) {
    repeatWhile(
      () => sim.world.tick < command.tick,
      () => sim.step(),
    );
    sim.apply(command);
  }
  expect(decisionCount).toBeGreaterThan(20);
});

test("planners beside a recording decide as it did, and their work is measured", () => {
  const live = new Match(parseReplay(readSample()).level, 1);
  live.issue({ type: "setQuota", quota: 2000 });
  live.issue({ type: "startWave" });
  for (let tick = 0; tick < 300; tick++) live.tick();
  const watched = new ReplayMatch(live.toReplay(), undefined, true).playToEnd();
  expect(watched.recordedDecisions.firstDifferenceTick).toBeNull();
  expect(watched.meter.stats.work).toBe(live.meter.stats.work);
  expect(watched.meter.stats.work).toBeGreaterThan(0);
});

test.each([
  ["replay-v2", () => parseReplay(readSample())],
  ["ships", () => readMigrated("game-ships-resumed-mid-wave.json")],
  ["climbers", () => readMigrated("game-climbers-resumed-mid-wave.json")],
])(
  "other planners beside %s are reported, and change neither its playback nor Compare's original",
  (_, read) => {
    const recorded = read();
    const replay = { ...recorded, level: { ...recorded.level, wavePlanner: "random", searchEffort: 0.3 } };
    const match = new ReplayMatch(replay, undefined, true).playToEnd();
    expect(match.recordedDecisions.firstDifferenceTick).toBeGreaterThan(0);
    expect([hashWorld(match.world), match.hasDiverged]).toEqual([replay.hash, false]);
    const rerun = new Rerun(replay);
    repeatUntil(
      () => rerun.isOver,
      () => rerun.tick(),
    );
    expect(rerun.getResult().hash).toBe(replay.hash);
  },
);

const findFirst = (file, type) => file.decisions.find((decision) => decision.type === type);
const getFirstSquad = (file) => findFirst(file, "plan").squads[0];
const BRED_STRAIN = {
  trait: { harm: "beam", rank: 1 },
  parent: 0,
  lane: 0,
  line: 0,
  route: [],
  timing: [0, 0, 0, 0, 0],
};

test.each([
  [(file) => (findFirst(file, "route").creep = 9999), "no creep on the field has the id 9999"],
  [(file) => findFirst(file, "route").route.pop(), "the route is not an open path"],
  [(file) => findFirst(file, "route").route.splice(1, 1), "the route is not an open path"],
  [(file) => (findFirst(file, "route").route[0] = 5000), "the route is not an open path"],
  [(file) => (findFirst(file, "route").route = []), "route: is empty"],
  [(file) => (getFirstSquad(file).squad = 40), "squad 40 does not exist"],
  [(file) => findFirst(file, "plan").squads.push(getFirstSquad(file)), "squad 0 is listed twice"],
  [(file) => (getFirstSquad(file).orders.route[0] = 5), "do not fit the lines of its lane"],
  [(file) => (getFirstSquad(file).orders.haltLine = 5), "do not fit the lines of its lane"],
  [
    (file) => (getFirstSquad(file).orders.delayTicks = 9000),
    "decisions[0].squads[0].orders.delayTicks: Too big",
  ],
  [(file) => (getFirstSquad(file).pauseTicks = 9000), "pauseTicks: Too big"],
  [(file) => (getFirstSquad(file).trait = BRED_STRAIN.trait), "which no living strain has"],
  [(file) => (findFirst(file, "start").startTick = 1e6), "startTick is 1000000; expected"],
  [(file) => (findFirst(file, "breed").traits = [BRED_STRAIN, BRED_STRAIN]), "the traits repeat"],
  [
    (file) => (findFirst(file, "breed").traits = [{ ...BRED_STRAIN, trait: { harm: "beam", rank: 3 } }]),
    "expected at most 1",
  ],
  [
    (file) => (findFirst(file, "breed").traits = [{ ...BRED_STRAIN, timing: [2 ** 40, 0, 0, 0, 0] }]),
    "timing[0]: Too big",
  ],
  [(file) => (findFirst(file, "breed").traits = [{ ...BRED_STRAIN, parent: 7 }]), "is 7; expected 0"],
  [
    (file) => file.decisions.unshift({ tick: 0, type: "breed" }, { tick: 1, type: "breed" }),
    "decisions[1]: at tick 1, no breeding is due",
  ],
  [(file) => file.decisions.reverse(), "decisions[1].tick: is earlier than the decision before"],
  [(file) => (file.decisions.at(-1).tick = file.ticks), "is not before the replay's end"],
  [(file) => delete file.decisions, "decisions: missing"],
])("an illegal decision is an error that names it (%#)", (corrupt, message) => {
  const file = readSample();
  corrupt(file);
  expect(() => new ReplayMatch(parseReplay(file)).playToEnd()).toThrow(message);
});

test.each([
  ["through a tower", "wall", [12, 1], "is not an open path"],
  ["whose first leg is blocked", "wall", [3, 2], "is not an open path"],
  ["for a jammed creep", "jammer", [1, 6], "is jammed"],
])("a route %s is illegal, and is not applied", (_, type, cell, message) => {
  const playRouteDecision = (towers) => {
    const match = new Match(createLandLevel({ towers }), 1);
    match.issue({ type: "spawn", creep: "grunt", lane: 0, life: 100 });
    const decision = { tick: 0, type: "route", creep: match.world.creeps[0].id, route: [1, 4, 7, 10] };
    const playback = new ReplayMatch({ ...match.toReplay(), decisions: [decision], ticks: 100 });
    repeatUntil(
      () => playback.isOver,
      () => playback.tick(),
    );
    return playback;
  };
  const [legal, illegal] = [playRouteDecision([]), playRouteDecision([{ type, cell }])];
  expect([legal.error, legal.world.creeps[0].route[0]]).toEqual([null, 1]);
  expect(illegal.error.message).toContain(message);
  expect([illegal.world.tick, illegal.world.creeps[0].route[0]]).toEqual([1, 2]);
});

test.each(["game-ships-resumed-mid-wave.json", "game-climbers-resumed-mid-wave.json"])(
  "in %s, a route over impassable ground is illegal",
  (fileName) => {
    const replay = readMigrated(fileName);
    const decisions = replay.decisions.map((decision) =>
      decision.type === "route" ? { ...decision, route: [0, ...decision.route] } : decision,
    );
    expect(() => new ReplayMatch({ ...replay, decisions }).playToEnd()).toThrow("is not an open path");
  },
);
