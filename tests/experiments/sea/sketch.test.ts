import { expect, test } from "vitest";
import {
  createBlankSketch,
  createExampleSketch,
  toTrainingMap,
  extendRoute,
  findOrAddBoat,
  paintStroke,
  findSketchError,
  turnBoat,
} from "../../../src/experiments/sea/sketch.ts";
import { createSketchTraining, createUnseenMaps } from "../../../src/experiments/sea/sketch-training.ts";

const createSketch = (...cells) => cells.reduce(extendRoute, createBlankSketch(20, 20));

test("a quick stroke leaves no gap, and only a route that a ship could follow is trained on", () => {
  const sketch = createSketch([1, 1], [18, 9]);
  expect(sketch.route).toHaveLength(18);
  expect(findSketchError(sketch)).toBeNull();
  expect(findSketchError(createSketch())).toMatch(/Draw a route/);
  expect(findSketchError(createSketch([1, 1], [5, 5], [1, 1]))).toMatch(/ends where it starts/);
  expect(findSketchError(paintStroke(sketch, [10, 0], [10, 19], "land"))).toMatch(/crosses land/);
});

test("a boat is placed on water, turned by a drag, and erased by the brush", () => {
  const { sketch, boat } = findOrAddBoat(createSketch(), [5, 5]);
  expect(turnBoat(sketch, boat, [5, 0]).boats).toEqual([{ x: 5, y: 5, heading: 270 }]);
  expect(findOrAddBoat(sketch, [6, 6]).sketch.boats).toHaveLength(1);
  expect(findOrAddBoat(paintStroke(sketch, [5, 5], [5, 5], "land"), [5, 5])).toMatchObject({
    boat: -1,
    sketch: { boats: [] },
  });
});

test("a sketch's genome is judged on other coasts than it trained on, and never on the shipped routes", () => {
  const setup = {
    sketch: createExampleSketch(),
    preset: "gamma",
    seed: 1,
    population: 2,
    generations: 1,
    coasts: 1,
  };
  const [shipped, coast] = createUnseenMaps(setup, [toTrainingMap(setup.sketch)]);
  expect(shipped.drawn).toEqual([]);
  expect(coast.start).not.toBe(createSketchTraining(setup).maps[1].start);
  expect(createSketchTraining({ ...setup, preset: "paper" }).maps).toHaveLength(1);
});
