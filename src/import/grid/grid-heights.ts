// Classifies a grid of numbers as heights or tiles, and parses the heights.
import { deviation, extent, mean } from "d3-array";
import { parseCellNumber } from "../../formats/grid/cells.ts";
import type { Grid } from "../../formats/grid/grid.ts";
import { FormatError, quoteText } from "../../formats/reading.ts";
import type { HeightSource } from "../from-heightmap.ts";

/** Survey data writes such a value, mostly -9999, where it has none. */
const NO_DATA = -9999;
/** With fewer numbers than this share, the rest are marks, unless the numbers take as many values as heights do. */
const NUMBER_SHARE = 0.95;
const MIN_HEIGHTS_AMONG_TEXT = 16;
/**
 * A step between neighbours is gentle if its rank difference is at most this share of the distinct values, or 1 if
 * there are few.
 */
const GENTLE_SHARE = 1 / 3;
/** Hills have nearly only gentle steps. A road's tiles lie far from the ground's. */
const HILLY_SHARE = 0.95;
/** On hills, neighbours differ by less than this share of the standard deviation. Strewn kinds of grass do not. */
const MAX_ROUGHNESS = 0.65;
/** Three values in steps may well be ground, verge and road. */
const MIN_HEIGHTS = 4;
/** A map drawn with a tileset seldom uses more tiles, or more than 64 in smooth fields. */
const [MAX_TILES, MAX_SMOOTH_TILES] = [200, 64];
/** Either a thousand or a fraction, depending on where it was typed. */
const AMBIGUOUS_NUMBER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

export function classifyGrid({ width, rows }: Grid): "heights" | "tiles" | "either" {
  const values = rows.flatMap(({ cells }) => cells.map(parseCellNumber));
  const numbers = values.filter((value) => !isNaN(value));
  const distinct = Float64Array.from(new Set(numbers)).sort();
  if (numbers.length < NUMBER_SHARE * values.length && distinct.length < MIN_HEIGHTS_AMONG_TEXT)
    return "tiles";
  if (distinct.length < MIN_HEIGHTS - 1) return "tiles";
  if (distinct.length > MAX_TILES || (distinct.length >= MIN_HEIGHTS && !distinct.every(Number.isInteger)))
    return "heights";
  const rankByValue = new Map([...distinct].map((value, rank) => [value, rank]));
  const ranks = values.map((value) => rankByValue.get(value) ?? NaN);
  const neighbours = ranks
    .flatMap((rank, index) => [
      index % width > 0 ? rank - ranks[index - 1] : NaN,
      rank - ranks[index - width],
    ])
    .map(Math.abs);
  const steps = neighbours.filter(Boolean);
  const gentleStep = distinct.length < 2 * MIN_HEIGHTS ? 1 : GENTLE_SHARE * distinct.length;
  const gentleShare = steps.filter((step) => step <= gentleStep).length / steps.length;
  // A start or a goal on a road of 1s makes only a step or two that is not gentle.
  if (distinct.length < 2 * MIN_HEIGHTS)
    return gentleShare !== 1 ? "tiles" : distinct.length < MIN_HEIGHTS ? "either" : "heights";
  const roughness = mean(neighbours)! / deviation(ranks)!;
  if (!(roughness < MAX_ROUGHNESS)) return "tiles";
  const isPlateau = roughness < MAX_ROUGHNESS / 2 && distinct.length >= MAX_SMOOTH_TILES;
  return gentleShare >= HILLY_SHARE || isPlateau ? "heights" : "either";
}

/** From 0 at the lowest to 1 at the highest. */
export function parseGridHeights({ width, height, rows }: Grid): HeightSource {
  const ambiguousSeparators = findAmbiguousSeparators(rows.flatMap(({ cells }) => cells));
  const values = rows.flatMap(({ line, cells }) =>
    cells.map((cell, column) => {
      const value = parseCellNumber(cell);
      const isAmbiguous = AMBIGUOUS_NUMBER.test(cell) && ambiguousSeparators.includes(cell.at(-4)!);
      if (!isNaN(value) && !isAmbiguous) return value;
      const cause = isAmbiguous
        ? "may be a thousand or a fraction; save the numbers with no mark between thousands"
        : "is not a height";
      throw new FormatError(
        `line ${line}, cell ${column + 1}: ${cell ? quoteText(cell) : "a blank"} ${cause}`,
      );
    }),
  );
  const [low = 0, high = 0] = extent(values.filter((value) => value > NO_DATA));
  const getHeight = (x: number, y: number): number =>
    Math.max(0, values[y * width + x] - low) / (high - low || 1);
  return { width, height, unit: "numbers", getHeight };
}

/** The possible thousands separators: those that no cell uses unambiguously as a decimal separator. */
function findAmbiguousSeparators(cells: readonly string[]): string[] {
  const unambiguousCells = cells.filter((cell) => !AMBIGUOUS_NUMBER.test(cell));
  // Beside no hundreds, 1.250 is a fraction, as programs write it.
  const hasHundreds = unambiguousCells
    .map(parseCellNumber)
    .some((value) => Math.abs(value) >= 100 && value > NO_DATA);
  const separators = hasHundreds ? [",", "."] : [","];
  return separators.filter(
    (separator) => !unambiguousCells.some((cell) => /([.,])\d+$/.exec(cell)?.[1] === separator),
  );
}
