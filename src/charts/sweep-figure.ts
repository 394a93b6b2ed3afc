// A sweep as an SVG file: the first varied setting along x, a series for the others, and a panel for each level.
import * as Plot from "@observablehq/plot";
import { groups, max, min, pairs } from "d3-array";
import { createValueFormatter, formatAxisLabel, formatCaption } from "../experiments/sweep/labels.ts";
import { type MeasureName, MEASURES, type VariantSummary } from "../experiments/sweep/summary.ts";
import type { SettingValue, Sweep } from "../experiments/sweep/sweep.ts";
import { CHARACTER_WIDTH, getSeriesStyle, limitWidth, renderFigure } from "./figure.ts";

/** The width inside the axes, by the number of columns. */
const PANEL_WIDTHS = [520, 340, 340];
const MIN_CATEGORY_WIDTH = 24;
const MAX_LABEL_WIDTH = 150;
/** With more games per mean than this, single games are not drawn. */
const MAX_DOTS = 50;

/** Numbers get a log scale if that spreads them more evenly. With a 0 it is symlog, which puts 0 a decade to the left. */
export function chooseScale(values: readonly SettingValue[], width: number): Plot.ScaleOptions {
  if (values.length < 2 || !values.every((value) => typeof value === "number"))
    return { type: "point", domain: values, range: [0, width], padding: 0.5 };
  const sorted = values.toSorted((a, b) => a - b);
  const [firstPositive, last] = [sorted.find((value) => value > 0)!, sorted.at(-1)!];
  const linear = { type: "linear", domain: [sorted[0], last], range: [0.1 * width, 0.9 * width] } as const;
  const log = { ...linear, type: sorted[0] > 0 ? "log" : "symlog", constant: firstPositive / 9 } as const;
  return last >= 10 * firstPositive && getMinGap(log, sorted) >= getMinGap(linear, sorted) - 1e-6
    ? log
    : linear;
}

function getMinGap(x: Plot.ScaleOptions, values: readonly SettingValue[]): number {
  const { apply } = Plot.scale({ x });
  return (
    min(
      pairs(
        values.map(apply).toSorted((a, b) => a - b),
        (a, b) => b - a,
      ),
    ) ?? Infinity
  );
}

/** @param summaries At least one. */
export function plotSweep(sweep: Sweep, summaries: readonly VariantSummary[], measure: MeasureName): string {
  const [setting = { name: "level", values: sweep.levels }, ...seriesSettings] = sweep.varied;
  const { label, read } = MEASURES[measure];
  const hasDots = measure !== "won" && summaries.every(({ results }) => results.length <= MAX_DOTS);
  const points = summaries.map(({ variant: { level, values }, results, estimates }) => ({
    ...estimates[measure],
    level,
    x: values[0] ?? level,
    seriesValues: values.slice(1),
    games: hasDots ? results.map(read) : [],
    title: `${[level, ...values].join(", ")}: ${estimates[measure].mean.toLocaleString("en")}`,
  }));
  const series = groups(points, ({ seriesValues }) => JSON.stringify(seriesValues)).map(
    ([, members]) => members,
  );
  const levels = sweep.varied.length > 0 ? sweep.levels : [undefined];
  const columnCount = levels.length === 4 ? 2 : Math.min(levels.length, PANEL_WIDTHS.length);

  const isCategorical = chooseScale(setting.values, 1).type === "point";
  const width = Math.max(
    PANEL_WIDTHS[columnCount - 1],
    isCategorical ? MIN_CATEGORY_WIDTH * setting.values.length : 0,
  );
  const x = chooseScale(setting.values, width);
  const minSpacing = Math.min(getMinGap(x, setting.values), width);
  const tickFormat = createValueFormatter(setting.values);
  const labelWidth = Math.min(
    MAX_LABEL_WIDTH,
    CHARACTER_WIDTH * max(setting.values, (value) => tickFormat(value).length)!,
  );
  const isRotated = isCategorical && labelWidth > minSpacing;
  const [marginLeft, marginBottom] = isRotated
    ? [Math.max(64, 0.8 * labelWidth), 48 + 0.7 * labelWidth]
    : [64, 42];
  // A numeric label is omitted if it would overlap the previous one.
  const { apply: getX } = Plot.scale({ x });
  const labelled: SettingValue[] = [];
  for (const value of setting.values.toSorted((a, b) => getX(a) - getX(b)))
    if (isCategorical || labelled.length === 0 || getX(value) - getX(labelled.at(-1)) >= labelWidth)
      labelled.push(value);
  const maxValue = Math.max(1, max(points.flatMap(({ high, mean, games }) => [high ?? mean, ...games]))!);
  // Series are offset horizontally, so that equal means are all visible.
  const offset = Math.min(isCategorical ? 22 : 7, (0.7 * Math.min(minSpacing, width / 3.5)) / series.length);

  const declarePanel = (level?: string): Plot.PlotOptions => ({
    marginLeft,
    marginBottom,
    marginRight: 16,
    x: { ...x, range: [...x.range!].map((end) => marginLeft + end) },
    y: {
      domain: [0, maxValue],
      nice: 5,
      ticks: 5,
      grid: true,
      tickSize: 0,
      label,
      labelAnchor: "center",
      labelArrow: false,
    },
    marks: [
      Plot.ruleY([0]),
      Plot.axisX(setting.values, {
        // Not `tickFormat`, which a log scale applies only to round values.
        text: (value) => (labelled.includes(value) ? tickFormat(value) : ""),
        tickRotate: isRotated ? -40 : 0,
        ...(limitWidth(MAX_LABEL_WIDTH) as Plot.AxisXOptions),
        label: formatAxisLabel(setting, x.type === "log" || x.type === "symlog"),
        labelAnchor: "center",
        labelArrow: false,
      }),
      // The axis break between 0 and the logarithmic part.
      x.type === "symlog"
        ? Plot.text(["//"], { x: () => 2 * x.constant!, y: () => 0, stroke: "#ffffff", fill: "currentColor" })
        : null,
      series.map((members, index) => {
        const data = members.filter((point) => level === undefined || point.level === level);
        const { fill, ...symbol } = getSeriesStyle(index);
        const position = { x: "x", dx: offset * (index - (series.length - 1) / 2) };
        const joined = data.filter((point) => !isCategorical && (x.type !== "symlog" || point.x !== 0));
        const games = data.flatMap(({ x, games }) => games.map((y) => ({ x, y })));
        return [
          Plot.dot(games, { ...position, y: "y", r: 2.5, fill, fillOpacity: 0.3 }),
          Plot.line(joined, { ...position, y: "mean", sort: "x", stroke: fill }),
          Plot.ruleX(data, {
            ...position,
            y1: "low",
            y2: "high",
            marker: "tick",
            stroke: fill,
            strokeWidth: 1.5,
          }),
          Plot.dot(data, {
            ...position,
            ...symbol,
            y: "mean",
            fill,
            stroke: "#ffffff",
            strokeWidth: 1,
            title: "title",
          }),
        ];
      }),
    ],
  });
  const formatSeries = ([{ seriesValues }]: typeof points): string =>
    seriesSettings
      .map(({ name, values }, index) => `${name} = ${createValueFormatter(values)(seriesValues[index])}`)
      .join(", ");
  return renderFigure({
    className: "siegestrain-sweep",
    heading: `${label} against ${setting.name}`,
    legend: seriesSettings.length > 0 ? series.map(formatSeries) : [],
    panels: levels.map((level) => ({
      title: level ? createValueFormatter(sweep.levels)(level) : "",
      options: declarePanel(level),
    })),
    panelSize: { width: Math.ceil(marginLeft + width + 16), height: Math.ceil(272 + marginBottom) },
    columnCount,
    caption: formatCaption(sweep, summaries, hasDots),
  });
}
