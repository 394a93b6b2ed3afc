import { max, mean, nice, quantile, range } from "d3-array";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { SharedTime } from "../../../analysis/compare/shared-time.ts";
import { getStageKind, getStageWave } from "../../../analysis/compare/wave-clock.ts";
import type { Series } from "../../../charts/game-charts.ts";
import { isSandbox, type Level } from "../../../sim/world/level.ts";
import { TICKS_PER_SECOND } from "../../../sim/world/time.ts";
import { Chart } from "../../controls/chart.tsx";
import { type Cost, COSTS, describeTime, type PlayedSide } from "./sides.ts";

/** A strip is drawn in this many steps, and stretched to fit. */
const STEP_COUNT = 400;
/** The scale fits this share of the steps with a non-zero cost, so that a few spikes cannot flatten the rest. */
const UNCLIPPED_SHARE = 0.95;
const MAX_NUMBERED_WAVES = 16;

interface SharedTimelineProps {
  level: Level;
  sides: readonly PlayedSide[];
  sharedTime: SharedTime;
  cost: Cost;
  time: number;
  onSeek(time: number): void;
}

/** Both sides' lives and planning costs along the shared time. It is also the slider that scrubs them. */
export function SharedTimeline({ level, sides, sharedTime, cost, time, onSeek }: SharedTimelineProps): VNode {
  const getShare = (position: number): number => position / (sharedTime.length || 1);
  const musters = sharedTime.spans.filter(({ stage }) => getStageKind(stage) === "muster");
  const charts = useMemo(() => {
    const sampleSeries = (
      readValue: (series: PlayedSide["game"]["series"], from: number, to: number) => number,
    ): Series[] =>
      sides.map(({ game, colour }) => {
        const ticks = range(STEP_COUNT + 1).map((step) =>
          sharedTime.toGameTick(game, (step * sharedTime.length) / STEP_COUNT),
        );
        return {
          colour,
          values: range(STEP_COUNT).map((step) => readValue(game.series, ticks[step], ticks[step + 1])),
        };
      });
    // If the game has fewer ticks than `STEP_COUNT`, a step that contains no tick is not a pause.
    const isStretched = sharedTime.length < STEP_COUNT;
    const costs = sampleSeries(
      (series, from, to) =>
        mean(series[cost].subarray(from + 1, to + 1)) ?? (isStretched ? series[cost][to] : 0),
    );
    const unclippedMax = max(costs, ({ values }) => quantile(values.filter(Boolean), UNCLIPPED_SHARE));
    const [, maxCost] = nice(0, 1.2 * (unclippedMax ?? 1), 4);
    const countedSeries = isSandbox(level) ? "creeps" : "lives";
    const counts = sampleSeries((series, _, to) => series[countedSeries][to]);
    const maxCount = isSandbox(level) ? max(counts, ({ values }) => max(values)) || 1 : level.lives;
    const waves = musters.map(({ stage, start }) => ({
      x: getShare(start),
      text:
        musters.length <= MAX_NUMBERED_WAVES || getStageWave(stage) % 5 === 0
          ? String(getStageWave(stage))
          : "",
    }));
    const markers = sides.flatMap(({ game, colour }) =>
      game.rejectedCommands.map(({ time, acceptedTick }) => ({
        x: getShare(sharedTime.toSharedTime(time)),
        text: acceptedTick === null ? "✕" : "•",
        colour,
      })),
    );
    const countLabel = `${isSandbox(level) ? "Enemies" : "Lives"}, 0 to ${maxCount}`;
    const costLabel = `Planning a tick, 0 to ${maxCost.toLocaleString("en")} ${COSTS[cost].unit}`;
    const strips = [
      { label: countLabel, series: counts, maxValue: maxCount, isFilled: false },
      { label: costLabel, series: costs, maxValue: maxCost, isFilled: true },
    ];
    return (
      <Chart
        type="strips"
        height={140}
        label={`${countLabel}. ${costLabel}`}
        data={{ strips, waves, markers }}
      />
    );
  }, [sharedTime, cost]);

  const onPointer = (event: PointerEvent): void => {
    const track = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown" && event.button === 0) track.setPointerCapture(event.pointerId);
    const { left, width } = track.getBoundingClientRect();
    if (track.hasPointerCapture(event.pointerId))
      onSeek((sharedTime.length * (event.clientX - left)) / width);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.shiftKey ? 1 : TICKS_PER_SECOND;
    const target = {
      ArrowLeft: time - step,
      ArrowDown: time - step,
      ArrowRight: time + step,
      ArrowUp: time + step,
      PageDown: musters.findLast(({ start }) => start < time)?.start ?? 0,
      PageUp: musters.find(({ start }) => start > time)?.start ?? sharedTime.length,
      Home: 0,
      End: sharedTime.length,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    onSeek(target);
  };
  return (
    <div
      class="shared-timeline"
      tabIndex={0}
      role="slider"
      aria-label="Moment of both games"
      aria-valuemin={0}
      aria-valuemax={sharedTime.length}
      aria-valuenow={Math.round(time)}
      aria-valuetext={describeTime(level, sharedTime.toWaveTime(time))}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKeyDown}
    >
      {charts}
      <i class="cursor" style={{ transform: `translateX(${100 * getShare(time)}%)` }} />
    </div>
  );
}
