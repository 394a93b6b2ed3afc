import { type Chart, STRAIGHT_COST } from "./chart.ts";

/** A route may bend wherever `cells` changes direction, and at this interval along a straight run. */
const BEND_INTERVAL_CELLS = 3;
/** The minimum cost that a bend must save. Otherwise one leg replaces the two that meet there. */
const BEND_COST = STRAIGHT_COST / 2;
const LINE_WORK = 3;

/** The cost of a straight leg between the centres of two cells. */
export function computeChartLegCost(chart: Chart, from: number, to: number, risk?: Float32Array): number {
  const [fromX, fromY, toX, toY] = [
    chart.getColumn(from),
    chart.getRow(from),
    chart.getColumn(to),
    chart.getRow(to),
  ];
  return chart.computeLineCost(fromX + 0.5, fromY + 0.5, toX + 0.5, toY + 0.5, risk);
}

/** The work of one call of `computeChartLegCost`. */
function computeChartLegWork(chart: Chart, from: number, to: number): number {
  return (
    LINE_WORK +
    Math.abs(chart.getColumn(to) - chart.getColumn(from)) +
    Math.abs(chart.getRow(to) - chart.getRow(from))
  );
}

/**
 * Simplifies `cells` to a few straight legs that touch no land and add almost no `risk` (string pulling). Yields the
 * work of each step, and returns the cells at which the route bends, both ends included.
 */
export function* smoothRouteInSlices(
  chart: Chart,
  cells: readonly number[],
  risk?: Float32Array,
): Generator<number, number[]> {
  const bends = cells.filter(
    (cell, index) => index % BEND_INTERVAL_CELLS === 0 || cell - cells[index - 1] !== cells[index + 1] - cell,
  );
  const route: number[] = [];
  /** The cost of the leg that ends at each cell of `route`. */
  const costs: number[] = [];
  for (const cell of bends) {
    let cost = route.length > 0 ? computeChartLegCost(chart, route.at(-1)!, cell, risk) : 0;
    while (route.length > 1) {
      yield computeChartLegWork(chart, route.at(-2)!, cell);
      const directCost = computeChartLegCost(chart, route.at(-2)!, cell, risk);
      if (directCost > costs.at(-1)! + cost + BEND_COST) break;
      route.pop();
      costs.pop();
      cost = directCost;
    }
    route.push(cell);
    costs.push(cost);
  }
  return route;
}

export function smoothRoute(chart: Chart, cells: readonly number[], risk?: Float32Array): number[] {
  const steps = smoothRouteInSlices(chart, cells, risk);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
