// Figure 2 of the viral GA paper, which gives the eight lines and the distance from start to goal. The rest is our choice.
import { createLanePlanner } from "../../planners/lanes/create.ts";
import type { LaneProblem, Route } from "../../planners/lanes/problem.ts";
import type { Point } from "../../sim/world/level.ts";

export const LANE_LENGTH = 29.41;
export const LINE_COUNT = 8;
export const LINE_SIZE = 5;
export const HAZARD_RADIUS = 1.5;
const WAYPOINT_SPACING = 2.5;
const LIFE = 100;
/** For each unit of length walked inside one hazard. */
const DAMAGE = 5;

export const LAYOUT_NAMES = ["clear", "few", "many"] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

/** The centres of the hazards. The start is at the origin, and the goal lies along +x. */
// prettier-ignore
export const LAYOUTS: Readonly<Record<LayoutName, readonly Point[]>> = {
  clear: [],
  few: [[6.5, 0.4], [11.5, -3.4], [14.7, 0.8], [19.5, 3.6], [23, -0.6]],
  many: [
    [3.6, -2.9], [4.6, 3.4], [6.4, 0.2], [8.3, -4.6], [9.6, 3], [10.8, -1.6], [12.6, 5.2], [13.6, 1.2],
    [14.9, -4.4], [16.6, -1.2], [17.4, 3.2], [19.7, -3.6], [20.6, 0.6], [22.4, 4.6], [23.6, -1.9], [25.6, 1.6],
  ],
};

/** Line -1 is the start, and line `LINE_COUNT` the goal. */
export function getWaypointPosition(line: number, waypoint: number): Point {
  const isEnd = line < 0 || line === LINE_COUNT;
  return [
    ((line + 1) * LANE_LENGTH) / (LINE_COUNT + 1),
    isEnd ? 0 : (waypoint - (LINE_SIZE - 1) / 2) * WAYPOINT_SPACING,
  ];
}

/** How much of a leg lies inside a hazard. */
function computeLengthInHazard([fromX, fromY]: Point, [toX, toY]: Point, [x, y]: Point): number {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const length = Math.sqrt(dx * dx + dy * dy);
  const along = ((x - fromX) * dx + (y - fromY) * dy) / length;
  const lateralOffset = ((x - fromX) * dy - (y - fromY) * dx) / length;
  const halfChord = Math.sqrt(Math.max(0, HAZARD_RADIUS * HAZARD_RADIUS - lateralOffset * lateralOffset));
  return Math.max(0, Math.min(length, along + halfChord) - Math.max(0, along - halfChord));
}

const getLegIndex = (line: number, from: number, to: number): number =>
  (line * LINE_SIZE + from) * LINE_SIZE + to;

/** Equation 3, life left ÷ distance, among hazards that hurt and never block. */
export class HazardLane implements LaneProblem {
  readonly lineSizes = new Uint8Array(LINE_COUNT).fill(LINE_SIZE);
  /** Calls of `fitness` so far. */
  evaluations = 0;
  private readonly lengths = new Float64Array(getLegIndex(LINE_COUNT + 1, 0, 0));
  private readonly damages = new Float64Array(this.lengths.length);
  readonly estimate = {
    life: LIFE,
    walked: 0,
    length: (line: number, from: number, to: number): number => this.lengths[getLegIndex(line, from, to)],
    damage: (line: number, from: number, to: number): number => this.damages[getLegIndex(line, from, to)],
  };

  constructor(hazards: readonly Point[]) {
    this.forEachLeg((leg, [fromX, fromY], [toX, toY]) => {
      this.lengths[leg] = Math.sqrt((toX - fromX) * (toX - fromX) + (toY - fromY) * (toY - fromY));
    });
    for (const hazard of hazards) this.addHazard(hazard);
  }

  addHazard(hazard: Point): void {
    this.forEachLeg(
      (leg, from, to) => (this.damages[leg] += DAMAGE * computeLengthInHazard(from, to, hazard)),
    );
  }

  fitness(route: Route): number {
    this.evaluations++;
    let life = LIFE;
    let distance = 0;
    for (let line = 0, from = 0; line <= LINE_COUNT; line++) {
      const to = line < LINE_COUNT ? route[line] : 0;
      life -= this.damages[getLegIndex(line, from, to)];
      distance += this.lengths[getLegIndex(line, from, to)];
      from = to;
    }
    return Math.max(0, life) / distance;
  }

  private forEachLeg(visit: (leg: number, from: Point, to: Point) => void): void {
    for (let line = 0; line <= LINE_COUNT; line++)
      for (let from = 0; from < LINE_SIZE; from++)
        for (let to = 0; to < LINE_SIZE; to++)
          visit(
            getLegIndex(line, from, to),
            getWaypointPosition(line - 1, from),
            getWaypointPosition(line, to),
          );
  }
}

/** Exact, because this damage adds up leg by leg. */
export function computeOptimum(hazards: readonly Point[]): { route: number[]; fitness: number } {
  const planner = createLanePlanner(new HazardLane(hazards), { planner: "additive" });
  planner.advance(Infinity);
  return { route: [...planner.best], fitness: planner.bestFitness };
}
