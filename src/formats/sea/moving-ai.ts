// The map and scenario files of the Moving AI grid benchmarks.
import { Chart } from "../../planners/core/geometry/chart.ts";
import { formatCount } from "../plural.ts";
import { FormatError, quoteText } from "../reading.ts";

/** Ground that the benchmarks call passable becomes water, so that their optimal lengths hold for ships. */
const PASSABLE = ".GS";
const IMPASSABLE = "@OTW";

export const MAX_SEA_SIDE_CELLS = 2048;
const MAX_SCALED_MAPS = 16;

export interface Scenario {
  /** The map at the size that the query states. The cells are this chart's. */
  readonly chart: Chart;
  readonly start: number;
  readonly goal: number;
  readonly optimalLength: number;
}

function throwLineError(lineIndex: number, cause: string): never {
  throw new FormatError(`line ${lineIndex + 1}: ${cause}`);
}

function splitLines(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
}

export function parseMovingAiMap(text: string, maxSide: number): Chart {
  const lines = splitLines(text);
  const dimensions: { width?: number; height?: number } = {};
  let lineIndex = 0;
  for (; lines[lineIndex]?.toLowerCase() !== "map"; lineIndex++) {
    if (lineIndex === lines.length) throw new FormatError('not a Moving AI map: no line says "map"');
    const [key, value = ""] = lines[lineIndex].toLowerCase().split(/\s+/);
    if (key === "width" || key === "height") {
      if (!/^\d+$/.test(value) || Number(value) < 1)
        throwLineError(lineIndex, `${key} is ${quoteText(value)}, not a whole number above 0`);
      if (Number(value) > maxSide)
        throwLineError(lineIndex, `${key} is ${value}, and the limit is ${maxSide}`);
      dimensions[key] = Number(value);
    } else if (key !== "type" && key !== "") {
      throwLineError(
        lineIndex,
        `expected a Moving AI map's type, height, width or map, not ${quoteText(lines[lineIndex])}`,
      );
    }
  }
  const { width, height } = dimensions;
  if (!width || !height)
    throwLineError(lineIndex, `the map begins, but its ${width ? "height" : "width"} has not been given`);

  const rows = lines.slice(lineIndex + 1);
  const water = new Uint8Array(width * height);
  rows.slice(0, height).forEach((row, y) => {
    if (row.length !== width)
      throwLineError(lineIndex + 1 + y, `has ${formatCount(row.length, "cell")}, but width is ${width}`);
    for (let x = 0; x < width; x++) {
      if (PASSABLE.includes(row[x])) water[y * width + x] = 1;
      else if (!IMPASSABLE.includes(row[x])) {
        throwLineError(
          lineIndex + 1 + y,
          `unknown ground ${quoteText(row[x])} in column ${x + 1}; expected one of ${PASSABLE}${IMPASSABLE}`,
        );
      }
    }
  });
  if (rows.length !== height)
    throw new FormatError(`has ${formatCount(rows.length, "row")}, but height is ${height}`);
  return new Chart(width, height, water);
}

const FIELDS = ["map width", "map height", "start x", "start y", "goal x", "goal y", "optimal length"];

/**
 * A line is a bucket, the map's name, which may hold spaces, and then `FIELDS`. The format says to scale the map
 * to a line's width and height.
 */
export function parseScenarios(text: string, map: Chart): Scenario[] {
  const charts = new Map([[`${map.width} × ${map.height}`, map]]);
  let scaledCellCount = 0;
  const scenarios = splitLines(text).flatMap((line, lineIndex) => {
    if (line === "" || /^version\s+[\d.]+$/i.test(line)) return [];
    const tokens = line.split(/\s+/);
    if (tokens.length < FIELDS.length + 2)
      throwLineError(lineIndex, `expected a bucket, a map, ${FIELDS.join(", ")}`);
    const [width, height, startX, startY, goalX, goalY, optimalLength] = tokens
      .slice(-FIELDS.length)
      .map((token, field) => {
        const isLength = field === FIELDS.length - 1;
        if ((isLength ? /^\d+(\.\d*)?(e[+-]?\d+)?$/i : /^\d+$/).test(token)) return Number(token);
        return throwLineError(
          lineIndex,
          `${FIELDS[field]} is ${quoteText(token)}, not a ${isLength ? "" : "whole "}number`,
        );
      });
    const size = `${width} × ${height}`;
    if (!charts.has(size)) {
      if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SEA_SIDE_CELLS)
        throwLineError(lineIndex, `is for a ${size} map, and a side must be from 1 to ${MAX_SEA_SIDE_CELLS}`);
      if ((scaledCellCount += width * height) > MAX_SEA_SIDE_CELLS ** 2 || charts.size > MAX_SCALED_MAPS)
        throwLineError(
          lineIndex,
          `is for a ${size} map, and the file has asked for too many sizes; split it by size`,
        );
      charts.set(size, scaleChart(map, width, height));
    }
    const chart = charts.get(size)!;
    const toCell = (name: string, x: number, y: number): number =>
      x < width && y < height
        ? chart.getCell(x, y)
        : throwLineError(lineIndex, `the ${name} ${x},${y} is off the ${size} map`);
    return [
      { chart, start: toCell("start", startX, startY), goal: toCell("goal", goalX, goalY), optimalLength },
    ];
  });
  if (scenarios.length === 0) throw new FormatError("holds no scenario");
  return scenarios;
}

/** Each new cell takes the ground under its top left corner. */
function scaleChart(map: Chart, width: number, height: number): Chart {
  const water = new Uint8Array(width * height).map((_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return map.water[map.getCell(Math.floor((x * map.width) / width), Math.floor((y * map.height) / height))];
  });
  return new Chart(width, height, water);
}
