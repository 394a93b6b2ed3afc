import { max, sum } from "d3-array";
import type { VNode } from "preact";
import type { RerunResult } from "../../../analysis/compare/rerun.ts";
import { computePercentiles } from "../../../planners/core/percentiles.ts";
import { isSandbox, type Level } from "../../../sim/world/level.ts";
import { formatInteger } from "../format.ts";
import { collectBusyTickCosts, type Cost, COSTS, formatCost, type PlayedSide } from "./sides.ts";

/** Costs are compared as a ratio, and counts as a difference. */
interface Metric {
  readonly label: string;
  readonly value: number;
  readonly isCost?: boolean;
}

function computeMetrics(level: Level, game: RerunResult, cost: Cost): Metric[] {
  const { series, ticks, rollouts } = game;
  const busyCosts = collectBusyTickCosts(game, cost);
  const { median, p99 } = computePercentiles(busyCosts);
  const { unit } = COSTS[cost];
  const waveMetrics = [
    { label: "Lives left", value: series.lives[ticks] },
    { label: "Ticks played", value: ticks },
    { label: "Rollouts", value: rollouts },
  ];
  return [
    ...(isSandbox(level) ? [] : waveMetrics),
    { label: `All planning, ${unit}`, value: sum(busyCosts), isCost: true },
    { label: `Median tick, ${unit}`, value: median, isCost: true },
    { label: `99th, ${unit}`, value: p99, isCost: true },
    { label: `Worst, ${unit}`, value: max(busyCosts) ?? 0, isCost: true },
    {
      label: "Ticks over budget",
      value: series.planningMs.filter((ms, tick) => ms > series.budgetMs[tick]).length,
    },
  ];
}

function describeChange(a: Metric, b: Metric): string {
  if (a.value === b.value) return "same";
  if (a.isCost) return a.value > 0 ? `× ${Number((b.value / a.value).toPrecision(2))}` : "";
  return `${b.value > a.value ? "+" : "−"}${formatInteger(Math.abs(b.value - a.value))}`;
}

export function TotalsTable({
  level,
  sides,
  cost,
}: {
  level: Level;
  sides: readonly PlayedSide[];
  cost: Cost;
}): VNode {
  const columns = sides.map(({ game }) => computeMetrics(level, game, cost));
  const [a, b] = columns;
  return (
    <table data-testid="totals">
      <thead>
        <tr>
          <th>The whole game</th>
          {sides.map(({ name, colour }) => (
            <th style={{ color: colour }}>{name}</th>
          ))}
          {b && <th>B against A</th>}
        </tr>
      </thead>
      <tbody>
        {!isSandbox(level) && (
          <tr>
            <th>Outcome</th>
            {sides.map(({ game }) => (
              <td>{game.outcome}</td>
            ))}
            {b && <td />}
          </tr>
        )}
        {a.map(({ label, isCost }, rowIndex) => (
          <tr>
            <th>{label}</th>
            {columns.map((metrics) => (
              <td>
                {isCost ? formatCost(metrics[rowIndex].value, cost) : formatInteger(metrics[rowIndex].value)}
              </td>
            ))}
            {b && <td>{describeChange(a[rowIndex], b[rowIndex])}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
