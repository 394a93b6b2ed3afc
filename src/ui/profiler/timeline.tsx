import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drawFrameBars } from "../../charts/frame-bars.ts";
import { FRAME_HISTORY } from "../../match/loop/loop.ts";
import { type FrameStats, PHASES } from "../../match/loop/meter.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { computePercentiles } from "../../planners/core/percentiles.ts";
import { PALETTE, PHASE_COLOURS } from "../../render/art/palette.ts";

const BAR_PX = 3;
const HEIGHT_PX = 200;

/** One stacked bar for each frame. Clicking a bar pauses the game and selects that frame. */
export function Timeline({ session }: { session: PlayerSession }): VNode {
  const { loop, profiler } = session;
  const canvas = useRef<HTMLCanvasElement>(null);
  // Sampled, because drawing the bars in every frame would cost more than all the rest of the profiler.
  const latestFrame = session.live.sample(() => loop.frames.at(-1));
  useLayoutEffect(
    () => drawTimeline(canvas.current!, loop.frames, profiler.frame),
    [latestFrame, profiler.frame],
  );

  const selectedIndex = profiler.frame ? loop.frames.indexOf(profiler.frame) : loop.frames.length - 1;
  const selectFrame = (index: number): void => {
    loop.paused = true;
    profiler.frame = loop.frames[Math.max(0, Math.min(loop.frames.length - 1, index))] ?? null;
  };
  const onPointer = ({ buttons, offsetX }: PointerEvent): void => {
    if (buttons === 1)
      selectFrame(
        loop.frames.length - Math.ceil((1 - offsetX / canvas.current!.clientWidth) * FRAME_HISTORY),
      );
  };
  return (
    <canvas
      ref={canvas}
      class="timeline"
      width={BAR_PX * FRAME_HISTORY}
      height={HEIGHT_PX}
      tabIndex={0}
      role="slider"
      aria-label="Frame"
      aria-valuemin={0}
      aria-valuemax={FRAME_HISTORY}
      aria-valuenow={Math.max(0, selectedIndex)}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={({ key }) =>
        key.startsWith("Arrow") &&
        selectFrame(selectedIndex + (key === "ArrowLeft" || key === "ArrowDown" ? -1 : 1))
      }
    />
  );
}

function drawTimeline(
  canvas: HTMLCanvasElement,
  frames: readonly FrameStats[],
  selected: FrameStats | null,
): void {
  const totals = frames.map(({ ms }) => PHASES.reduce((sum, phase) => sum + ms[phase], 0));
  const requiredMs = 1.2 * Math.max(0.5, frames.at(-1)?.budgetMs ?? 0, computePercentiles(totals).p95);
  // A power of two, so that the scale seldom changes.
  const maxValue = 2 ** Math.ceil(Math.log2(requiredMs));
  drawFrameBars(canvas, frames, {
    maxValue,
    series: PHASES.map((phase) => [PALETTE[PHASE_COLOURS[phase]], ({ ms }) => ms[phase]]),
    getBudget: ({ budgetMs }) => budgetMs,
    colours: PALETTE,
    selected,
    label: `${maxValue} ms`,
  });
}
