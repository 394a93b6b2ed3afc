// The charts of the lab.
import * as Plot from "@observablehq/plot";
import { range } from "d3-array";
import type { GammaExperiment } from "../experiments/sea/experiment.ts";
import { formatSpread, computeSpread } from "../experiments/statistics.ts";

const MAX_DOTS = 200;
const GOLDEN_RATIO = 0.618;

export interface Sample {
  readonly name: string;
  /** The name of a palette colour. */
  readonly colour: string;
  readonly values: readonly number[];
}

export interface Group {
  readonly name: string;
  readonly samples: readonly Sample[];
}

export interface Spreads {
  readonly groups: readonly Group[];
  /** Reference values, drawn as horizontal lines. */
  readonly marks?: readonly { readonly name: string; readonly value: number }[];
  readonly fromZero?: boolean;
}

const formatNumber = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 4 });

const declareReferenceLines = (
  marks: NonNullable<Spreads["marks"]>,
  frameAnchor: "left" | "right",
): Plot.Markish => [
  Plot.ruleY(marks, { y: "value", strokeDasharray: "4 3" }),
  Plot.text(marks, { y: "value", text: "name", frameAnchor, dy: -8 }),
];

/** Each run as a dot, under the mean and one standard deviation on either side. */
export function declareSpreads({ groups, marks = [], fromZero = false }: Spreads): Plot.PlotOptions {
  const columns = groups.flatMap(({ name: group, samples }, groupIndex) =>
    samples.map(({ name, colour, values }, index) => {
      const { mean, deviation } = computeSpread(values);
      const width = 0.76 / samples.length;
      const x = groupIndex + (index - (samples.length - 1) / 2) * width;
      const jitter = Math.min(0.7 * width, 0.12 * groups.length);
      const coordinates = values
        .slice(0, MAX_DOTS)
        .map((value, run) => [x + jitter * (((run * GOLDEN_RATIO + 0.5) % 1) - 0.5), value]);
      const title = `${name}, ${group}: ${formatSpread({ mean, deviation }, values.length, formatNumber)} over ${values.length}`;
      const low = Math.max(mean - deviation, fromZero ? 0 : -Infinity);
      return { x, width, mean, low, high: mean + deviation, coordinates, title, colour: `var(--${colour})` };
    }),
  );
  return {
    marginTop: 14,
    marginRight: 4,
    marginBottom: 22,
    x: {
      domain: [-0.5, groups.length - 0.5],
      ticks: range(groups.length),
      tickFormat: (index) => groups[index].name,
      tickSize: 0,
      tickPadding: 8,
      label: null,
    },
    y: {
      zero: fromZero,
      insetBottom: fromZero ? 0 : 8,
      ticks: 4,
      tickFormat: formatNumber,
      tickSize: 0,
      grid: true,
      label: null,
    },
    marks: [
      declareReferenceLines(marks, "right"),
      // One path per sample, because a tab has thousands of dots.
      Plot.geo(columns, {
        geometry: ({ coordinates }) => ({ type: "MultiPoint", coordinates }),
        r: 1.5,
        fill: "colour",
        fillOpacity: 0.5,
      }),
      Plot.ruleX(columns, { x: "x", y1: "low", y2: "high", stroke: "colour", strokeWidth: 2 }),
      Plot.dot(columns, { x: "x", y: "mean", r: 4, fill: "colour", stroke: "var(--night)", strokeWidth: 1 }),
      Plot.rect(columns, {
        x1: ({ x, width }) => x - width / 2,
        x2: ({ x, width }) => x + width / 2,
        fill: "transparent",
        title: "title",
        className: "sample",
      }),
    ],
  };
}

/** One horizontal bar with its confidence interval, if it has one. */
export function declareInterval(data: {
  value: number;
  low: number | null;
  high?: number | null;
  maxValue: number;
  colour: string;
}): Plot.PlotOptions {
  return {
    margin: 2,
    x: { domain: [0, data.maxValue], axis: null },
    marks: [
      Plot.barX([data], { x: "value", fill: data.colour, fillOpacity: 0.6, rx: 2 }),
      Plot.ruleY([data], {
        y: null,
        x1: "low",
        x2: "high",
        marker: "tick",
        stroke: "var(--white)",
        strokeWidth: 1.5,
      }),
    ],
  };
}

interface Curves {
  readonly experiment: Pick<GammaExperiment, "figure13" | "tableII">;
  readonly measure: "closeness" | "cost";
  readonly colours: Readonly<Record<"fittest" | "mean", string>>;
}

/** Figure 13 of the GAMMA paper: one objective against the generation, averaged over the runs. */
export function declareCurves({
  experiment: { figure13, tableII },
  measure,
  colours,
}: Curves): Plot.PlotOptions {
  const value = tableII.find(({ planner }) => planner === "A*")!.ours[measure];
  return {
    marginTop: 14,
    marginLeft: 46,
    marginBottom: 36,
    x: {
      label: "Generation",
      labelAnchor: "center",
      labelArrow: false,
      ticks: Math.min(5, figure13.length - 1),
      tickFormat: "d",
    },
    // No route costs much less than A*'s, so a cost axis from 0 would show a flat line.
    y: { zero: measure !== "cost", nice: 5, ticks: 5, tickSize: 0, grid: true, label: null },
    marks: [
      declareReferenceLines([{ name: " the paper's A*", value }], "left"),
      (["mean", "fittest"] as const).map((name) =>
        Plot.lineY(
          figure13.map((point) => point[name][measure]),
          { stroke: colours[name], strokeWidth: 2, className: "curve" },
        ),
      ),
    ],
  };
}
