import type { VNode } from "preact";
import { formatEstimate, formatInterval } from "../../experiments/statistics.ts";
import type { WaveComparison, WaveExperiment } from "../../experiments/waves/experiment.ts";
import type { WaveVariant } from "../../experiments/waves/trials.ts";
import { type Colour, PALETTE } from "../../render/art/palette.ts";
import { Chart } from "../controls/chart.tsx";
import { Table } from "./figures.tsx";

/** Rows that are meant to be compared with one another share a colour. */
const COLOURS: Record<WaveVariant, Colour> = {
  viral: "acid",
  genetic: "sky",
  climb: "sky",
  "climb-viral": "sky",
  random: "sky",
  off: "steel",
  "0.1ms": "acid",
  "6ms": "acid",
  replan: "gold",
  keep: "gold",
};

export function WaveResults({ result }: { result: WaveExperiment }): VNode {
  const { table, comparisons, rollout } = result;
  const maxLives = Math.max(1, ...table.flatMap(({ lives }) => [lives.value, lives.high ?? 0]));
  const hasIntervals = table.some(({ lives }) => lives.low !== null);
  return (
    <div class="pair">
      <section class="card">
        <h3>
          Lives taken <small>in all the waves{hasIntervals && ", with 95% intervals"}</small>
        </h3>
        <ul class="intervals" data-testid="lives-taken">
          {table.map(({ variant, label, lives, rollouts }) => (
            <li>
              <span>
                {label}{" "}
                {rollouts > 0 && (
                  <small class="below">{Math.round(rollouts).toLocaleString("en")} rollouts</small>
                )}
              </span>
              <Chart
                type="interval"
                height={18}
                data={{ ...lives, maxValue: maxLives, colour: PALETTE[COLOURS[variant]] }}
              />
              <span>{formatEstimate(lives.value, lives, 0)}</span>
            </li>
          ))}
        </ul>
        <p class="quiet">
          {hasIntervals
            ? "Games differ widely, so these intervals overlap. The ratios compare game by game, and are sharper."
            : "Too few games have taken lives to give an interval."}{" "}
          Rollouts are an opening search's mean.
        </p>
      </section>
      <section class="card">
        <h3>
          The viral GA <small>its lives over the other's, on the same waves</small>
        </h3>
        <Table
          head={["", "Ratio", "Target"]}
          rows={comparisons.map((comparison) => [
            comparison.measure,
            <>
              <b>{comparison.ratio.value.toFixed(2)}</b>
              <small class="below">
                {comparison.ratio.low === null ? "too few games" : formatInterval(comparison.ratio, 2)}
              </small>
            </>,
            <Verdict {...comparison} />,
          ])}
        />
        <p class="quiet">
          A target is met only if the whole 95% interval meets it. A rollout took 1/
          {Math.round(1 / rollout.timeShare)} of the real rules' time here, and gave the exact lives for{" "}
          {Math.round(100 * rollout.exactShare)}% of plans.{" "}
          {!Number.isNaN(rollout.rankCorrelation) &&
            `It ranked them with a correlation of ${rollout.rankCorrelation.toFixed(2)}.`}
        </p>
      </section>
    </div>
  );
}

function Verdict({ target, met }: WaveComparison): VNode {
  if (!target) return <>–</>;
  const bound = target.atLeast ?? target.atMost!;
  return (
    <>
      {target.atLeast === undefined ? "≤" : "≥"} {bound}
      <small class={met === null ? "below" : met ? "below met" : "below fault"}>
        {met === null ? "unsure" : met ? "met" : "missed"}
      </small>
    </>
  );
}
