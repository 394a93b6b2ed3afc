import type { GridSettings } from "./grid-search.ts";
import type { LegEvaluator } from "./leg-evaluator.ts";

/** If a field's shorter side has more pixels than this, `stride` grows to keep the node count within it. */
const MAX_NODES_PER_AXIS = 256;
/** A straight step between two nodes is sampled in this many parts, and at most once per pixel. */
const STEPS_PER_STRIDE = 2;
const PROBES_PER_AXIS = 20;
/** A one-pixel step is a cliff if its climb costs more than walking this distance. */
const CLIFF_PIXELS = 150;

export function createGridSettings(
  stride: number,
  neighbours: GridSettings["neighbours"] = stride > 1 ? 16 : 8,
): GridSettings {
  const stepsPerPixel = Math.min(1, STEPS_PER_STRIDE / stride);
  return { stride, neighbours, stepsPerPixel, isGuided: true };
}

/** A `stride` of 2, unless the field is large, or has cliffs between which a gap may be one pixel wide. */
export function chooseDefaultGrid(
  legEvaluator: LegEvaluator,
  neighbours?: GridSettings["neighbours"],
): GridSettings {
  const { width, height } = legEvaluator.problem.field;
  const stride = Math.ceil(Math.min(width, height) / MAX_NODES_PER_AXIS);
  return createGridSettings(stride > 1 || hasCliffs(legEvaluator) ? stride : 2, neighbours);
}

function hasCliffs(legEvaluator: LegEvaluator): boolean {
  const { problem, weights } = legEvaluator;
  const [right, bottom] = [problem.field.width - 1, problem.field.height - 1];
  for (let probe = 0; probe < PROBES_PER_AXIS * PROBES_PER_AXIS; probe++) {
    const x = Math.floor(((probe % PROBES_PER_AXIS) * right) / PROBES_PER_AXIS);
    const y = Math.floor((Math.floor(probe / PROBES_PER_AXIS) * bottom) / PROBES_PER_AXIS);
    const heightDifference =
      legEvaluator.sampleHeight(x, y) -
      legEvaluator.sampleHeight(Math.min(right, x + 1), Math.min(bottom, y + 1));
    if (weights.climb * Math.abs(heightDifference) > CLIFF_PIXELS * weights.distance) return true;
  }
  return false;
}
