// A search over NaN never terminates, so a problem is validated before any search starts.
import { assertKnownKeys, assertOptionalType, formatFields, formatValue } from "../core/arguments.ts";
import { DEFAULT_WEIGHTS, type Disc, type HeightNews, type HeightProblem } from "./problem.ts";
import { type Heightfield } from "../core/geometry/heightfield.ts";

const PROBLEM_KEYS = ["field", "start", "goal", "weights", "enemies", "isClear"];
const WEIGHT_KEYS = Object.keys(DEFAULT_WEIGHTS);
const NEWS_KEYS = ["changes"];

/** Many planners share one field, and scanning it for each planner would cost more than planning. */
const checkedHeights = new WeakSet<Float32Array>();

function assertHeightfield(field: Heightfield): void {
  if (field?.heights?.length === undefined)
    throw new TypeError(`field must be { width, height, heights }, not ${formatValue(field)}`);
  const { width, height, heights } = field;
  if (heights.length !== width * height) {
    throw new RangeError(`a ${width} × ${height} field has ${width * height} heights, not ${heights.length}`);
  }
  if (checkedHeights.has(heights)) return;
  assertFiniteHeights(field);
  checkedHeights.add(heights);
}

export function assertFiniteHeights({ width, heights }: Heightfield): void {
  const index = heights.findIndex((value) => !Number.isFinite(value));
  if (index >= 0)
    throw new RangeError(
      `the height at ${index % width},${Math.floor(index / width)} must be a number, not ${heights[index]}`,
    );
}

export function assertHeightNews(news: HeightNews): void {
  assertKnownKeys("notify: news", news, NEWS_KEYS);
  if (!Array.isArray(news.changes))
    throw new TypeError(`changes must be an array of { x, y, radius }, not ${formatValue(news.changes)}`);
  news.changes.forEach((change, index) => assertDisc("changes", index, change));
}

export function assertHeightProblem(problem: HeightProblem): void {
  assertKnownKeys("createHeightPlanner: problem", problem, PROBLEM_KEYS);
  assertKnownKeys("weights", problem.weights ?? {}, WEIGHT_KEYS);
  assertOptionalType("isClear", problem.isClear, "function");
  assertHeightfield(problem.field);
  const { width, height } = problem.field;
  for (const end of ["start", "goal"] as const) {
    if (problem[end]?.length === undefined)
      throw new TypeError(`${end} must be [x, y], not ${formatValue(problem[end])}`);
    const [x, y] = problem[end];
    if (x >= 0 && y >= 0 && x <= width - 1 && y <= height - 1) continue;
    throw new RangeError(`the ${end} ${x},${y} is outside the ${width} × ${height} field`);
  }
  for (const [term, weight] of Object.entries(problem.weights ?? {})) {
    if (!isFiniteNonNegative(weight))
      throw new RangeError(`the ${term} weight must be 0 or more, not ${weight}`);
  }
  problem.enemies?.forEach((enemy, index) => {
    const { weight } = enemy;
    assertDisc("enemies", index, enemy);
    if (!isFiniteNonNegative(weight))
      throw new RangeError(`enemies[${index}].weight must be 0 or more, and finite, not ${weight}`);
  });
}

function assertDisc(listName: string, index: number, { x, y, radius }: Disc): void {
  if (!(Number.isFinite(x) && Number.isFinite(y) && radius >= 0))
    throw new RangeError(
      `${listName}[${index}] needs x, y and a radius of 0 or more; received ${formatFields({ x, y, radius })}`,
    );
}

function isFiniteNonNegative(value: number): boolean {
  return value >= 0 && value < Infinity;
}
