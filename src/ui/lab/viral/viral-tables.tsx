import type { VNode } from "preact";
import {
  describeSummary,
  type Summary,
  type ViralExperiment,
} from "../../../experiments/viral/experiment.ts";
import { LAYOUT_NAMES } from "../../../experiments/viral/layouts.ts";
import { RECOMMENDED_RATES } from "../../../experiments/viral/trials.ts";
import { formatCount } from "../../../formats/plural.ts";
import { Table } from "../figures.tsx";

/** The figures that the plots draw, as `siegestrain experiment viral` prints them. */
export function ViralTables({ result: { table, dynamic } }: { result: ViralExperiment }): VNode {
  return (
    <section>
      <h3>
        The figures <small>mean ± standard deviation; generation and time run to a run's best route</small>
      </h3>
      <div class="pair">
        {LAYOUT_NAMES.map((layout) => (
          <SummaryTable
            title={`“${layout}”, ${formatCount(table[0].runs, "run")}`}
            rows={table.filter((row) => row.layout === layout)}
            formatRowName={({ variant, rates }) => `${variant} ${rates}`}
          />
        ))}
        <SummaryTable
          title={`New hazard, at ${RECOMMENDED_RATES}`}
          rows={dynamic}
          formatRowName={({ variant, kind }) => `${variant}, ${kind}`}
        />
      </div>
    </section>
  );
}

interface SummaryTableProps<Row> {
  title: string;
  rows: readonly Row[];
  formatRowName(row: Row): string;
}

function SummaryTable<Row extends Summary>({ title, rows, formatRowName }: SummaryTableProps<Row>): VNode {
  return (
    <div class="card">
      <Table
        head={[title, ...Object.keys(describeSummary(rows[0]))]}
        rows={rows.map((row) => [formatRowName(row), ...Object.values(describeSummary(row))])}
      />
    </div>
  );
}
