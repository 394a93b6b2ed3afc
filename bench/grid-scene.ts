// The map, walls and baseline flow field that the benchmarks of `createCrowd` share.
import FlatQueue from "flatqueue";
import { Random } from "../src/planners/core/random.ts";
import { createBlankMap, computeReachability, integrateAlongRoute } from "../tests/fixtures/crowd.ts";

export const SIZE = 128;
export const CELLS_PER_FRAME = 0.1;
const WALL_CELLS = 9;

/** Blocks on about a sixth of the map, patches of mud that cost 3, and units all over the half far from the goal. */
export function createGridScene(seed, unitCount) {
  const random = new Random(`grid ${seed}`);
  const map = createBlankMap(SIZE, SIZE, [SIZE - 2.5, SIZE / 2 + 0.5]);
  const costs = new Float32Array(SIZE * SIZE).fill(1);
  const addPatches = (count, maxSide, values, value) => {
    for (let patch = 0; patch < count; patch++) {
      const [width, height] = [1 + random.nextInt(maxSide), 1 + random.nextInt(maxSide)];
      const [left, top] = [random.nextInt(SIZE - 5 - width), random.nextInt(SIZE + 1 - height)];
      for (let y = top; y < top + height; y++) values.fill(value, y * SIZE + left, y * SIZE + left + width);
    }
  };
  addPatches(320, 5, map.walls, 1);
  addPatches(60, 12, costs, 3);
  const canReachGoal = computeReachability(map);
  const units = [];
  while (units.length < unitCount) {
    const [x, y] = [random.nextInt(SIZE / 2), random.nextInt(SIZE)];
    if (canReachGoal(x, y)) units.push({ x: x + 0.5, y: y + 0.5 });
  }
  return { ...map, cost: (x, y) => costs[y * SIZE + x], units, random, patches: addPatches };
}

/** Builds a wall across a route, on no unit, and so that it seals none in. Returns the change, or null. */
export function dropWall(scene, units, getRoute) {
  const { random } = scene;
  const occupied = new Set(units.map(({ x, y }) => `${Math.floor(x)},${Math.floor(y)}`));
  for (let attempt = 0; attempt < 20; attempt++) {
    const route = getRoute(units[random.nextInt(units.length)]);
    const [x, y] = route[random.nextInt(route.length)].map(Math.floor);
    const cells = Array.from({ length: WALL_CELLS }, (_, index) => [x, y + index - (WALL_CELLS >> 1)]).filter(
      (cell) => scene.isOpen(...cell) && !occupied.has(String(cell)),
    );
    for (const cell of cells) scene.set(...cell, true);
    const canReachGoal = computeReachability(scene);
    if (units.every((unit) => canReachGoal(Math.floor(unit.x), Math.floor(unit.y))))
      return { x, y, radius: WALL_CELLS / 2 };
    for (const cell of cells) scene.set(...cell, false);
  }
  return null;
}

/**
 * The baseline: Dijkstra's search from `goal`, with eight moves and no corner cutting. Returns a function from a
 * position to its route.
 */
export function createFlowField({ isOpen, goal }, cost) {
  const costsToGoal = new Float64Array(SIZE * SIZE).fill(Infinity);
  const next = new Int32Array(SIZE * SIZE).fill(-1);
  const toCellIndex = (x, y) => Math.floor(y) * SIZE + Math.floor(x);
  const getCellCentre = (cell) => [(cell % SIZE) + 0.5, Math.floor(cell / SIZE) + 0.5];
  const queue = new FlatQueue<number>();
  queue.push(toCellIndex(goal[0], goal[1]), (costsToGoal[toCellIndex(goal[0], goal[1])] = 0));
  while (queue.length > 0) {
    const cell = queue.pop();
    const [x, y] = [cell % SIZE, Math.floor(cell / SIZE)];
    for (let toY = y - 1; toY <= y + 1; toY++) {
      for (let toX = x - 1; toX <= x + 1; toX++) {
        if (!(isOpen(toX, toY) && isOpen(toX, y) && isOpen(x, toY))) continue;
        const length = toX === x || toY === y ? 1 : Math.SQRT2;
        const candidateCost = costsToGoal[cell] + (length * (cost(x, y) + cost(toX, toY))) / 2;
        if (candidateCost >= costsToGoal[toCellIndex(toX, toY)]) continue;
        next[toCellIndex(toX, toY)] = cell;
        queue.push(toCellIndex(toX, toY), (costsToGoal[toCellIndex(toX, toY)] = candidateCost));
      }
    }
  }
  return ({ x, y }) => {
    const route = [];
    for (let cell = next[toCellIndex(x, y)]; cell >= 0; cell = next[cell]) route.push(getCellCentre(cell));
    return route.length > 0 ? route : [goal];
  };
}

export const computeRouteCost = (scene, unit, route) =>
  integrateAlongRoute([[unit.x, unit.y], ...route], scene.cost);

export const hasArrived = ({ goal }, { x, y }) => x === goal[0] && y === goal[1];
