import { least, sum } from "d3-array";
import { formatCount } from "../formats/plural.ts";
import { quoteText } from "../formats/reading.ts";
import type { Level, Point } from "../sim/world/level.ts";
import { getPointDistance, subdividePath } from "../sim/navigation/polyline.ts";
import { buildEarlyDefence, createGun, findBuildSites } from "../levels/tuning/trial-defence.ts";
import { type Report } from "./report.ts";
import { projectOntoPath } from "./tiled/path-graph.ts";

/** A waypoint this near to its path is on it. */
const ON_PATH_CELLS = 0.05;
/** A leg may be off the road for this many cells more than the centreline is between the same two lines. */
const OFF_ROAD_TOLERANCE_CELLS = 0.15;

/** Removes the outer waypoint of each leg that would cut across the ground beside a neck or a slant of the road. */
export function keepLegsOnRoad(
  lines: readonly Point[][],
  path: readonly Point[],
  isRoad: (point: Point) => boolean,
): Point[][] {
  const rows = [[path[0]], ...lines, [path.at(-1)!]];
  const offsets = new Map(rows.flat().map((point) => [point, projectOntoPath(path, point).distance]));
  const measureOffRoad = (leg: Point[]): number =>
    sum(subdividePath(leg, 0.1), ({ middle, cells }) => (isRoad(middle) ? 0 : cells));
  for (let index = 1; index < rows.length; index++) {
    const centres = [rows[index - 1], rows[index]].map((row) => least(row, (point) => offsets.get(point))!);
    const limit = measureOffRoad(centres) + OFF_ROAD_TOLERANCE_CELLS;
    const removed = rows[index - 1]
      .flatMap((from) => rows[index].map((to) => [from, to]))
      .filter((leg) => measureOffRoad(leg) > limit)
      .map((leg) => leg.filter((point) => !centres.includes(point)))
      .map((ends) => least(ends, (point) => -offsets.get(point)!));
    for (const row of [index - 1, index]) rows[row] = rows[row].filter((point) => !removed.includes(point));
  }
  return rows.slice(1, -1);
}

/**
 * Other games' towers often shoot further than ours, so the far side of their roads can be a free way past.
 * On such a lane, a line that guns cover in part loses the waypoints that they do not. Those on the path stay.
 */
export function narrowLinesToTowerRange(
  level: Level,
  paths: readonly (readonly Point[])[],
  report: Report,
): Level {
  const defence = buildEarlyDefence(level);
  const guns = findBuildSites(level).map((site) => createGun(level, site, 1));
  const isCovered = (point: Point): boolean =>
    guns.some(({ position, rangeCells }) => getPointDistance(position, point) <= rangeCells);
  const lanes = level.lanes.map((lane, index) => {
    if (defence.computeDamage(index) > 0) return lane;
    const isOnPath = (point: Point): boolean => projectOntoPath(paths[index], point).distance < ON_PATH_CELLS;
    const lines = lane.lines.map((line) =>
      line.some(isCovered) ? line.filter((point) => isCovered(point) || isOnPath(point)) : line,
    );
    const narrowedCount = lines.filter(
      (line, lineIndex) => line.length < lane.lines[lineIndex].length,
    ).length;
    if (narrowedCount > 0)
      report.leftOut.push(
        `the far side of the road on ${formatCount(narrowedCount, "line")} of lane ${quoteText(lane.id)}, where creeps could pass out of every tower's range`,
      );
    return { ...lane, lines };
  });
  return { ...level, lanes };
}
