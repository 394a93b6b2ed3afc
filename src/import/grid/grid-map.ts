// A grid of numbers or marks as a tile map of one layer, in which each value is a tile.
import { sort } from "d3-array";
import { countOccurrences, isNumber, parseCellNumber } from "../../formats/grid/cells.ts";
import type { Grid } from "../../formats/grid/grid.ts";
import { quoteText } from "../../formats/reading.ts";
import { assertMapSides, type Tile, type TiledMap } from "../../formats/tiled/map.ts";
import { formatTruncatedList, type Report } from "../report.ts";
import { inferRole } from "../tiled/roles.ts";

/** The name of a cell with nothing in it. */
const BLANK = "blank";
/** A letter that stands in more cells than this is ground, as G is for grass, and marks no end. */
export const MAX_END_CELLS = 8;
/** Start and goal letters, in order of preference. E alone is ambiguous: "entrance" or "end". */
const END_LETTERS = ["SE", "SG", "SX", "SB", "SF", "EX", "AB", "AG", "AE", "AX", "AF"];
const GROUND_MARKS = new Map([
  ["~", "water"],
  ["W", "water"],
  ["^", "forest"],
]);

/** So that 1, 1.0 and 01 are one tile, in the grid and in an answer. */
export const normaliseTileName = (cell: string): string =>
  isNumber(cell) ? String(parseCellNumber(cell)) : cell || BLANK;

/** @param hasStartAnswer The designer has said where enemies enter, so an unexplained symbol on the road is a goal. */
export function convertGridToMap(
  { width, height, rows }: Grid,
  hasStartAnswer: boolean,
  report: Report,
): TiledMap {
  assertMapSides("the grid is", width, height);
  const names = rows.flatMap(({ cells }) => cells.map(normaliseTileName));
  const counts = countOccurrences(names);
  // Tile IDs keep the order of the numbers, which may tell a start from a goal.
  const gids = new Map(sort(counts.keys(), Number).map((name, index) => [name, index + 1]));
  const types = inferTileTypes(counts, hasStartAnswer, report);
  const numberCount = names.filter(isNumber).length;
  const outliers = [...counts].filter(
    ([name, count]) => count <= 2 && !isNumber(name) && !inferRole([types.get(name) ?? ""]),
  );
  if (numberCount > 0.9 * names.length && outliers.length > 0) {
    const locations = outliers.slice(0, 20).map(([name]) => {
      const { line } = rows[Math.floor(names.indexOf(name) / width)];
      return `${name === BLANK ? "a blank cell" : quoteText(name)} on line ${line}`;
    });
    report.warnings.push(
      `the grid is of numbers, apart from ${formatTruncatedList(locations)}; each is taken for a tile of its own`,
    );
  }
  const tiles = names.map((name, index): Tile => [index % width, Math.floor(index / width), gids.get(name)!]);
  return {
    ...{ source: "a grid", width, height, isInfinite: false, isIsometric: false, properties: [] },
    layers: [{ kind: "tiles", name: "grid", labels: [], properties: [], tiles, objects: [] }],
    tileTypes: new Map([...types].map(([name, type]) => [gids.get(name)!, type])),
    tileNames: new Map([...gids].map(([name, gid]) => [gid, name])),
  };
}

/** Maps cell values to tile types. A word is its own type, and a few letters and symbols have conventional meanings. */
function inferTileTypes(counts: Map<string, number>, hasStart: boolean, report: Report): Map<string, string> {
  const symbols = [...counts.keys()].filter((value) => value !== BLANK && !isNumber(value));
  const findRare = (letter: string): string | undefined =>
    symbols.find((value) => value.toUpperCase() === letter && counts.get(value)! <= MAX_END_CELLS);
  // An X, B or F in more cells than the start is an obstacle or a building.
  const isPair = ([start, goal]: (string | undefined)[]): boolean =>
    !!start && !!goal && (/[EG]/i.test(goal) || counts.get(goal)! <= counts.get(start)!);
  const pair = END_LETTERS.map((letters) => [...letters].map(findRare)).find(isPair);
  const [start, goal] = pair ?? [findRare("S"), findRare("E") ? undefined : findRare("G")];
  const arrows = symbols.filter((value) => /^[<>^v←↑→↓]$/.test(value));
  const types = new Map<string, string>();
  for (const value of symbols) {
    if (value === start || value === goal) types.set(value, value === start ? "start" : "goal");
    else if (arrows.length > 1 && /[<>←→]/.test(arrows.join()) && arrows.includes(value))
      types.set(value, "road");
    else if (GROUND_MARKS.has(value)) types.set(value, GROUND_MARKS.get(value)!);
  }
  if (types.size > 0)
    report.guessed.push([...types].map(([value, type]) => `${quoteText(value)} is ${type}`).join(", "));
  for (const value of symbols) {
    if (/\p{L}{3}/u.test(value)) types.set(value, value);
    else if (hasStart && !goal && counts.get(value)! <= 2) types.getOrInsert(value, "target");
  }
  return types;
}
