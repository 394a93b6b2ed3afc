// Paths over a map that has ends and obstacles, but no road.
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance, subdividePath } from "../../sim/navigation/polyline.ts";
import { least } from "d3-array";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { listMaskCells, type Mask, computeStepCounts, backtrackPath } from "./regions.ts";

/** A path from each start to the nearest goal. An enclosed start has none. */
export function findOpenFieldPaths(field: CellGrid, open: Mask, starts: Point[], goals: Point[]): Point[][] {
  const cells = listMaskCells(open);
  const findNearestCell = (point: Point): number =>
    least(cells, (cell) => getPointDistance(field.getCellCentre(cell), point))!;
  const entrances = starts.map(findNearestCell);
  const exits = goals.map(findNearestCell);
  const steps = computeStepCounts(field, exits, open);
  const hasLineOfSight = (from: Point, to: Point): boolean =>
    subdividePath([from, to], 0.25).every(({ middle: [x, y] }) =>
      [-0.4, 0.4].every((dx) => [-0.4, 0.4].every((dy) => open[field.toIndex([x + dx, y + dy])])),
    );
  return entrances.flatMap((entrance, index) => {
    if (steps[entrance] <= 0) return [];
    const path = backtrackPath(field, steps, entrance);
    const centres = path.map((cell) => field.getCellCentre(cell));
    const corners = [centres[0]];
    for (let next = 2; next < centres.length; next++)
      if (!hasLineOfSight(corners.at(-1)!, centres[next])) corners.push(centres[next - 1]);
    return [[starts[index], ...corners.slice(1), goals[exits.indexOf(path.at(-1)!)]]];
  });
}
