import type { VNode } from "preact";
import { PALETTE } from "../../render/art/palette.ts";
import type { LandDebug } from "../../ai/agents/planner-debug.ts";
import { BLOCKED_PENALTY } from "../../ai/agents/land/creep-problem.ts";
import { Chart } from "../controls/chart.tsx";
import { formatCount } from "./format.ts";

function describeFitness(fitness: number): string {
  if (fitness === -Infinity) return "unscored";
  return fitness <= -BLOCKED_PENALTY ? "blocked" : fitness > 0 ? fitness.toFixed(3) : "dies";
}

/** The best and median fitness by generation. A blocked route's penalty would flatten the plot, so it becomes NaN. */
export function computeFitnessSeries(progress: LandDebug["progress"]): { best: number[]; median: number[] } {
  const unblockedScores = progress.map((scores) =>
    scores.map((score) => (score <= -BLOCKED_PENALTY ? NaN : score)),
  );
  return {
    best: unblockedScores.map(([best]) => best),
    median: unblockedScores.map(
      (scores) => (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2,
    ),
  };
}

/** Shows the planner state of a land creep that is not in a squad. */
export function CreepView({ debug }: { debug: LandDebug }): VNode {
  const { population, progress, generations, viruses, predicted, real } = debug;
  const { best, median } = computeFitnessSeries(progress);
  return (
    <>
      {population.length > 1 ? (
        <h3>
          Population <small>on the field the best is white, and the rest green if they get through</small>
        </h3>
      ) : (
        <h3>
          Fitness of its one route <small>white on the field</small>
        </h3>
      )}
      <ol class="chips" data-testid="population">
        {population.map(({ fitness }) => (
          <li>{describeFitness(fitness)}</li>
        ))}
      </ol>
      {population.length > 1 && (
        <>
          <h3>
            Fitness{" "}
            <small>
              best and median, in the last {progress.length} of {formatCount(generations, "generation")}
            </small>
          </h3>
          <Chart
            type="lines"
            height={76}
            label="Fitness by generation"
            data={[
              { values: median, colour: PALETTE.mint },
              { values: best, colour: PALETTE.white },
            ]}
          />
        </>
      )}
      {viruses.length > 0 && (
        <>
          <h3>
            Viruses{" "}
            <small>
              genes and infectability; live ones are green
              {viruses[0].points.length > 0 && ", on the field too"}
            </small>
          </h3>
          <ul class="chips" data-testid="viruses">
            {viruses.map(({ genes, infectability }) => (
              <li class={infectability > 0 ? "alive" : ""}>
                {genes.join("·")} <b>{infectability}%</b>
              </li>
            ))}
          </ul>
        </>
      )}
      <h3>
        Life at each line <small>dashed is predicted, solid is real</small>
      </h3>
      <Chart
        type="lines"
        height={76}
        label="Predicted and real life"
        data={[
          // Predicted life is negative on a lethal route, by the amount of overkill.
          { values: predicted.map((life) => Math.max(0, life)), colour: PALETTE.gold, isDashed: true },
          { values: real, colour: PALETTE.white },
        ]}
      />
    </>
  );
}
