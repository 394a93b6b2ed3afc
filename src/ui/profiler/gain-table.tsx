import { sum } from "d3-array";
import type { VNode } from "preact";
import type { Gain } from "../../analysis/profiling/search-gains.ts";
import type { WavePlannerName } from "../../planners/core/planner-names.ts";
import type { PlanSource } from "../../planners/waves/problem.ts";
import { SourceMark } from "./gain-plot.tsx";

/** Each planner's plan sources. A source with no gains still gets a row. */
const SOURCES: Record<WavePlannerName, readonly PlanSource[]> = {
  viral: ["seed", "crossover", "mutation", "virus"],
  genetic: ["seed", "crossover", "mutation"],
  climb: ["seed", "mutation"],
  "climb-viral": ["seed", "mutation", "virus"],
  random: ["seed", "random"],
};

const formatSigned = (value: number, digits: number): string =>
  value.toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

interface GainTableProps {
  gains: readonly Gain[];
  planner: WavePlannerName;
  /** A replan has more initial plans: the squads' previous orders, and the best plan of an abandoned search. */
  isReplan: boolean;
  /** Each available trait adds an initial plan in which every squad has it. */
  hasTraits: boolean;
}

/** A search's gain over the baseline plan, summed by source. */
export function GainTable({ gains, planner, isReplan, hasTraits }: GainTableProps): VNode {
  const sources = new Set([...SOURCES[planner], ...gains.map(({ source }) => source)]);
  return (
    <table data-testid="gains">
      <thead>
        <tr>
          <th>Gain by source</th>
          <th>plans</th>
          <th>lives</th>
          <th>score</th>
        </tr>
      </thead>
      <tbody>
        {[...sources].map((source) => {
          const sourceGains = gains.filter((gain) => gain.source === source);
          const [lives, score] = [
            sum(sourceGains, (gain) => gain.livesGained),
            sum(sourceGains, (gain) => gain.scoreGained),
          ];
          return (
            <tr>
              <th>
                <SourceMark source={source} /> {source}{" "}
                {source === "seed" && (
                  <small>
                    ({isReplan && "earlier plans, "}bunching up{hasTraits && ", armour"})
                  </small>
                )}
              </th>
              <td>{sourceGains.length}</td>
              <td>{formatSigned(lives, 0)}</td>
              <td>{formatSigned(score, 2)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
