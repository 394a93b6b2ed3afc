import { median } from "d3-array";
import type { VNode } from "preact";
import type { RaceView } from "../../experiments/race/race-view.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { Table } from "./figures.tsx";

function formatValue(value: number | undefined, digits: number, unit: string = ""): string {
  if (value === undefined || Number.isNaN(value)) return "–";
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

export function Scoreboard({ view, names }: { view: RaceView; names: readonly string[] }): VNode {
  const { race, sessions } = view;
  // The race's totals are mutated in place. Sampling a new object triggers a render a few times a second.
  const { finishedCount, ticks, totals, stats } = sessions[0].live.sample(() => ({
    ...race,
    ticks: race.ticks,
  }));
  const createHeaderRow = (title: string): string[] => [title, ...names];
  return (
    <div class="pair scoreboard">
      <section class="card">
        <Table
          head={createHeaderRow(`${finishedCount} finished on both sides`)}
          rows={[
            [
              "Life lost, mean",
              ...totals.map(({ lifeLost }) => formatValue((100 * lifeLost) / finishedCount, 1, "%")),
            ],
            [
              "Arrived alive",
              ...totals.map(({ arrived }) => formatValue((100 * arrived) / finishedCount, 0, "%")),
            ],
            ["Ended healthier than its twin", ...totals.map(({ wins }) => wins)],
            [
              "Cells travelled by an arrival",
              ...totals.map(({ walked, arrived }) => formatValue(walked / arrived, 1)),
            ],
          ]}
        />
      </section>
      <section class="card">
        <Table
          head={createHeaderRow(`${Math.floor(ticks / TICKS_PER_SECOND)} s of planning`)}
          rows={[
            [
              "Ticks from a drop to settled, median",
              ...stats.map(({ settlingTicks }) => formatValue(median(settlingTicks), 0)),
            ],
            ["Drops not yet settled", ...stats.map(({ unsettledCount }) => unsettledCount)],
            ["Work used a tick", ...stats.map(({ work }) => formatValue(work / ticks, 0))],
            ["Time a tick, ms", ...stats.map(({ planningMs }) => formatValue(planningMs / ticks, 3))],
          ]}
        />
      </section>
    </div>
  );
}
