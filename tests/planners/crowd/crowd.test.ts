import { afterEach, describe, expect, it, vi } from "vitest";
import { createCrowd } from "../../../src/planners/index.ts";
import {
  createBlankMap,
  parseAsciiMap,
  getCrowdOptions,
  runFrames,
  integrateAlongRoute,
  moveAlongRoute,
  getFullRoute,
} from "../../fixtures/crowd.ts";

const createOpenMap = () => createBlankMap(24, 16, [23.5, 8.5]);
const scoreHills = (points) => -integrateAlongRoute(points, (x, y) => 2 + Math.sin(x / 2) * Math.cos(y / 2));

function createTestCrowd(map, options = {}, count = 1) {
  const crowd = createCrowd({ ...getCrowdOptions(map), ...options });
  const units = Array.from({ length: count }, (_, index) => ({
    x: 0.5,
    y: ((8 + index) % map.height) + 0.5,
  }));
  for (const unit of units) crowd.add(unit);
  const frames = [];
  crowd.watch({ begin() {}, lap() {}, endFrame: (frame) => frames.push(frame) });
  return { crowd, units, unit: units[0], frames };
}

describe("a crowd's routes", () => {
  it("are straight on open ground, avoid expensive cells, and straighten when those become cheap", () => {
    let mudCost = 1;
    const cost = (x, y) => (x === 12 && y > 3 ? mudCost : 1);
    const { crowd, unit } = createTestCrowd(createOpenMap(), { cost, quota: 5000 });
    const settleWithCost = (cellCost) => {
      mudCost = cellCost;
      crowd.notify({ x: 12, y: 10, radius: 6 });
      runFrames(crowd, 3);
      return getFullRoute(crowd, unit);
    };
    expect(settleWithCost(1)).toHaveLength(2);
    for (const cellCost of [50, Infinity]) {
      const route = settleWithCost(cellCost);
      expect(integrateAlongRoute(route, cost)).toBeLessThan(1.03 * 2 * Math.hypot(11.5, 5));
    }
    expect(settleWithCost(1)).toHaveLength(2);
  });

  it("are null while the goal is walled in, and come back without an update", () => {
    const map = parseAsciiMap("..#. ...G ..#.");
    const { crowd, unit } = createTestCrowd(map, { quota: 0 });
    for (const x of [2, 3]) {
      for (const isWall of [true, false]) {
        map.set(x, 1, isWall);
        crowd.notify({ x, y: 1 });
        expect(crowd.routeOf(unit)?.at(-1) ?? null).toEqual(isWall ? null : map.goal);
      }
    }
  });

  it("lead a unit out of a wall that is dropped on it, by the nearest side", () => {
    const map = createOpenMap();
    const { crowd, unit } = createTestCrowd(map, { quota: 0 });
    Object.assign(unit, { x: 5.4, y: 8.9 });
    map.set(5, 8, true);
    crowd.notify({ x: 5.5, y: 8.5 });
    expect(crowd.routeOf(unit)[0]).toEqual([5.5, 9.5]);
    // Adding 1 to this x rounds it up to 5, which is two cells on.
    Object.assign(unit, { x: 3.9999999999999996, y: 8.5 });
    map.set(3, 8, true);
    crowd.notify({ x: 3, y: 8 });
    expect(crowd.routeOf(unit)[0]).toEqual([4.5, 8.5]);
  });

  it("may have more bends than the call stack has room for", () => {
    const map = createBlankMap(16_001, 2, [16_000.5, 0.5]);
    for (let x = 1; x < map.width; x += 2) map.set(x, (x >> 1) % 2, true);
    const { crowd, unit } = createTestCrowd(map, { quota: 1000 });
    crowd.update();
    expect(crowd.routeOf(unit).length).toBeGreaterThan(12_000);
  });

  it("are returned as copies that the caller may mutate", () => {
    const { crowd, units } = createTestCrowd(createOpenMap(), { quota: 0 }, 2);
    const [route, otherRoute] = units.map((unit) => crowd.routeOf(unit));
    const expectedRoutes = structuredClone([route, otherRoute]);
    for (const point of route) point[0] *= 32;
    route.length = 0;
    expect([crowd.routeOf(units[0]), otherRoute]).toEqual(expectedRoutes);
  });

  it("still improve when something changes in every frame", () => {
    const map = createOpenMap();
    const { crowd, unit } = createTestCrowd(map, { quota: 400 });
    for (let y = 0; y < 15; y++) map.set(12, y, y !== 2);
    crowd.notify();
    for (let frame = 0; frame < 60; frame++) {
      map.set(23, 0, frame % 2);
      crowd.notify({ x: 23, y: 0 });
      crowd.update();
    }
    expect(integrateAlongRoute(getFullRoute(crowd, unit))).toBeLessThan(1.04 * 2 * Math.hypot(11.5, 6));
  });
});

describe("a crowd's budget", () => {
  afterEach(() => vi.restoreAllMocks());

  it("gives deterministic results under a quota, without reading the clock", () => {
    const clock = vi.spyOn(performance, "now");
    const simulate = (seed) => {
      const { crowd, units } = createTestCrowd(createOpenMap(), { score: scoreHills, quota: 3000, seed }, 5);
      for (let frame = 0; frame < 30; frame++) {
        crowd.update();
        for (const unit of units) moveAlongRoute(unit, crowd.routeOf(unit), 0.1);
      }
      return units.map((unit) => getFullRoute(crowd, unit));
    };
    expect(simulate(1)).toEqual(simulate(1));
    expect(simulate(1)).not.toEqual(simulate(2));
    expect(clock).not.toHaveBeenCalled();
  });

  it.each([50, 5000])("keeps to a quota of %i on average", (quota) => {
    const { crowd, frames } = createTestCrowd(createOpenMap(), { score: scoreHills, quota }, 16);
    runFrames(crowd, 200);
    const mean = frames.reduce((sum, { work }) => sum + work, 0) / frames.length;
    expect(mean / quota).toBeCloseTo(1, 0);
  });

  it.each([0.05, 0.4, 5])("keeps to budgetMs when a score takes %f ms", (scoreMs) => {
    let nowMs = 0;
    vi.spyOn(performance, "now").mockImplementation(() => nowMs);
    const score = (points) => ((nowMs += scoreMs), scoreHills(points));
    const { crowd } = createTestCrowd(createOpenMap(), { score, budgetMs: 2 }, 16);
    const times = Array.from({ length: 100 }, () => -nowMs + (crowd.update(), nowMs));
    expect(nowMs / times.length).toBeGreaterThan(0.8);
    expect(nowMs / times.length).toBeLessThanOrEqual(2);
    expect(Math.max(...times)).toBeLessThanOrEqual(Math.max(2, 2 * scoreMs));
  });

  it("is not spent once the crowd has settled", () => {
    const { crowd, frames, unit } = createTestCrowd(createOpenMap(), { score: scoreHills, quota: 100_000 });
    runFrames(crowd, 60);
    expect(frames.at(-1)).toMatchObject({ work: 0, awake: 0, units: 1 });
    crowd.add(unit);
    crowd.remove(unit);
    crowd.update();
    expect(frames.at(-1)).toMatchObject({ work: 0, awake: 0, units: 0 });
  });
});

describe("a crowd's errors", () => {
  it.each([
    [{ width: 0 }, /width must be a whole number/],
    [{ height: "16" }, /height must be .* not "16"/],
    [{ width: 5000, height: 5000 }, /at most 4194304 cells/],
    [{ goal: { x: 1, y: 1 } }, /goal must be \[x, y\], not an object/],
    [{ goal: [NaN, 1] }, /goal must be \[x, y\]/],
    [{ goal: [24, 1] }, /goal at 24,1 is outside the 24 × 16 grid/],
    [{ isOpen: undefined }, /isOpen must be a function/],
    [{ isOpen: async () => true }, /not a promise/],
    [{ score: 3 }, /score must be a function/],
    [{ cost: () => -1 }, /cost\(0, 0\) must be a number, 0 or more, not -1/],
    [{ cost: (x) => (x > 3 ? undefined : 1) }, /cost\(4, 0\) .* not undefined/],
    [{ budgetMs: -1 }, /budgetMs must be/],
    [{ quota: NaN }, /quota must be/],
    [{ seed: {} }, /seed must be/],
  ])("refuse the options %o", (options, message) => {
    expect(() => createTestCrowd(createOpenMap(), options)).toThrow(message);
  });

  it("refuse bad units and changes", () => {
    const { crowd, unit } = createTestCrowd(createOpenMap());
    expect(() => createCrowd(undefined)).toThrow(/createCrowd needs/);
    expect(() => crowd.add(null)).toThrow(/must be an object with x and y/);
    expect(() => crowd.add({ x: 320, y: 240 })).toThrow(/positions are in cells/);
    expect(() => crowd.routeOf({ ...unit })).toThrow(/not in the crowd/);
    expect(() => crowd.notify({ x: 1, y: undefined })).toThrow(/needs numbers for x and y/);
    expect(() => crowd.notify({ x: 1, y: 1, radius: -1 })).toThrow(/radius must be/);
    expect(() => crowd.notify([1, 2])).toThrow(/an object with x and y, not \[1, 2\]/);
    unit.x = NaN;
    crowd.update();
    expect(() => crowd.routeOf(unit)).toThrow(/not NaN and 8.5/);
  });

  it("do not prevent a wall update when cost returns NaN", () => {
    const map = createOpenMap();
    let cellCost = 1;
    const { crowd, unit } = createTestCrowd(map, { cost: () => cellCost });
    for (let y = 0; y < map.height; y++) map.set(12, y, true);
    cellCost = NaN;
    expect(() => crowd.notify()).toThrow(/cost\(0, 0\)/);
    expect(crowd.routeOf(unit)).toBeNull();
  });

  it.each([
    ["throws", () => JSON.parse("{"), SyntaxError],
    ["returns nothing", () => undefined, /score must return a number, not undefined/],
    ["is async", async () => 1, /not a promise/],
    ["calls update", (crowd) => crowd.update(), /score must not call update/],
  ])("propagate from a score that %s for one unit, and other units keep planning", (_, fail, error) => {
    const score = (points, unit) => (unit === units[0] ? fail(crowd) : scoreHills(points));
    const { crowd, units } = createTestCrowd(createOpenMap(), { score, quota: 5000 }, 2);
    const initialScore = scoreHills(getFullRoute(crowd, units[1]));
    const errors = [];
    for (let frame = 0; frame < 40; frame++) {
      try {
        crowd.update();
      } catch (thrown) {
        errors.push(thrown);
      }
    }
    expect(() => {
      throw errors[0];
    }).toThrow(error);
    expect(errors.length).toBeLessThan(20);
    expect(crowd.routeOf(units[0]).at(-1)).toEqual([23.5, 8.5]);
    expect(scoreHills(getFullRoute(crowd, units[1]))).toBeGreaterThan(initialScore);
  });
});
