// The entry point of the pages' lazily loaded chart bundle.
import { plot, type PlotOptions } from "@observablehq/plot";
import { declareCurves, declareInterval, declareSpreads } from "./experiment-charts.ts";
import { declareBand, declareGains, declareHistogram, declareLines, declareStrips } from "./game-charts.ts";

const DECLARATIONS = {
  band: declareBand,
  curves: declareCurves,
  gains: declareGains,
  histogram: declareHistogram,
  interval: declareInterval,
  lines: declareLines,
  spreads: declareSpreads,
  strips: declareStrips,
};

export type ChartData = { [Type in keyof typeof DECLARATIONS]: Parameters<(typeof DECLARATIONS)[Type]>[0] };

/** The SVG is `aria-hidden`: its container provides the accessible name. */
export function renderChart<Type extends keyof ChartData>(
  type: Type,
  data: ChartData[Type],
  width: number,
  height: number,
): Element {
  const declarations: { [Key in keyof ChartData]: (data: ChartData[Key]) => PlotOptions } = DECLARATIONS;
  return Object.assign(plot({ width, height, ...declarations[type](data) }), { ariaHidden: "true" });
}
