import { greatest, maxIndex } from "d3-array";
import { type Chart, STRAIGHT_COST } from "../planners/core/geometry/chart.ts";
import { GoalField } from "../planners/core/geometry/goal-field.ts";
import type { Level, Point } from "../sim/world/level.ts";
import { getPointDistance, roundPoint } from "../sim/navigation/polyline.ts";
import { Sea } from "../sim/navigation/sea/sea.ts";
import { SHORE_REACH_CELLS } from "../sim/navigation/sea/sea-navigator.ts";

/** Nothing may be built near either end, so a shorter route could not be defended. */
const MIN_ROUTE_CELLS = 8;
/** The slowest ship takes a minute to sail this far. */
const MAX_ROUTE_CELLS = 60;
const SAMPLED_CELLS = 300;

/** The ends of a sea lane, or none if ships cannot sail one. An end that is not given is put far from the other. */
export function findSeaLaneEnds(
  ground: Pick<Level, "width" | "height" | "terrain" | "water">,
  markedStart: Point | undefined,
  markedGoal: Point | undefined,
): { start: Point; goal: Point } | undefined {
  const sea = new Sea(ground as Level);
  let [start, goal] = [markedStart, markedGoal].map(
    (point) => point && sea.findNearestWater(point, SHORE_REACH_CELLS),
  );
  if (start === -1 || goal === -1) return undefined;
  if (start === undefined || goal === undefined) {
    const origin = start ?? goal ?? findLargestWaterCell(sea.chart);
    if (origin === undefined) return undefined;
    start ??= findFarthestCell(sea, origin, goal === undefined ? Infinity : MAX_ROUTE_CELLS);
    goal ??= findFarthestCell(sea, start, MAX_ROUTE_CELLS);
    if (getPointDistance(sea.getCellCentre(start), sea.getCellCentre(goal)) < MIN_ROUTE_CELLS)
      return undefined;
  }
  if (start === goal || !sea.chart.areConnected(start, goal)) return undefined;
  return { start: roundPoint(sea.getCellCentre(start), 2), goal: roundPoint(sea.getCellCentre(goal), 2) };
}

/** Estimated from a sample of the water cells, since a maze can have thousands of components. */
function findLargestWaterCell(chart: Chart): number | undefined {
  const water = [...chart.water.keys()].filter((cell) => chart.water[cell]);
  const sample = water.filter((_, index) => index % Math.ceil(water.length / SAMPLED_CELLS) === 0);
  return greatest(sample, (cell) => sample.filter((other) => chart.areConnected(cell, other)).length);
}

/** The cell that maximises sailing distance plus Euclidean distance from `from`, within a route of `maxCells`. */
function findFarthestCell(sea: Sea, from: number, maxCells: number): number {
  const { costs } = new GoalField(sea.chart, from).finish();
  return maxIndex(costs, (cost, cell) => {
    const cells = cost / STRAIGHT_COST / sea.scale;
    return cells < maxCells
      ? cells + getPointDistance(sea.getCellCentre(from), sea.getCellCentre(cell))
      : undefined;
  });
}
