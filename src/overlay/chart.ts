import type { LoggedFrame } from "./frame-log.ts";

/** Each frame is one CSS pixel wide. */
export const CHART_FRAME_COUNT = 240;
export const CHART_HEIGHT_PX = 64;

/** From Okabe and Ito's palette, whose colours are distinguishable with colour blindness. */
const PHASE_COLOURS = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00"];
/** The chart's height as a multiple of `budgetMs`. A fixed scale makes different moments comparable. */
const HEIGHT_IN_BUDGETS = 2;
const MIN_SCALE_MS = 0.5;

export const getPhaseColour = (phaseIndex: number): string =>
  PHASE_COLOURS[phaseIndex % PHASE_COLOURS.length];

/** The time at the chart's top edge. Without `budgetMs`, it is the first of 0.5, 1, 2, 4… that is at least `p99Ms`. */
export function computeChartScaleMs(budgetMs: number | undefined, p99Ms: number): number {
  if (budgetMs !== undefined) return HEIGHT_IN_BUDGETS * budgetMs;
  return Math.max(MIN_SCALE_MS, 2 ** Math.ceil(Math.log2(p99Ms)));
}

/** Draws one bar per frame, newest on the right, stacked by phase. A bar above `scaleMs` gets a red cap. */
export function drawChart(
  canvas: HTMLCanvasElement,
  frames: readonly LoggedFrame[],
  scaleMs: number,
  budgetMs: number | undefined,
): void {
  // Whole device pixels keep the bars sharp. Setting the size also clears the canvas.
  const pixelRatio = Math.ceil(devicePixelRatio);
  canvas.width = CHART_FRAME_COUNT * pixelRatio;
  canvas.height = CHART_HEIGHT_PX * pixelRatio;
  const context = canvas.getContext("2d")!;
  context.scale(pixelRatio, pixelRatio);
  const msToY = (ms: number): number => Math.round(CHART_HEIGHT_PX * (1 - ms / scaleMs));

  frames.slice(-CHART_FRAME_COUNT).forEach(({ phaseMs, totalMs }, frameIndex, visibleFrames) => {
    const x = CHART_FRAME_COUNT - visibleFrames.length + frameIndex;
    let stackedMs = 0;
    phaseMs.forEach((ms, phaseIndex) => {
      if (ms === 0) return;
      const top = msToY(stackedMs + ms);
      context.fillStyle = getPhaseColour(phaseIndex);
      context.fillRect(x, top, 1, msToY(stackedMs) - top);
      stackedMs += ms;
    });
    if (totalMs <= scaleMs) return;
    context.fillStyle = "#ff5c5c";
    context.fillRect(x - 1, 0, 3, 3);
  });

  if (budgetMs === undefined) return;
  context.fillStyle = "#ffffffb0";
  for (let x = 0; x < CHART_FRAME_COUNT; x += 6) context.fillRect(x, msToY(budgetMs), 3, 1);
}
