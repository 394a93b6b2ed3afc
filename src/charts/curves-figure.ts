import type { GammaExperiment } from "../experiments/sea/experiment.ts";
import { formatCount } from "../formats/plural.ts";
import { CURVE_NAMES, CURVE_TITLES } from "./curve-labels.ts";
import { declareCurves } from "./experiment-charts.ts";
import { getSeriesStyle, renderFigure } from "./figure.ts";

/** The training curves as an SVG file. `caption` is the command that produced `experiment`. */
export function plotCurves(experiment: GammaExperiment, caption: string): string {
  const colours = { mean: getSeriesStyle(0).fill, fittest: getSeriesStyle(1).fill };
  return renderFigure({
    className: "siegestrain-curves",
    heading: `Training GAMMA: the mean of ${formatCount(experiment.runs.length, "run")}; lower is better`,
    legend: [CURVE_NAMES.mean, CURVE_NAMES.fittest],
    panels: (["closeness", "cost"] as const).map((measure) => ({
      title: CURVE_TITLES[measure],
      options: declareCurves({ experiment, measure, colours }),
    })),
    panelSize: { width: 390, height: 270 },
    columnCount: 2,
    caption,
  });
}
