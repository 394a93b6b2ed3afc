// Decides where a map's enemies walk: along what it draws, or else along the road that it paints.
import { cross } from "d3-array";
import { formatCount } from "../../formats/plural.ts";
import { FormatError } from "../../formats/reading.ts";
import type { Layer, MapObject, TiledMap } from "../../formats/tiled/map.ts";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance, computeCentroid, subdividePath } from "../../sim/navigation/polyline.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { computeCentreline } from "../../levels/road-lines.ts";
import { guessRoad } from "../painted/guess-road.ts";
import { fillRoadGaps } from "../painted/road-gaps.ts";
import { findOpenFieldPaths } from "../painted/open-field.ts";
import {
  listMaskCells,
  estimateComponentLength,
  type Mask,
  createMask,
  findComponents,
} from "../painted/regions.ts";
import { isTooLargeForRoad, MIN_LENGTH_CELLS } from "../painted/road-shape.ts";
import type { TileIndex } from "../painted/tile-index.ts";
import { analyzeRoad, traceRoad } from "../painted/trace.ts";
import { expandRoadTiles } from "../painted/variants.ts";
import type { Answers } from "../questions.ts";
import { formatTruncatedList, type Report, warnOfGuess } from "../report.ts";
import type { Frame } from "./framing.ts";
import type { GroundPlan } from "./ground-plan.ts";
import { type Marker, type Markers, warnOfUnusedMarkers } from "./markers.ts";
import type { EnemyPath } from "./path-graph.ts";

/** A path follows a road if this share of it is on the road or beside it. */
const FOLLOWING_SHARE = 0.8;
const RIM_CELLS = 0.4;
const MAX_END_CELLS = 4;
const END_REACH_CELLS = 2;

/** All that a map says, before any of it is interpreted. */
export interface MapSurvey {
  readonly map: TiledMap;
  readonly frame: Frame;
  readonly tileIndex: TileIndex;
  readonly plan: GroundPlan;
  readonly markers: Markers;
  readonly answers: Answers;
  readonly used: Set<Layer | MapObject>;
}

export interface Layout {
  readonly survey: MapSurvey;
  readonly paths: readonly EnemyPath[];
  /** The cells that the map or the designer calls road. An open field has none. */
  readonly namedRoad: ReadonlySet<number>;
  /** Whether the paths were traced along `namedRoad`, and not drawn. */
  readonly isTraced?: boolean;
  /** The ends of a traced road, used or not. */
  readonly ends?: readonly Point[];
}

/** The road of `answers.road`, with its variant tiles. */
export function findAnsweredRoad(
  { tileIndex, markers, answers }: MapSurvey,
  report: Report,
): Mask | undefined {
  if (!answers.road?.length) return undefined;
  const initialTiles = tileIndex.resolveTileNames(answers.road, "road");
  const formatTileNames = (tiles: Set<number>): string =>
    formatTruncatedList([...tiles].map((tile) => tileIndex.getTileName(tile)));
  const conflicts = initialTiles.intersection(tileIndex.buildTiles);
  if (conflicts.size > 0)
    throw new FormatError(`tile ${formatTileNames(conflicts)} was given as both road and building ground`);
  const { road } = expandRoadTiles(tileIndex, initialTiles, getMarkerPositions(markers));
  const plane = tileIndex.selectPlane(initialTiles);
  const added = new Set(listMaskCells(road).map((cell) => plane.tileByCell[cell])).difference(initialTiles);
  report.read.push(
    `${formatCount(listMaskCells(road).length, "cell")} of road, from the answer ${formatTileNames(initialTiles)}`,
  );
  if (added.size > 0)
    report.guessed.push(
      `these tiles are road too, since they occur only joined to it: ${formatTileNames(added)}`,
    );
  return road;
}

/** The road that the map names, unless that name was given to its whole ground. */
export function findNamedRoad({ tileIndex: { field }, plan }: MapSurvey): Mask | undefined {
  const road = createMask(field, plan.path);
  return plan.path.size > 3 && !isTooLargeForRoad(field, road) ? road : undefined;
}

export function findRoadByShape({ tileIndex, plan, markers }: MapSurvey): ReturnType<typeof guessRoad> {
  const blocked = [...listObstacleCells(plan), ...plan.spot, ...listMaskCells(tileIndex.buildMask)];
  return guessRoad(tileIndex, createMask(tileIndex.field, blocked), getMarkerPositions(markers));
}

/** Some designers put their points on a tile's corner, so the road's rim counts. */
export function isOnRoad(field: CellGrid, road: Mask, [x, y]: Point): boolean {
  const offsets = cross([-RIM_CELLS, RIM_CELLS], [-RIM_CELLS, RIM_CELLS]);
  return offsets.some(([dx, dy]) => road[field.toIndex(field.clampPoint([x + dx, y + dy]))]);
}

export function isFollowingRoad(field: CellGrid, road: Mask, path: readonly Point[]): boolean {
  const pieces = subdividePath(computeCentreline(path, field), 1);
  const onRoad = pieces.filter(({ middle }) => isOnRoad(field, road, middle));
  return onRoad.length >= FOLLOWING_SHARE * pieces.length;
}

/** For a map that draws no path. Throws a `QuestionError` where it cannot tell. */
export function tracePaintedLayout(survey: MapSurvey, report: Report): Layout {
  const { tileIndex, plan, markers, used } = survey;
  const { field } = tileIndex;
  const roadMask = findAnsweredRoad(survey, report) ?? findLikelyRoad(survey, report);
  for (const { source } of [...markers.starts, ...markers.goals]) if (source) used.add(source);

  if (roadMask && !isTooLargeForRoad(field, roadMask)) {
    const [road, endMarkers] = [roadMask.slice(), selectEndMarkers(survey, roadMask, report)];
    for (const { cells = [], isVague } of [...endMarkers.starts, ...endMarkers.goals])
      if (!isVague) for (const cell of cells) road[cell] = 1;
    const { paths, cells, ends } = traceRoad(tileIndex, road, endMarkers, report);
    report.read.push(`${formatCount(paths.length, "path")} traced along the road`);
    return { survey, paths, namedRoad: new Set(cells), isTraced: true, ends };
  }

  const open = roadMask ?? createMask(field, listObstacleCells(plan)).map((isBlocked) => 1 - isBlocked);
  const [starts, goals] = [markers.starts, markers.goals].map((group) =>
    group.map(({ position }) => position),
  );
  const openTiles = new Set(listMaskCells(open).map((cell) => tileIndex.visiblePlane.tileByCell[cell]));
  if (!roadMask && (openTiles.size !== 1 || starts.length === 0 || goals.length === 0)) {
    if (tileIndex.visiblePlane.tiles.length > 1)
      tileIndex.throwQuestion("road", "it has no enemy path, and its road cannot be told from its tiles");
    throw new FormatError(
      'it has no enemy path; paint a road, or in an object layer draw a polyline from start to goal, or put points in a layer called "path"',
    );
  }
  if (starts.length === 0)
    tileIndex.throwQuestion("starts", "the road is an open field, and no start is marked", open);
  if (goals.length === 0)
    tileIndex.throwQuestion("goals", "the road is an open field, and no goal is marked", open);
  const paths = findOpenFieldPaths(field, open, starts, goals);
  if (paths.length < starts.length)
    tileIndex.throwQuestion("road", "there is no way from a start to a goal", open);
  warnOfGuess(report, "the map has no road, so enemies take the shortest way across it");
  return {
    survey,
    paths: paths.map((points) => ({ name: "", points })),
    namedRoad: new Set(),
    isTraced: true,
  };
}

/** The road that is named or, if that is only a fragment such as a bridge, the one that the tiles' shapes suggest. */
function findLikelyRoad(survey: MapSurvey, report: Report): Mask | undefined {
  const { field, visiblePlane } = survey.tileIndex;
  const named = findNamedRoad(survey);
  const length = named
    ? estimateComponentLength(field, findComponents(field, fillRoadGaps(field, named), true)[0])
    : 0;
  if (length >= MIN_LENGTH_CELLS || (named && visiblePlane.tiles.length <= 2)) return named;
  const shaped = findRoadByShape(survey);
  if (shaped)
    warnOfGuess(report, `no whole road is named, so it is a guess from its shape: ${shaped.source}`);
  return shaped?.road.map((isRoad, cell) => isRoad | (named?.[cell] ?? 0));
}

/** The markers that are ends of `road`. A grid of numbers often has one value for its start and a later one for its goal. */
function selectEndMarkers({ map, tileIndex, markers }: MapSurvey, road: Mask, report: Report): Markers {
  const { field, visiblePlane } = tileIndex;
  const { ends } = analyzeRoad(tileIndex, road);
  const isRoadside = ({ position, radius, isAnswered }: Marker): boolean =>
    !isAnswered &&
    !road[field.toIndex(position)] &&
    ends.every((end) => getPointDistance(end, position) > radius + END_REACH_CELLS);
  // If most of several markers lie beside the road and not at its ends, they mark something else, such as tower pads.
  const dropRoadside = (candidates: readonly Marker[]): readonly Marker[] => {
    if (candidates.filter(isRoadside).length < Math.max(2, (candidates.length + 1) / 2)) return candidates;
    const isOnEnd = ({ position }: Marker): boolean =>
      ends.some((end) => getPointDistance(end, position) <= 1);
    const unused = candidates.filter((marker) => !isOnEnd(marker));
    warnOfUnusedMarkers(unused, "lies beside the road", report);
    return candidates.filter(isOnEnd);
  };
  if (!map.tileNames || markers.starts.length + markers.goals.length > 0)
    return { starts: dropRoadside(markers.starts), goals: dropRoadside(markers.goals) };
  const rare = visiblePlane.tiles.filter(
    (tile) => tile > 0 && visiblePlane.getCells(tile).length <= MAX_END_CELLS,
  );
  const createTileMarkers = (tile: number): Marker[] =>
    findComponents(field, visiblePlane.createMask([tile])).map((cells) => {
      const position = computeCentroid(cells.map((cell) => field.getCellCentre(cell)));
      return { position, radius: 0.5, name: `the value ${tileIndex.getTileName(tile)}` };
    });
  const isAtEnd = (tile: number): boolean =>
    visiblePlane
      .getCells(tile)
      .every((cell) =>
        ends.some((end) => getPointDistance(end, field.getCellCentre(cell)) < END_REACH_CELLS),
      );
  const pair = rare.filter(isAtEnd).sort((a, b) => a - b);
  if (pair.length !== 2) return markers;
  const [starts, goals] = pair.map(createTileMarkers);
  warnOfGuess(report, `the road's direction is a guess: from ${starts[0].name} to ${goals[0].name}`);
  return { starts, goals };
}

function listObstacleCells({ water, forest, rock, barrier }: GroundPlan): number[] {
  return [...water, ...forest, ...rock, ...barrier];
}

function getMarkerPositions({ starts, goals }: Markers): Point[] {
  return [...starts, ...goals]
    .filter(({ isVague, isAnswered }) => !isVague && !isAnswered)
    .map(({ position }) => position)
    .filter(
      (position, index, all) => all.findIndex((other) => getPointDistance(position, other) < 1) === index,
    );
}
