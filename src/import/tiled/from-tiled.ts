// Makes a level of a tower-defense map that was drawn for some other game.
import { parseLevel } from "../../formats/level/file.ts";
import { formatCount } from "../../formats/plural.ts";
import { FormatError, quoteText } from "../../formats/reading.ts";
import { getPropertyText, type TiledMap } from "../../formats/tiled/map.ts";
import { findGroundRefusal } from "../../sim/building/building.ts";
import { KEEP_OUT_CELLS } from "../../sim/content/towers.ts";
import { type Cell, GROUNDS, type Lane, type Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { lerpPoint, getPointDistance, computePathLength } from "../../sim/navigation/polyline.ts";
import { withBackdrop } from "../../levels/backdrop-cells.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { buildWaypointLines, computeCentreline } from "../../levels/road-lines.ts";
import { listDrawnParts } from "../backdrop.ts";
import { keepLegsOnRoad, narrowLinesToTowerRange } from "../narrow-lines.ts";
import { createMask } from "../painted/regions.ts";
import type { TileIndex } from "../painted/tile-index.ts";
import type { MapSettings } from "../questions.ts";
import { formatTruncatedList, type Report } from "../report.ts";
import { applyAnsweredEnds } from "./answered-ends.ts";
import { interpretMap } from "./interpret.ts";
import { assertLaneCount, type EnemyPath } from "./path-graph.ts";
import { findRoad, getLineSpan, createCellPredicate, ROAD_WIDTH } from "./road.ts";
import { buildTerrain } from "./terrain.ts";
import { reportUnused } from "./unused.ts";

const MIN_PATH_CELLS = 1;
/** Over all lanes. */
const MAX_PATH_CELLS = 5000;
/** Near enough that two or more waypoints of a line stand on paving, where no tower can close them. */
const STEP_CELLS = 0.6;
const SPAN_DESCRIPTIONS = {
  paint: "the painted road",
  cell: "a road one cell wide; set a road width to let creeps dodge onto its verge",
};

/** The level has no waves yet. Throws a `QuestionError` where the map does not say enough. */
export function buildLevelFromTiled(map: TiledMap, settings: MapSettings, report: Report): Level {
  const { title, roadWidth, answers } = settings;
  const layout = interpretMap(map, answers, report);
  const { survey, isTraced, ends } = layout;
  const { frame, tileIndex, markers, used } = survey;
  const { field, origin } = frame;
  const { width, height } = field;
  const originNote = origin.some(Boolean) ? `, with its tile ${origin.join(",")} as cell 0,0` : "";
  report.read.unshift(`${map.source ?? "a Tiled map"} of ${width} × ${height} tiles${originNote}`);
  if (map.isIsometric)
    report.warnings.push("the map is isometric, and the level shows it from straight above");

  const road = findRoad(layout, report);
  const unanswered = fitPathsToField(road.paths, field, report);
  const view = tileIndex.createView(
    createMask(field, road.painted),
    ends ?? unanswered.flatMap(({ points }) => [points[0], points.at(-1)!]),
  );
  const paths = fitPathsToField(applyAnsweredEnds(unanswered, markers, view, report), field, report);
  const centrelines = paths.map((path) => path.points);
  const cells = Math.round(centrelines.reduce((sum, centreline) => sum + computePathLength(centreline), 0));
  if (cells > MAX_PATH_CELLS)
    throw new FormatError(`its paths are ${cells} cells long in all, and the limit is ${MAX_PATH_CELLS}`);
  report.view = view;
  const spans = centrelines.map((centreline) => getLineSpan(field, road, centreline, roadWidth));
  const lineWidth = roadWidth ?? ROAD_WIDTH.default;
  report.roadWidth = spans.includes("cell") ? 1 : lineWidth;
  const unpainted = centrelines.filter((_, lane) => spans[lane] === "option");
  const terrainOptions = { unpainted, lineWidth, isTraced, view };
  const { rows: terrain, spots } = buildTerrain(survey, { ...road, paths }, terrainOptions, report);
  const isRoad = createCellPredicate(field, road.painted);
  const isWalkable = ([x, y]: Cell): boolean => GROUNDS[terrain[y][x] as keyof typeof GROUNDS].walkable;
  const lanes = paths.map(({ name: id, points }, lane): Lane => {
    const span = spans[lane];
    const lines = buildWaypointLines(points, {
      ...{ width, height, roadWidth: span === "cell" ? 1 : lineWidth, maxLegs: LIMITS.legs / paths.length },
      stepCells: STEP_CELLS,
      isRoad: span === "paint" ? isRoad : undefined,
      isWalkable: span === "cell" ? isRoad : isWalkable,
    });
    const spanText = span === "option" ? `a road width of ${lineWidth}` : SPAN_DESCRIPTIONS[span];
    const [start, goal] = [points[0], points.at(-1)!];
    report.read.push(
      `lane ${quoteText(id)} from ${start.join(",")} to ${goal.join(",")}, with ${formatCount(lines.length, "line")} across ${spanText}`,
    );
    const isConfined = span === "cell" || (span === "paint" && isTraced);
    return {
      id,
      kind: "land",
      start,
      goal,
      lines: isConfined ? keepLegsOnRoad(lines, points, isRoad) : lines,
    };
  });
  const level = parseLevel({
    ...{ version: 1, width, height, terrain, lanes },
    name: (getPropertyText(map, "name") || getPropertyText(map, "title") || title).slice(0, 100),
    description: getPropertyText(map, "description")?.replace(/\s+/g, " ").slice(0, 500),
  });
  if (tileIndex.backdrop) for (const part of listDrawnParts(map)) used.add(part);
  reportUnused(map, used, report);
  const playable = paveBarredSpots(level, tileIndex, spots, report);
  return withBackdrop(narrowLinesToTowerRange(playable, centrelines, report), tileIndex.backdrop);
}

/** Clamps `paths` to `field`, drops those under `MIN_PATH_CELLS`, and gives each a unique name. */
function fitPathsToField(paths: readonly EnemyPath[], field: CellGrid, report: Report): EnemyPath[] {
  assertLaneCount(paths.length);
  const usedNames = new Set<string>();
  const fittedPaths = paths.flatMap((path, index): EnemyPath[] => {
    let name = path.name.slice(0, 90) || `lane-${index + 1}`;
    while (usedNames.has(name)) name += `-${index + 1}`;
    usedNames.add(name);
    const points = computeCentreline(path.points, field);
    if (computePathLength(points) < MIN_PATH_CELLS) {
      report.leftOut.push(`path ${quoteText(name)}, which has less than a cell of its length on the map`);
      return [];
    }
    if (path.points.some(([x, y]) => x < 0 || y < 0 || x > field.width || y > field.height))
      report.read.push(`path ${quoteText(name)} runs off the map, and is clamped to its edge`);
    if (getPointDistance(points[0], points.at(-1)!) > 0) return [{ name, points }];
    report.warnings.push(`path ${quoteText(name)} ends where it began, so its goal is moved back a little`);
    const [before, last] = points.slice(-2);
    const goal = lerpPoint(last, before, Math.min(0.5, 1 / getPointDistance(before, last)));
    return [{ name, points: computeCentreline(points.with(-1, goal), field) }];
  });
  if (fittedPaths.length === 0)
    throw new FormatError("no enemy path has even a cell of its length on the map");
  return fittedPaths;
}

/** A spot that the rules would always refuse is paved over, unless it is a tile of `Answers.build`. */
function paveBarredSpots(level: Level, tileIndex: TileIndex, spots: Set<number>, report: Report): Level {
  const { field, buildTiles } = tileIndex;
  const barred = new Set([...spots].filter((cellIndex) => findGroundRefusal(level, field.toCell(cellIndex))));
  if (barred.size === 0) return level;
  const cells = formatTruncatedList(
    [...barred].map((cellIndex) => `[${field.toCell(cellIndex).join(", ")}]`),
  );
  const outcome = buildTiles.size > 0 ? "cannot be used" : "became paving";
  report.warnings.push(
    `nothing may be built within ${KEEP_OUT_CELLS} cells of a start or a goal, so ${barred.size} of ${formatCount(spots.size, "build spot")} ${outcome}: ${cells}`,
  );
  const marks = level.terrain.join("");
  if (buildTiles.size > 0) return level;
  return { ...level, terrain: field.formatRows((cell) => (barred.has(cell) ? "=" : marks[cell])) };
}
