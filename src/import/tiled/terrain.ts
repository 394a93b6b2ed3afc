// The level's ground, from the map's plan of it and its paths.
import { formatCount } from "../../formats/plural.ts";
import { KEEP_OUT_CELLS, TOWERS } from "../../sim/content/towers.ts";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance, computePathLength } from "../../sim/navigation/polyline.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { listMaskCells, computeStepCounts } from "../painted/regions.ts";
import { createQuestionError, type MapView } from "../questions.ts";
import { formatTruncatedList, type Report, warnOfGuess } from "../report.ts";
import type { MapSurvey } from "./layout.ts";
import { type Road, ROAD_WIDTH } from "./road.ts";

/** On a map with tiles on this share of its cells, the cells with none are the sea around it. */
const ISLAND_SHARE = 0.5;
/** Paving stops this far from a path, so that a gun beside it reaches its middle. */
const PAVED_REACH_CELLS = 1.25;
const GUN_RANGE_CELLS = TOWERS.gun.levels[0].rangeCells;
/** The roadside is this many cells deep, or one more on a map with spots. */
const ROADSIDE_CELLS = 2;
/** With less than this share of the roadside free for towers, the importer asks for the building ground. */
const MIN_FREE_SHARE = 0.1;
/** A path is guarded if it has this many sites in a gun's range per cell of its length. */
const MIN_SITES_PER_CELL = 0.25;

export interface Terrain {
  readonly rows: string[];
  /** The only building ground, or none if towers may stand on any grass. */
  readonly spots: Set<number>;
}

interface TerrainOptions {
  /** The paths that get a paved strip, up to `lineWidth` cells wide. */
  readonly unpainted: readonly (readonly Point[])[];
  readonly lineWidth: number;
  readonly isTraced?: boolean;
  readonly view: MapView;
}

/** Where there are spots, they are the only grass, and forest fills what is neither spot nor road. */
export function buildTerrain(
  survey: MapSurvey,
  road: Road,
  options: TerrainOptions,
  report: Report,
): Terrain {
  const { tileIndex, plan } = survey;
  const { field, visiblePlane, buildTiles } = tileIndex;
  const paths = road.paths.map(({ points }) => points);
  const pathCells = new Set(
    paths.flatMap((path) => [...field.findTouchedCells(path), ...field.findCellsNear(path, 0.75)]),
  );
  const isPaved = (cell: number): boolean => road.painted.has(cell) || pathCells.has(cell);
  // A buildable tile is no spot under the road. A path over nothing else is paved, or towers could close it.
  const isOverSpots = [...pathCells].filter((cell) => plan.spotTiles.has(cell)).length > pathCells.size / 2;
  const isCovered = (cell: number): boolean =>
    (isOverSpots && pathCells.has(cell)) ||
    (road.painted.has(cell) &&
      plan.spotTiles.has(cell) &&
      plan.spotTiles.get(cell) !== visiblePlane.tileByCell[cell]);
  const isAnswered = buildTiles.size > 0;
  const spots = new Set(
    isAnswered
      ? listMaskCells(tileIndex.selectPlane(buildTiles).createMask(buildTiles)).filter(
          (cell) => !road.painted.has(cell),
        )
      : [...plan.spot].filter((cell) => !isCovered(cell)),
  );
  const reach = Math.min(options.lineWidth / 2, spots.size > 0 ? Infinity : PAVED_REACH_CELLS);
  const verge = new Set(options.unpainted.flatMap((path) => field.findCellsNear(path, reach)));
  // A road that is the map's only paint is no island.
  const isIsland = plan.tiled.size >= ISLAND_SHARE * field.size && plan.tiled.size > road.painted.size;
  const marks: string[] = Array.from({ length: field.size }, (_, cell) => {
    if (spots.has(cell)) return ".";
    if (plan.water.has(cell)) return isPaved(cell) ? "+" : "~";
    if (isPaved(cell)) return "=";
    if (plan.rock.has(cell) || plan.barrier.has(cell)) return "#";
    if (plan.forest.has(cell)) return "^";
    if (verge.has(cell)) return "=";
    if (isIsland && !plan.tiled.has(cell)) return "~";
    return spots.size > 0 || plan.barred.has(cell) ? "^" : ".";
  });
  const ends = paths.flatMap((path) => [path[0], path.at(-1)!]);
  const isClearOfEnds = (cell: number): boolean =>
    ends.every((end) => getPointDistance(end, field.getCellCentre(cell)) > KEEP_OUT_CELLS);
  const paved = [...marks.keys()].filter((cell) => "=+".includes(marks[cell]) || pathCells.has(cell));
  const steps = computeStepCounts(field, paved, new Uint8Array(field.size).fill(1), true);
  const depth = spots.size > 0 ? ROADSIDE_CELLS + 1 : ROADSIDE_CELLS;
  const roadside = [...marks.keys()].filter(
    (cell) => steps[cell] <= depth && !"=+".includes(marks[cell]) && isClearOfEnds(cell),
  );
  const freeCount = roadside.filter((cell) => marks[cell] === ".").length;

  if (isAnswered) {
    const names = formatTruncatedList([...buildTiles].map((tile) => tileIndex.getTileName(tile)));
    const cause = `every tile ${names} is under the road, or within ${KEEP_OUT_CELLS} cells of a start or a goal`;
    if (![...spots].some(isClearOfEnds)) throw createQuestionError("build", cause, options.view);
    report.read.push(`building ground on the tiles of the answer ${names}`);
  } else if (freeCount < (spots.size > 0 ? Math.min(1, roadside.length) : MIN_FREE_SHARE * roadside.length)) {
    const cause = `towers can stand on ${freeCount} of the ${roadside.length} cells beside the road`;
    throw createQuestionError("build", cause, options.view);
  } else if (spots.size === 0 && options.isTraced) {
    const added = findSitesOnWideRoad(field, marks, paths).filter(isClearOfEnds);
    for (const cell of added) marks[cell] = ".";
    if (added.length > 0)
      warnOfGuess(
        report,
        `no tower could reach the middle of the road, so they may also stand on ${formatCount(added.length, "cell")} along its sides`,
      );
  }
  return { rows: field.formatRows((cell) => marks[cell]), spots };
}

/** A strip of ground on each side of every path that is too far from the building ground. */
function findSitesOnWideRoad(field: CellGrid, marks: string[], paths: (readonly Point[])[]): number[] {
  const countSites = (path: readonly Point[]): number =>
    new Set(field.findCellsNear(path, GUN_RANGE_CELLS).filter((cell) => marks[cell] === ".")).size;
  const unguarded = paths.filter((path) => countSites(path) < MIN_SITES_PER_CELL * computePathLength(path));
  const middle = new Set(paths.flatMap((path) => field.findCellsNear(path, PAVED_REACH_CELLS)));
  const strips = new Set(unguarded.flatMap((path) => field.findCellsNear(path, ROAD_WIDTH.max / 2)));
  return [...strips.difference(middle)].filter((cell) => marks[cell] === "=");
}
