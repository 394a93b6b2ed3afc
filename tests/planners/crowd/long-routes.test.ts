// No step of `update` may do work that grows with the map or the route. These tests count work, and time nothing.
import { expect, test } from "vitest";
import { WINDOW_BENDS } from "../../../src/planners/crowd/slices.ts";
import { createCrowd } from "../../../src/planners/index.ts";
import { computeDistance } from "../../../src/planners/core/geometry/segment.ts";
import {
  createBlankMap,
  findBlockingCell,
  getCrowdOptions,
  createMazeMap,
  moveAlongRoute,
} from "../../fixtures/crowd.ts";

const QUOTA = 80_000;
/** The most work in one step, apart from `score`: two candidates that each rebuild a window of bends. */
const MAX_STEP_WORK = 50_000;

function getLength(points) {
  let length = 0;
  for (let index = 1; index < points.length; index++)
    length += computeDistance(
      points[index][0] - points[index - 1][0],
      points[index][1] - points[index - 1][1],
    );
  return length;
}

/** Records the most work that any one turn of a frame did, less the fixed charge for calls of `score`. */
function createObservedCrowd(map, options) {
  const stats = { maxTurnWork: 0, scoreCount: 0, phases: new Set() };
  let scoreWork = 0;
  const score = (points) => {
    stats.scoreCount++;
    scoreWork += 20 + 4 * getLength(points);
    return options.score(points);
  };
  const crowd = createCrowd({ ...getCrowdOptions(map), quota: QUOTA, ...options, score });
  const lap = (phase, work) => {
    stats.phases.add(phase);
    if (phase !== "field") stats.maxTurnWork = Math.max(stats.maxTurnWork, work - scoreWork);
    scoreWork = 0;
  };
  return { crowd, stats, startWatching: () => crowd.watch({ begin() {}, lap, endFrame() {} }) };
}

test("on a route of many windows, no turn and no nextPointOf does more than a fixed amount of work", () => {
  const map = createMazeMap(601, 601, 1);
  let mudCost = 1;
  const cost = (x, y) => (x === 300 && y === 300 ? mudCost : 1);
  let hasBrokenPoints = false;
  const score = (points) => {
    hasBrokenPoints ||= points.includes(undefined) || String(points.at(-1)) !== "0.5,0.5";
    const length = getLength(points);
    // The arrays are the caller's to change, so no two calls may share one.
    points.at(-1)[0] = -1;
    return -length;
  };
  const { crowd, stats, startWatching } = createObservedCrowd(map, { cost, score, quota: 10 * QUOTA });
  const units = [600.5, 400.5].map((x) => ({ x, y: 600.5 }));
  for (const unit of units) crowd.add(unit);
  expect(crowd.routeOf(units[0]).length).toBeGreaterThan(7 * WINDOW_BENDS);
  startWatching();
  for (let frame = 0; frame < 30; frame++) {
    if (frame === 15) {
      mudCost = 5;
      crowd.notify({ x: 300, y: 300 });
    }
    // A change of wall that cuts no route needs no repair.
    if (frame === 5 || frame === 22) {
      map.set(301, 301, frame === 22);
      crowd.notify({ x: 301, y: 301 });
    }
    crowd.update();
    const workBefore = crowd.budget.work;
    for (const unit of units) moveAlongRoute(unit, [crowd.nextPointOf(unit)], 1);
    expect(crowd.budget.work - workBefore).toBeLessThan(WINDOW_BENDS);
  }
  expect([...stats.phases].sort()).toEqual(["evolve", "field", "repair", "share"]);
  expect([stats.scoreCount > 30, hasBrokenPoints]).toEqual([true, false]);
  expect(stats.maxTurnWork).toBeLessThan(MAX_STEP_WORK);
});

test("a wall anywhere along a long route is noticed at once", () => {
  const map = createMazeMap(201, 201, 2);
  const crowd = createCrowd({ ...getCrowdOptions(map), quota: 0 });
  const unit = { x: 200.5, y: 200.5 };
  crowd.add(unit);
  const route = crowd.routeOf(unit);
  expect(route.length).toBeGreaterThan(WINDOW_BENDS);
  // The maze has only one way, so each wall seals the unit in. The indices cover both sides of a block's boundary.
  for (const index of [
    5,
    route.length >> 1,
    ...[255, 256, 257, 258, 513, 3].map((count) => route.length - count),
  ]) {
    const [x, y] = route[index].map(Math.floor);
    for (const isWall of [true, false]) {
      map.set(x, y, isWall);
      crowd.notify({ x, y });
      expect(crowd.nextPointOf(unit) === null).toBe(isWall);
    }
  }
});

test("the field of a large grid is cleared within the quota", () => {
  const map = createBlankMap(500, 500, [0.5, 0.5]);
  const crowd = createCrowd({ ...getCrowdOptions(map), quota: 1000 });
  const frames = [];
  crowd.watch({ begin() {}, lap() {}, endFrame: ({ work }) => frames.push(work) });
  map.set(9, 9, true);
  crowd.notify({ x: 9, y: 9 });
  for (let frame = 0; frame < 12; frame++) crowd.update();
  expect(frames).toEqual(Array(12).fill(1000));
});

test.each([false, true])(
  "a unit that walks a long route still avoids what the score penalises (changing walls: %s)",
  (hasChangingWalls) => {
    // An open room, with a hazard across the direct way, leads into a maze.
    const map = createMazeMap(301, 301, 1);
    for (let y = 270; y < 301; y++) for (let x = 270; x < 301; x++) map.set(x, y, false);
    const isHazard = (x, y) => Math.abs(Math.hypot(x - 300, y - 300) - 15) < 3 && x < 298;
    const countHazardSamples = (points) => {
      let count = 0;
      for (let index = 1; index < Math.min(points.length, 40); index++) {
        const [[x, y], [toX, toY]] = [points[index - 1], points[index]];
        const stepCount = Math.ceil(4 * Math.hypot(toX - x, toY - y));
        for (let step = 0; step < stepCount; step++)
          count += Number(isHazard(x + ((toX - x) * step) / stepCount, y + ((toY - y) * step) / stepCount));
      }
      return count;
    };
    const score = (points) => -1000 * countHazardSamples(points) - getLength(points) / 100;
    const crowd = createCrowd({ ...getCrowdOptions(map), score, quota: 10 * QUOTA });
    const unit = { x: 300.5, y: 300.5 };
    crowd.add(unit);
    const getWholeRoute = () => [[unit.x, unit.y], ...crowd.routeOf(unit)];
    expect(getWholeRoute().length).toBeGreaterThan(WINDOW_BENDS);
    expect(countHazardSamples(getWholeRoute())).toBeGreaterThan(0);
    for (let frame = 1; frame <= 200 && countHazardSamples(getWholeRoute()) > 0; frame++) {
      if (hasChangingWalls && frame % 3 === 0) {
        map.set(275, 299, frame % 2 === 0);
        crowd.notify({ x: 275, y: 299 });
      }
      crowd.update();
      moveAlongRoute(unit, [crowd.nextPointOf(unit)], 0.02);
    }
    const route = getWholeRoute();
    expect(route.slice(1).filter((point, index) => findBlockingCell(map, route[index], point))).toEqual([]);
    expect(countHazardSamples(route)).toBe(0);
  },
);
