import { expect, test } from "vitest";
import {
  createCrowd,
  createHeightPlanner,
  createLanePlanner,
  createSeaChart,
  createSeaPlanner,
  createWavePlanner,
  Governor,
  mountProfiler,
  Scheduler,
  TraceRecorder,
} from "../../src/index.ts";
import { TRAINED_GENOMES } from "../../src/planners/sea/create.ts";

const LANE = { lineSizes: [3, 3], fitness: () => 0 };
const WAVE = { squads: [{ lineSizes: [3] }], score: () => 0 };
const SEA = { chart: createSeaChart(4, 4, () => true), start: [0, 0], goal: [3, 3] };
const HEIGHTS = {
  field: { width: 4, height: 4, heights: new Float32Array(16) },
  start: [0, 0],
  goal: [3, 3],
};
const CROWD = { width: 4, height: 4, goal: [3.5, 3.5], isOpen: () => true };

test.each([
  ["planer", "planner", () => createLanePlanner(LANE, { planer: "random" })],
  ["seed", "fitness", () => createLanePlanner({ ...LANE, seed: 3 })],
  ["hint", "hints", () => createLanePlanner(LANE).notify({ hint: [[0, 0]] })],
  ["planer", "planner", () => createWavePlanner(WAVE, { planer: "random" })],
  ["width", "patience", () => createWavePlanner(WAVE, { width: 2 })],
  ["scorework", "scoreWork", () => createWavePlanner({ ...WAVE, scorework: 5 })],
  ["timings", "timing", () => createWavePlanner({ ...WAVE, squads: [{ lineSizes: [3], timings: [] }] })],
  ["timings", "timing", () => createWavePlanner(WAVE, { seeds: [[{ route: [0], timings: [] }]] })],
  ["squads", "seeds", () => createWavePlanner(WAVE).notify({ squads: [] })],
  ["seed", "genome", () => createSeaPlanner(SEA, { seed: 1 })],
  ["boat", "boats", () => createSeaPlanner({ ...SEA, boat: [] })],
  [
    "gread",
    "greed",
    () => createSeaPlanner(SEA, { genome: { genes: { ...TRAINED_GENOMES.gamma, gread: 2 } } }),
  ],
  ["goal", "none", () => createSeaPlanner(SEA).notify({ goal: [1, 1] })],
  ["diagonal", "none", () => createSeaChart(4, 4, () => true, { diagonal: false })],
  ["neighbors", "neighbours", () => createHeightPlanner(HEIGHTS, { neighbors: 8 })],
  ["enemys", "enemies", () => createHeightPlanner({ ...HEIGHTS, enemys: [] })],
  ["slope", "climb", () => createHeightPlanner({ ...HEIGHTS, weights: { slope: 1 } })],
  ["change", "changes", () => createHeightPlanner(HEIGHTS).notify({ change: [] })],
  ["radius", "budgetMs", () => createCrowd({ ...CROWD, radius: 0.4 })],
  ["budgetMs", "none", () => createCrowd(CROWD, { budgetMs: 1 })],
  ["range", "radius", () => createCrowd(CROWD).notify({ x: 1, y: 1, range: 3 })],
  ["budgetMs", "none", () => new Scheduler(100, { budgetMs: 2 })],
  ["position", "corner", () => mountProfiler(new Scheduler(100), { position: "top-left" })],
])("the unknown key %s is rejected, and the error lists %s (%#)", (unknownKey, acceptedKey, call) => {
  expect(call).toThrow(new RegExp(`unknown key "${unknownKey}"; accepted keys: .*\\b${acceptedKey}\\b`));
});

test.each([
  ['options must be an object, not "beam"', () => createLanePlanner(LANE, "beam")],
  ["problem must be an object, not undefined", () => createLanePlanner()],
  ["fitness must be a function", () => createLanePlanner({ lineSizes: [3] })],
  ['virus must be a boolean, not "off"', () => createLanePlanner(LANE, { planner: "paper", virus: "off" })],
  ["seed must be a number or a string", () => createWavePlanner(WAVE, { seed: [[{ route: [0] }]] })],
  ["goal must be [x, y], not an object", () => createSeaPlanner({ ...SEA, goal: { x: 1, y: 1 } })],
  ["news must be an object", () => createHeightPlanner(HEIGHTS).notify([{ x: 1, y: 1, radius: 1 }])],
  [
    "changes[0] needs x, y and a radius of 0 or more; received { x: ",
    () => createHeightPlanner(HEIGHTS).notify({ changes: [{ x: 1, y: 1 }] }),
  ],
  ["turnWork must be above 0, not an object", () => new Scheduler({ turnWork: 100 })],
  ["quota must be a number, not an object", () => new Scheduler(100).run(new Governor(2))],
  ["task must have an advance method", () => new Scheduler(100).wake(createCrowd(CROWD))],
  ["watcher.begin must be a function", () => new Scheduler(100).watch({ endFrame() {} })],
  ["budgetMs must be above 0, not an object", () => new Governor({ budgetMs: 2 })],
  ["quotaPerMs must be above 0, not an object", () => new Governor(2, { headroom: 0.5 })],
  ["title must be a string, not an object", () => new TraceRecorder({ title: "Game" })],
])("an argument of the wrong type is rejected: %s", (message, call) => {
  expect(call).toThrow(message);
});

test("a class instance may have its own fields, and so may a change that has a radius", () => {
  class Motorway {
    lineSizes = [3];
    minutes = [5, 1, 9];
    fitness(route) {
      return -this.minutes[route[0]];
    }
  }
  const planner = createLanePlanner(new Motorway());
  planner.advance(Infinity);
  expect([...planner.best]).toEqual([1]);
  expect(() => createCrowd(CROWD).notify({ x: 1, y: 1, radius: 2, damage: 5 })).not.toThrow();
});

test("`neighbours` applies without `stride`", () => {
  const field = { width: 40, height: 40, heights: new Float32Array(1600) };
  const [eightWork, sixteenWork] = [8, 16].map((neighbours) =>
    createHeightPlanner({ field, start: [0, 0], goal: [38, 20] }, { planner: "coarse", neighbours }).advance(
      Infinity,
    ),
  );
  expect(eightWork).not.toBe(sixteenWork);
});
