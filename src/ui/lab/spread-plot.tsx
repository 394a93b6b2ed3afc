import type { VNode } from "preact";
import type { Spreads } from "../../charts/experiment-charts.ts";
import { Chart } from "../controls/chart.tsx";

export function SpreadPlot({ title, ...data }: Spreads & { title: string }): VNode {
  return (
    <figure class="plot">
      <figcaption>{title}</figcaption>
      <Chart type="spreads" height={190} label={title} data={data} />
    </figure>
  );
}
