import { expect, test } from "vitest";
import { Scheduler } from "../../src/planners/index.ts";

const TURN_WORK = 100;

function createTask(name, ticksToDecision, requiredWork, turns) {
  return {
    status: "searching",
    had: 0,
    ticksToDecision: () => ticksToDecision,
    advance(work) {
      const spent = Math.min(work, requiredWork - this.had);
      if ((this.had += spent) === requiredWork) this.status = "settled";
      turns.push(name);
      return spent;
    },
  };
}

test("the nearest decision goes first, and all have one turn before any has two", () => {
  const turns = [];
  const scheduler = new Scheduler(TURN_WORK);
  for (const [name, ticks] of Object.entries({ far: 50, near: 2, middle: 20 }))
    scheduler.wake(createTask(name, ticks, 1e9, turns));
  expect(scheduler.run(6 * TURN_WORK)).toBe(6 * TURN_WORK);
  expect(turns).toEqual(["near", "middle", "far", "near", "middle", "far"]);
});

test("no task starves, however often an urgent one is woken", () => {
  const turns = [];
  const scheduler = new Scheduler(TURN_WORK);
  const urgent = createTask("urgent", 0, 1e9, turns);
  const nonUrgent = createTask("patient", 1e6, 1e9, turns);
  for (let tick = 0; tick < 200; tick++) {
    scheduler.wake(urgent);
    scheduler.wake(nonUrgent);
    scheduler.run(TURN_WORK);
  }
  expect(turns.indexOf("patient")).toBeGreaterThan(0);
  expect(turns.indexOf("patient")).toBeLessThan(65);
});

test("work left by a settled task goes to the others, and an idle scheduler spends none", () => {
  const scheduler = new Scheduler(TURN_WORK);
  const tasks = [createTask("a", 1, 30, []), createTask("b", 2, 150, [])];
  for (const task of tasks) scheduler.wake(task);
  expect([scheduler.run(150), scheduler.awake]).toEqual([150, 1]);
  expect([scheduler.run(150), scheduler.awake, scheduler.run(150)]).toEqual([30, 0, 0]);
});

test("a removed task gets no turn, and one woken twice gets no extra", () => {
  const turns = [];
  const scheduler = new Scheduler(TURN_WORK);
  const [removedTask, twiceWokenTask] = [createTask("gone", 0, 50, turns), createTask("twice", 5, 50, turns)];
  for (const task of [removedTask, twiceWokenTask, twiceWokenTask]) scheduler.wake(task);
  scheduler.remove(removedTask);
  scheduler.run(1000);
  expect(turns).toEqual(["twice"]);
});
