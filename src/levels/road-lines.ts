import type { Cell, Point } from "../sim/world/level.ts";
import { LIMITS } from "../sim/world/limits.ts";
import {
  lerpPoint,
  getPointDistance,
  toLegs,
  computePathLength,
  roundPoint,
  simplifyPath,
} from "../sim/navigation/polyline.ts";

const SPACING_CELLS = 2.5;
/** A smaller deviation counts as drawing noise, not as a bend. */
const SIMPLIFY_TOLERANCE_CELLS = 0.25;
/** The outermost waypoints stand this far inside the road. */
const EDGE_MARGIN_CELLS = 0.3;
const PROBE_CELLS = 0.05;
const MAX_PER_SIDE = 5;
const MAX_PAINTED_REACH_CELLS = 8;
/** A line at a sharp bend is at most this much longer than one across the straight road. */
const MAX_MITRE = 1.5;

export interface RoadOptions {
  /** The field's size, in cells. */
  readonly width: number;
  readonly height: number;
  /** In cells. Used wherever the path is not on a painted road. */
  readonly roadWidth: number;
  /** The painted road, if there is one. */
  isRoad?(cell: Cell): boolean;
  isWalkable?(cell: Cell): boolean;
  /** The approximate spacing of a line's waypoints. Defaults to 1. */
  readonly stepCells?: number;
  /** This lane's share of the level's legs. */
  readonly maxLegs?: number;
}

/** Where a line crosses the path. */
interface Crossing {
  readonly centre: Point;
  /** The step to the right that moves one cell away from the centreline. It is longer at a bend. */
  readonly right: Point;
  /** How many such steps the line runs to the left and to the right. */
  reach: number[];
}

const SIDES = [-1, 1];

/** The waypoint lines across a road that follows `path`. Each has a waypoint on the path itself. */
export function buildWaypointLines(path: readonly Point[], options: RoadOptions): Point[][] {
  const centreline = computeCentreline(path, options);
  const crossings = buildCrossings(centreline);
  measureRoad(crossings, options);
  for (const crossing of crossings) clipAtHairpins(crossing, centreline);
  for (let index = 1; index < crossings.length; index++)
    clipAtIntersection(crossings[index - 1], crossings[index]);
  const maxWaypointsPerLine = Math.sqrt((options.maxLegs ?? LIMITS.legs) / (crossings.length + 1));
  const maxPerSide = Math.min(MAX_PER_SIDE, Math.floor((maxWaypointsPerLine - 1) / 2));
  return crossings.map((crossing) => buildWaypoints(crossing, maxPerSide, options));
}

/** `path`, clamped to the field and simplified to at most `LIMITS.linesPerLane` bends. */
export function computeCentreline(
  path: readonly Point[],
  { width, height }: Pick<RoadOptions, "width" | "height">,
): Point[] {
  const onField = path.map(([x, y]) =>
    roundPoint([Math.max(0, Math.min(width, x)), Math.max(0, Math.min(height, y))], 2),
  );
  return simplifyPath(onField, SIMPLIFY_TOLERANCE_CELLS, LIMITS.linesPerLane + 2).filter(
    (point, index, points) => index === 0 || getPointDistance(points[index - 1], point) > 0,
  );
}

/** The median width of the painted road along a path, in cells: 0 if the path is mostly off it. */
export function measurePaintedWidth(path: readonly Point[], options: RoadOptions): number {
  const centreline = computeCentreline(path, options);
  const crossings = buildCrossings(centreline).map((crossing) => ({
    ...crossing,
    reach: measurePaintedReach(crossing, options),
  }));
  for (const crossing of crossings) clipAtHairpins(crossing, centreline);
  return computeQuantile(
    crossings.map(({ reach }) => sumSides(reach)),
    0.5,
  );
}

/** One at each bend, and others evenly between. */
function buildCrossings(centreline: readonly Point[]): Crossing[] {
  const legs = toLegs(centreline);
  const spareLineCount = LIMITS.linesPerLane - (legs.length - 1);
  const spacing = Math.max(SPACING_CELLS, computePathLength(centreline) / spareLineCount);
  const rights = legs.map(([from, to]): Point => [
    (from[1] - to[1]) / getPointDistance(from, to),
    (to[0] - from[0]) / getPointDistance(from, to),
  ]);
  return legs.flatMap(([from, to], leg) => {
    const partCount = Math.max(legs.length === 1 ? 2 : 1, Math.round(getPointDistance(from, to) / spacing));
    return Array.from({ length: partCount }, (_, part) => ({
      centre: lerpPoint(from, to, part / partCount),
      right: part === 0 && leg > 0 ? computeMitre(rights[leg - 1], rights[leg]) : rights[leg],
      reach: [0, 0],
    })).slice(leg === 0 ? 1 : 0);
  });
}

function computeMitre(before: Point, after: Point): Point {
  const [x, y] = lerpPoint(before, after, 0.5);
  const length = getPointDistance([0, 0], [x, y]);
  // Where the path turns straight back, the line lies across both ways.
  if (length < 0.1) return before;
  const scale = Math.min(MAX_MITRE, 1 / length) / length;
  return [x * scale, y * scale];
}

function measureRoad(crossings: readonly Crossing[], options: RoadOptions): void {
  const painted = crossings.map((crossing) => measurePaintedReach(crossing, options));
  // The lower quartile, because roads that lie side by side measure as one wide road.
  const typicalWidth = computeQuantile(
    painted.map(sumSides).filter((width) => width > 0),
    0.25,
  );
  crossings.forEach((crossing, index) => {
    const half = options.roadWidth / 2;
    // At a junction the paint continues along the other road, so `maxSteps` limits the reach.
    const maxSteps = Math.max(typicalWidth / 2, typicalWidth - Math.min(...painted[index])) + 0.5;
    const reach =
      sumSides(painted[index]) > 0 ? painted[index].map((steps) => Math.min(steps, maxSteps)) : [half, half];
    crossing.reach = reach.map(
      (steps, side) => measureReach(crossing, side, steps, options, options.isWalkable) - EDGE_MARGIN_CELLS,
    );
  });
}

function measurePaintedReach(crossing: Crossing, options: RoadOptions): number[] {
  return SIDES.map((_, side) =>
    options.isRoad ? measureReach(crossing, side, MAX_PAINTED_REACH_CELLS, options, options.isRoad) : 0,
  );
}

/**
 * The number of steps towards `side`, up to `maxSteps`, that stay on the field and on cells that satisfy `isAllowed`.
 */
function measureReach(
  crossing: Crossing,
  side: number,
  maxSteps: number,
  { width, height }: RoadOptions,
  isAllowed: (cell: Cell) => boolean = () => true,
): number {
  for (let probeCount = 0; probeCount * PROBE_CELLS < maxSteps; probeCount++) {
    const [x, y] = getOffsetPoint(crossing, SIDES[side] * (probeCount + 0.5) * PROBE_CELLS);
    const isOff = x < 0 || y < 0 || x >= width || y >= height;
    if (isOff || !isAllowed([Math.floor(x), Math.floor(y)])) return probeCount * PROBE_CELLS;
  }
  return maxSteps;
}

/**
 * In a hairpin, limits the reach to half the distance to the opposing leg. A self-intersection of the path is not
 * limited.
 */
function clipAtHairpins(crossing: Crossing, centreline: readonly Point[]): void {
  for (const [from, to] of toLegs(centreline)) {
    const direction: Point = [to[0] - from[0], to[1] - from[1]];
    const [steps, share] = intersectLines(crossing.centre, crossing.right, from, direction);
    const runsBack =
      cross(direction, crossing.right) <
      -0.7 * getPointDistance(from, to) * getPointDistance([0, 0], crossing.right);
    if (runsBack && share >= 0 && share <= 1 && Math.abs(steps) > EDGE_MARGIN_CELLS)
      limitReach(crossing, steps / 2);
  }
}

/** Lines that crossed on the inside of a bend would send creeps backwards. */
function clipAtIntersection(a: Crossing, b: Crossing): void {
  const steps = intersectLines(a.centre, a.right, b.centre, b.right);
  const isWithinReach = ({ reach }: Crossing, stepCount: number): boolean =>
    Math.abs(stepCount) <= reach[Number(stepCount > 0)];
  if (!isWithinReach(a, steps[0]) || !isWithinReach(b, steps[1])) return;
  limitReach(a, 0.85 * steps[0]);
  limitReach(b, 0.85 * steps[1]);
}

function limitReach({ reach }: Crossing, steps: number): void {
  const side = Number(steps > 0);
  reach[side] = Math.min(reach[side], Math.abs(steps));
}

function buildWaypoints(crossing: Crossing, maxPerSide: number, options: RoadOptions): Point[] {
  const { width, height, stepCells = 1 } = options;
  const [left, right] = crossing.reach.map((reach, side) => {
    const length =
      reach < EDGE_MARGIN_CELLS / 2 ? 0 : Math.min(maxPerSide, Math.max(1, Math.round(reach / stepCells)));
    return Array.from({ length }, (_, index) => (SIDES[side] * reach * (index + 1)) / length);
  });
  return [...left.reverse(), 0, ...right]
    .map((steps) => roundPoint(getOffsetPoint(crossing, steps), 2))
    .filter(([x, y]) => x >= 0 && y >= 0 && x <= width && y <= height);
}

function getOffsetPoint({ centre, right }: Crossing, steps: number): Point {
  return [centre[0] + right[0] * steps, centre[1] + right[1] * steps];
}

/**
 * The multiples of `stepA` from `a` and of `stepB` from `b` at which the lines intersect. Not finite if they are
 * parallel.
 */
function intersectLines(a: Point, stepA: Point, b: Point, stepB: Point): [number, number] {
  const offset: Point = [b[0] - a[0], b[1] - a[1]];
  return [cross(offset, stepB) / cross(stepA, stepB), cross(offset, stepA) / cross(stepA, stepB)];
}

const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
const sumSides = ([left, right]: readonly number[]): number => left + right;
const computeQuantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;
