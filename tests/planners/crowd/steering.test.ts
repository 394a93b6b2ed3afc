import { describe, expect, it } from "vitest";
import { createCrowd } from "../../../src/planners/index.ts";
import {
  createBlankMap,
  parseAsciiMap,
  getCrowdOptions,
  runFrames,
  integrateAlongRoute,
  traverseCells,
  moveAlongRoute,
  getFullRoute,
} from "../../fixtures/crowd.ts";

const SEEDS = Array.from({ length: Number(process.env.CROWD_SEEDS ?? 2) }, (_, seed) => seed);

/** The way through `x` is the shortest. The way through `o` starts by leading away from the goal. */
const CORRIDORS = parseAsciiMap(`
  ........................
  .######################.
  .#.......#####........#o
  .#.......xxxxx........#.
  .#.......#####........#.
  ...S.....#####......G...
  ##.......#####........##
  ##.......xxxxx........##
  ##.......#####........##
`);

/** Three walls in a row, each with a harmful door on the straight line and a safe one far from it. */
const DOORS = parseAsciiMap(`
  ......#.......#.......#......
  ..............#..............
  ......#.......#.......#......
  ......#.......#.......#......
  ......#.......#.......#......
  S.....x.......x.......x.....G
  ......#.......#.......#......
  ......#.......#.......#......
  ......#.......#.......#......
  ......#...............#......
  ......#.......#.......#......
`);

/** A road that doubles back twice, with harm on the inside of each stretch. */
const HAIRPINS = parseAsciiMap(`
  ....................
  ....................
  S.....xxxxxx........
  ################....
  .......xxxxxx.......
  .......xxxxxx.......
  ....................
  ....################
  .......xxxxxx......G
  ....................
`);

/** No walls, and two bands of harm whose gaps lie on opposite sides. */
const BANDS = parseAsciiMap(`
  .....................xxx......
  .....................xxx......
  ${"......xxx............xxx...... ".repeat(5)}
  S.....xxx............xxx.....G
  ${"......xxx............xxx...... ".repeat(5)}
  ......xxx.....................
  ......xxx.....................
`);

const computeHarm = (map, points) =>
  integrateAlongRoute(points, (x, y) => Number(map.getSymbolAt(x, y) === "x"));
const createHarmScore = (map) => (points) => -integrateAlongRoute(points) - 100 * computeHarm(map, points);

function createTestCrowd(map, options, units = [map.find("S")]) {
  const crowd = createCrowd({ ...getCrowdOptions(map), quota: 20_000, ...options });
  for (const unit of units) crowd.add(unit);
  return { crowd, units, unit: units[0] };
}

/** Walks `unit` to the goal, and returns its positions. `beforeFrame` is called before each frame. */
function walkToGoal({ crowd, unit }, beforeFrame: (frame) => void = () => {}) {
  const points = [[unit.x, unit.y]];
  for (let frame = 0; frame < 3000 && integrateAlongRoute(getFullRoute(crowd, unit)) > 0; frame++) {
    beforeFrame(frame);
    crowd.update();
    moveAlongRoute(unit, crowd.routeOf(unit), 0.25);
    points.push([unit.x, unit.y]);
  }
  expect(crowd.routeOf(unit)).toEqual([[unit.x, unit.y]]);
  return points;
}

describe("a crowd's score", () => {
  it.each(Object.entries({ CORRIDORS, DOORS, HAIRPINS, BANDS }))(
    "finds the harmless way through %s",
    (_, map) => {
      const unscored = createTestCrowd(map, {});
      expect(computeHarm(map, getFullRoute(unscored.crowd, unscored.unit))).toBeGreaterThan(2);
      for (const seed of SEEDS) {
        const { crowd, unit } = createTestCrowd(map, { seed, score: createHarmScore(map) });
        runFrames(crowd, 60);
        expect(computeHarm(map, getFullRoute(crowd, unit)), `seed ${seed}`).toBe(0);
      }
    },
  );

  it.each([
    ["huge", (score) => 1e9 + score],
    ["tiny", (score) => 1e-12 * score],
    ["NaN where there is harm", (score) => (score < -100 ? NaN : score)],
    ["-Infinity where there is harm", (score) => (score < -100 ? -Infinity : score)],
    ["only pass or fail", (score) => Number(score > -100)],
  ])("steers when it is %s", (_, rescale) => {
    for (const seed of SEEDS) {
      const { crowd, unit } = createTestCrowd(CORRIDORS, {
        seed,
        score: (points) => rescale(createHarmScore(CORRIDORS)(points)),
      });
      runFrames(crowd, 30);
      expect(computeHarm(CORRIDORS, getFullRoute(crowd, unit)), `seed ${seed}`).toBe(0);
    }
  });

  it("gives each kind of unit its own route, overriding the cell costs", () => {
    for (const seed of SEEDS) {
      const units = Array.from({ length: 12 }, (_, index) => ({
        ...CORRIDORS.find("S"),
        isImmune: index % 2 === 0,
      }));
      const cost = (x, y) => (CORRIDORS.getSymbolAt(x, y) === "x" ? 50 : 1);
      const score = (points, { isImmune }) =>
        isImmune ? -integrateAlongRoute(points) : createHarmScore(CORRIDORS)(points);
      const { crowd } = createTestCrowd(CORRIDORS, { seed, cost, score }, units);
      runFrames(crowd, 30);
      const isHarmed = units.map((unit) => computeHarm(CORRIDORS, getFullRoute(crowd, unit)) > 0);
      expect(isHarmed, `seed ${seed}`).toEqual(units.map(({ isImmune }) => isImmune));
    }
  });

  it("detours to a reward behind the unit, and then reaches the goal", () => {
    const map = createBlankMap(30, 20, [28.5, 10.5]);
    const passesPrize = (points) =>
      integrateAlongRoute(points, (x, y) => Number(Math.hypot(x - 3, y - 3) < 3)) > 0;
    const score = (points, unit) =>
      (unit.hasPrize || passesPrize(points) ? 100 : 0) - integrateAlongRoute(points);
    const scene = createTestCrowd(map, { score }, [{ x: 12.5, y: 12.5, hasPrize: false }]);
    const { unit } = scene;
    const points = walkToGoal(
      scene,
      () => (unit.hasPrize ||= Math.hypot(Math.floor(unit.x) - 3, Math.floor(unit.y) - 3) < 3.5),
    );
    expect(unit.hasPrize).toBe(true);
    expect(integrateAlongRoute(points)).toBeLessThan(42);
  });

  it("finds a reward in a single distant cell, with no gradient towards it", () => {
    const score = (points) => -integrateAlongRoute(points, (x, y) => (x === 19 && y === 0 ? -1000 : 1));
    for (const seed of SEEDS) {
      const { crowd, unit } = createTestCrowd(createBlankMap(20, 20, [19.5, 19.5]), { seed, score }, [
        { x: 0.5, y: 0.5 },
      ]);
      for (let frame = 0; frame < 100 && score(getFullRoute(crowd, unit)) < 0; frame++) crowd.update();
      expect(score(getFullRoute(crowd, unit)), `seed ${seed}`).toBeGreaterThan(0);
    }
  });

  it("shares one unit's route, so that each other unit needs few score calls", () => {
    let callCount = 0;
    const units = Array.from({ length: 200 }, (_, index) => ({ x: 2.5 + (index % 6), y: 2.5 + (index % 7) }));
    const score = (points) => (callCount++, createHarmScore(CORRIDORS)(points));
    const { crowd } = createTestCrowd(CORRIDORS, { score }, units);
    const isSafe = (unit) => computeHarm(CORRIDORS, getFullRoute(crowd, unit)) === 0;
    for (let frame = 0; frame < 100 && !units.every(isSafe); frame++) crowd.update();
    expect(units.every(isSafe)).toBe(true);
    expect(callCount / units.length).toBeLessThan(15);
  });

  it("is called again after a notify that changes no wall or cost", () => {
    let isHarmful = false;
    const score = (points) => (isHarmful ? createHarmScore(DOORS)(points) : -integrateAlongRoute(points));
    const { crowd, unit } = createTestCrowd(DOORS, { score });
    runFrames(crowd, 30);
    expect(crowd.routeOf(unit)).toEqual([DOORS.goal]);
    isHarmful = true;
    crowd.notify({ x: 14, y: 5, radius: 9 });
    runFrames(crowd, 30);
    expect(computeHarm(DOORS, getFullRoute(crowd, unit))).toBe(0);
  });

  it("keeps an evolved detour when a wall cuts it", () => {
    const map = { ...DOORS, ...createBlankMap(DOORS.width, DOORS.height, DOORS.goal) };
    map.walls.set(DOORS.walls);
    const { crowd, unit } = createTestCrowd(map, { score: createHarmScore(map) });
    runFrames(crowd, 30);
    let blockedCell;
    traverseCells(getFullRoute(crowd, unit), (x, y) => (blockedCell ??= x > 10 ? { x, y } : undefined));
    map.set(blockedCell.x, blockedCell.y, true);
    crowd.notify(blockedCell);
    crowd.update();
    expect(computeHarm(map, getFullRoute(crowd, unit))).toBe(0);
  });

  it("does not make a unit oscillate, even if the preferred side changes every frame", () => {
    let side = 1;
    const map = createBlankMap(30, 21, [29.5, 10.5]);
    for (let y = 2; y < 19; y++) map.set(3, y, true);
    const score = (points) =>
      -integrateAlongRoute(points, (x, y) => (x < 5 && side * (y - 10.5) > 4 ? 20 : 1));
    const scene = createTestCrowd(map, { score, quota: 3000 }, [{ x: 2.5, y: 10.5 }]);
    const points = walkToGoal(scene, () => ((side = -side), scene.crowd.notify({ x: 0, y: 0 })));
    const steps = points.slice(1).map(([x, y], index) => [x - points[index][0], y - points[index][1]]);
    const reversals = steps.filter(
      ([x, y], index) => index > 0 && x * steps[index - 1][0] + y * steps[index - 1][1] < 0,
    );
    expect(reversals.length).toBeLessThan(integrateAlongRoute(points) / 3);
    expect(integrateAlongRoute(points)).toBeLessThan(200);
  });

  it("keeps the cheapest route if it is constant", () => {
    const [scored, plain] = [{ score: () => 7 }, {}].map((options) => createTestCrowd(HAIRPINS, options));
    expect(integrateAlongRoute(walkToGoal(scored))).toBeLessThanOrEqual(
      integrateAlongRoute(walkToGoal(plain)) + 1e-6,
    );
  });
});
