import { assertKnownKeys, assertSeed, formatValue } from "../core/arguments.ts";
import type { CrowdChange, CrowdOptions, CrowdUnit } from "./options.ts";

/** 2048 × 2048. A cell takes about 35 bytes. */
const MAX_CELLS = 4_194_304;

const OPTION_KEYS = ["width", "height", "goal", "isOpen", "cost", "score", "budgetMs", "quota", "seed"];
const CHANGE_KEYS = ["x", "y", "radius"];

export function assertCrowdOptions<Unit extends CrowdUnit>(options: CrowdOptions<Unit>): void {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`createCrowd needs { width, height, goal, isOpen }, not ${formatValue(options)}`);
  assertKnownKeys("createCrowd: options", options, OPTION_KEYS);
  const { width, height, goal } = options;
  for (const name of ["width", "height"] as const) {
    if (!(Number.isInteger(options[name]) && options[name] >= 1))
      throw new RangeError(
        `${name} must be a whole number of cells, 1 or more, not ${formatValue(options[name])}`,
      );
  }
  if (width * height > MAX_CELLS)
    throw new RangeError(`width × height may be at most ${MAX_CELLS} cells, not ${width} × ${height}`);
  if (!(goal?.length === 2 && Number.isFinite(goal[0]) && Number.isFinite(goal[1])))
    throw new TypeError(`goal must be [x, y], not ${formatValue(goal)}`);
  assertInsideGrid("the goal", goal[0], goal[1], options);
  for (const name of ["isOpen", "cost", "score"] as const) {
    if (typeof options[name] !== "function" && (name === "isOpen" || options[name] !== undefined))
      throw new TypeError(`${name} must be a function, not ${formatValue(options[name])}`);
  }
  for (const name of ["budgetMs", "quota"] as const) {
    if (options[name] !== undefined) assertNonNegative(name, options[name]);
  }
  assertSeed(options.seed);
}

/** The options that a crowd reads only once, formatted for comparison and for an error message. */
export function formatFixedOptions<Unit extends CrowdUnit>(
  options: CrowdOptions<Unit>,
): Record<string, string> {
  const { width, height, goal, score, budgetMs, quota, seed } = options;
  const values = { width, height, goal: Array.from(goal), score, budgetMs, quota, seed };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, formatValue(value)]));
}

/** @param initial The result of `formatFixedOptions` when the crowd was created. */
export function assertFixedOptionsUnchanged<Unit extends CrowdUnit>(
  options: CrowdOptions<Unit>,
  initial: Readonly<Record<string, string>>,
): void {
  for (const [name, value] of Object.entries(formatFixedOptions(options))) {
    if (value !== initial[name])
      throw new RangeError(
        `a crowd's ${name} is fixed, but changed from ${initial[name]} to ${value}; create a new crowd`,
      );
  }
}

export function assertPosition(name: string, position: CrowdUnit): void {
  if (typeof position !== "object" || position === null || (Array.isArray(position) && !("x" in position)))
    throw new TypeError(`${name} must be an object with x and y, not ${formatValue(position)}`);
  if (!(Number.isFinite(position.x) && Number.isFinite(position.y)))
    throw new TypeError(
      `${name} needs numbers for x and y, not ${formatValue(position.x)} and ${formatValue(position.y)}`,
    );
}

export function assertInsideGrid(
  name: string,
  x: number,
  y: number,
  grid: { width: number; height: number },
): void {
  const { width, height } = grid;
  if (x >= 0 && y >= 0 && x < width && y < height) return;
  throw new RangeError(
    `${name} at ${x},${y} is outside the ${width} × ${height} grid; positions are in cells`,
  );
}

export function assertCrowdChange(change: CrowdChange): void {
  assertPosition("notify's argument", change);
  // An entity with a `radius` may have further keys. Without one, an unknown key is probably a misspelt `radius`.
  if (change.radius === undefined) assertKnownKeys("notify: change", change, CHANGE_KEYS);
  // A `radius` of Infinity means the whole grid.
  if (change.radius !== undefined && change.radius !== Infinity) assertNonNegative("radius", change.radius);
}

function assertNonNegative(name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0))
    throw new RangeError(`${name} must be a finite number, 0 or more, not ${formatValue(value)}`);
}
