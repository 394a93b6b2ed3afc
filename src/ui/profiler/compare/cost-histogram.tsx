import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../../controls/chart.tsx";
import { collectBusyTickCosts, type Cost, COSTS, type PlayedSide } from "./sides.ts";

/** The powers of ten that the histogram spans. */
const DECADES: Record<Cost, readonly [first: number, last: number]> = { planningMs: [-2, 2], work: [2, 6] };

export function CostHistogram({ sides, cost }: { sides: readonly PlayedSide[]; cost: Cost }): VNode {
  const title = `Ticks by planning cost, in ${COSTS[cost].unit}`;
  // The dialog renders on every frame of playback, and `series` has a value for every tick.
  return useMemo(() => {
    const series = sides.map(({ game, colour }) => ({ values: collectBusyTickCosts(game, cost), colour }));
    return (
      <div class="cost-histogram">
        <h3>{title}</h3>
        <Chart type="histogram" height={140} label={title} data={{ series, decades: DECADES[cost] }} />
      </div>
    );
  }, [sides[0]?.game, sides[1]?.game, cost]);
}
