import { createHeightPlanner } from "../../../src/planners/heights/create.ts";
import { interpolatePoint } from "../../../src/planners/heights/legs.ts";

export function createHeightField(width, height, getHeight: (x, y) => number = () => 0) {
  return {
    width,
    height,
    heights: new Float32Array(width * height).map((_, cell) =>
      getHeight(cell % width, Math.floor(cell / width)),
    ),
  };
}

/** A ravine runs down the middle of a plateau, and a bridge crosses it far from the straight way. */
export const RAVINE = {
  field: createHeightField(96, 64, (x, y) => (Math.abs(x - 48) < 6 && Math.abs(y - 12) > 4 ? 0.1 : 0.6)),
  start: [4, 50],
  goal: [91, 50],
};

export function solveHeightProblem(problem, options = {}, maxWork = Infinity) {
  const planner = createHeightPlanner(problem, options);
  planner.advance(maxWork);
  return planner;
}

export const interpolateRoute = (points) =>
  points
    .slice(1)
    .flatMap((to, leg) =>
      Array.from({ length: 101 }, (_, step) => interpolatePoint(points[leg], to, step / 100)),
    );
