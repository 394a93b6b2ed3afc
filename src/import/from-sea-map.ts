import { range } from "d3-array";
import { parseLevel } from "../formats/level/file.ts";
import { assertFileSize, FormatError } from "../formats/reading.ts";
import type { Chart } from "../planners/core/geometry/chart.ts";
import { KEEP_OUT_CELLS } from "../sim/content/towers.ts";
import type { Level, Point } from "../sim/world/level.ts";
import { LIMITS } from "../sim/world/limits.ts";
import { getPointDistance } from "../sim/navigation/polyline.ts";
import { CellGrid } from "../levels/cell-grid.ts";
import { buildEarlyDefence } from "../levels/tuning/trial-defence.ts";
import { spreadEvenly } from "./from-heightmap.ts";
import type { Report } from "./report.ts";
import { findSeaLaneEnds } from "./sea-lane-ends.ts";
import { parseSeaMap, SEA_MAP_MEGABYTES, type SeaMap } from "./sea-map.ts";

/** The field's longer side. A larger one is tried only if the smaller closes the channels. */
const SIDES_CELLS = [28, 40, 64, 128];
/** The field grows up to this side, until the lane spans `MIN_SPAN_SHARE` of it. */
const MAX_GROWN_SIDE_CELLS = 64;
const MIN_SPAN_SHARE = 0.5;
/** A first defence should do this much damage to a creep that sails by at a cell a second. */
const TARGET_DAMAGE = 200;
/** With less than this, ships all but keep out of range. */
const MIN_DAMAGE = 20;
/** A ship between two islets is in range of both. */
const ISLET_SPACING_CELLS = 4;

/** The land that is added for towers to stand on. */
interface AddedLand {
  /** A cell with more land than this share becomes all land. */
  readonly shoreShare: number;
  readonly hasIslets: boolean;
}

interface LevelCandidate {
  readonly level: Level;
  /** Pixels of the map along one cell's side. */
  readonly pixels: number;
  readonly addedLand: AddedLand;
  /** The damage that an early defence does to a ship. */
  readonly damage: number;
}

/** Tried in order, while the previous options leave too little buildable ground. */
const ADDED_LAND_OPTIONS: readonly AddedLand[] = [
  ...[1, 0.5, 0.2, 0].map((shoreShare) => ({ shoreShare, hasIslets: false })),
  ...[1, 0.2].map((shoreShare) => ({ shoreShare, hasIslets: true })),
];

/** A level with one sea lane. It has no waves yet. */
export function buildSeaLevel(bytes: Uint8Array, name: string, report: Report): Level {
  assertFileSize(bytes.length, SEA_MAP_MEGABYTES);
  const map = parseSeaMap(bytes);
  const { chart, start, goal } = map;
  if (!chart.water.includes(1)) throw new FormatError("it has no water");
  const isMarked = start !== undefined && goal !== undefined;
  if (isMarked && !chart.areConnected(start, goal))
    throw new FormatError("no water joins the green start to the red goal");
  const longerSide = Math.max(chart.width, chart.height);
  let selected: LevelCandidate | undefined;
  for (const pixels of new Set(SIDES_CELLS.map((side) => Math.ceil(longerSide / side)))) {
    if (selected && longerSide / pixels > MAX_GROWN_SIDE_CELLS) break;
    const candidate = findBestCandidate(map, name, pixels);
    if (candidate && (!selected || computeSpanShare(candidate) >= MIN_SPAN_SHARE)) selected = candidate;
    if (selected && (isMarked || computeSpanShare(selected) >= MIN_SPAN_SHARE)) break;
  }
  if (!selected)
    throw new FormatError(
      "its water is too small or too narrow for a ship's voyage, at any scale that fits a level",
    );
  reportSeaLevel(map, selected, report);
  return selected.level;
}

/** How far the goal is from the start, as a share of the field's longer side. */
function computeSpanShare({ level: { lanes, width, height } }: LevelCandidate): number {
  return getPointDistance(lanes[0].start, lanes[0].goal) / Math.max(width, height);
}

function findBestCandidate(map: SeaMap, name: string, pixels: number): LevelCandidate | undefined {
  let best: LevelCandidate | undefined;
  for (const addedLand of ADDED_LAND_OPTIONS) {
    if (best && best.damage >= (addedLand.hasIslets ? MIN_DAMAGE : TARGET_DAMAGE)) break;
    const level = buildLevelAtScale(map, name, pixels, addedLand);
    if (!level && !best) break;
    if (!level) continue;
    const candidate = { level, pixels, addedLand, damage: buildEarlyDefence(level).computeDamage(0) };
    // Land that closes a channel leaves only a short route.
    const minSpanShare = best ? Math.min(MIN_SPAN_SHARE, computeSpanShare(best)) : 0;
    if (candidate.damage > (best?.damage ?? -1) && computeSpanShare(candidate) >= minSpanShare)
      best = candidate;
  }
  return best;
}

function buildLevelAtScale(
  map: SeaMap,
  name: string,
  pixels: number,
  addedLand: AddedLand,
): Level | undefined {
  const [width, height] = [map.chart.width, map.chart.height].map((side) => Math.ceil(side / pixels));
  const detail = Math.min(pixels, LIMITS.waterDetail, Math.floor(LIMITS.waterSide / Math.max(width, height)));
  const marks = new CellGrid(width * detail, height * detail);
  const cells = new CellGrid(width, height);
  const [start, goal] = [map.start, map.goal].map((cell): Point | undefined =>
    cell === undefined
      ? undefined
      : [(map.chart.getColumn(cell) + 0.5) / pixels, (map.chart.getRow(cell) + 0.5) / pixels],
  );
  const landShares = range(cells.size).map((cell) => computeLandShare(map.chart, cells.toCell(cell), pixels));
  const islets = addedLand.hasIslets ? chooseIsletCells(cells, landShares, [start, goal]) : new Set();
  const isFilled = landShares.map((share, cell) => share > addedLand.shoreShare || islets.has(cell));
  const water = marks.formatRows((mark) => {
    const [x, y] = marks.toCell(mark);
    // Any land makes a mark land, so that a thin wall still stands.
    const isLand =
      isFilled[cells.toIndex([x / detail, y / detail])] ||
      computeLandShare(map.chart, [x, y], pixels / detail) > 0;
    return isLand ? "." : "~";
  });
  const ground = { width, height, water, terrain: cells.formatRows(() => ".") };
  const ends = findSeaLaneEnds(ground, start, goal);
  return ends && parseLevel({ version: 1, name, ...ground, lanes: [{ id: "sea", kind: "sea", ...ends }] });
}

/**
 * The share of land in one square of a grid whose squares are `side` pixels wide. Past the map's edge, the
 * edge repeats.
 */
function computeLandShare(chart: Chart, [column, row]: Point, side: number): number {
  let [landCount, pixelCount] = [0, 0];
  for (let y = Math.floor(row * side); y < Math.floor((row + 1) * side); y++) {
    for (let x = Math.floor(column * side); x < Math.floor((column + 1) * side); x++, pixelCount++)
      if (!chart.isWater(Math.min(x, chart.width - 1), Math.min(y, chart.height - 1))) landCount++;
  }
  return landCount / pixelCount;
}

/** Evenly spread where there is no ground to build on, and clear of the marked ends. */
function chooseIsletCells(
  cells: CellGrid,
  landShares: readonly number[],
  ends: (Point | undefined)[],
): Set<number> {
  const [xs, ys] = [cells.width, cells.height].map((side) =>
    spreadEvenly(side, Math.ceil(side / ISLET_SPACING_CELLS)),
  );
  const isClear = (point: Point): boolean =>
    cells.findCellsNear([point, point], 1.5).every((cell) => landShares[cell] < 1) &&
    ends.every((end) => !end || getPointDistance(end, point) > KEEP_OUT_CELLS);
  const centres = ys.flatMap((y) => xs.map((x): Point => [x + 0.5, y + 0.5]));
  return new Set(centres.filter(isClear).map((centre) => cells.toIndex(centre)));
}

function reportSeaLevel(map: SeaMap, { level, pixels, addedLand }: LevelCandidate, report: Report): void {
  const { read, leftOut, warnings } = report;
  const scaled =
    pixels > 1 ? `, scaled to ${level.width} × ${level.height} cells of ${pixels} × ${pixels} each` : "";
  read.push(`a sea map of ${map.chart.width} × ${map.chart.height}${scaled}`);
  const [from, to] = (["start", "goal"] as const).map(
    (end) =>
      `${level.lanes[0][end].join(",")} (${map[end] === undefined ? "chosen, since none is marked" : "as marked"})`,
  );
  read.push(`a sea lane from ${from} to ${to}`);
  if (level.water!.length < level.height * pixels)
    leftOut.push(
      `fine detail: the coast is scaled down to ${level.water![0].length} × ${level.water!.length}`,
    );
  if (addedLand.shoreShare < 1)
    leftOut.push("some water along the shore, which is filled in to give towers ground to stand on");
  if (addedLand.hasIslets)
    warnings.push("ships could keep out of range of every shore, so islets were added to build on");
  if (map.drawn.length > 0) leftOut.push("the blue route, since ships find their own");
}
