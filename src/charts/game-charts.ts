// The charts of the profiler, Compare and the strain history.
import * as Plot from "@observablehq/plot";
import { extent, range } from "d3-array";

export interface Series {
  /** NaN leaves a gap. */
  readonly values: readonly number[];
  readonly colour: string;
  readonly isDashed?: boolean;
}

const COMPACT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const BINS_PER_DECADE = 8;
/** The thickness of a band in a wave without hosts, as a share of the chart's height. */
const MIN_BAND_THICKNESS = 0.06;

export function declareLines(series: readonly Series[]): Plot.PlotOptions {
  return {
    margin: 10,
    marginLeft: 46,
    x: { axis: null },
    y: {
      ticks: new Set(extent(series.flatMap(({ values }) => values)).filter(Number.isFinite)),
      tickFormat: ".4~g",
      grid: true,
      tickSize: 0,
    },
    marks: series.map(({ values, colour, isDashed }) =>
      Plot.lineY(values, { stroke: colour, strokeWidth: 2, strokeDasharray: isDashed ? "5 5" : undefined }),
    ),
  };
}

type PlanScore = Readonly<Record<"work" | "lives" | "score", number>>;

interface Gains {
  /** The baseline plan. */
  readonly start: PlanScore;
  readonly points: readonly (PlanScore & Record<"symbol" | "colour" | "title", string>)[];
  readonly endWork: number;
  readonly formatTime: (work: number) => string;
}

export function declareGains({ start, points, endWork, formatTime }: Gains): Plot.PlotOptions {
  const steps = [start, ...points, { ...(points.at(-1) ?? start), work: endWork }];
  const x = { type: "log", domain: [start.work, endWork] } as const;
  const { apply: getShare } = Plot.scale({ x: { ...x, range: [0, 1] } });
  const ticks = range(3, 10)
    .flatMap((power) => [10 ** power, 3 * 10 ** power])
    .filter((work) => getShare(work) > 0.05 && getShare(work) < 0.88);
  const tickFormat = (work: number): string => `${COMPACT_NUMBER.format(work)}\n${formatTime(work)}`;
  return {
    margin: 16,
    marginLeft: 36,
    marginBottom: 32,
    x: { ...x, ticks: [...ticks, endWork], grid: true, label: null },
    y: {
      ticks: 4,
      tickFormat: (lives) => (Number.isInteger(lives) ? `${lives}` : ""),
      tickSize: 0,
      grid: true,
      label: null,
      insetBottom: 6,
    },
    marks: [
      Plot.axisX([...ticks, endWork], { text: tickFormat, tickSize: 0, label: null }),
      Plot.text(["work\nms"], { frameAnchor: "bottom-left", lineAnchor: "top", dx: -32, dy: 3 }),
      Plot.line(steps, {
        x: "work",
        y: "score",
        curve: "step-after",
        stroke: "var(--stone)",
        strokeWidth: 1,
      }),
      Plot.line(steps, {
        x: "work",
        y: "lives",
        curve: "step-after",
        stroke: "var(--white)",
        strokeWidth: 2.5,
      }),
      Plot.ruleY([start.lives], { stroke: "var(--coral)", strokeWidth: 1.5, strokeDasharray: "5 4" }),
      Plot.text(points, {
        x: "work",
        y: "score",
        text: "symbol",
        fill: "colour",
        title: "title",
        className: "gain",
      }),
    ],
  };
}

/** A histogram on a log scale from `10 ** decades[0]` to `10 ** decades[1]`. Outliers count in the end bins. */
export function declareHistogram(data: {
  series: readonly Series[];
  decades: readonly number[];
}): Plot.PlotOptions {
  const [first, last] = data.decades;
  const toClampedLog = (value: number): number => Math.max(first, Math.min(last - 1e-6, Math.log10(value)));
  const tickFormat = (power: number): string => COMPACT_NUMBER.format(10 ** power);
  return {
    margin: 20,
    marginLeft: 44,
    x: { domain: [first, last], ticks: range(first, last + 1), tickFormat, label: null },
    y: { ticks: 3, grid: true, tickSize: 0, label: "Ticks" },
    marks: data.series.map(({ values, colour }) =>
      Plot.rectY(
        values,
        Plot.binX({ y2: "count" }, {
          x: { value: toClampedLog, interval: 1 / BINS_PER_DECADE },
          y1: 0,
          fill: colour,
          fillOpacity: 0.5,
        } as Plot.BinXInputs<Plot.RectYOptions>),
      ),
    ),
  };
}

interface Strips {
  readonly strips: readonly {
    label: string;
    series: readonly Series[];
    maxValue: number;
    isFilled: boolean;
  }[];
  /** `x` is a share of the width. */
  readonly waves: readonly { x: number; text: string }[];
  readonly markers: readonly { x: number; text: string; colour: string }[];
}

/** Step charts on one time axis. The first series is wider, so it stays visible where they are equal. */
export function declareStrips({ strips, waves, markers }: Strips): Plot.PlotOptions {
  return {
    margin: 0,
    marginTop: 16,
    marginBottom: 16,
    axis: null,
    x: { domain: [0, 1] },
    y: { domain: [0, 1], clamp: true },
    fy: { domain: range(strips.length), paddingInner: 0.3 },
    marks: [
      strips.map(({ label, series, maxValue, isFilled }, row) => [
        Plot.text([label], { fy: () => row, frameAnchor: "top-right", dx: -4, dy: -14 }),
        series.map(({ values, colour }, side) => {
          const steps = [...values, values.at(-1)!].map((value, index) => [
            index / values.length,
            value / maxValue,
          ]);
          const options = { fy: () => row, x: "0", y: "1", curve: "step-after" } as const;
          return [
            isFilled ? Plot.areaY(steps, { ...options, fill: colour, fillOpacity: 0.35 }) : null,
            Plot.line(steps, {
              ...options,
              stroke: colour,
              strokeWidth: isFilled ? 1 : side === 0 ? 4 : 1.5,
            }),
          ];
        }),
      ]),
      Plot.ruleX(waves, { x: "x", strokeOpacity: 0.25 }),
      Plot.ruleY([0], { strokeOpacity: 0.25 }),
      Plot.text(waves, {
        fy: () => strips.length - 1,
        x: "x",
        text: "text",
        frameAnchor: "bottom",
        textAnchor: "start",
        dx: 8,
        dy: 13,
      }),
      Plot.text(markers, {
        fy: () => strips.length - 1,
        x: "x",
        text: "text",
        frameAnchor: "bottom",
        fill: "colour",
        dy: 13,
      }),
    ],
  };
}

/** A symmetric band with one of `shares` at the centre of each column from `firstColumn`. */
export function declareBand(data: {
  shares: readonly number[];
  firstColumn: number;
  columnCount: number;
  isDead: boolean;
}): Plot.PlotOptions {
  const { shares, firstColumn, columnCount, isDead } = data;
  const points = shares.map((share, index) => [
    firstColumn + index + 0.5,
    MIN_BAND_THICKNESS + (1 - MIN_BAND_THICKNESS) * share,
  ]);
  const outline = [
    [firstColumn, 0],
    ...points,
    [firstColumn + shares.length, isDead ? 0 : points.at(-1)?.[1]],
  ];
  return {
    margin: 0,
    axis: null,
    x: { domain: [0, columnCount] },
    y: { domain: [-1, 1] },
    marks: [Plot.areaY(outline, { x: "0", y1: ([, y]) => -y, y2: "1", curve: "bump-x", fillOpacity: 0.6 })],
  };
}
