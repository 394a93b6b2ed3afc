import { createEntity } from "../../formats/sea/entities-file.ts";
import { Random } from "../../planners/core/random.ts";
import { Chart } from "../../planners/core/geometry/chart.ts";
import { GoalField } from "../../planners/core/geometry/goal-field.ts";
import type { Entity } from "../../planners/sea/risk.ts";
import type { TrainingMap } from "./route-scorer.ts";

/** The size of a coast's features, coarse to fine, with the weight of each. */
const OCTAVES = [
  [24, 1],
  [10, 0.5],
  [4, 0.2],
];
const BOAT_SPACING_CELLS = 40;
const BOAT_JITTER_CELLS = 4;
const TRAINING_MAP_SIDE_CELLS = 128;

/** Headlands, bays, islands and lakes, from value noise. */
export function generateCoast(width: number, height: number, landShare: number, random: Random): Chart {
  const heights = new Float64Array(width * height);
  for (const [size, weight] of OCTAVES) {
    const columns = Math.ceil(width / size) + 1;
    const knots = Array.from({ length: columns * (Math.ceil(height / size) + 1) }, () => random.nextFloat());
    heights.forEach((_, cell) => {
      const [x, y] = [(cell % width) / size, Math.floor(cell / width) / size];
      const knot = Math.floor(y) * columns + Math.floor(x);
      const interpolateX = (index: number): number =>
        knots[index] + (knots[index + 1] - knots[index]) * (x % 1);
      heights[cell] +=
        weight * (interpolateX(knot) + (interpolateX(knot + columns) - interpolateX(knot)) * (y % 1));
    });
  }
  const seaLevel = heights.toSorted()[Math.floor((1 - landShare) * (heights.length - 1))];
  return new Chart(
    width,
    height,
    Uint8Array.from(heights, (ground) => Number(ground <= seaLevel)),
  );
}

/** Boats with any heading, on or just beside a route, about one for every 40 cells of it. */
export function generateBoatsAlongRoute(chart: Chart, cells: readonly number[], random: Random): Entity[] {
  const count = Math.ceil(cells.length / BOAT_SPACING_CELLS);
  const sampleJitter = (): number => random.nextInt(2 * BOAT_JITTER_CELLS + 1) - BOAT_JITTER_CELLS;
  return Array.from({ length: count }, (_, index) => {
    const cell = cells[Math.floor(((index + 0.25 + random.nextFloat() / 2) * cells.length) / count)];
    const [x, y] = [chart.getColumn(cell), chart.getRow(cell)];
    const [movedX, movedY] = [x + sampleJitter(), y + sampleJitter()];
    const degrees = random.nextInt(360);
    return chart.isWater(movedX, movedY)
      ? createEntity(movedX, movedY, degrees)
      : createEntity(x, y, degrees);
  });
}

/** A random coast with a start and a goal far apart, boats in the way, and no drawn route. */
export function generateTrainingMap(seed: string): TrainingMap {
  const random = new Random(`coast ${seed}`);
  for (;;) {
    const chart = generateCoast(TRAINING_MAP_SIDE_CELLS, TRAINING_MAP_SIDE_CELLS, 0.35, random);
    const [start, goal] = [random.nextInt(chart.water.length), random.nextInt(chart.water.length)];
    if (!chart.areConnected(start, goal)) continue;
    const shortest = new GoalField(chart, goal).finish().tracePath(start);
    if (shortest.length < TRAINING_MAP_SIDE_CELLS / 2) continue;
    return { chart, start, goal, drawn: [], entities: generateBoatsAlongRoute(chart, shortest, random) };
  }
}
