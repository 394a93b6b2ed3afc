// Drawn on a canvas without the chart library, because it is redrawn on every frame.
import { FRAME_HISTORY } from "../match/loop/loop.ts";
import type { FrameStats } from "../match/loop/meter.ts";

export interface FrameBars {
  /** The value at the top edge. */
  readonly maxValue: number;
  /** In stacking order, from the bottom. */
  readonly series: readonly (readonly [colour: string, getValue: (frame: FrameStats) => number])[];
  readonly getBudget: (frame: FrameStats) => number;
  readonly colours: Readonly<Record<"white" | "alarm" | "gold", string>>;
  readonly selected?: FrameStats | null;
  readonly label?: string;
}

/** One stacked bar per frame, the newest at the right, with a budget line and a marker at each tower change. */
export function drawFrameBars(
  canvas: HTMLCanvasElement,
  frames: readonly FrameStats[],
  bars: FrameBars,
): void {
  const { maxValue, series, getBudget, colours, selected, label } = bars;
  const context = canvas.getContext("2d")!;
  const { width, height } = canvas;
  const barWidth = width / FRAME_HISTORY;
  const getX = (index: number): number => width - (frames.length - index) * barWidth;
  const tops = frames.map(() => height);
  context.clearRect(0, 0, width, height);
  for (const [colour, getValue] of series) {
    context.fillStyle = colour;
    frames.forEach((frame, index) => {
      const barHeight = Math.min(1, getValue(frame) / maxValue) * height;
      if (barHeight > 0.2) context.fillRect(getX(index), (tops[index] -= barHeight), barWidth, barHeight);
    });
  }
  // Consecutive frames with the same budget and overrun state share one rectangle.
  const isOverrun = ({ planningMs, budgetMs }: FrameStats): boolean => planningMs > budgetMs;
  let startX = 0;
  frames.forEach((frame, index) => {
    const next = frames.at(index + 1);
    if (next && getBudget(next) === getBudget(frame) && isOverrun(next) === isOverrun(frame)) return;
    context.fillStyle = isOverrun(frame) ? colours.alarm : colours.white;
    context.fillRect(startX, height * (1 - getBudget(frame) / maxValue), getX(index + 1) - startX, barWidth);
    startX = getX(index + 1);
  });
  context.fillStyle = colours.gold;
  frames.forEach(
    ({ drops }, index) => drops > 0 && context.fill(new Path2D(`M${getX(index) - 10} 0h20l-10 14z`)),
  );
  context.fillStyle = colours.white;
  if (selected && frames.includes(selected))
    context.fillRect(getX(frames.indexOf(selected)), 0, barWidth - 1, height);
  if (!label) return;
  context.font = "20px Oxanium";
  context.fillText(label, 6, 22);
}
