import { bisector, greatest, max, range } from "d3-array";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import type { RerunResult } from "./rerun.ts";
import { getStageKind, type WaveTime } from "./wave-clock.ts";

/** Breaks are shortened to this length, since nothing moves in them. */
const MAX_BREAK_LENGTH = TICKS_PER_SECOND;

type GameTimeline = Pick<RerunResult, "stageStarts" | "ticks">;

interface Span {
  readonly stage: number;
  readonly start: number;
  readonly length: number;
  /** Ticks of a game to each unit of shared time. It is 1, except in a long break. */
  readonly ticksPerUnit: number;
}

/**
 * A common time axis for several games. Each stage starts at the same time in all; a game whose stage ends sooner is
 * paused.
 */
export class SharedTime {
  readonly spans: Span[] = [];
  readonly length: number;

  constructor(games: readonly GameTimeline[]) {
    const stageCount = max(games, ({ stageStarts }) => stageStarts.length) ?? 1;
    let start = 0;
    for (let stage = 0; stage < stageCount; stage++) {
      const ticks = max(games, (game) => getStageStart(game, stage + 1) - getStageStart(game, stage)) ?? 0;
      // A sandbox is one long break.
      const length =
        getStageKind(stage) === "break" && stageCount > 1 ? Math.min(ticks, MAX_BREAK_LENGTH) : ticks;
      this.spans.push({ stage, start, length, ticksPerUnit: ticks / length || 1 });
      start += length;
    }
    this.length = start;
  }

  /** A boundary counts as the end of the stage before it. */
  toWaveTime(time: number): WaveTime {
    const index = bisector((span: Span) => span.start).left(this.spans, time) - 1;
    const { stage, start, length, ticksPerUnit } = this.spans[Math.max(0, index)];
    return { stage, ticks: Math.round(Math.min(length, time - start) * ticksPerUnit) };
  }

  toSharedTime({ stage, ticks }: WaveTime): number {
    const { start, length, ticksPerUnit } = this.spans[stage] ?? {
      start: this.length,
      length: 0,
      ticksPerUnit: 1,
    };
    return start + Math.min(length, ticks / ticksPerUnit);
  }

  toGameTick(game: GameTimeline, time: number): number {
    const { stage, ticks } = this.toWaveTime(time);
    return Math.min(getStageStart(game, stage) + ticks, getStageStart(game, stage + 1));
  }

  /** The default time to show: that of the most creeps, in the attack in which the games' lives diverge most. */
  findMaxDivergenceTime(games: readonly RerunResult[]): number {
    const getSeriesValues = (name: "lives" | "creeps", time: number): number[] =>
      games.map((game) => game.series[name][this.toGameTick(game, time)]);
    const sampleTimes = ({ start, length }: Span): number[] =>
      range(start, start + length + 1, Math.ceil(length / 100) || 1);
    const getLivesSpread = (time: number): number =>
      Math.max(...getSeriesValues("lives", time)) - Math.min(...getSeriesValues("lives", time));
    const isCommonAttack = ({ stage }: Span): boolean =>
      getStageKind(stage) === "attack" && games.every((game) => stage < game.stageStarts.length);
    const attack = greatest(
      this.spans.filter(isCommonAttack),
      (span: Span) => max(sampleTimes(span), getLivesSpread)! - getLivesSpread(span.start),
    );
    return attack
      ? greatest(sampleTimes(attack), (time: number) => Math.min(...getSeriesValues("creeps", time)))!
      : this.length;
  }
}

/** A stage that a game never reached begins and ends at its last tick. */
function getStageStart({ stageStarts, ticks }: GameTimeline, stage: number): number {
  return stageStarts[stage] ?? ticks;
}
