import type { VNode } from "preact";
import { CURVE_NAMES, CURVE_TITLES } from "../../../charts/curve-labels.ts";
import type { GammaExperiment } from "../../../experiments/sea/experiment.ts";
import { formatCount } from "../../../formats/plural.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { Chart } from "../../controls/chart.tsx";
import { Legend } from "../figures.tsx";

const SERIES = {
  fittest: { name: CURVE_NAMES.fittest, colour: "gold" },
  mean: { name: CURVE_NAMES.mean, colour: "sky" },
} as const;

/** The GAMMA paper's Figure 13. */
export function TrainingCurves({ experiment }: { experiment: GammaExperiment }): VNode {
  const colours = { fittest: PALETTE[SERIES.fittest.colour], mean: PALETTE[SERIES.mean.colour] };
  return (
    <section>
      <h3>
        Figure 13: how training goes{" "}
        <small>the mean of {formatCount(experiment.runs.length, "run")}; lower is better</small>
      </h3>
      <Legend series={Object.values(SERIES)} />
      <div class="pair">
        {(["closeness", "cost"] as const).map((measure) => (
          <div class="card">
            <figure class="plot">
              <figcaption>{CURVE_TITLES[measure]}</figcaption>
              <Chart
                type="curves"
                height={230}
                label={`${CURVE_TITLES[measure]}, by generation`}
                data={{ experiment, measure, colours }}
              />
            </figure>
          </div>
        ))}
      </div>
    </section>
  );
}
