import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ChartData } from "../../charts/page-charts.ts";

/** The chart library is large, so it is loaded with the first chart. Null if that failed. */
const library = signal<typeof import("../../charts/page-charts.ts") | null>();

interface ChartProps<Type extends keyof ChartData> {
  type: Type;
  data: ChartData[Type];
  height: number;
  /** Omit it if adjacent text gives the same information. */
  label?: string;
}

/** Draws at the container's width, and redraws when that width or the JSON of `data` changes. */
export function Chart<Type extends keyof ChartData>({ type, data, height, label }: ChartProps<Type>): VNode {
  const container = useRef<HTMLDivElement>(null);
  const charts = library.value;
  useLayoutEffect(() => {
    const element = container.current!;
    if (!charts) {
      element.textContent = charts === null ? "The chart could not be loaded. Reload the page." : "";
      import("../../charts/page-charts.ts").then(
        (loaded) => (library.value = loaded),
        () => (library.value = null),
      );
      return undefined;
    }
    const observer = new ResizeObserver(
      ([
        {
          contentRect: { width },
        },
      ]) => {
        if (width > 0) element.replaceChildren(charts.renderChart(type, data, width, height));
      },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [charts, type, height, JSON.stringify(data)]);
  return (
    <div
      ref={container}
      class={`plot-area ${type}-chart`}
      style={{ height: `${height}px` }}
      role={label ? "img" : undefined}
      aria-label={label}
    />
  );
}
