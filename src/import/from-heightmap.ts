import { mean, range } from "d3-array";
import { parseLevel } from "../formats/level/file.ts";
import { FormatError } from "../formats/reading.ts";
import type { Level, Point } from "../sim/world/level.ts";
import type { Report } from "./report.ts";

/** The target cell count, about that of a shipped level. */
const FIELD_CELLS = 480;
const [MIN_SIDE_CELLS, MAX_SIDE_CELLS] = [8, 60];
/** The maximum samples per side. More would only enlarge the file: the rules read four heights per cell. */
const MAX_HEIGHTS = 257;
/** A scaled height is the mean of up to this many pixels each way. */
const MAX_SAMPLES = 3;

export interface HeightSource {
  readonly width: number;
  readonly height: number;
  readonly unit: "pixels" | "numbers";
  /** From 0 to 1. */
  getHeight(x: number, y: number): number;
}

/** The indices at the centres of `count` equal intervals of `length`. */
export function spreadEvenly(length: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => Math.floor(((index + 0.5) * length) / count));
}

/** A level whose climbers cross a heightmap the long way, from the lowest ground at each end. It has no waves yet. */
export function buildHeightmapLevel(source: HeightSource, name: string, report: Report): Level {
  const size = `${source.width} × ${source.height}`;
  if (Math.min(source.width, source.height) < 2)
    throw new FormatError(`the image is ${size}, and a heightmap needs at least 2 × 2 pixels`);
  const [width, height] = [source.width / source.height, source.height / source.width].map((aspect) =>
    Math.max(MIN_SIDE_CELLS, Math.min(MAX_SIDE_CELLS, Math.round(Math.sqrt(FIELD_CELLS * aspect)))),
  );
  report.read.push(`a heightmap of ${size} ${source.unit}, scaled to a field of ${width} × ${height} cells`);
  const heights = normaliseHeights(sampleHeights(source, report), report);

  const getHeight = ([x, y]: Point): number =>
    heights[Math.round((y / height) * (heights.length - 1))][
      Math.round((x / width) * (heights[0].length - 1))
    ];
  const [longSide, shortSide] = [Math.max(width, height), Math.min(width, height)];
  const [start, goal] = [0.5, longSide - 0.5].map((along) =>
    // The middle half of the edge, so that the lane does not run down one side.
    Array.from({ length: shortSide >> 1 }, (_, index) => (shortSide >> 2) + index + 0.5)
      .map((across): Point => (width >= height ? [along, across] : [across, along]))
      .reduce((lowest, point) => (getHeight(point) < getHeight(lowest) ? point : lowest)),
  );
  report.read.push(
    `a climbers' lane from ${start.join(",")} to ${goal.join(",")}, the lowest ground at each end`,
  );
  const lanes = [{ id: "pass", kind: "heights", start, goal }];
  return parseLevel({ version: 1, name, width, height, heights, lanes });
}

function sampleHeights(source: HeightSource, report: Report): number[][] {
  const scale = Math.min(1, MAX_HEIGHTS / Math.max(source.width, source.height));
  const [columns, rows] = [source.width, source.height].map((side) => {
    const length = Math.max(2, Math.round(side * scale));
    const samples = Math.min(MAX_SAMPLES, Math.ceil(side / length));
    const indices = spreadEvenly(side, length * samples);
    return range(length).map((index) => indices.slice(index * samples, (index + 1) * samples));
  });
  if (scale < 1)
    report.leftOut.push(`fine detail: the heights are scaled down to ${columns.length} × ${rows.length}`);
  return rows.map((ys) =>
    columns.map((xs) => mean(ys.flatMap((y) => xs.map((x) => source.getHeight(x, y))))!),
  );
}

/** Rescales `rows` to [0, 1], with just enough decimals to keep the heights distinct. */
function normaliseHeights(rows: number[][], report: Report): number[][] {
  const distinct = [...new Set(rows.flat())].sort((a, b) => a - b);
  const [low, high] = [distinct[0], distinct.at(-1)!];
  if (low === high) report.warnings.push("it is of one height all over, so the level is flat");
  else if (high - low < 0.99) {
    const [from, to] = [low, high].map((share) => `${Math.round(100 * share)}%`);
    report.read.push(`heights from ${from} to ${to} of white, stretched to the full range`);
  }
  const decimals = distinct.length > 256 ? 5 : 3;
  return rows.map((row) => row.map((value) => Number(((value - low) / (high - low || 1)).toFixed(decimals))));
}
