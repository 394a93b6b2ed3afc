import type { VNode } from "preact";
import { type Gain, interpolateMsAtWork } from "../../analysis/profiling/search-gains.ts";
import type { SearchCost } from "../../match/loop/search-log.ts";
import type { PlanSource } from "../../planners/waves/problem.ts";
import { PALETTE } from "../../render/art/palette.ts";
import type { ScoredPlan } from "../../ai/wave-search/plan-search.ts";
import { Chart } from "../controls/chart.tsx";

/** Each source has its own symbol, so colour is not required to identify it. */
const SOURCE_MARKS: Record<PlanSource, { colour: string; symbol: string }> = {
  seed: { colour: PALETTE.gold, symbol: "■" },
  crossover: { colour: PALETTE.rose, symbol: "◆" },
  mutation: { colour: PALETTE.sky, symbol: "●" },
  virus: { colour: PALETTE.acid, symbol: "▲" },
  random: { colour: PALETTE.lilac, symbol: "▼" },
};

export function SourceMark({ source }: { source: PlanSource }): VNode {
  const { colour, symbol } = SOURCE_MARKS[source];
  return (
    <span style={{ color: colour }} aria-hidden="true">
      {symbol}
    </span>
  );
}

const formatMs = (ms: number): string => ms.toFixed(ms < 10 ? 1 : 0);

interface GainPlotProps {
  baselinePlan: ScoredPlan;
  gains: readonly Gain[];
  /** The work that the search had done when `baselinePlan` was ready. */
  startWork: number;
  costs: readonly SearchCost[];
}

/** Lives expected against work spent. Most gains come early, so work is on a log scale. */
export function GainPlot({ baselinePlan, gains, startWork, costs }: GainPlotProps): VNode {
  const endWork = Math.max(costs.at(-1)!.work, gains.at(-1)?.work ?? 0, startWork + 1);
  const formatTime = (work: number): string => formatMs(interpolateMsAtWork(costs, work));
  const points = gains.map(({ source, work, lives, score, scoreGained }) => ({
    ...SOURCE_MARKS[source],
    work,
    lives,
    score,
    title: `${source}, after ${formatTime(work)} ms: score +${scoreGained.toFixed(2)}, lives ${lives}`,
  }));
  const start = { work: startWork, lives: baselinePlan.lives, score: baselinePlan.score };
  return (
    <>
      <Chart
        type="gains"
        height={160}
        label="Lives expected against work spent"
        data={{ start, points, endWork, formatTime }}
      />
      <p class="legend">
        <span class="lives-key">lives</span> <span class="classical-key">classical</span>{" "}
        <span class="score-key">score: lives, health and near misses</span>
      </p>
    </>
  );
}
