import type { VNode } from "preact";
import type { GammaExperiment, Row } from "../../../experiments/sea/experiment.ts";
import type { Score } from "../../../experiments/sea/route-scorer.ts";
import { formatCount } from "../../../formats/plural.ts";
import { Table } from "../figures.tsx";
import { SpreadPlot } from "../spread-plot.tsx";
import { TrainingCurves } from "./training-curves.tsx";

const MEASURES = { expansions: "Cells expanded", cost: "Cost", closeness: "Distance from the drawn route" };
type Measure = keyof typeof MEASURES;

export function GammaResults({ experiment }: { experiment: GammaExperiment }): VNode {
  const { runs, tableII, tableIII } = experiment;
  const computeAStarRatios = (scores: Score[], rows: Row[], measure: Measure): number[] =>
    scores.map((score) => score[measure] / rows.find(({ planner }) => planner === "A*")!.ours[measure]);
  const mapSets = [
    { name: "training maps", rows: tableII, scores: runs.map(({ score }) => score) },
    { name: "unseen maps", rows: tableIII, scores: runs.map(({ unseen }) => unseen) },
  ];
  const computePaperRatio = (measure: Measure): number =>
    tableII[0].paper[measure]! / tableII.find(({ planner }) => planner === "A*")!.paper[measure]!;
  return (
    <>
      <TrainingCurves experiment={experiment} />
      <section>
        <h3>
          GAMMA ÷ the paper's A*{" "}
          <small>{formatCount(runs.length, "run")}, a dot for each; lower is better</small>
        </h3>
        <div class="columns">
          {(Object.keys(MEASURES) as Measure[]).map((measure) => (
            <div class="card">
              <SpreadPlot
                title={MEASURES[measure]}
                fromZero={measure !== "cost"}
                marks={[
                  { name: "A*", value: 1 },
                  { name: "the paper", value: computePaperRatio(measure) },
                ]}
                groups={mapSets.map(({ name, rows, scores }) => ({
                  name,
                  samples: [
                    { name: "GAMMA", colour: "gold", values: computeAStarRatios(scores, rows, measure) },
                  ],
                }))}
              />
            </div>
          ))}
        </div>
      </section>
      <PaperTable
        title="Table II: the training maps"
        rows={tableII}
        measures={["expansions", "cost", "closeness"]}
      />
      <PaperTable title="Table III: the unseen maps" rows={tableIII} measures={["expansions"]} />
      <p class="quiet">
        In brackets: the ratio to the chosen GAMMA. The paper's maps are not ours, so compare the ratios.
      </p>
    </>
  );
}

function PaperTable({ title, rows, measures }: { title: string; rows: Row[]; measures: Measure[] }): VNode {
  const formatCells = (row: Row, measure: Measure): string[] =>
    (["ours", "paper"] as const).map((source) => {
      const [value, chosenValue] = [row, rows[0]].map((tableRow) => tableRow[source][measure]);
      return value === undefined ? "–" : `${Math.round(value)} (${(value / chosenValue!).toFixed(2)})`;
    });
  return (
    <section class="card">
      <h3>{title}</h3>
      <Table
        head={["", ...measures.flatMap((measure) => [MEASURES[measure], "in the paper"]), "Goals missed"]}
        rows={rows.map((row) => [
          row.planner,
          ...measures.flatMap((measure) => formatCells(row, measure)),
          Number(row.ours.failures.toFixed(2)),
        ])}
      />
    </section>
  );
}
