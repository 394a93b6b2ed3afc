// The painted road under a map's paths, and how their waypoint lines are fitted to it.
import { formatCount } from "../../formats/plural.ts";
import { type Layer, formatLayerLocation } from "../../formats/tiled/map.ts";
import type { Cell, Point } from "../../sim/world/level.ts";
import { subdividePath } from "../../sim/navigation/polyline.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { measurePaintedWidth, computeCentreline } from "../../levels/road-lines.ts";
import { type Mask, createMask } from "../painted/regions.ts";
import type { Report } from "../report.ts";
import { isFollowingRoad, type Layout, findRoadByShape, type MapSurvey } from "./layout.ts";
import type { EnemyPath } from "./path-graph.ts";

export const ROAD_WIDTH = { default: 3, min: 1, max: 16 };
/** A kind of tile is road if the path runs over it and this share of its uses are near the path. */
const NEAR_SHARE = 0.9;
const NEAR_CELLS = 2.5;
/** A road that is inferred from its tiles must lie under this much of the path. */
const UNDER_SHARE = 0.8;
/** From a waypoint on a tile's top left or bottom left corner to that tile's centre. */
const CORNER_OFFSETS: readonly Point[] = [
  [0.5, 0.5],
  [0.5, -0.5],
];

export interface Road {
  /** The cells that the map paints as road. */
  readonly painted: ReadonlySet<number>;
  /** The layer that `painted` was inferred from, if the map names no road. */
  readonly layer?: Layer;
  readonly paths: readonly EnemyPath[];
}

/** What a lane's lines span: the paint of a wide road, the single cell of a narrow one, or the `roadWidth` option. */
export type LineSpan = "paint" | "cell" | "option";

/** The road that the map names or, failing that, the tiles under its paths. Paths on tile corners are centred on it. */
export function findRoad({ survey, paths, namedRoad, isTraced }: Layout, report: Report): Road {
  const { tileIndex } = survey;
  const { field } = tileIndex;
  const createRoad = (candidates: readonly EnemyPath[]): Road => {
    const source = isTraced || namedRoad.size > 0 ? { painted: namedRoad } : inferRoad(survey, candidates);
    const cells = [...source.painted].filter((cell) => !tileIndex.buildMask[cell]);
    return { ...source, painted: new Set(cells), paths: candidates };
  };
  const shiftPaths = ([dx, dy]: Point): EnemyPath[] =>
    paths.map((path) => ({
      ...path,
      points: path.points.map(([x, y]) => field.clampPoint([x + dx, y + dy])),
    }));
  const isOnCorners =
    !isTraced &&
    paths.every(({ points }) => points.flat().every((value) => Math.abs(value - Math.round(value)) < 0.1));
  const candidates = [paths, ...(isOnCorners ? CORNER_OFFSETS.map(shiftPaths) : [])].map(createRoad);
  const road = candidates.find((candidate) => isInsideRoad(field, candidate)) ?? candidates[0];
  if (road !== candidates[0])
    report.guessed.push("the waypoints lie on tile corners, so each stands for the centre of its road tile");
  const isFollowed = (mask: Mask): boolean =>
    road.paths.some(({ points }) => isFollowingRoad(field, mask, points));
  const isAnswered = survey.answers.road?.length || survey.answers.starts?.length;
  const likelyRoad =
    isTraced || isAnswered || isFollowed(createMask(field, road.painted))
      ? undefined
      : findRoadByShape(survey);
  // A shape that is no longer than the map may be a river or a strip of scenery.
  if (
    likelyRoad &&
    likelyRoad.shape.length > Math.max(field.width, field.height) &&
    !isFollowed(likelyRoad.road)
  ) {
    const cause = `its drawn path is off what looks like the road (${likelyRoad.source}); to keep the path, answer with its start instead`;
    const starts = paths.map(({ points }) => points[0]);
    tileIndex.throwQuestion("road", cause, likelyRoad.road, starts);
  }
  if (!road.layer) return road;
  survey.used.add(road.layer);
  report.read.push(
    `${formatCount(road.painted.size, "cell")} of road in ${formatLayerLocation(road.layer)}, told by the tiles that the path runs over`,
  );
  return road;
}

/** @param roadWidth The user's option, if given. It overrules a road that is one cell wide, or only inferred. */
export function getLineSpan(
  field: CellGrid,
  road: Road,
  path: readonly Point[],
  roadWidth?: number,
): LineSpan {
  const { width, height } = field;
  const cells = measurePaintedWidth(path, {
    width,
    height,
    roadWidth: 1,
    isRoad: createCellPredicate(field, road.painted),
  });
  if (cells > 1.9) return roadWidth && road.layer ? "option" : "paint";
  return roadWidth || cells === 0 ? "option" : "cell";
}

export function createCellPredicate(field: CellGrid, cells: ReadonlySet<number>): (cell: Cell) => boolean {
  return (cell) => cells.has(field.toIndex(cell));
}

/** Whether the paths have road on both sides, and do not run along its edge. */
function isInsideRoad(field: CellGrid, { paths, painted }: Road): boolean {
  const pieces = paths.flatMap(({ points }) => subdividePath(computeCentreline(points, field), 1));
  const inside = pieces.filter(({ middle }) =>
    field.findCellsNear([middle, middle], 0.6).every((cell) => painted.has(cell)),
  );
  return inside.length >= UNDER_SHARE * pieces.length;
}

function inferRoad(
  { map, frame: { field, toLevelPoint } }: MapSurvey,
  paths: readonly EnemyPath[],
): Omit<Road, "paths"> {
  const [under, near] = [0.6, NEAR_CELLS].map(
    (distance) =>
      new Set(paths.flatMap(({ points }) => field.findCellsNear(computeCentreline(points, field), distance))),
  );
  const countMembers = (cells: readonly number[], set: Set<number>): number =>
    cells.filter((cell) => set.has(cell)).length;
  // The ground beside a winding road is all near it too, but little of that is under the path.
  const isRoad = (cells: number[]): boolean =>
    countMembers(cells, near) >= NEAR_SHARE * cells.length && countMembers(cells, under) >= cells.length / 5;
  for (const layer of map.layers.toReversed()) {
    const road = [...Map.groupBy(layer.tiles, (tile) => tile[2]).values()]
      .map((tiles) => tiles.map((tile) => field.toIndex(toLevelPoint(tile))))
      .filter(isRoad)
      .flat()
      .filter((cell) => near.has(cell));
    if (road.length > 0 && countMembers(road, under) >= UNDER_SHARE * under.size)
      return { painted: new Set(road), layer };
  }
  return { painted: new Set() };
}
