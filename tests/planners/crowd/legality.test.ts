import { describe, expect, it } from "vitest";
import { createCrowd } from "../../../src/planners/index.ts";
import { Random } from "../../../src/planners/core/random.ts";
import {
  createBlankMap,
  findBlockingCell,
  getCrowdOptions,
  createMazeMap,
  computeReachability,
  getNeighbours,
  integrateAlongRoute,
  moveAlongRoute,
} from "../../fixtures/crowd.ts";

const SEED_COUNT = Number(process.env.CROWD_SEEDS ?? 40);

/** A grid from 1 × 1 up, cluttered or a maze, with a goal that may lie on a cell's edge, and any mix of options. */
function createRandomScene(seed, quota) {
  const random = new Random(seed);
  const [width, height] = [0, 0].map(() => 1 + random.nextInt(random.nextBoolean(0.2) ? 3 : 22));
  const pickCellOffset = () => [0.5, 0.5, 0, random.nextFloat()][random.nextInt(4)];
  const pickPosition = () => ({
    x: random.nextInt(width) + pickCellOffset(),
    y: random.nextInt(height) + pickCellOffset(),
  });
  const isMaze = random.nextBoolean(0.3);
  const map = isMaze
    ? createMazeMap(width, height, seed)
    : createBlankMap(width, height, Object.values(pickPosition()));
  const density = 0.35 * random.nextFloat();
  if (!isMaze) map.walls.forEach((_, cell) => (map.walls[cell] = Number(random.nextBoolean(density))));
  const costs = Array.from(map.walls, () => [1, 1, 1, 0, 0.2, 7, 1e9][random.nextInt(7)]);
  const cost = random.nextBoolean(0.5) ? (x, y) => costs[y * width + x] : undefined;
  const errors = [];
  const scores = [
    undefined,
    (points) => -integrateAlongRoute(points, (x, y) => 1 + ((x * y) % 5)),
    (points) => integrateAlongRoute(points),
    () => random.nextFloat(),
  ];
  const scoreRoute = scores[random.nextInt(scores.length)];
  const score = (points) => (errors.push(...findRouteErrors(map, points)), scoreRoute(points));
  const crowd = createCrowd({ ...getCrowdOptions(map), cost, score: scoreRoute && score, quota, seed });
  const units = Array.from({ length: 6 }, pickPosition);
  for (const unit of units) crowd.add(unit);
  return { random, map, costs, crowd, units, pickPosition, errors };
}

function findRouteErrors(map, points) {
  const errors = String(points.at(-1)) === String(map.goal) ? [] : ["it does not end at the goal"];
  // A unit that stands on the edge of a wall touches it, whatever its route.
  const isAlongEdge = ([x, y], [toX, toY]) =>
    ((x === toX && x % 1 === 0) || (y === toY && y % 1 === 0)) && Math.hypot(toX - x, toY - y) < 2;
  for (let index = 1; index < points.length; index++) {
    const hit =
      !isAlongEdge(points[index - 1], points[index]) &&
      findBlockingCell(map, points[index - 1], points[index]);
    if (hit) errors.push(`the leg ${points[index - 1]} to ${points[index]} touches ${hit}`);
  }
  return errors;
}

function checkRoutes({ map, crowd, units, errors }) {
  const canReachGoal = computeReachability(map);
  for (const unit of units) {
    const next = crowd.nextPointOf(unit);
    const route = crowd.routeOf(unit);
    if (String(next) !== String(route?.[0] ?? null)) errors.push(`${next} does not start ${route}`);
    const [x, y] = [Math.floor(unit.x), Math.floor(unit.y)];
    const exits = map.isOpen(x, y) ? [[x, y]] : getNeighbours(x, y);
    if (exits.some((cell) => canReachGoal(...cell)) !== (route !== null))
      errors.push(`${route} from ${unit.x},${unit.y}`);
    if (!route) continue;
    if (map.isOpen(x, y)) errors.push(...findRouteErrors(map, [[unit.x, unit.y], ...route]));
    else if (exits.map(String).includes(String(route[0].map(Math.floor))))
      errors.push(...findRouteErrors(map, route));
    else errors.push(`${route[0]} is not beside the wall at ${x},${y}`);
  }
}

function applyRandomChange({ random, map, costs, crowd, units, pickPosition }) {
  const unit = units[random.nextInt(units.length)];
  const [x, y] = (random.nextBoolean(0.15) ? map.goal : Object.values(pickPosition())).map(Math.floor);
  const kind = random.nextInt(5);
  if (kind === 0) Object.assign(unit, pickPosition());
  else if (kind === 1)
    Object.assign(unit, { x: unit.x + random.nextFloat() - 0.5, y: unit.y + random.nextFloat() - 0.5 });
  else {
    if (kind === 2) costs[y * map.width + x] = 20 * random.nextFloat();
    else map.set(x, y, map.isOpen(x, y));
    crowd.notify({ x, y, radius: 0 });
  }
}

describe("a crowd on seeded random grids", () => {
  it.each([0, 1, 60, 3000])(
    "has only legal routes, null exactly where the goal is unreachable, at quota %i",
    (quota) => {
      for (let seed = 0; seed < SEED_COUNT; seed++) {
        const scene = createRandomScene(`${quota} ${seed}`, quota);
        for (let frame = 0; frame < 25; frame++) {
          checkRoutes(scene);
          for (const unit of scene.units) moveAlongRoute(unit, scene.crowd.routeOf(unit), 0.4);
          applyRandomChange(scene);
          if (scene.random.nextBoolean(0.5)) checkRoutes(scene);
          scene.crowd.update();
        }
        expect(scene.errors, `seed ${seed}`).toEqual([]);
      }
    },
  );

  const WALKERS = {
    "stops at each point": (unit, route) => moveAlongRoute(unit, route, 0.7),
    "stops short of each point": (unit, route) => {
      if (Math.hypot(route[0][0] - unit.x, route[0][1] - unit.y) > 0.1) moveAlongRoute(unit, route, 0.19);
    },
    "is jostled": (unit, route, { random, map }) => {
      moveAlongRoute(unit, route, 0.3);
      const [x, y] = [unit.x, unit.y].map((coordinate) => coordinate + 0.2 * (random.nextFloat() - 0.5));
      if (map.isOpen(Math.floor(x), Math.floor(y)) && !findBlockingCell(map, [unit.x, unit.y], [x, y]))
        Object.assign(unit, { x, y });
    },
    "overshoots each point": (unit, [[x, y]]) => {
      const distance = Math.hypot(x - unit.x, y - unit.y) || 1;
      Object.assign(unit, {
        x: unit.x + (0.3 * (x - unit.x)) / distance,
        y: unit.y + (0.3 * (y - unit.y)) / distance,
      });
    },
  };

  it.each(Object.keys(WALKERS))(
    "leads every unit that %s to the goal, whatever the score rewards",
    (name) => {
      for (let seed = 0; seed < SEED_COUNT; seed++) {
        const scene = createRandomScene(`${name} ${seed}`, seed % 2 ? 1 : 300);
        const { map, crowd, units } = scene;
        for (let frame = 0; frame < 8; frame++) applyRandomChange(scene);
        const isAway = (unit) => Math.hypot(unit.x - map.goal[0], unit.y - map.goal[1]) > 0.3;
        let walkingUnits = units.filter((unit) => crowd.routeOf(unit));
        for (
          let frame = 0;
          frame < 6000 && (walkingUnits = walkingUnits.filter(isAway)).length > 0;
          frame++
        ) {
          crowd.update();
          for (const unit of walkingUnits) WALKERS[name](unit, crowd.routeOf(unit), scene);
        }
        expect(walkingUnits, `seed ${seed}`).toEqual([]);
      }
    },
  );
});
