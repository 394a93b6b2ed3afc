// Finds the route with the least fire on it, knowing every gun. No planner in the game dodges better, so level
// checks use it as the worst case.
import { STRAIGHT_COST } from "../../planners/core/geometry/chart.ts";
import { GoalField } from "../../planners/core/geometry/goal-field.ts";
import { Segment } from "../../sim/navigation/geometry.ts";
import { Lattice } from "../../sim/navigation/land/lattice.ts";
import { createNavigator } from "../../sim/navigation/lanes.ts";
import type { Level, Point } from "../../sim/world/level.ts";
import { toLegs } from "../../sim/navigation/polyline.ts";
import type { GridGraph } from "../../sim/navigation/lane-navigator.ts";
import { CellGrid } from "../cell-grid.ts";

/** One cell within range of a level 1 gun costs as much as a detour of this length. */
const DETOUR_CELLS = 30;

export interface Gun {
  readonly position: Point;
  readonly rangeCells: number;
  /** 1 for a gun that has not been upgraded. */
  readonly power: number;
}

export interface LeastFireRouter {
  /** A `sign` of -1 takes the gun away again. */
  addGun(gun: Gun, sign?: 1 | -1): void;
  /** From start to goal. */
  findRoute(): Point[];
}

/** The lane must be open. The router does not treat towers as obstacles. */
export function createLeastFireRouter(level: Level, laneIndex: number): LeastFireRouter {
  const { graph } = createNavigator(level, laneIndex, []);
  return graph instanceof Lattice ? createLatticeRouter(graph) : createGridRouter(graph);
}

/** How much of a route is in a gun's range, in cells. */
export function computeCellsInRange(route: readonly Point[], gun: Gun): number {
  const leg = new Segment();
  return toLegs(route).reduce((sum, [from, to]) => sum + computeChordLength(leg.set(...from, ...to), gun), 0);
}

function computeChordLength({ x, y, dx, dy, length }: Segment, { position, rangeCells }: Gun): number {
  if (length === 0) return 0;
  const along = ((position[0] - x) * dx + (position[1] - y) * dy) / length;
  const lateralOffset = ((position[0] - x) * dy - (position[1] - y) * dx) / length;
  const halfChord = Math.sqrt(Math.max(0, rangeCells * rangeCells - lateralOffset * lateralOffset));
  return Math.max(0, Math.min(length, along + halfChord) - Math.max(0, along - halfChord));
}

function createLatticeRouter(lattice: Lattice): LeastFireRouter {
  const costs = lattice.legLength.map((length, leg) => (lattice.blockedByGround[leg] ? Infinity : length));
  const segment = new Segment();
  return {
    addGun(gun, sign = 1): void {
      for (let leg = 0; leg < costs.length; leg++)
        costs[leg] +=
          sign * DETOUR_CELLS * gun.power * computeChordLength(lattice.setSegmentToLeg(segment, leg), gun);
    },
    findRoute(): Point[] {
      const minCosts = new Float64Array(lattice.goal + 1).fill(Infinity, 1);
      const cameFrom = new Uint32Array(lattice.goal + 1);
      costs.forEach((cost, leg) => {
        const [from, to] = [lattice.legFrom[leg], lattice.legTo[leg]];
        if (minCosts[from] + cost < minCosts[to])
          [minCosts[to], cameFrom[to]] = [minCosts[from] + cost, from];
      });
      const waypoints = [lattice.goal];
      while (waypoints[0] !== 0) waypoints.unshift(cameFrom[waypoints[0]]);
      return waypoints.map((waypoint) => lattice.getWaypointPosition(waypoint));
    },
  };
}

function createGridRouter({ chart, scale, start, goal }: GridGraph): LeastFireRouter {
  const risk = new Float32Array(chart.water.length);
  const grid = new CellGrid(chart.width, chart.height);
  return {
    addGun({ position, rangeCells, power }, sign = 1): void {
      const centre: Point = [position[0] * scale, position[1] * scale];
      for (const cell of grid.findCellsNear([centre, centre], rangeCells * scale))
        risk[cell] += sign * Math.round(STRAIGHT_COST * DETOUR_CELLS * power);
    },
    findRoute: () =>
      new GoalField(chart, goal, risk)
        .finish()
        .tracePath(start)
        .map((cell): Point => [(chart.getColumn(cell) + 0.5) / scale, (chart.getRow(cell) + 0.5) / scale]),
  };
}
