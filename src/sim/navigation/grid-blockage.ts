import type { Point } from "../world/level.ts";
import { getPointDistance } from "./polyline.ts";
import type { Blockage, GridGraph } from "./lane-navigator.ts";

/** The blockage of a closed grid lane: the cell reachable from `start` that is nearest to the goal. */
export function findGridBlockage(
  { chart, scale, start }: GridGraph,
  ends: { start: Point; goal: Point },
): Blockage {
  let [position, minDistance] = [ends.start, Infinity];
  for (let cell = 0; cell < chart.width * chart.height; cell++) {
    if (!chart.areConnected(start, cell)) continue;
    const centre: Point = [(chart.getColumn(cell) + 0.5) / scale, (chart.getRow(cell) + 0.5) / scale];
    if (getPointDistance(centre, ends.goal) < minDistance)
      [position, minDistance] = [centre, getPointDistance(centre, ends.goal)];
  }
  return { position, legs: [[position, ends.goal]] };
}
