// Turns the cells of a painted road into enemy paths.
import { least, min } from "d3-array";
import { formatCount } from "../../formats/plural.ts";
import type { Point } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import type { Question } from "../questions.ts";
import { type Report, warnOfGuess } from "../report.ts";
import { type Marker, MARKER_REACH_CELLS, type Markers, warnOfUnusedMarkers } from "../tiled/markers.ts";
import { assertLaneCount, type EnemyPath } from "../tiled/path-graph.ts";
import { computeCentreline } from "./centreline.ts";
import { findRoadGaps } from "./road-gaps.ts";
import { buildRoadNetwork } from "./network.ts";
import { listMaskCells, type Mask, findComponents } from "./regions.ts";
import { type RoadEnd, type RoadEnds, RoadComponent } from "./road-ends.ts";
import { measureRouteCells, findNetworkRoutes } from "./routes.ts";
import { findSeams } from "./seams.ts";
import type { TileIndex } from "./tile-index.ts";

const MIN_PART_CELLS = 4;
const MAX_PARTS = 8;
/** Road that no lane follows is warned of if it is more than this share of the road. */
const UNUSED_SHARE = 0.2;

interface RoadAnalysis {
  /** With `gaps` closed. */
  readonly road: Mask;
  readonly gaps: readonly number[];
  /** The connected parts that are large enough to trace, the largest first. */
  readonly parts: readonly RoadComponent[];
  readonly ends: readonly Point[];
}

export function analyzeRoad({ field, visiblePlane, buildMask }: TileIndex, painted: Mask): RoadAnalysis {
  const road = painted.map((isRoad, cell) => isRoad & ~buildMask[cell]);
  const gaps = findRoadGaps(field, road).filter((cell) => !buildMask[cell]);
  for (const cell of gaps) road[cell] = 1;
  const seams = findSeams(field, road, visiblePlane.tileByCell);
  const large = findComponents(field, road, true).filter((part) => part.length >= MIN_PART_CELLS);
  const parts = large.slice(0, MAX_PARTS).map((cells) => new RoadComponent(field, cells, seams));
  return { road, gaps, parts, ends: parts.flatMap((part) => part.ends.map(({ position }) => position)) };
}

/** Throws a `QuestionError` if the road and the markers do not determine the paths. */
export function traceRoad(
  tileIndex: TileIndex,
  painted: Mask,
  markers: Markers,
  report: Report,
): { paths: EnemyPath[]; cells: number[]; ends: readonly Point[] } {
  const { field } = tileIndex;
  const { road, gaps, parts, ends } = analyzeRoad(tileIndex, painted);
  if (gaps.length > 0)
    report.guessed.push(
      `the road goes on over ${formatCount(gaps.length, "cell")} of other tiles, such as ${field.toCell(gaps[0]).join(",")}`,
    );
  const throwQuestion = (asks: Question["asks"], cause: string): never =>
    tileIndex.throwQuestion(asks, cause, road, ends);
  if (parts.length === 0) throwQuestion("road", "the road's tiles do not join up");

  const findMarkerPart = (marker: Marker): RoadComponent | undefined => {
    const computeDistanceTo = ({ cells }: RoadComponent): number =>
      min(cells, (cell) => getPointDistance(field.getCellCentre(cell), marker.position))!;
    const part = least(parts, computeDistanceTo)!;
    // What is only called a castle or a home may be scenery by the roadside.
    if (marker.isVague && computeDistanceTo(part) > 0.75 && !part.findEndNear(marker)) return undefined;
    return computeDistanceTo(part) <= MARKER_REACH_CELLS + marker.radius ? part : undefined;
  };
  const [starts, goals] = [
    Map.groupBy(markers.starts, findMarkerPart),
    Map.groupBy(markers.goals, findMarkerPart),
  ];
  const unmatchedMarkers = [...(starts.get(undefined) ?? []), ...(goals.get(undefined) ?? [])];
  const unmatchedAnswer = unmatchedMarkers.find(({ isAnswered }) => isAnswered);
  if (unmatchedAnswer)
    throwQuestion(
      markers.starts.includes(unmatchedAnswer) ? "starts" : "goals",
      `${unmatchedAnswer.name} is not near the road`,
    );
  warnOfUnusedMarkers(unmatchedMarkers, "is not near the road", report);
  const hasStartOnlyPart = parts.some((part) => starts.has(part) && !goals.has(part));
  const hasGoalOnlyPart = parts.some(
    (part) => goals.has(part) && !starts.has(part) && part.edgeEnds.length < 2,
  );
  if (hasStartOnlyPart && hasGoalOnlyPart)
    throwQuestion("road", "the road is broken between its start and its goal");

  const marked = parts.filter((part) => starts.has(part) || goals.has(part));
  const isThroughRoad = (part: RoadComponent, index: number): boolean =>
    index === 0 || (part.edgeEnds.length >= 2 && part.cells.length >= UNUSED_SHARE * parts[0].cells.length);
  const followed = marked.length > 0 ? marked : parts.filter(isThroughRoad);
  const paths: Point[][] = [];
  for (const part of followed) {
    const chosen = part.chooseEnds(starts.get(part) ?? [], goals.get(part) ?? []);
    const cause = `the road has ${formatCount(part.ends.length, "end")}`;
    if (typeof chosen === "string")
      return throwQuestion(chosen, `${cause}, and no ${chosen.slice(0, -1)} is marked`);
    assertLaneCount(paths.length + Math.max(chosen.starts.length, chosen.goals.length));
    if (chosen.guess) warnOfGuess(report, chosen.guess);
    paths.push(...traceComponentPaths(part, chosen, report));
  }
  if (paths.length === 0) throwQuestion("starts", "the road's start is also its goal");
  if (paths.some((path) => path.length > LIMITS.linesPerLane + 2))
    report.warnings.push(
      `the road has more than ${LIMITS.linesPerLane} bends, so its lane cuts some of them`,
    );

  const [cells, reached] = [listMaskCells(road), new Set(followed.flatMap((part) => part.cells))];
  const unreached = cells.filter((cell) => !reached.has(cell));
  if (unreached.length > 0)
    report[unreached.length > UNUSED_SHARE * cells.length ? "warnings" : "leftOut"].push(
      `${formatCount(unreached.length, "cell")} of road that no lane reaches, such as ${field.toCell(unreached[0]).join(",")}`,
    );
  return { paths: paths.map((points) => ({ name: "", points })), cells, ends };
}

function traceComponentPaths(part: RoadComponent, { starts, goals }: RoadEnds, report: Report): Point[][] {
  const getNodes = (ends: readonly RoadEnd[]): number[] => ends.map(({ node }) => node);
  const network = buildRoadNetwork(part.lattice, getNodes([...starts, ...goals]), part.width);
  const routes = findNetworkRoutes(network, getNodes(starts), getNodes(goals));
  const usedSegments = new Set(routes.flat());
  const unused = network.filter(
    (segment) => !usedSegments.has(segment) && !usedSegments.has(segment.reverse),
  );
  if (unused.length > 0)
    report.leftOut.push(
      `${formatCount(Math.ceil(measureRouteCells(unused) / 2), "cell")} of side roads, which no lane takes`,
    );
  const passed = routes.flat().flatMap(({ points }) => points);
  for (const { position } of part.ends)
    if (!passed.some((point) => getPointDistance(point, position) <= part.width + 1))
      report.warnings.push(`no lane takes the road's branch to ${position.join(",")}`);

  return routes.map((route) => {
    const start = starts.find(({ node }) => node === route[0].from)!.position;
    const goal = goals.find(({ node }) => node === route.at(-1)!.to)!.position;
    const steps = route.flatMap(({ points }) => points);
    // From a marker that is off the road's middle, the lane slants to it.
    const isClearOf = (end: Point) => (point: Point) => getPointDistance(point, end) >= 0.75 * part.width;
    const middle = steps.slice(
      Math.max(0, steps.findIndex(isClearOf(start))),
      steps.findLastIndex(isClearOf(goal)) + 1,
    );
    return computeCentreline([start, ...middle, goal], part.width);
  });
}
