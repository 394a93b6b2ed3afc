// `createCrowd` under falling walls: what a frame costs, how good the routes are, and easystarjs on the same job.
import EasyStar from "easystarjs";
import { createCrowd } from "../src/planners/index.ts";
import { findBlockingCell, getCrowdOptions, createMazeMap, moveAlongRoute } from "../tests/fixtures/crowd.ts";
import { addPoison } from "./grid-poison.ts";
import {
  CELLS_PER_FRAME,
  computeRouteCost,
  dropWall,
  createFlowField,
  createGridScene,
  hasArrived,
  SIZE,
} from "./grid-scene.ts";
import { atLeast, atMost, mean, toPercent, quantile, round, type Section, sum } from "./report.ts";

const UNIT_COUNT = 1000;
const FRAMES_PER_DROP = 60;
const EVALUATION_DELAY_FRAMES = 30;
const MAX_FRAMES = 6000;
const REPLANNED_DROPS = 3;
const MAZE_SIZE = 1291;
const MAZE_UNITS = 20;
const MAZE_FRAMES = 2500;

function createSceneCrowd(scene, options) {
  const crowd = createCrowd({ ...getCrowdOptions(scene), seed: 1, ...options });
  for (const unit of scene.units) crowd.add(unit);
  return crowd;
}

function measureMs(run) {
  const startMs = performance.now();
  run();
  return performance.now() - startMs;
}

/**
 * Each unit's relative excess cost over a flow field's route from the same position. Units within 1 cell of the goal
 * are skipped.
 */
function computeExcessCosts(scene, units, getRoute) {
  const getOptimalRoute = createFlowField(scene, scene.cost);
  const isAway = ({ x, y }) => Math.hypot(x - scene.goal[0], y - scene.goal[1]) > 1;
  return units
    .filter(isAway)
    .map(
      (unit) =>
        computeRouteCost(scene, unit, getRoute(unit)) / computeRouteCost(scene, unit, getOptimalRoute(unit)) -
        1,
    );
}

/** Moves the crowd to the goal. A frame's time is that of `notify`, `update` and every unit's `crowd.routeOf`. */
function measureCrowdWalk(name, seed, createOptions) {
  const scene = createGridScene(seed, UNIT_COUNT);
  const options = createOptions(scene);
  const crowd = createSceneCrowd(scene, options);
  const getRoute = (unit) => crowd.routeOf(unit);
  const [times, excess] = [[], []];
  let [walking, wallStepCount] = [scene.units, 0];
  for (let frame = 1; frame <= MAX_FRAMES && walking.length > 0; frame++) {
    const change = frame % FRAMES_PER_DROP === 0 && dropWall(scene, walking, getRoute);
    let targets;
    const ms = measureMs(() => {
      if (change) crowd.notify(change);
      crowd.update();
      targets = walking.map((unit) => getRoute(unit)[0]);
    });
    // Frames with few units left would bias the times downwards.
    if (walking.length >= 0.9 * UNIT_COUNT) times.push(ms);
    if (!options.score && frame > FRAMES_PER_DROP && frame % FRAMES_PER_DROP === EVALUATION_DELAY_FRAMES)
      excess.push(...computeExcessCosts(scene, walking, getRoute));
    walking.forEach((unit, index) => {
      const from = [unit.x, unit.y];
      moveAlongRoute(unit, [targets[index]], CELLS_PER_FRAME);
      if (findBlockingCell(scene, from, [unit.x, unit.y])) wallStepCount++;
      if (hasArrived(scene, unit)) crowd.remove(unit);
    });
    walking = walking.filter((unit) => !hasArrived(scene, unit));
  }
  return {
    crowd: name,
    frames: times.length,
    "mean ms": round(mean(times)),
    "p99 ms": round(quantile(times, 0.99)),
    "max ms": round(Math.max(...times)),
    "steps into walls": wallStepCount,
    arrived: UNIT_COUNT - walking.length,
    "% over optimum": options.score ? "" : toPercent(mean(excess)),
  };
}

export function measureGridCrowd(seed): Section {
  // As in the other parts, targets hold once the engine has compiled the code. The first row shows what that hides.
  const cold = measureCrowdWalk("costs, 2 ms, cold engine", seed, () => ({ budgetMs: 2 }));
  const plain = measureCrowdWalk("costs, 2 ms", seed, () => ({ budgetMs: 2 }));
  const scored = measureCrowdWalk("costs and a score, 2 ms", seed, (scene) => ({
    budgetMs: 2,
    score: addPoison(scene).score,
  }));
  const control = measureCrowdWalk("control: costs, quota 0", seed, () => ({ quota: 0 }));
  return {
    title: `createCrowd: ${UNIT_COUNT} units on ${SIZE} × ${SIZE}, and a wall every second`,
    rows: [cold, plain, scored, control],
    targets: [
      ...[plain, scored].flatMap((row) => [
        atMost(`${row.crowd}: mean frame`, row["mean ms"], 2, " ms"),
        atMost(`${row.crowd}: p99 frame`, row["p99 ms"], 4, " ms"),
        atMost(`${row.crowd}: steps into walls`, row["steps into walls"], 0),
        atLeast(`${row.crowd}: arrived`, row.arrived, UNIT_COUNT),
      ]),
      atMost(
        `cost over a flow field's, ${EVALUATION_DELAY_FRAMES} frames after a drop`,
        Number(plain["% over optimum"]),
        3,
        "%",
      ),
    ],
  };
}

/** Routes of tens of thousands of bends, on which any step that traverses a whole route overruns the budget. */
export function measureGridMaze(seed): Section {
  let [scoreCount, maxBendCount] = [0, 0];
  const score = (points) => {
    scoreCount++;
    maxBendCount = Math.max(maxBendCount, points.length);
    return -points.length;
  };
  const units = Array.from({ length: MAZE_UNITS }, (_, index) => ({
    x: MAZE_SIZE - 0.5 - 60 * index,
    y: MAZE_SIZE - 0.5,
  }));
  const crowd = createSceneCrowd(
    { ...createMazeMap(MAZE_SIZE, MAZE_SIZE, seed), units },
    { budgetMs: 2, score },
  );
  const times = Array.from({ length: MAZE_FRAMES }, () => {
    for (const unit of units) moveAlongRoute(unit, [crowd.nextPointOf(unit)], CELLS_PER_FRAME);
    return measureMs(() => crowd.update());
  });
  const row = {
    "most bends": maxBendCount,
    scores: scoreCount,
    "mean ms": round(mean(times)),
    "p99 ms": round(quantile(times, 0.99)),
    "max ms": round(Math.max(...times)),
  };
  return {
    title: `createCrowd: ${MAZE_UNITS} units with a score in a ${MAZE_SIZE} × ${MAZE_SIZE} maze, 2 ms`,
    rows: [row],
    targets: [atMost("mean update", row["mean ms"], 2, " ms"), atMost("p99 update", row["p99 ms"], 4, " ms")],
  };
}

/** Returns a function that finds every unit's path, as easystarjs's manual says to. */
function createEasystarFinder(scene) {
  const easystar = new EasyStar.js();
  easystar.setAcceptableTiles([1, 3]);
  easystar.enableDiagonals();
  easystar.disableCornerCutting();
  easystar.enableSync();
  const cells = Array.from({ length: SIZE }, (_, index) => index);
  easystar.setGrid(cells.map((y) => cells.map((x) => (scene.isOpen(x, y) ? scene.cost(x, y) : 0))));
  easystar.setTileCost(3, 3);
  const [goalX, goalY] = scene.goal.map(Math.floor);
  return (paths) => {
    for (const unit of scene.units) {
      easystar.findPath(Math.floor(unit.x), Math.floor(unit.y), goalX, goalY, (path) =>
        paths.set(unit, path),
      );
      easystar.calculate();
    }
  };
}

export function measureGridEasystar(seed): Section {
  const scene = createGridScene(seed, UNIT_COUNT);
  const crowd = createSceneCrowd(scene, { budgetMs: 2 });
  const getRoute = (unit) => crowd.routeOf(unit);
  let work = 0;
  crowd.watch({ begin() {}, lap() {}, endFrame: (frame) => void (work = frame.work) });
  const updateUntilSettled = () => {
    do crowd.update();
    while (work > 0);
    scene.units.forEach(getRoute);
  };
  updateUntilSettled();
  const [ours, theirs] = ["createCrowd, until it rests", "easystarjs"].map((name) => ({
    name,
    ms: [],
    excess: [],
  }));
  for (let drop = 0; drop < REPLANNED_DROPS; drop++) {
    const change = dropWall(scene, scene.units, getRoute);
    ours.ms.push(measureMs(() => crowd.notify(change)) + measureMs(updateUntilSettled));
    ours.excess.push(...computeExcessCosts(scene, scene.units, getRoute));
    const [findPaths, paths] = [createEasystarFinder(scene), new Map()];
    theirs.ms.push(measureMs(() => findPaths(paths)));
    const getPathCentres = (unit) => paths.get(unit).map(({ x, y }) => [x + 0.5, y + 0.5]);
    theirs.excess.push(...computeExcessCosts(scene, scene.units, getPathCentres));
  }
  return {
    title: `Replanning ${UNIT_COUNT} units after a wall, ${REPLANNED_DROPS} times`,
    rows: [ours, theirs].map(({ name, ms, excess }) => ({
      planner: name,
      "ms a wall": round(mean(ms), 1),
      "% over optimum": toPercent(mean(excess)),
    })),
    targets: [atLeast("less time than easystarjs", round(sum(theirs.ms) / sum(ours.ms), 0), 10, "×")],
  };
}
