import { least, mean } from "d3-array";
import { hasPngSignature } from "fast-png";
import { decodePng } from "../formats/images/png.ts";
import { decodeText, FormatError } from "../formats/reading.ts";
import { MAX_SEA_SIDE_CELLS, parseMovingAiMap } from "../formats/sea/moving-ai.ts";
import { Chart } from "../planners/core/geometry/chart.ts";

export const SEA_MAP_MEGABYTES = 16;

/** A pixel whose channels differ by less than this is white or black. */
const MIN_CHROMA = 0.25;
/** Pixels this near to each other are one mark, even with the route drawn through it. */
const MARK_GAP_CELLS = 5;
/** Paint wider than both of these is no mark. Most likely it is land, which would be taken for water. */
const MAX_MARK_CELLS = 16;
const MAX_MARK_SHARE = 1 / 8;

/** What a map file holds. Only a colour-coded PNG marks its ends and a route. */
export interface SeaMap {
  readonly chart: Chart;
  readonly start?: number;
  readonly goal?: number;
  /** The cells of the route that was drawn, in no order. */
  readonly drawn: readonly number[];
}

/** Reads a colour-coded PNG or a Moving AI map, whichever it is. */
export function parseSeaMap(bytes: Uint8Array): SeaMap {
  if (hasPngSignature(bytes)) return parseColourMap(bytes);
  const text = decodeText(bytes, "neither a PNG image nor a Moving AI map in UTF-8");
  return { chart: parseMovingAiMap(text, MAX_SEA_SIDE_CELLS), drawn: [] };
}

/** Section III of the paper: white is water, black land, green the start, red the goal and blue the route. */
function parseColourMap(bytes: Uint8Array): SeaMap {
  const { width, height, getPixel } = decodePng(bytes, MAX_SEA_SIDE_CELLS);
  const [red, green, blue]: number[][] = [[], [], []];
  const water = new Uint8Array(width * height).map((_, cell) => {
    const [r, g, b, alpha] = getPixel(cell % width, Math.floor(cell / width));
    const onWhite = [r, g, b].map((channel) => channel * alpha + 1 - alpha);
    const [min, max] = [Math.min(...onWhite), Math.max(...onWhite)];
    if (max - min < MIN_CHROMA) return Number(max + min >= 1);
    [red, green, blue][onWhite.indexOf(max)].push(cell);
    return 1;
  });
  const chart = new Chart(width, height, water);
  return {
    chart,
    start: findMarkCentre(chart, green, "green"),
    goal: findMarkCentre(chart, red, "red"),
    drawn: blue,
  };
}

/** The middle cell of a painted mark, if there is one. */
function findMarkCentre(chart: Chart, cells: readonly number[], colour: string): number | undefined {
  if (cells.length === 0) return undefined;
  const xs = cells.map((cell) => chart.getColumn(cell));
  const ys = cells.map((cell) => chart.getRow(cell));
  for (const coordinates of [xs, ys]) {
    const distinct = [...new Set(coordinates)].sort((a, b) => a - b);
    const gapIndex = distinct.findIndex(
      (coordinate, index) => coordinate - distinct[index - 1] > MARK_GAP_CELLS,
    );
    if (gapIndex < 0) continue;
    const [firstIndex, secondIndex] = [distinct[0], distinct[gapIndex]].map((coordinate) =>
      coordinates.indexOf(coordinate),
    );
    throw new FormatError(
      `there are ${colour} marks at ${xs[firstIndex]},${ys[firstIndex]} and at ${xs[secondIndex]},${ys[secondIndex]}; leave only one`,
    );
  }
  const span = Math.max(new Set(xs).size, new Set(ys).size);
  if (span > Math.max(MAX_MARK_CELLS, MAX_MARK_SHARE * Math.max(chart.width, chart.height))) {
    throw new FormatError(
      `the ${colour} at ${xs[0]},${ys[0]} is ${span} cells across, too large for a mark; paint land black and water white`,
    );
  }
  const [x, y] = [mean(xs)!, mean(ys)!];
  return least(cells, (cell) => Math.hypot(chart.getColumn(cell) - x, chart.getRow(cell) - y));
}
