// A caller's mistake gets a clear error, and leaves the planners able to go on.
import { expect, test } from "vitest";
import { CellIndex } from "../../src/planners/core/cell-index.ts";
import { HEIGHT_PLANNERS } from "../../src/planners/core/planner-names.ts";
import {
  createHeightPlanner,
  createLanePlanner,
  createSeaChart,
  createSeaPlanner,
  Scheduler,
} from "../../src/planners/index.ts";

const sum = (route) => route.reduce((total, gene) => total + gene, 0);
const createBusyTask = (onAdvance = () => {}) => ({
  status: "searching",
  turns: 0,
  advance(work) {
    this.turns++;
    onAdvance(this);
    return work;
  },
});

test("a fitness that throws once ends that tick, and its planner and the others then finish", () => {
  let callCount = 0;
  const fitness = (route) => {
    if (++callCount === 30) throw new Error("slip");
    return sum(route);
  };
  const planners = [fitness, sum].map((fitnessFunction) =>
    createLanePlanner({ lineSizes: [4, 4, 4], fitness: fitnessFunction }),
  );
  const scheduler = new Scheduler(2000);
  for (const planner of planners) scheduler.wake(planner);
  expect(() => scheduler.run(10_000)).toThrow("slip");
  expect(planners[0].advance(100)).toBeLessThanOrEqual(100);
  for (let tick = 0; tick < 100; tick++) scheduler.run(10_000);
  expect([scheduler.awake, ...planners.map(({ bestFitness }) => bestFitness)]).toEqual([0, 9, 9]);
});

test("a task whose ticksToDecision throws once goes on getting turns", () => {
  const scheduler = new Scheduler(10);
  const task = createBusyTask();
  task.ticksToDecision = () => {
    if (task.turns === 1) throw new Error("slip");
    return 0;
  };
  scheduler.wake(task);
  expect(() => scheduler.run(100)).toThrow("slip");
  scheduler.run(100);
  expect(task.turns).toBe(11);
});

test("a task that is removed in its own turn gets no other, and can be woken again", () => {
  const scheduler = new Scheduler(10);
  const [removedTask, remainingTask] = [createBusyTask((task) => scheduler.remove(task)), createBusyTask()];
  for (const task of [removedTask, remainingTask]) scheduler.wake(task);
  scheduler.run(100);
  expect([removedTask.turns, remainingTask.turns, scheduler.awake]).toEqual([1, 9, 1]);
  scheduler.wake(removedTask);
  scheduler.run(100);
  expect(removedTask.turns).toBe(2);
});

test("a ship keeps its route while it plans again, but not one to another goal", () => {
  const query = { chart: createSeaChart(40, 20, () => true), start: [1, 10], goal: [38, 10], boats: [] };
  const planner = createSeaPlanner(query);
  planner.advance(Infinity);
  const { best } = planner;
  query.boats.push({ x: 20, y: 10, headingX: 1, headingY: 0 });
  for (let notifyCount = 0; notifyCount < 2; notifyCount++) {
    planner.notify();
    planner.advance(50);
    expect(planner.best).toBe(best);
  }
  planner.advance(Infinity);
  expect([planner.best.reached, planner.best.course.length > best.course.length]).toEqual([true, true]);
  query.goal = [38, 2];
  planner.notify();
  expect(planner.best.reached).toBe(false);
});

const createHeightProblem = (fields = {}) => ({
  field: { width: 16, height: 16, heights: new Float32Array(256) },
  start: [1, 1],
  goal: [14, 14],
  ...fields,
});
const createEnemy = (weight) => ({ x: 8, y: 8, radius: 3, weight });

test.each(HEIGHT_PLANNERS)(
  "%s rejects heights and enemies that are not numbers, at creation or on notify",
  (planner) => {
    const problemWithNaN = createHeightProblem();
    problemWithNaN.field.heights[35] = NaN;
    expect(() => createHeightPlanner(problemWithNaN, { planner })).toThrow(
      "the height at 3,2 must be a number, not NaN",
    );
    for (const weight of [Infinity, NaN, undefined, -1])
      expect(() =>
        createHeightPlanner(createHeightProblem({ enemies: [createEnemy(weight)] }), { planner }),
      ).toThrow("enemies[0].weight must be");
    const problem = createHeightProblem({ enemies: [] });
    const search = createHeightPlanner(problem, { planner });
    problem.enemies.push(createEnemy(NaN));
    expect(() => search.notify()).toThrow("enemies[0].weight must be");
  },
);

test("a height planner continues after `isClear` has thrown once", () => {
  let callCount = 0;
  const isClear = () => {
    if (++callCount === 20) throw new Error("slip");
    return true;
  };
  const planner = createHeightPlanner(createHeightProblem({ isClear }));
  expect(() => planner.advance(Infinity)).toThrow("slip");
  planner.advance(Infinity);
  expect(planner.best.reached).toBe(true);
});

test.each([{ crossoverRate: 1.5 }, { mutationRate: -0.1 }, { mutationRate: NaN }, { patience: NaN }])(
  "a lane planner refuses %o",
  (options) => {
    expect(() => createLanePlanner({ lineSizes: [3], fitness: sum }, options)).toThrow(
      `${Object.keys(options)[0]} must be`,
    );
  },
);

test("searches that take turns on the shared cell table each keep their own nodes, and hold only those", () => {
  const [firstIndex, secondIndex] = [new CellIndex(1_000_000), new CellIndex(1_000_000)];
  for (const cell of [7, 900_000, 3]) firstIndex.add(cell);
  for (const cell of [3, 7]) secondIndex.add(cell);
  // A larger grid replaces the table.
  new CellIndex(1_100_000).add(7);
  expect([firstIndex, secondIndex].map((index) => [3, 7, 900_000].map((cell) => index.find(cell)))).toEqual([
    [2, 0, 1],
    [0, 1, -1],
  ]);
  expect(firstIndex.cells.length).toBeLessThan(1000);
});
