import { countOccurrences, isNumber } from "../../formats/grid/cells.ts";
import type { GridCandidate, Grid } from "../../formats/grid/grid.ts";
import { formatCount } from "../../formats/plural.ts";
import { FormatError, quoteText } from "../../formats/reading.ts";
import type { TiledMap } from "../../formats/tiled/map.ts";
import type { Level, Point } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import { buildSelectedLevel, type LevelSource } from "../choose-level.ts";
import { buildHeightmapLevel } from "../from-heightmap.ts";
import { createQuestionError, type MapSettings } from "../questions.ts";
import { formatTruncatedList, type Report, warnOfGuess } from "../report.ts";
import { buildLevelFromTiled } from "../tiled/from-tiled.ts";
import { parseGridHeights, classifyGrid } from "./grid-heights.ts";
import { convertGridToMap, MAX_END_CELLS, normaliseTileName } from "./grid-map.ts";

/** A mountain level or a land level, from one of a file's grids. It has no waves yet. */
export function importGrids(grids: readonly GridCandidate[], settings: MapSettings, report: Report): Level {
  if (settings.shows === "sea")
    throw new FormatError("a grid can be imported as heights or as tiles, but not as a sea");
  const sources = grids.map(({ firstLine, read }): LevelSource => ({
    name: `line ${firstLine}`,
    build: (answers, report) => importGrid(read(), { ...settings, answers }, report),
  }));
  return buildSelectedLevel(sources, settings.answers, report);
}

function importGrid(grid: Grid, settings: MapSettings, report: Report): Level {
  const { title, shows, answers } = settings;
  if (grid.omittedParts.length > 0)
    report.leftOut.push(`what is not part of the grid: ${formatTruncatedList(grid.omittedParts)}`);
  if (grid.gapLines.length > 0)
    report.guessed.push(
      `the rows are one grid, despite the gap at line ${formatTruncatedList(grid.gapLines.map(String))}`,
    );
  const gridKind = shows ?? classifyGrid(grid);
  if (gridKind === "heights") {
    if (!shows)
      report.guessed.push(
        "the numbers are heights, since they rise and fall by small steps; if they are tiles, import the grid as tiles",
      );
    return buildHeightmapLevel(parseGridHeights(grid), title, report);
  }
  if (gridKind === "either")
    warnOfGuess(
      report,
      "the numbers are tiles, though they might be heights; if so, import the grid as heights",
    );
  const hasStartAnswer = !!answers.starts?.length;
  const map = convertGridToMap(grid, hasStartAnswer, report);
  const [road, build] = [answers.road, answers.build].map((names) => names?.map(normaliseTileName));
  const level = buildLevelFromTiled(map, { ...settings, answers: { ...answers, road, build } }, report);
  if (!hasStartAnswer && !answers.goals?.length) assertEndsExplained(map, level, report);
  reportOpenGround(map, level, report);
  return level;
}

/** Throws a `QuestionError` if the road is drawn with arrows, or ends at a rare symbol such as E or @. */
function assertEndsExplained({ tileTypes }: TiledMap, { lanes }: Level, { view }: Report): void {
  if (!view || [...tileTypes.values()].some((type) => /start|goal|spawn|exit/i.test(type))) return;
  const ends = lanes.flatMap(({ start, goal }) => [start, goal]);
  const isAtEnd = ([x, y]: Point): boolean =>
    ends.some((end) => getPointDistance(end, [x + 0.5, y + 0.5]) < 1.5);
  const markers = view.tiles.filter(
    ({ name, label, count, at: position }) =>
      name.length === 1 &&
      !isNumber(name) &&
      (label === "road" || (count <= MAX_END_CELLS && isAtEnd(position))),
  );
  if (markers.length === 0) return;
  const cause = `${formatTruncatedList(markers.map(({ name }) => quoteText(name)))} may mark the road's direction`;
  const choices = view.ends.map(
    (end) => markers.find((tile) => tile.label !== "road" && getPointDistance(tile.at, end) < 1.5)?.at ?? end,
  );
  throw createQuestionError("starts", cause, { ...view, ends: choices });
}

/** A value such as 2 may be a tree or a build spot, so the report lists the values that became buildable. */
function reportOpenGround(map: TiledMap, { terrain }: Level, report: Report): void {
  const { layers, tileNames, tileTypes } = map;
  const openTiles = layers[0].tiles.filter(([x, y, gid]) => terrain[y][x] === "." && !tileTypes.has(gid));
  const counts = [...countOccurrences(openTiles.map(([, , gid]) => gid))].sort(([, a], [, b]) => b - a);
  if (counts.length < 2) return;
  const values = counts.map(
    ([gid, count]) => `${quoteText(tileNames!.get(gid)!)} (${formatCount(count, "cell")})`,
  );
  report.guessed.push(
    `towers may stand on all of ${formatTruncatedList(values)}; name the building ground if only some are for towers`,
  );
}
