import type { VNode } from "preact";
import type { Group, Sample } from "../../../charts/experiment-charts.ts";
import { filterTrials } from "../../../experiments/viral/claims.ts";
import type { ViralExperiment } from "../../../experiments/viral/experiment.ts";
import {
  HAZARD_RADIUS,
  LANE_LENGTH,
  LAYOUT_NAMES,
  type LayoutName,
  LAYOUTS,
  LINE_SIZE,
  LINE_COUNT,
  computeOptimum,
  getWaypointPosition,
} from "../../../experiments/viral/layouts.ts";
import {
  RATES,
  RECOMMENDED_RATES,
  type Trial,
  type Variant,
  VARIANT_NAMES,
} from "../../../experiments/viral/trials.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { EndpointMarkers, Legend, RouteLine, type Series } from "../figures.tsx";
import { SpreadPlot } from "../spread-plot.tsx";

const SERIES: Record<Variant, Series> = {
  base: { name: "base", colour: "steel" },
  mutation: { name: "with the custom mutation", colour: "sky" },
  virus: { name: "with the virus", colour: "rose" },
  complete: { name: "complete, with both", colour: "gold" },
};

type Measure = (trial: Trial) => number;
const COSTS: [string, Measure][] = [
  ["Generation of convergence", (trial) => trial.generation],
  ["Time to converge, ms", (trial) => trial.ms],
];

function createSamples(trials: readonly Trial[], measure: Measure): Sample[] {
  return VARIANT_NAMES.map((variant) => ({
    ...SERIES[variant],
    values: filterTrials(trials, { variant }).map(measure),
  }));
}

/** The paper's Figure 8: a column for each layout. Before a run there are only the layouts. */
export function ViralPlots({ result }: { result: ViralExperiment | null }): VNode {
  return (
    <>
      {result && (
        <section>
          <h3>Each layout from scratch</h3>
          <Legend series={Object.values(SERIES)} />
          <p class="quiet">
            Small dots are runs, and large ones their mean ± one standard deviation. Rates are
            crossover/mutation, in percent.
          </p>
        </section>
      )}
      <div class="columns">
        {LAYOUT_NAMES.map((layout) => (
          <section class="card">
            <LayoutFigure layout={layout} />
            {result && <LayoutPlots trials={filterTrials(result.trials, { kind: "static", layout })} />}
          </section>
        ))}
      </div>
      {result && <DynamicPlots result={result} />}
    </>
  );
}

function LayoutPlots({ trials }: { trials: readonly Trial[] }): VNode {
  const createGroups = (measure: Measure): Group[] =>
    RATES.map((rates) => ({ name: rates, samples: createSamples(filterTrials(trials, { rates }), measure) }));
  const marks = [{ name: "", value: trials[0].optimum }];
  return (
    <>
      <SpreadPlot
        title="Best fitness, against the optimum"
        groups={createGroups((trial) => trial.fitness)}
        marks={marks}
      />
      {COSTS.map(([title, measure]) => (
        <SpreadPlot title={title} groups={createGroups(measure)} fromZero />
      ))}
    </>
  );
}

function DynamicPlots({ result }: { result: ViralExperiment }): VNode {
  const fitnessShare: [string, Measure] = [
    "Best fitness, % of the optimum",
    (trial) => (100 * trial.fitness) / trial.optimum,
  ];
  return (
    <section>
      <h3>
        After a new hazard{" "}
        <small>
          {result.dynamic[0].runs} cases at {RECOMMENDED_RATES}
        </small>
      </h3>
      <div class="columns">
        {[fitnessShare, ...COSTS].map(([title, measure], index) => (
          <div class="card">
            <SpreadPlot
              title={title}
              fromZero={index > 0}
              groups={[
                {
                  name: "resetting one gene",
                  samples: createSamples(filterTrials(result.trials, { kind: "reset" }), measure),
                },
                {
                  name: "starting again",
                  samples: createSamples(filterTrials(result.trials, { kind: "restart" }), measure),
                },
              ]}
            />
          </div>
        ))}
      </div>
    </section>
  );
}

function LayoutFigure({ layout }: { layout: LayoutName }): VNode {
  const hazards = LAYOUTS[layout];
  const points = [0, ...computeOptimum(hazards).route, 0].map((waypoint, index) =>
    getWaypointPosition(index - 1, waypoint),
  );
  const waypoints = Array.from({ length: LINE_COUNT * LINE_SIZE }, (_, index) =>
    getWaypointPosition(index % LINE_COUNT, Math.floor(index / LINE_COUNT)),
  );
  return (
    <figure>
      <figcaption>
        “{layout}” <small>{hazards.length} hazards, and the best route</small>
      </figcaption>
      <svg
        class="picture lane"
        viewBox={`-1.2 -7 ${LANE_LENGTH + 2.4} 14`}
        role="img"
        aria-label={`Layout “${layout}”`}
      >
        {hazards.map(([x, y]) => (
          <circle cx={x} cy={y} r={HAZARD_RADIUS} fill={PALETTE.coral} opacity={0.55} />
        ))}
        {waypoints.map(([x, y]) => (
          <circle cx={x} cy={y} r={0.16} fill={PALETTE.steel} />
        ))}
        <RouteLine points={points} colour="white" />
        <EndpointMarkers start={points[0]} goal={points.at(-1)!} radius={0.5} />
      </svg>
    </figure>
  );
}
